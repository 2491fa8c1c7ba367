"""The answers of Style map and Rolling as plain sentences, for pages and reports."""

from collections import Counter
from collections.abc import Sequence

from .rolling import Rolling
from .stretches import SURE, clearest
from .style_map import StyleMap

_MOST_NAMED = 3


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
    return ", ".join(names[:5]) + more


def _listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))


def _stay(texts: int) -> str:
    return f"{texts} {'stays' if texts == 1 else 'stay'}"


def map_answer(result: StyleMap, noun: str) -> list[str]:
    """What holds at every number of features: for the unknown texts, then for the known."""
    found = result.stability
    if found is None or not (found.testable.any() or None in found.labels):
        if len(result.names) == 2:
            return ["Two texts are only ever each other's nearest: add more to see any groups."]
        nearest = min((result.neighbors(name).iloc[0].Distance, name) for name in result.names)[1]
        return [
            f"The most alike are {nearest} and {result.neighbors(nearest).iloc[0].Text}.",
            "Label two or more texts for each author to see whether style follows authorship.",
        ]
    sentences = []
    # Of several kinds of unknown text, such as disputed and joint, the answer is about the largest.
    kinds = Counter(
        group for group, label in zip(result.groups, found.labels, strict=True) if not label
    )
    kind = max(kinds, key=kinds.__getitem__, default="")
    asked = [at for at, label in enumerate(found.labels) if not label and result.groups[at] == kind]
    unknown = list(found.steady[asked])
    span = f"from {found.tops[0]:,} to {found.tops[-1]:,} {noun}"
    if len(unknown) == 1:
        name = result.names[asked[0]]
        outcome = f"stays nearest to {unknown[0]}" if unknown[0] else "has no steady nearest author"
        sentences.append(f"{name} {outcome} as the count runs {span}.")
    elif unknown:
        steady = Counter(filter(None, unknown)).most_common()
        outcomes = [f"{_stay(times)} nearest to {author}" for author, times in steady[:_MOST_NAMED]]
        if rest := sum(times for _, times in steady[_MOST_NAMED:]):
            outcomes.append(f"{_stay(rest)} nearest to others")
        if changing := unknown.count(None):
            outcomes.append(f"{changing} {'has' if changing == 1 else 'have'} no steady author")
        sentences.append(
            f"Of {len(unknown)} {kind.lower()} texts, {_listed(outcomes)} as the count runs {span}."
        )
    if found.testable.any():
        sentences.append(
            f"{found.always_right} of {found.testable.sum()} known texts stay nearest to their own "
            f"author {'throughout' if unknown else f'as the count runs {span}'}."
        )
        sentences.append(f"Guessing the commonest author gets {found.by_guessing}.")
    return sentences


def map_cautions(result: StyleMap, asked: int, noun: str) -> list[str]:
    cautions = []
    if result.too_short:
        cautions.append(f"Too short to be shown: {_some(result.too_short)}.")
    if result.top < asked:
        cautions.append(f"Only {result.top:,} {noun} are available.")
    if (found := result.stability) and found.testable.any():
        labelled = zip(result.names, found.labels, found.testable, strict=True)
        if alone := [name for name, label, testable in labelled if label and not testable]:
            cautions.append(f"Not scored, as their author has no other work here: {_some(alone)}.")
    return cautions


def _part(share: float) -> str:
    return "under 1%" if share < 0.01 else f"{share:.0%}"


def rolling_answer(result: Rolling) -> list[str]:
    shares = result.shares()
    uncertain = shares.pop(None, 0)
    if not shares:
        return ["No evidence: no candidate has a clear lead anywhere in this text."]
    leads = [f"{author} leads in {_part(share)}" for author, share in shares.items()][:_MOST_NAMED]
    leads[0] += " of the text"
    leads += [f"{_part(uncertain)} is uncertain"] * bool(uncertain)
    answer = f"{_listed(leads)}."
    if not (change := clearest(result.changes)):
        return [answer, "No change of author is found."]
    which = (
        "The one change"
        if len(result.changes) == 1
        else f"The clearest of {len(result.changes)} changes"
    )
    return [
        answer,
        f"{which} is from {change.before} to {change.after}, near word {round(change.word, -1):,}.",
    ]


def rolling_check(result: Rolling) -> str:
    check = result.check
    record = (
        f"On held-out known passages of {result.window:,} words the likeliest author is right "
        f"{check.held_out:.0%} of the time (in training {check.training:.0%}, by chance "
        f"{1 / len(result.authors):.0%})."
    )
    if check.right_when_called is None:
        return f"{record} None reaches {SURE:.0%}."
    return (
        f"{record} {check.called:.0%} of them reach the {SURE:.0%} line, and "
        f"{check.right_when_called:.0%} of those are right."
    )


def rolling_cautions(result: Rolling) -> list[str]:
    reasons = {
        "Not candidates, for having too little other writing": result.too_little,
        "Set aside for overlapping this text": result.copies,
        "Known from only one work, which makes the figures look better than they are": (
            result.one_work
        ),
    }
    return [f"{reason}: {_some(names)}." for reason, names in reasons.items() if names]
