"""Style as a point: rates of the commonest features, on the axes that tell authors apart.

This is linear discriminant analysis. How an author differs from themselves is learned from
the two halves of each author's text.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import linalg

from ..text.slices import spread as evenly
from .postings import Found, Postings
from .views import on_grid

# These were set by hand on development data.
COMMONEST = {"tokens": 880, "pairs": 600, "shapes": 600}
_AXES = 256
_SHRINKAGE = 0.5  # How far the covariance within authors is drawn toward the identity
_LEAST_DRIFT = 0.3  # As a share of the median feature's
# More authors hardly move the axes, and each takes about 40 kB while they are fitted.
_MOST_FITTED = 10_000
_AUTHORS_AT_ONCE = 1000


class Common(NamedTuple):
    """One family's commonest features, and authors x features counts: in all, and in later halves.

    `sizes` is each author's number of features, rare and common.
    """

    ids: np.ndarray
    counts: np.ndarray
    later: np.ndarray
    sizes: np.ndarray

    def _root_rates(self, counts: np.ndarray, authors: np.ndarray) -> np.ndarray:
        return np.sqrt(counts / np.maximum(self.sizes[authors, None], 1).astype(np.float32))

    def rates(self, authors: np.ndarray) -> np.ndarray:
        return self._root_rates(self.counts[authors], authors)

    def drift(self, authors: np.ndarray) -> np.ndarray:
        """How the earlier half of each one's text differs from the later."""
        later = self.later[authors]
        earlier = self.counts[authors] - later
        return self._root_rates(earlier, authors) - self._root_rates(later, authors)


def _to_unit_length(rows: np.ndarray) -> np.ndarray:
    """In place, as the largest tables of an index pass through here."""
    rows /= np.maximum(np.sqrt(np.einsum("ij,ij->i", rows, rows)), 1e-12)[:, None]
    return rows


def commonest(postings: Postings, limit: int) -> np.ndarray:
    """The rows of the features that most authors use. Among equals, the most used come first."""
    spread = postings.spread
    least = np.partition(spread, -limit)[-limit] if len(spread) > limit else 0
    rows = np.flatnonzero(spread >= least)
    candidates = postings.only(rows)
    totals = candidates.totals(candidates.counts, np.int64)
    return np.sort(rows[np.lexsort((-totals, -spread[rows]))[:limit]])


@dataclass(frozen=True, eq=False)
class Profiles:
    ids: dict[str, np.ndarray]
    center: np.ndarray
    axes: np.ndarray
    authors: np.ndarray

    def score(
        self, texts: Mapping[str, Found], postings: Mapping[str, Postings], scores: np.ndarray
    ) -> None:
        """Fill `scores`, which is texts x authors, with cosines."""
        rates, offset = np.zeros((len(scores), len(self.center))), 0
        for family in COMMONEST:
            owners, rows, counts, sizes, _ = texts[family]
            common, ids = self.ids[family], postings[family].ids[rows]
            at = np.flatnonzero(np.isin(ids, common))
            columns = offset + common.searchsorted(ids[at])
            rates[owners[at], columns] = np.sqrt(counts[at] / sizes[owners[at]])
            offset += len(common)
        points = on_grid(_to_unit_length((rates - self.center) @ self.axes))
        np.matmul(points, self.authors.T, out=scores)


def _variation_within(drift: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each feature's scale, and the Cholesky root of the scaled features' covariance."""
    scale = np.sqrt(np.einsum("af,af->f", drift, drift) / len(drift))
    # With few authors, a feature may happen not to drift at all.
    scale = np.maximum(scale, max(_LEAST_DRIFT * np.median(scale), 1e-6))
    drift /= scale
    drift, width = _to_unit_length(drift), len(scale)
    within = drift.T @ drift * np.float32((1 - _SHRINKAGE) * width / len(drift))
    within[np.diag_indices(width)] += _SHRINKAGE
    return scale, linalg.cholesky(within, lower=True, check_finite=False)


def fit_profiles(families: Mapping[str, Common]) -> Profiles:
    from sklearn.utils.extmath import randomized_svd

    def rates_of(authors: np.ndarray) -> np.ndarray:
        return np.hstack([families[family].rates(authors) for family in COMMONEST])

    count = len(families["tokens"].sizes)
    fitted = evenly(count, min(count, _MOST_FITTED))
    scale, root = _variation_within(np.hstack([families[each].drift(fitted) for each in COMMONEST]))
    rates = rates_of(fitted)
    center = rates.mean(axis=0)
    rates -= center
    rates /= scale
    # Once variation within authors is whitened away, the widest axes are those between authors.
    whitened = linalg.solve_triangular(
        root, _to_unit_length(rates).T, lower=True, overwrite_b=True, check_finite=False
    ).T
    directions = randomized_svd(whitened, min(_AXES, *whitened.shape), n_iter=3, random_state=0)[2]
    axes = linalg.solve_triangular(root, directions.T, lower=True, trans="T") / scale[:, None]
    points = [
        on_grid(_to_unit_length((rates_of(authors) - center) @ axes))
        for authors in np.array_split(np.arange(count), count // _AUTHORS_AT_ONCE + 1)
    ]
    ids = {family: families[family].ids for family in COMMONEST}
    return Profiles(ids, center, axes, np.concatenate(points))
