"""Which text is nearest to which, and whether that holds as more features are counted."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..methods.distances import Measure
from .features import Features, FeatureTable

_STEPS = 10  # As in stylo's usual run, from 100 to 1,000 words by hundreds.
TEXTS_AN_AUTHOR = 3  # Any small number would do: it only has to be more than one.
_EDGE_WEIGHTS = (3, 2, 1)  # For the nearest, second and third, as in stylo's networks.


def feature_counts(available: int, features: Features) -> tuple[int, ...]:
    """Ten even steps up to `available`.

    A user's own list may be short, and a tenth of it would say nothing. So its steps start halfway.
    """
    start = available // 2 if features.only_words else 0
    steps = range(1, _STEPS + 1)
    return tuple(sorted({start + math.ceil((available - start) * step / _STEPS) for step in steps}))


@dataclass(frozen=True, eq=False)
class Stability:
    """`nearest` is texts x `tops`: the nearest author, or None for a tie.

    `testable` marks the known texts whose author has another work to be found.
    """

    tops: tuple[int, ...]
    nearest: np.ndarray
    labels: np.ndarray
    testable: np.ndarray

    @property
    def steady(self) -> np.ndarray:
        """The author who is nearest at every step, or None."""
        return np.array([row[0] if len(set(row)) == 1 else None for row in self.nearest], object)

    @property
    def always_right(self) -> int:
        return int((self.testable & (self.steady == self.labels)).sum())

    @property
    def by_guessing(self) -> int:
        """How many testable texts are by the commonest author."""
        return max(Counter(self.labels[self.testable]).values(), default=0)


def _nearest_authors(distances: np.ndarray, labels: np.ndarray) -> list[str | None]:
    """By the mean of each author's nearest few texts: one alone favors the prolific."""
    authors = sorted(set(labels))
    means = np.full((len(distances), len(authors)), np.inf)
    for place, author in enumerate(authors):
        nearest = np.sort(distances[:, labels == author], axis=1)[:, :TEXTS_AN_AUTHOR]
        usable = np.isfinite(nearest)
        total, count = nearest.sum(axis=1, where=usable), usable.sum(axis=1)
        np.divide(total, count, out=means[:, place], where=count > 0)
    closest = np.isclose(means, means.min(axis=1, keepdims=True), rtol=1e-9, atol=1e-12)
    return [authors[row.argmax()] if row.sum() == 1 else None for row in closest]


def stability(
    table: FeatureTable, measure: Measure, labels: np.ndarray, works: np.ndarray, most: int
) -> Stability | None:
    """None with fewer than two authors. Texts that share a number in `works` can't be neighbors.

    This names authors, so features are chosen and scaled on the known texts alone.
    """
    known = np.array([label is not None for label in labels])
    if len(set(labels[known])) < 2:
        return None
    frequencies = table.frequencies(table.choose(known, most))
    same_work = (works[:, None] == works[known]) & known[:, None]
    tops = feature_counts(frequencies.shape[1], table.features)
    nearest = np.empty((len(labels), len(tops)), object)
    for step, top in enumerate(tops):
        distances = measure.between(frequencies[:, :top], frequencies[known, :top], capped=True)
        distances[same_work | ~frequencies[:, :top].any(axis=1, keepdims=True)] = np.inf
        nearest[:, step] = _nearest_authors(distances, labels[known])
    testable = ((labels[:, None] == labels[known]) & ~same_work).any(axis=1)
    return Stability(tops, nearest, labels, testable)


def edge_list(matrices: Sequence[np.ndarray], names: Sequence[str]) -> pd.DataFrame:
    """A consensus network for Gephi: in each matrix a text gives its nearest three 3, 2 and 1."""
    weights = np.zeros((len(names), len(names)), int)
    for matrix in matrices:
        distances = matrix.copy()
        np.fill_diagonal(distances, np.inf)
        ranked = np.argsort(distances, axis=1, kind="stable")[:, :-1]
        for neighbors, weight in zip(ranked.T, _EDGE_WEIGHTS, strict=False):
            weights[np.arange(len(names)), neighbors] += weight
    both_ways = np.triu(weights + weights.T)
    return pd.DataFrame(
        [
            (names[source], names[target], both_ways[source, target], "Undirected")
            for source, target in np.argwhere(both_ways)
        ],
        columns=["Source", "Target", "Weight", "Type"],
    )
