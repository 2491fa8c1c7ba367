"""An attribution in plain sentences, the same for the page, the report and the command line."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..corpus.spelling import HEAVY
from ..judging.judge import OUTSIDERS
from ..judging.verdict import DONT_KNOW, PRECISION, Verdict
from ..many import Index
from ..report.wording import listed, percent, with_count
from .model import Model
from .result import Attribution

_MOST_NAMED = 5
_MOST_KINDS = 3


def _tally(names: Sequence[str]) -> str:
    tally = Counter(names)
    if len(tally) > _MOST_NAMED:
        return f"{len(names):,} go to {len(tally):,} authors"
    return ", ".join(with_count(name, count) for name, count in tally.most_common())


def _split(verdicts: Sequence[Verdict]) -> str:
    named = [verdict.author for verdict in verdicts if verdict.author]
    left = len(verdicts) - len(named)
    return ", ".join(filter(None, [_tally(named), f"{DONT_KNOW} {left:,}" if left else ""]))


def outcome(verdicts: Sequence[Verdict], groups: Sequence[str] = ()) -> str:
    """`groups` names each text's kind, such as "Disputed". A few kinds are told apart."""
    if not verdicts:
        return "No text is unknown."
    if len(verdicts) == 1 and (only := verdicts[0]).best_guess:
        sure = f"{only.best_guess}, with {percent(only.confidence)} confidence"
        why = f"{DONT_KNOW} ({only.reason.lower()}). The best guess is "
        return f"{only.name}: {why if only.reason else ''}{sure}."
    if 1 < len(kinds := Counter(groups)) <= _MOST_KINDS:
        pairs = list(zip(verdicts, groups, strict=True))
        return " ".join(
            f"{kind}: {_split([verdict for verdict, group in pairs if group == kind])}."
            for kind, _ in kinds.most_common()
        )
    return f"{len(verdicts):,} unknown text{'s' * (len(verdicts) > 1)}: {_split(verdicts)}."


def chances(verdict: Verdict) -> str:
    """One text's leading candidates beside "none of these", after any reason for no verdict."""
    leading = [*verdict.candidates[:2], *[("none of these", verdict.none)] * (verdict.none > 0)]
    shares = ", ".join(f"{name} {percent(chance)}" for name, chance in leading)
    doubt = f"{DONT_KNOW}: {verdict.reason[:1].lower()}{verdict.reason[1:]}. " * bool(
        verdict.reason
    )
    return doubt + f"{shares}." * verdict.is_measured


def best_guesses(verdicts: Sequence[Verdict]) -> str:
    """For the texts without a verdict, or "" where that adds nothing."""
    guesses = [each.best_guess for each in verdicts if each.best_guess and not each.author]
    return (
        f"Best guesses without a verdict: {_tally(guesses)}."
        if guesses and len(verdicts) > 1
        else ""
    )


def assumption(closed: bool) -> str:
    if closed:
        return "A confidence here assumes that one of the candidates wrote the text."
    return (
        "A confidence is the chance that the best guess wrote the text, if one text in "
        f"{1 / OUTSIDERS:.0f} is by none of the candidates."
    )


def track_record(result: Attribution, precision: float | None = None, closed: bool = False) -> str:
    if isinstance(result.model, Index):
        return result.model.track_record(precision, closed)
    held_out, precision = result.held_out, precision or PRECISION
    if not len(held_out):
        return "No known text could be held out, so nothing could be checked."
    given = held_out.answered(precision, closed)
    answers = (
        f"{given.sum():,} would get a verdict, {held_out.right[given].sum():,} of them right"
        if given.any()
        else "none would get a verdict"
    )
    return (
        f"Of {len(held_out):,} held-out {'parts of ' * held_out.splits_texts}known texts, the best "
        f"guess is right for {percent(held_out.accuracy)} (balanced accuracy "
        f"{percent(held_out.balanced_accuracy)}; always naming the commonest author, "
        f"{percent(held_out.baseline)}). Asking for {precision * 100:g}% precision, {answers}."
    )


def how_it_works(model: Model) -> list[str]:
    scoring = (
        "Several views of style each score a text against every candidate."
        if model.method is model.tested.blend
        else f"{model.method.title} makes the best guess."
    )
    cutting = f" Long texts are cut into samples of about {model.tested.sample_words:,.0f} words."
    return [
        scoring + cutting * (model.table is None),
        "The known texts are held out in up to ten folds, each author's texts on one subject "
        "together. That shows what a candidate's own texts score, and what other people's do.",
        "A judge compares the new text with both. It was trained on thousands of simulated cases, "
        "with outsiders among them, and gives the chance of each candidate and of none.",
    ]


def spelling_cautions(model: Model) -> list[str]:
    spelling = model.spelling
    if not spelling.pairs:
        return []
    one, other = np.unravel_index(spelling.apart.argmax(), spelling.apart.shape)
    examples = ", ".join(map("/".join, spelling.pairs[:3]))
    note = (
        f"{model.authors[one]} and {model.authors[other]} differ in spelling as editions do "
        f"({examples}), so spelling was evened out."
    )
    if spelling.apart.max() >= HEAVY:
        note += " Too much of it differs for a verdict between them: use editions in one spelling."
    return [note]


def model_cautions(model: Model) -> list[str]:
    """What could not be checked on this corpus, and what was not read."""
    notes, writing = spelling_cautions(model), model.tested.writing
    if not model.expected:
        notes.append("For a confidence, give two authors at least two different texts each.")
    elif writing.cuts_works:
        notes.append(
            "Where an author has one text, parts of it were held out. That can't tell the author "
            "from the text's subject, so the held-out figures flatter. Add a second text each."
        )
    if model.expected and len(never := np.flatnonzero(writing.learned > 0.999)):
        names = listed([model.authors[place] for place in never])
        notes.append(f"No text could be spared to check how well these are recognized: {names}.")
    if writing.words.sum() < 0.98 * model.known_words:
        notes.append(
            f"The model read {writing.words.sum():,.0f} of the {model.known_words:,.0f} known "
            "words, in samples spread evenly over each author's texts."
        )
    return notes


def cautions(result: Attribution) -> list[str]:
    notes = [] if isinstance(result.model, Index) else model_cautions(result.model)
    if copies := [verdict.name for verdict in result.verdicts() if verdict.is_copy]:
        notes.append(f"These repeat a known text, so they are no test of style: {listed(copies)}.")
    return notes


def score(
    verdicts: Sequence[Verdict], truth: Sequence[str | None], candidates: Sequence[str]
) -> str:
    """Against the labels that the unknown texts came with, or "" if they have none."""
    spelling = {candidate.casefold(): candidate for candidate in candidates}
    pairs = [(v, spelling.get(t.casefold())) for v, t in zip(verdicts, truth, strict=True) if t]
    inside = [(verdict, true) for verdict, true in pairs if true]
    if not inside:  # Then the labels are more likely parts of file names than authors.
        return ""
    guessed = sum(verdict.best_guess == true for verdict, true in inside)
    right = [verdict.author == true for verdict, true in inside if verdict.author]
    sentence = (
        f"Against their own labels, the best guess is right for {guessed:,} of {len(inside):,} "
        f"({guessed / len(inside):.1%}), and {sum(right):,} of {len(right):,} verdicts are right"
        + (f" ({np.mean(right):.1%})." if right else ".")
    )
    if outside := [bool(verdict.author) for verdict, true in pairs if not true]:
        sentence += f" Of {len(outside):,} texts by no candidate, {sum(outside):,} got a verdict."
    return sentence
