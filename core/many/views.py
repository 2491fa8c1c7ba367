"""Ways to weigh one family of features, each of which scores texts against every author."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy import sparse

from .postings import Found, Postings

# These were set by hand, and trade speed against memory.
_DENSE_FROM_SHARE = 0.15
_DENSE_FROM_AUTHORS = 16
_MOST_DENSE = 4096
_ENTRIES_AT_ONCE = 600_000

# These were set by hand on development data.
_OWN_WEIGHT = 0.15  # Of an author's own rates, beside the crowd's
_LENGTH_POWER = 0.7  # Under 1, it draws every author's length toward the mean.
_HABIT_POWER = 0.75
_HABIT_PRIOR = 30  # Imagined uses, at the usual rate of coming back


def on_grid(values: np.ndarray, length: float = 1.0) -> np.ndarray:
    """Rounds vectors no longer than `length` so that float32 holds their dot products exactly.

    BLAS adds in an order that depends on the batch. With exact sums the order can't show.
    """
    step = np.float32(2.0 ** np.ceil(np.log2(max(length, 1e-9))) / 2048)
    return (np.rint(values / step) * step).astype(np.float32, copy=False)


@dataclass(frozen=True, eq=False)
class IndexView:
    """Weights for a text's features and for the authors'. The score is their dot product.

    The widespread features are multiplied as one dense block, and the rest by their postings.
    """

    family: str
    text_counts: Literal["raw", "binary"]
    text_weights: np.ndarray
    weights: sparse.csr_array
    dense_places: np.ndarray
    dense: np.ndarray

    def scores(self, texts: Found) -> np.ndarray:
        rows, owners = texts.rows, texts.owners
        values = self.text_weights[rows]
        if self.text_counts == "raw":
            values *= texts.counts
        lengths = np.sqrt(texts.total(values**2))
        values /= np.maximum(lengths, 1e-9).astype(np.float32)[owners]
        places = self.dense_places[rows]
        is_common = places >= 0
        common = np.zeros((len(lengths), len(self.dense)), np.float32)
        common[owners[is_common], places[is_common]] = on_grid(values[is_common])
        scores = common @ self.dense
        rare = ~is_common & (values > 0)
        self._add_postings(scores, owners[rare], rows[rare], values[rare])
        return scores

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
            picked.data *= np.repeat(values[mine], spread[mine])
            # With a text's postings taken as one row, densifying adds up each author's entries.
            by_text = (picked.data, picked.indices, picked.indptr[edges - edges[0]])
            block += sparse.csr_array(by_text, shape=block.shape).toarray()


def _view(
    family: str,
    postings: Postings,
    text_counts: Literal["raw", "binary"],
    text_weights: np.ndarray,
    values: np.ndarray,
) -> IndexView:
    weights, spread = postings.table(values), postings.spread
    least = max(_DENSE_FROM_SHARE * len(postings.sizes), _DENSE_FROM_AUTHORS)
    common = np.flatnonzero((spread > least) & (text_weights > 0))
    common = common[np.argsort(-spread[common], kind="stable")[:_MOST_DENSE]]
    places = np.full(len(spread), -1, np.int16)
    places[common] = np.arange(len(common))
    dense = weights[common].toarray()
    dense = on_grid(dense, float(np.sqrt(np.einsum("fa,fa->a", dense, dense).max())))
    return IndexView(family, text_counts, text_weights.astype(np.float32), weights, places, dense)


def cosine_view(
    tokens: Postings, chosen: np.ndarray, counts: Literal["raw", "binary"]
) -> IndexView:
    """The cosine of TF-IDF vectors over the `chosen` tokens."""
    idf = (np.log((len(tokens.sizes) + 1) / tokens.spread) * chosen).astype(np.float32)
    values = np.repeat(idf, tokens.spread)
    if counts == "raw":
        values *= tokens.counts
    lengths = np.sqrt(np.bincount(tokens.authors, values**2, len(tokens.sizes)))
    values /= np.maximum(lengths, 1e-9).astype(np.float32)[tokens.authors]
    return _view("tokens", tokens, counts, idf, values)


def _habit_strength(postings: Postings) -> np.ndarray:
    """How often those who use a feature come back to it, against features as widespread."""
    spread = postings.spread
    returns, uses = 2 * postings.repeats, spread + postings.repeats
    band = np.frexp(spread.astype(np.float32))[1]  # One band for each doubling of the spread
    usual = (np.bincount(band, returns) + 1) / (np.bincount(band, uses) + 1)
    strength = np.ones(len(spread), np.float32)
    judged = np.flatnonzero(spread > 2)
    expected = usual[band[judged]]
    own = (returns[judged] + _HABIT_PRIOR * expected) / (uses[judged] + _HABIT_PRIOR)
    strength[judged] = (own / expected) ** _HABIT_POWER
    return strength


def likelihood_view(family: str, postings: Postings, chosen: np.ndarray | bool = True) -> IndexView:
    """The log of how much likelier each feature is from this author than from the crowd.

    An author's model is their own rates mixed with everyone's (Jelinek-Mercer smoothing),
    so only the features that they share with the text add to the score.
    """
    values = np.log(postings.counts, dtype=np.float32)
    values += 1
    sizes = np.maximum(postings.table(values).sum(axis=0), 1).astype(np.float64)
    crowd = (postings.totals(values) + 1) / np.float32(sizes.sum())
    softened = sizes**_LENGTH_POWER * sizes.mean() ** (1 - _LENGTH_POWER)
    values *= (_OWN_WEIGHT / softened).astype(np.float32)[postings.authors]
    values /= np.repeat(crowd, postings.spread)
    np.log1p(values, out=values)
    return _view(family, postings, "binary", _habit_strength(postings) * chosen, values)
