"""Ridge regression on one view, in which every author weighs the same however prolific.

It is solved over samples and not features, so one inverse gives every fold's exact result.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy import linalg, sparse

from ..corpus.samples import Texts, mean_by
from ..judging.splitters import out_of_fold
from .base import Clue, Training
from .views import View

_MOST_CLUES = 300  # From one view, which is more than anyone reads
# These say how the products are worked out and not what they are, so they are not critical.
_BAND, _BLOCK = 384, 2048  # Rows and columns at a time
_DENSE_SHARE = 1 / 16  # A feature in more of the samples than this is multiplied as dense.


def inner_products(known: sparse.csr_array, others: sparse.csr_array) -> np.ndarray:
    """Each row of `known`, then of `others`, with each of `known`.

    Columns run from the most widespread down. Those are multiplied in dense blocks, which is
    far quicker.
    """
    if isinstance(known, np.ndarray):
        return np.vstack([known, others]) @ known.T
    size, both = known.shape[0], sparse.vstack([known, others], format="csr").tocsc()
    common = int((np.diff(both.indptr) > _DENSE_SHARE * both.shape[0]).sum())
    rare = both[:, common:].tocsr()
    products = np.zeros((both.shape[0], size), np.float32)
    # The known rows' square is symmetric, so each band of rows stops at the diagonal.
    bands = list(pairwise([*range(0, size, _BAND), size, len(products)]))
    for top, end in bands:
        products[top:end, :end] = (rare[: min(end, size)] @ rare[top:end].T.tocsr()).toarray().T
    for start in range(0, common, _BLOCK):
        dense = both[:, start : min(start + _BLOCK, common)].toarray(order="F")
        for top, end in bands:
            products[top:end, :end] += dense[top:end] @ dense[: min(end, size)].T
    for top, end in bands[:-1]:  # Fill in the half above the diagonal.
        products[:top, top:end] = products[top:end, :top].T
    return products


class Ridge:
    """Gives two figures for a sample and a candidate: the score, and the mean cosine."""

    def __init__(self, view: View) -> None:
        self.view, self.title, self.weight = view, view.title, view.weight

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
        centered = kernel[:size] - with_center[:size, None] - shift
        # A sample that weighs less gets a larger penalty, which is how a weight enters the dual.
        centered[np.diag_indices(size)] += self.view.penalty * variance / (size * shares)
        inverse = linalg.inv(centered.T, overwrite_a=True, check_finite=False, assume_a="pos")
        is_author = authors[:, None] == np.arange(candidates)
        targets = is_author - 1 / np.float32(candidates)
        dual = inverse @ targets

        def predict(held: np.ndarray) -> np.ndarray:
            # The trials are the samples and then their excerpts. Only samples were learned from.
            out, held = held[:size], np.flatnonzero(held)
            # The solution without some samples follows from the inverse with them.
            columns, products = inverse[:, out], kernel[held]
            without = dual - columns @ np.linalg.solve(columns[out], dual[out])
            scores = (products - with_center[held, None] - shift) @ without
            is_learned = is_author & ~out[:, None]
            likeness = products @ (is_learned / is_learned.sum(axis=0).clip(1)).astype(np.float32)
            return np.stack([scores, likeness], axis=2)

        if training.familiar_folds is not None:
            self.on_familiar_ = out_of_fold(training.familiar_folds, predict)
        # For new texts, both figures become weights on features, so no known vector is kept.
        self.center_ = vectors.T @ shares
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
