"""Ridge regression on one view, in which every author weighs the same however prolific.

It is solved over samples and not features, so one inverse gives every fold's exact result.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.linalg import get_lapack_funcs

from ..corpus.samples import Texts, mean_by
from ..judging.splitters import out_of_fold
from .base import Clue, Training
from .views import View

_MOST_CLUES = 300  # From one view, which is more than anyone reads
# These say how the products are worked out and not what they are, so they are not critical.
_BAND, _BLOCK = 768, 1024  # Rows and columns at a time
_DENSE_SHARE = 1 / 16  # A feature in more of the samples than this is multiplied as dense.


def _column_blocks(*tables: sparse.csr_array) -> Iterator[list[sparse.csr_array | np.ndarray]]:
    """The same columns of each table, a block at a time.

    Columns run from the most widespread down. Those come in dense blocks, which are multiplied
    far more quickly, and all the rest in one sparse block.
    """
    by_column = [table.tocsc() for table in tables]
    spread = sum(np.diff(table.indptr) for table in by_column)
    common = np.count_nonzero(spread > _DENSE_SHARE * sum(table.shape[0] for table in tables))
    for start in range(0, common, _BLOCK):
        block = slice(start, min(start + _BLOCK, common))
        yield [table[:, block].toarray(order="F") for table in by_column]
    del by_column
    yield [table[:, common:] for table in tables]


def inner_products(known: sparse.csr_array, others: sparse.csr_array) -> np.ndarray:
    """Each row of `known`, then of `others`, with each of `known`."""
    if isinstance(known, np.ndarray):
        return np.vstack([known, others]) @ known.T
    size = known.shape[0]
    products = np.zeros((size + others.shape[0], size), np.float32)
    square = products[:size]
    for of_known, of_others in _column_blocks(known, others):
        # The square is symmetric, so each band of rows stops at the diagonal.
        for top in range(0, size, _BAND):
            band = slice(top, top + _BAND)
            rows = of_known[band]
            square[band, :top] += rows @ of_known[:top].T
            square[band, band] += rows @ rows.T  # NumPy sees that this is symmetric too.
        products[size:] += of_others @ of_known.T
    _mirror(square)
    return products


def _mirror(square: np.ndarray) -> None:
    """Copy the half below the diagonal to the half above it."""
    for top in range(0, len(square), _BAND):
        band = slice(top, top + _BAND)
        square[:top, band] = square[band, :top].T
        corner = square[band, band]
        corner[:] = np.where(np.tri(len(corner), dtype=bool), corner, corner.T)


def _inverted(square: np.ndarray) -> np.ndarray:
    """The inverse of a positive definite matrix, written over it.

    `linalg.inv` takes the same two steps, and half as long again for its copies and checks.
    """
    factorize, invert = get_lapack_funcs(("potrf", "potri"), [square])
    # LAPACK reads by columns, so the half that it calls upper is the lower one here.
    factor, failure = factorize(square.T, overwrite_a=True, clean=False)
    if failure:
        raise np.linalg.LinAlgError("The matrix is not positive definite.")
    inverse = invert(factor, overwrite_c=True)[0].T
    _mirror(inverse)
    return inverse


def _inverted_by_features(vectors: np.ndarray, penalties: np.ndarray) -> np.ndarray:
    """The inverse of `vectors @ vectors.T + diag(penalties)`, by Woodbury's identity."""
    scaled = vectors / penalties[:, None]
    small = _inverted(vectors.T @ scaled + np.eye(vectors.shape[1], dtype=vectors.dtype))
    inverse = (scaled @ -small) @ scaled.T
    inverse[np.diag_indices(len(inverse))] += 1 / penalties
    return inverse


class Ridge:
    """Gives two figures for a sample and a candidate: the score, and the mean cosine."""

    def __init__(self, view: View) -> None:
        self.view, self.title, self.weight = view, view.title, view.weight
        self.effort = view.effort

    def fit_held_out(self, training: Training) -> np.ndarray:
        """Learn from all the samples, and measure each trial without its fold."""
        authors, size = training.authors, len(training.authors)
        candidates = authors.max() + 1
        counts, vectors = self.view.fit_transform(training.samples)
        means = mean_by(authors, candidates)
        self.rates_ = (means * (1 / np.maximum(training.samples.words, 1))).astype("f") @ counts
        del counts
        kernel = inner_products(vectors, self.view.transform(training.excerpts.pieces).vectors)
        # Each sample's weight. Those of an author add up to 1 / candidates.
        shares = means.sum(axis=0) / np.float32(candidates)
        with_center = kernel @ shares
        # About the center, and with a constant that lets each fold have its own intercept.
        variance = max(kernel.diagonal() @ shares - with_center[:size] @ shares, 1e-3)
        shift = with_center[:size] - with_center[:size] @ shares - np.float32(variance)
        # A sample that weighs less gets a larger penalty, which is how a weight enters the dual.
        penalties = self.view.penalty * variance / (size * shares)
        self.center_ = vectors.T @ shares
        if isinstance(vectors, np.ndarray) and 2 * vectors.shape[1] < size:  # A quicker way
            constant = np.full(size, np.sqrt(variance), np.float32)
            inverse = _inverted_by_features(np.c_[vectors - self.center_, constant], penalties)
        else:
            centered = kernel[:size] - with_center[:size, None]
            centered -= shift
            centered[np.diag_indices(size)] += penalties
            inverse = _inverted(centered)
        is_author = authors[:, None] == np.arange(candidates)
        targets = is_author - 1 / np.float32(candidates)
        dual = inverse @ targets

        def predict(held: np.ndarray) -> np.ndarray:
            # The trials are the samples and then their excerpts. Only samples were learned from.
            out, held = held[:size], np.flatnonzero(held)
            # The solution without some samples follows from the inverse with them.
            columns = inverse[out].T  # It is symmetric, and rows are quicker to gather.
            without = dual - columns @ np.linalg.solve(columns[out], dual[out])
            is_learned = is_author & ~out[:, None]
            products = kernel[held]
            likeness = products @ (is_learned / is_learned.sum(axis=0).clip(1).astype(np.float32))
            # Centered first: where samples are nearly alike, rounding would drown the scores.
            products -= with_center[held, None]
            products -= shift
            return np.stack([products @ without, likeness], axis=2)

        if training.familiar_folds is not None:
            self.on_familiar_ = out_of_fold(training.familiar_folds, predict)
        # For new texts, both figures become weights on features, so no known vector is kept.
        by_sample = np.stack([dual - np.outer(shares, dual.sum(axis=0)), means.toarray().T], axis=2)
        self.weights_ = (vectors.T @ by_sample.reshape(size, -1)).reshape(-1, candidates, 2)
        self.offsets_ = np.column_stack([shift @ dual, np.zeros(candidates, np.float32)])
        return out_of_fold(training.folds[training.sources], predict)

    def measure(self, samples: Texts) -> np.ndarray:
        """Samples x candidates x 2."""
        vectors = self.view.transform(samples).vectors
        products = vectors @ self.weights_.reshape(len(self.weights_), -1)
        return products.reshape(len(samples), -1, 2) - self.offsets_

    def evidence(self, samples: Texts, best: int, runner_up: int) -> Iterator[Clue]:
        counts, vectors = self.view.transform(samples)
        rates = counts.sum(axis=0) / max(samples.words.sum(), 1)
        slopes = self.weights_[:, best, 0] - self.weights_[:, runner_up, 0]
        weights = 100 * self.weight * (vectors.mean(axis=0) - self.center_) * slopes
        authors = self.rates_[[best, runner_up]].toarray()
        for column in np.argsort(-np.abs(weights), kind="stable")[:_MOST_CLUES]:
            kind, feature = self.view.describe(column)
            yield Clue(kind, feature, weights[column], rates[column], *authors[:, column])
