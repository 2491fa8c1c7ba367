"""The answers of Rolling as plain sentences, for pages and reports."""

from collections.abc import Sequence

from ..attribution.summary import model_cautions
from ..judging.verdict import NONE_OF_THESE
from ..report.wording import listed, percent
from .breaks import Breaks
from .rolling import UNCERTAIN, UNJUDGED, Rolling
from .stretches import Change, clearest

_MOST_NAMED = 3
_CLEAR_THROUGHOUT = 0.8
_FEWEST_FOR_ONE_HAND = 10_000
NOT_A_SECOND_AUTHOR = (
    "A break need not be a second author: a new narrator, genre, subject or edition makes one too."
)


def _which(changes: Sequence[Change], noun: str) -> str:
    return f"The one {noun}" if len(changes) == 1 else f"The clearest of {len(changes)} {noun}s"


def rolling_answer(result: Rolling) -> list[str]:
    shares = result.shares()
    rest = {UNCERTAIN: "is uncertain", NONE_OF_THESE: "fits none of them", UNJUDGED: "is known"}
    leaders = [label for label in shares if label not in rest]
    parts = [f"{name} leads in {percent(shares[name])}" for name in leaders[:_MOST_NAMED]]
    parts += [
        f"{percent(shares[label])} {words}" for label, words in rest.items() if label in shares
    ]
    if leaders or NONE_OF_THESE in shares:
        answer = f"Of this text, {listed(parts)}."
    else:
        answer = "Can't tell: no candidate's lead holds for long enough to be trusted."
    if change := clearest(result.changes):
        before, after = (
            "someone else" if name == NONE_OF_THESE else name
            for name in (change.before, change.after)
        )
        where = f"from {before} to {after}, near word {round(change.word, -1):,}"
        return [answer, f"{_which(result.changes, 'change')} is {where}."]
    if len(leaders) == 1 and shares[leaders[0]] >= _CLEAR_THROUGHOUT * (
        1 - shares.get(UNJUDGED, 0)
    ):
        return [answer, "No change of author is found."]
    return [answer, "There is no telling whether the author changes."]


def window_answer(result: Rolling, place: int) -> str:
    """One window, in words that agree with the label of its stretch."""
    chances, center = result.probabilities[place], result.centers[place]
    stretch = next(each for each in result.stretches if center < each.end)
    if stretch.label == UNJUDGED:
        return "This is from a known text, so it is not judged."
    if chances.max() < 0.01:
        return "This fits none of the candidates."
    leader = result.authors[chances.argmax()]
    if stretch.author == leader:
        return f"{leader} leads: {percent(chances.max())} from this window alone."
    return f"Uncertain. This window leans to {leader}, but its stretch gets no verdict."


def rolling_check(result: Rolling) -> str:
    if not (tried := result.model.on_passages(result.window)):
        return "No known passage of this length could be held out."
    return (
        f"On held-out known passages of about {tried[0]:,} words, the likeliest author is right "
        f"{percent(tried[1])} of the time, and by chance {percent(1 / len(result.authors))}."
    )


def rolling_cautions(result: Rolling) -> list[str]:
    reasons = {
        "Set aside as a copy of this text": result.copies,
        "Learned from, so their stretches of this text are not judged": result.excerpts,
    }
    notes = [f"{reason}: {listed(names)}." for reason, names in reasons.items() if names]
    return notes + model_cautions(result.model)


def breaks_answer(result: Breaks) -> list[str]:
    if change := clearest(result.changes):
        chapter = f", at or near the end of {change.chapter}" if change.chapter else ""
        where = f"{change.share:.0%} of the way through, near word {round(change.word, -1):,}"
        return [
            f"The style breaks {where}{chapter}.",
            f"{_which(result.changes, 'break')} has strength {change.strength:.2f}; 1 is enough.",
            NOT_A_SECOND_AUTHOR,
        ]
    if result.length < _FEWEST_FOR_ONE_HAND:
        return ["Can't tell.", "No break shows, but in so short a text a second hand seldom would."]
    return [
        "No break in style is found.",
        "A short passage, or a close imitation, could still hide.",
    ]
