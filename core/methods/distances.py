"""The Deltas and min-max, each a scaling plus a metric, as R's stylo computes them.

Tables here are dense, documents x features, with the commonest feature first.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.spatial.distance import cdist

MOST_Z = 4.0
"""The cap on z-scores, so that one word can't outweigh the rest. It was set by hand."""


@dataclass(frozen=True, eq=False)
class Scale:
    """A scaling that was fitted on some documents. Call it on those, or on any others."""

    center: np.ndarray
    weight: np.ndarray
    limit: np.ndarray | float = np.inf

    def __call__(self, frequencies: np.ndarray) -> np.ndarray:
        return (frequencies - self.center) * self.weight

    def capped(self, frequencies: np.ndarray) -> np.ndarray:
        """For naming authors, where no single word may decide, as a character's name would."""
        return np.clip(self(frequencies), -self.limit, self.limit)


def unscaled(frequencies: np.ndarray) -> Scale:
    return Scale(np.zeros(frequencies.shape[1]), np.ones(frequencies.shape[1]))


def z_scores(frequencies: np.ndarray) -> Scale:
    """A feature that never varies says nothing, so it weighs nothing."""
    center = frequencies.mean(axis=0)
    spread = frequencies.std(axis=0, ddof=min(1, len(frequencies) - 1))
    varies = spread > 1e-12 * np.abs(center)  # Equal values can round to a tiny spread.
    return Scale(center, np.divide(1, spread, out=np.zeros(len(spread)), where=varies), MOST_Z)


def ranked_z_scores(frequencies: np.ndarray) -> Scale:
    """Z-scores that count for less the rarer the feature is (Eder)."""
    scale, size = z_scores(frequencies), frequencies.shape[1]
    ranks = (size + 1 - np.arange(size)) / size
    return Scale(scale.center, scale.weight * ranks, MOST_Z * ranks)


def manhattan(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return cdist(rows, columns, "cityblock")


def mean_manhattan(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return manhattan(rows, columns) / rows.shape[1]


def mean_euclidean(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return cdist(rows, columns, "euclidean") / rows.shape[1]


def cosine(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """A row of zeros has no direction: it is at 0 from its like and 1 from all else."""
    distances = np.nan_to_num(cdist(rows, columns, "cosine"), nan=1.0)
    distances[np.ix_(~rows.any(axis=1), ~columns.any(axis=1))] = 0
    return distances


def min_max(rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """1 - sum(min) / sum(max), from the Manhattan distance, which is sum(max) - sum(min)."""
    apart = manhattan(rows, columns)
    larger = (rows.sum(axis=1)[:, None] + columns.sum(axis=1) + apart) / 2
    return np.divide(apart, larger, out=np.zeros_like(apart), where=larger > 0)


@dataclass(frozen=True)
class Measure:
    """`scale = scaling(known)` fits, and `metric(scale(unknown), scale(known))` measures."""

    title: str
    scaling: Callable[[np.ndarray], Scale]
    metric: Callable[[np.ndarray, np.ndarray], np.ndarray]

    def between(self, others: np.ndarray, known: np.ndarray, capped: bool = False) -> np.ndarray:
        """An `others` x `known` table of distances, scaled by the known documents alone."""
        scale = self.scaling(known)
        return self.metric(*map(scale.capped if capped else scale, (others, known)))

    def square(self, frequencies: np.ndarray) -> np.ndarray:
        """Every document against every other, scaled by them all."""
        distances = self.between(frequencies, frequencies)
        np.fill_diagonal(distances, 0)
        return (distances + distances.T) / 2


MEASURES = {
    "burrows": Measure("Burrows's Delta", z_scores, mean_manhattan),
    "eder": Measure("Eder's Delta", ranked_z_scores, manhattan),
    "argamon": Measure("Argamon's Delta", z_scores, mean_euclidean),
    "cosine": Measure("Cosine Delta", z_scores, cosine),
    "minmax": Measure("Min-max", unscaled, min_max),
}
