"""Style as a point: rates of the commonest features, on the axes that tell authors apart.

This is linear discriminant analysis. How an author differs from themselves is learned from
the two halves of each author's text.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import linalg

from .postings import Found, Postings
from .views import on_grid

# These were set by hand on development data.
COMMONEST = {"tokens": 880, "pairs": 600, "shapes": 600}
_AXES = 256
_SHRINKAGE = 0.5  # How far the covariance within authors is drawn toward the identity
_LEAST_DRIFT = 0.3  # As a share of the median feature's


class Common(NamedTuple):
    """One family's commonest features: ids, and authors x features rates and half differences."""

    ids: np.ndarray
    rates: np.ndarray
    drift: np.ndarray


def _unit(rows: np.ndarray) -> np.ndarray:
    return rows / np.maximum(np.sqrt(np.square(rows).sum(axis=1, keepdims=True)), 1e-12)


def commonest(postings: Postings, limit: int) -> np.ndarray:
    """The rows of the features that most authors use. Among equals, the most used come first."""
    spread = postings.spread
    least = np.partition(spread, -limit)[-limit] if len(spread) > limit else 0
    rows = np.flatnonzero(spread >= least)
    totals = postings.table(postings.counts)[rows].sum(axis=1).astype(np.int64)
    return np.sort(rows[np.lexsort((-totals, -spread[rows]))[:limit]])


def common_rates(postings: Postings, later: np.ndarray, limit: int) -> Common:
    rows = commonest(postings, limit)
    sizes = np.maximum(postings.sizes, 1).astype(np.float32)[:, None]
    whole = postings.table(postings.counts)[rows].toarray().T / sizes
    second = postings.table(later)[rows].toarray().T / sizes
    return Common(postings.ids[rows], np.sqrt(whole), np.sqrt(whole - second) - np.sqrt(second))


@dataclass(frozen=True, eq=False)
class Profiles:
    ids: dict[str, np.ndarray]
    center: np.ndarray
    axes: np.ndarray
    authors: np.ndarray

    def scores(self, texts: Mapping[str, Found], postings: Mapping[str, Postings]) -> np.ndarray:
        """The cosine with every author."""
        rates, offset = np.zeros((len(texts["tokens"].sizes), len(self.center))), 0
        for family in COMMONEST:
            owners, rows, counts, sizes, _ = texts[family]
            common = self.ids[family]
            among, _ = postings[family].find(common)
            at = np.flatnonzero(np.isin(rows, among))
            columns = offset + among.searchsorted(rows[at])
            rates[owners[at], columns] = np.sqrt(counts[at] / sizes[owners[at]])
            offset += len(common)
        return on_grid(_unit((rates - self.center) @ self.axes)) @ self.authors.T


def fit_profiles(families: Mapping[str, Common]) -> Profiles:
    from sklearn.utils.extmath import randomized_svd

    rates = np.hstack([families[family].rates for family in COMMONEST])
    drift = np.hstack([families[family].drift for family in COMMONEST])
    center, scale = rates.mean(axis=0), np.sqrt(np.square(drift).mean(axis=0))
    # With few authors, a feature may happen not to drift at all.
    scale = np.maximum(scale, max(_LEAST_DRIFT * np.median(scale), 1e-6))
    rates = (rates - center) / scale
    drift = _unit(drift / scale)
    width = len(center)
    within = drift.T @ drift * np.float32((1 - _SHRINKAGE) * width / len(drift))
    within[np.diag_indices(width)] += _SHRINKAGE
    # Once variation within authors is whitened away, the widest axes are those between authors.
    root = linalg.cholesky(within, lower=True)
    whitened = linalg.solve_triangular(root, _unit(rates).T, lower=True).T
    count = min(_AXES, *whitened.shape)
    directions = randomized_svd(whitened, count, n_iter=3, random_state=0)[2]
    axes = linalg.solve_triangular(root, directions.T, lower=True, trans="T")
    ids = {family: families[family].ids for family in COMMONEST}
    return Profiles(ids, center, axes / scale[:, None], on_grid(_unit(rates @ axes)))
