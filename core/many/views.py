"""One way of weighing some features, ready to score texts against every author."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from .postings import Found, Postings
from .weighting import Norms, Scheme, author_weights, fit_norms, text_weights, weight_step

# These were set by hand, and trade speed against memory.
_DENSE_FROM_SHARE = 0.25
_DENSE_FROM_AUTHORS = 16
_MOST_DENSE = 4096
_ENTRIES_AT_ONCE = 400_000


def on_grid(values: np.ndarray, length: float = 1.0) -> np.ndarray:
    """Rounds vectors no longer than `length` so that float32 holds their dot products exactly.

    BLAS adds in an order that depends on the batch. With exact sums the order can't show.
    """
    step = np.float32(2.0 ** np.ceil(np.log2(max(length, 1e-9))) / 2048)
    rounded = values / step
    np.rint(rounded, out=rounded)
    rounded *= step
    return rounded.astype(np.float32, copy=False)


class ViewSetting(NamedTuple):
    """All that a view takes from the index as a whole.

    A feature is widespread if more than `dense_from` authors use it. `dense_length` is the length
    of the longest author's weights for those features.
    """

    norms: Norms
    dense_from: int
    dense_length: float


def fit_setting(scheme: Scheme, family: Postings, chosen: np.ndarray) -> ViewSetting:
    """For a view of the `chosen` features of a whole `family`."""
    norms, spread = fit_norms(scheme, family, chosen), family.spread * chosen
    dense_from = int(max(_DENSE_FROM_SHARE * len(family.sizes), _DENSE_FROM_AUTHORS))
    if (spread > dense_from).sum() > _MOST_DENSE:
        dense_from = int(np.sort(spread)[-_MOST_DENSE - 1])
    squares = np.zeros(len(family.sizes))
    for _, piece in family.only(np.flatnonzero(spread > dense_from)).pieces():
        weights = author_weights(scheme, norms, piece) * weight_step(scheme)
        squares += np.bincount(piece.authors, weights**2, len(squares))
    return ViewSetting(norms, dense_from, float(np.sqrt(squares.max())))


@dataclass(frozen=True, eq=False)
class IndexView:
    """Weights for a text's features and for the authors'. The score is their dot product.

    The widespread features are multiplied as one dense block, in which `dense_places` gives their
    rows, and the rest by their postings.
    """

    scheme: Scheme
    text_weights: np.ndarray
    weights: sparse.csr_array
    dense_places: np.ndarray
    dense: np.ndarray

    @classmethod
    def of(
        cls, scheme: Scheme, setting: ViewSetting, family: Postings, chosen: np.ndarray
    ) -> "IndexView":
        """`family` may hold only some of the index's features, which then score just the same."""
        weights = family.table(author_weights(scheme, setting.norms, family))
        widespread = np.flatnonzero(chosen & (family.spread > setting.dense_from))
        places = np.full(len(chosen), -1, np.int16)
        places[widespread] = np.arange(len(widespread))
        dense = on_grid(weights[widespread].toarray() * weight_step(scheme), setting.dense_length)
        for_texts = text_weights(scheme, setting.norms, family) * chosen
        return cls(scheme, for_texts, weights, places, dense)

    def shares(self, author: int) -> np.ndarray:
        """What each feature would add to this author's score, but for the text's length."""
        steps = self.weights[:, [author]].toarray().ravel()
        return self.text_weights * steps * weight_step(self.scheme)

    def score(self, texts: Found, scores: np.ndarray) -> None:
        """Fill `scores`, which is texts x authors."""
        rows, owners = texts.rows, texts.owners
        values = self.text_weights[rows]
        if self.scheme == "TF-IDF":
            values *= texts.counts
        lengths = np.sqrt(texts.total(values**2))
        values /= np.maximum(lengths, 1e-9).astype(np.float32)[owners]
        places = self.dense_places[rows]
        is_common = places >= 0
        common = np.zeros((len(scores), len(self.dense)), np.float32)
        common[owners[is_common], places[is_common]] = on_grid(values[is_common])
        np.matmul(common, self.dense, out=scores)
        rare = ~is_common & (values > 0)
        values *= weight_step(self.scheme)
        self._add_postings(scores, owners[rare], rows[rare], values[rare])

    def _add_postings(
        self, scores: np.ndarray, owners: np.ndarray, rows: np.ndarray, values: np.ndarray
    ) -> None:
        """A sparse product whose result is dense, which SciPy's own would first make sparse."""
        spread = self.weights.indptr[rows + 1] - self.weights.indptr[rows]
        step = max(_ENTRIES_AT_ONCE * len(scores) // max(spread.sum(), 1), 1)
        for first in range(0, len(scores), step):
            block = scores[first : first + step]
            edges = np.searchsorted(owners, np.arange(first, first + len(block) + 1))
            mine = slice(edges[0], edges[-1])
            picked = self.weights[rows[mine]]
            products = np.repeat(values[mine], spread[mine])
            products *= picked.data
            # With a text's postings taken as one row, densifying adds up each author's entries.
            by_text = (products, picked.indices, picked.indptr[edges - edges[0]])
            block += sparse.csr_array(by_text, shape=block.shape).toarray()
