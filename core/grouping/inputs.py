"""What the networks are told about a pair of items. No input depends on a language or a word.

Most inputs are relative: is this pair closer than either item is to the rest? Those alone would
find groups in a pile by one writer. So the others ask whether two items are as alike as an item's
own halves, and how varied the whole pile is.

Each class works out what it needs of the whole pile once, and `of` then gives the inputs for any
pairs, so that a large pile's are never all in memory. A pair is an item from `first` with the one
at the same place in `second`. Factors inside `arcsinh`, and small terms beside a division or a
logarithm, only bring values into a range that a network learns from easily. None is critical.
"""

from collections.abc import Iterator
from typing import Protocol

import numpy as np

from .likeness import Likeness, Products

NamedInputs = Iterator[tuple[str, np.ndarray | float]]
"""Each has a name, and a value for every pair or one for the whole pile."""

_NEAREST = 5  # The neighbors that show how crowded an item's corner is.
_PILE_COUNTS_AS = 3  # Neighbors, when the pile's spread steadies that of an item's few.
_TINY = 1e-6


class PairInputs(Protocol):
    size: int

    def of(self, first: np.ndarray, second: np.ndarray) -> NamedInputs: ...


def as_table(inputs: PairInputs, first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """Pairs x inputs."""
    columns = [np.broadcast_to(values, len(first)) for _, values in inputs.of(first, second)]
    return np.array(columns, np.float32).T


def _either(name: str, of_first: np.ndarray, of_second: np.ndarray) -> NamedInputs:
    """A pair has no order, so a measure of each item enters as the lower and the higher."""
    yield f"{name}, lower", np.minimum(of_first, of_second)
    yield f"{name}, higher", np.maximum(of_first, of_second)


def _with_diagonal(table: np.ndarray, filler: float) -> np.ndarray:
    return np.where(np.eye(len(table), dtype=bool), np.float32(filler), table)


def _cosines(products: np.ndarray) -> np.ndarray:
    lengths = np.sqrt(products.diagonal().clip(_TINY))
    return _with_diagonal(products / lengths[:, None] / lengths, 0)


def _pairs(table: np.ndarray) -> np.ndarray:
    return table[~np.tri(len(table), dtype=bool)]


def _of_items(likeness: Likeness, first: np.ndarray, second: np.ndarray) -> NamedInputs:
    lengths = np.log(likeness.words.clip(1))
    yield "items", np.log(len(lengths))
    yield "few items", 3 / len(lengths)
    yield from _either("words", lengths[first], lengths[second])
    yield "pile's words", lengths.mean()


class _InOneView:
    """A pair's `gap` is zero, but for chance, if they are as alike as their own halves are."""

    def __init__(self, products: Products) -> None:
        centered = products.centered()
        self.cosines, self.self_likeness = _cosines(centered.between), centered.within
        squared_lengths = centered.between.diagonal().clip(_TINY)
        self.lengths = np.sqrt(squared_lengths)
        self.noise = (squared_lengths - centered.within).clip(_TINY)
        self.totals, self.squares = self.cosines.sum(axis=1), (self.cosines**2).sum(axis=1)
        self.spread = _pairs(self.cosines).std()
        gaps = _pairs(centered.within[:, None] + centered.within - 2 * centered.between)
        self.usual_gap = np.abs(gaps).mean() + _TINY
        self.of_pile = {
            "pile's gap": np.arcsinh(30 * np.median(gaps)),
            "pile's gap against noise": np.arcsinh(5 * gaps.mean() / (2 * self.noise.mean())),
            "pile's spread": np.log(self.spread + 0.01),
            "pile's likeness": np.log(max(_pairs(products.between).mean(), 0.01)),
        }

    def standard_scores(self, cosines: np.ndarray, items: np.ndarray) -> np.ndarray:
        """Each cosine against those of its item with all the others."""
        others = len(self.cosines) - 2
        means = (self.totals[items] - cosines) / others
        squares = (self.squares[items] - cosines**2 - others * means**2).clip(0)
        variances = (squares + _PILE_COUNTS_AS * self.spread**2) / (others + _PILE_COUNTS_AS)
        return (cosines - means) / np.sqrt(variances + _TINY)

    def of(self, first: np.ndarray, second: np.ndarray) -> NamedInputs:
        cosines = self.cosines[first, second]
        # Centering alone makes n unrelated vectors meet at a cosine of -1 / (n - 1).
        yield "cosine", cosines + 1 / (len(self.cosines) - 1)
        scores = (np.arcsinh(self.standard_scores(cosines, each)) for each in (first, second))
        yield from _either("standard score", *scores)
        own = self.self_likeness
        gaps = own[first] + own[second] - 2 * cosines * self.lengths[first] * self.lengths[second]
        yield "gap", np.arcsinh(30 * gaps)
        yield "gap against noise", np.arcsinh(5 * gaps / (self.noise[first] + self.noise[second]))
        yield "gap against the pile's", np.arcsinh(gaps / self.usual_gap)
        yield from self.of_pile.items()


class _AmongNeighbors:
    """Where each item of a pair stands among the other's neighbors, by a symmetric table."""

    def __init__(self, table: np.ndarray) -> None:
        self.table = table
        rising = np.sort(_with_diagonal(table, -np.inf), axis=1)[:, 1:]
        farther = np.array(list(map(np.searchsorted, rising, table)), np.float32)
        self.log_ranks = np.log((len(table) - 1 - farther).clip(1))
        self.levels = {
            "the nearest": rising[:, -1].copy(),
            "the second nearest": rising[:, -2].copy(),
            "the nearest few": rising[:, -_NEAREST:].mean(axis=1),
        }

    def of(self, first: np.ndarray, second: np.ndarray) -> NamedInputs:
        values = self.table[first, second]
        yield "closeness", values
        yield from _either("rank", self.log_ranks[first, second], self.log_ranks[second, first])
        for title, level in self.levels.items():
            yield from _either(f"behind {title}", level[first] - values, level[second] - values)


class FirstRound:
    """From the views."""

    def __init__(self, likeness: Likeness) -> None:
        self.likeness, self.size = likeness, len(likeness.words)
        self.views = [_InOneView(products) for products in likeness.views]
        rows = np.arange(self.size)[:, None]
        total = sum(view.standard_scores(view.cosines, rows) for view in self.views)
        blend = _with_diagonal(total + np.transpose(total), 0) / (2 * len(self.views))
        self.neighbors = _AmongNeighbors(blend)
        self.overlap = _cosines(blend @ blend)
        self.skew = np.arcsinh((_pairs(blend) ** 3).mean())

    def of(self, first: np.ndarray, second: np.ndarray) -> NamedInputs:
        yield from _of_items(self.likeness, first, second)
        for number, view in enumerate(self.views):
            for name, values in view.of(first, second):
                yield f"view {number}: {name}", values
        yield from self.neighbors.of(first, second)
        yield "neighbors in common", self.overlap[first, second]
        yield "pile's skew", self.skew


class SecondRound:
    """From the first round's square table of chances: if A goes with C, and C with B, so does A."""

    def __init__(self, likeness: Likeness, chances: np.ndarray) -> None:
        self.likeness, self.size = likeness, len(chances)
        self.chances = _with_diagonal(chances.astype(np.float32), 0)
        odds = np.log((self.chances + 1e-4) / (1 - self.chances + 1e-4))
        self.neighbors = _AmongNeighbors(odds)
        self.partners = self.chances.sum(axis=1)
        self.in_common = self.chances @ self.chances
        strong = self.chances**3  # Many faint links must not add up to one strong link.
        self.strong_in_common = strong @ strong
        self.passed_on = strong @ _with_diagonal(odds, 0) / (strong.sum(axis=1)[:, None] + 0.1)
        self.of_pile = {
            "pile's chance": np.log(_pairs(self.chances).mean() + 1e-4),
            "pile's odds": _pairs(odds).mean(),
        }

    def of(self, first: np.ndarray, second: np.ndarray) -> NamedInputs:
        yield from _of_items(self.likeness, first, second)
        direct = self.chances[first, second]
        yield "chance", direct
        yield from self.neighbors.of(first, second)
        others = [(self.partners[each] - direct).clip(0) + 0.1 for each in (first, second)]
        yield from _either("other partners", *np.log(others))
        in_common = self.in_common[first, second] + 0.01
        yield from _either("partners in common", *(in_common / each for each in others))
        yield "strong partners in common", np.log(self.strong_in_common[first, second] + 0.001)
        passed_on = self.passed_on[first, second], self.passed_on[second, first]
        yield from _either("odds with the other's partners", *passed_on)
        yield from self.of_pile.items()
