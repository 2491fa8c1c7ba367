"""Our results on a case, held against what scholars conclude."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from ..report.wording import counted, listed, percent
from . import Case

if TYPE_CHECKING:
    from ..grouping import Grouping

_UNLIKELY = 0.2  # This only picks the words. The chances stand beside them.


def on_verdicts(case: Case, authors: Mapping[str, str | None]) -> str:
    """`authors` has our verdict, or None, for each text by its id."""
    pairs = [
        (authors[document.id], case.accepted[document.group])
        for document in case.counts.documents
        if document.group in case.accepted and document.id in authors
    ]
    others = sum(ours not in (None, theirs) for ours, theirs in pairs)
    undecided = sum(ours is None for ours, _ in pairs)
    if not others and not undecided:
        return "The result here agrees." if pairs else ""
    parts = {"names another author": others, "gives no verdict": undecided}
    said = (
        f"{what} for {count} of the {len(pairs)}" if len(pairs) > 1 else what
        for what, count in parts.items()
        if count
    )
    return f"The result here differs: it {', and '.join(said)}."


def on_neighbors(case: Case, rows: Sequence[int] | np.ndarray, distances: np.ndarray) -> str:
    """How far the `distinct` authors stand apart. `rows` gives each mark's row in the corpus."""
    rows = np.asarray(rows)
    authors = case.counts.labels[rows]
    if not case.distinct or not set(case.distinct) <= set(authors):
        return ""
    # Samples of one book are alike for being that book.
    nearest = authors[np.where(rows[:, None] == rows, np.inf, distances).argmin(axis=1)]
    works = Counter(case.counts.labels[np.unique(rows)])
    testable = [author for author in case.distinct if works[author] > 1]
    tested = np.isin(authors, testable)
    own, total = int((nearest == authors)[tested].sum()), int(tested.sum())
    noun = "book" if len(set(rows)) == len(rows) else "sample"
    outcome = "which agrees" if own == total else "so the result here differs"
    sentences = [
        f"Of {counted(total, noun)} by {' and '.join(testable)}, {own} lie nearest to another "
        f"book by the same author, {outcome}."
    ]
    for author in case.distinct:
        if works[author] == 1:
            ((neighbor, _),) = Counter(nearest[authors == author]).most_common(1)
            sentences.append(
                f"{author} has one book, nearest to {neighbor}. With no second book to check, "
                "nothing shows whether its distance is that of an author or only of a book."
            )
    return " ".join(sentences)


def _chances_of_one(case: Case, result: "Grouping") -> dict[tuple[str, str], float]:
    """For each two of the `distinct` authors, the mean chance that their books have one writer."""
    chances, labels = result.chances.to_numpy(), result.items["label"].to_numpy()
    if not set(case.distinct) <= set(labels):
        return {}
    return {
        (one, other): float(chances[np.ix_(labels == one, labels == other)].mean())
        for one, other in combinations(case.distinct, 2)
    }


def one_person(case: Case, result: "Grouping") -> list[str]:
    """Our answer to whether the `distinct` authors are one person, with its main sentence first."""
    if not (chances := _chances_of_one(case, result)):
        return []
    # All can't be one person unless the least alike two are.
    answer = "Probably not." if min(chances.values()) < _UNLIKELY else "Can't tell."
    pairs = [f"{percent(chance)} for {' and '.join(two)}" for two, chance in chances.items()]
    return [answer, f"The chance of one writer is {'; '.join(pairs)}."]


def on_groups(case: Case, result: "Grouping") -> str:
    """Whether the best guess keeps the `distinct` authors apart."""
    if not (pairs := _chances_of_one(case, result)):
        return ""
    groups = result.items.groupby("label")["best_guess"].agg(set)
    joined = [f"{one} with {other}" for one, other in pairs if groups[one] & groups[other]]
    if not joined:
        return "The result here agrees: its best guess keeps them apart."
    stance = "differs" if len(joined) == len(pairs) else "partly agrees"
    return f"The result here {stance}: its best guess joins {listed(joined)}."


def on_breaks(case: Case, ends: Sequence[str]) -> str:
    """`ends` has the id of the chapter before each break that we found."""
    if not case.accepted_break:
        return ""
    if not ends:
        return "The result here differs: it finds no break."
    place = case.counts.ids.index
    gap = min(abs(place(end) - place(case.accepted_break)) for end in ends)
    others = f", and finds {len(ends) - 1} more" if len(ends) > 1 else ""
    if gap == 0:
        agrees = "partly agrees" if others else "agrees"
        return f"The result here {agrees}: it has a break there{others}."
    return f"The result here differs: its nearest break is {counted(gap, 'chapter')} away{others}."
