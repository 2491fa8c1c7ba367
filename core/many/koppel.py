"""The meta-learning of Koppel, Schler, Argamon and Messeri (2006).

"Authorship attribution with thousands of candidate authors", SIGIR 2006. The paper names three
kinds of its 18 meta-features; the rest are chosen here in the same spirit.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from ..judging.splitters import out_of_fold
from .trials import BAND_STARTS, Guesses, bands

_GAP_RANKS = np.array([2, 3, 4, 5, 10, 20, 50, 100])
_FIRST_GAP = 1  # The place among the meta-features of the gap to the second author
# Both were set by hand: too few snippets to fit on, and the SVM's C.
_FEWEST_SNIPPETS, _SVM_COST = 10, 0.1


def meta_features(similarities: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each text's top author under each representation, and 18 figures on that pair.

    `similarities` is representations x texts x authors. docs/methods.md lists the figures.
    """
    count = similarities.shape[2]
    depth = min(_GAP_RANKS[-1], count)
    highest = np.partition(similarities, count - depth)[..., -depth:]
    leaders = np.sort(highest)[..., ::-1]
    tops, rows = similarities.argmax(axis=2), np.arange(len(words))
    features = []
    for own, (scores, top) in enumerate(zip(similarities, tops, strict=True)):
        best = leaders[own, :, 0]
        gaps = best - leaders[own][:, np.minimum(_GAP_RANKS, count) - 1].T
        columns = [
            best,
            *gaps,
            gaps[0] / np.maximum(best, 1e-9),
            np.log1p(np.maximum(best - scores.mean(axis=1), 0) / (scores.std(axis=1) + 1e-9)),
            np.log1p(words),
        ]
        for other in {0, 1, 2} - {own}:
            there = similarities[other, rows, top]
            rank = (similarities[other] >= there[:, None]).sum(axis=1)
            columns += [np.log(rank), rank == 1, there / np.maximum(leaders[other, :, 0], 1e-9)]
        features.append(np.stack(columns, axis=1, dtype=np.float32))
    return tops.T, np.stack(features, axis=1)


def _fit_svm(features: np.ndarray, successful: np.ndarray) -> np.ndarray:
    """Weights for the unscaled features, then the intercept."""
    from sklearn.svm import LinearSVC

    # With nothing to tell apart, the intercept alone says never to trust a guess, or always.
    no_weights = np.zeros(features.shape[1])
    if len(successful) < _FEWEST_SNIPPETS or not successful.any():
        return np.append(no_weights, -1.0)
    if successful.all():
        return np.append(no_weights, 1.0)
    mean, scale = features.mean(axis=0), features.std(axis=0) + 1e-4
    svm = LinearSVC(C=_SVM_COST, dual=False).fit((features - mean) / scale, successful)
    weights = svm.coef_[0] / scale
    return np.append(weights, svm.intercept_[0] - weights @ mean)


def _fit_svms(meta: np.ndarray, successful: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Bands x representations x weights. A band with no snippets borrows the nearest one's."""
    band = bands(words)
    known = np.unique(band[band >= 0])
    svms = {
        each: [
            _fit_svm(meta[band == each, own].astype(float), successful[band == each, own])
            for own in range(meta.shape[1])
        ]
        for each in (known if len(known) else [0])
    }
    nearest = [min(svms, key=lambda each: abs(each - place)) for place in range(len(BAND_STARTS))]
    return np.array([svms[each] for each in nearest])


def _margins(svms: np.ndarray, meta: np.ndarray, words: np.ndarray) -> np.ndarray:
    chosen = svms[np.maximum(bands(words), 0)]
    margins = (chosen[..., :-1] * meta).sum(axis=-1) + chosen[..., -1]
    return np.where(meta[..., _FIRST_GAP] > 0, margins, -np.inf)  # A tie is never trusted.


def combine(margins: np.ndarray, tops: np.ndarray) -> tuple[np.ndarray, Guesses]:
    """The best guess, which is given when the trusted representations name no one else."""
    best = np.take_along_axis(tops, margins.argmax(axis=1)[:, None], 1)
    rival = np.where(tops != best, margins, -np.inf).max(axis=1)
    return best[:, 0], Guesses(margins.max(axis=1), rival)


def each_author_once(margins: np.ndarray, tops: np.ndarray) -> np.ndarray:
    """Scores that rank each top author by their best margin, with -inf for their other ones."""
    scores = np.maximum(margins, np.finfo(float).min)
    ranks = np.argsort(np.argsort(-scores, stable=True))
    is_repeat = (tops[:, :, None] == tops[:, None]) & (ranks[:, :, None] > ranks[:, None])
    return np.where(is_repeat.any(axis=2), -np.inf, scores)


@dataclass(frozen=True, eq=False)
class MetaLearners:
    """A linear SVM for each length band and representation, and Platt's slope and intercept."""

    svms: np.ndarray
    platt: np.ndarray

    def margins(self, meta: np.ndarray, words: np.ndarray) -> np.ndarray:
        """Texts x representations. From 0 up, the top author is trusted."""
        return _margins(self.svms, meta, words)

    def confidence(self, margins: np.ndarray) -> np.ndarray:
        return expit(self.platt[0] * margins + self.platt[1])


def _fit_platt(margins: np.ndarray, successful: np.ndarray) -> np.ndarray:
    from sklearn.linear_model import LogisticRegression

    finite = np.isfinite(margins)
    # One imagined snippet on each side lets it fit when every guess was right.
    inputs, labels = np.append(margins[finite], [-1, 1]), np.append(successful[finite], [0, 1])
    model = LogisticRegression().fit(inputs[:, None], labels)
    return np.array([max(model.coef_[0, 0], 1e-3), model.intercept_[0]])


def fit_meta_learners(
    meta: np.ndarray, successful: np.ndarray, words: np.ndarray, folds: np.ndarray
) -> tuple[MetaLearners, np.ndarray]:
    """The learners, and each snippet's margins from learners that did not see its fold."""

    def predict(held: np.ndarray) -> np.ndarray:
        return _margins(
            _fit_svms(meta[~held], successful[~held], words[~held]), meta[held], words[held]
        )

    margins = out_of_fold(folds, predict)
    learners = MetaLearners(_fit_svms(meta, successful, words), _fit_platt(margins, successful))
    return learners, margins
