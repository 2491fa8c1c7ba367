"""Methods that give each text a score for each candidate. Higher is more alike."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np
from scipy import linalg

from ..stylometry.distances import Measure, cosine, mean_euclidean
from .features import WORD, Features, commonest_words
from .folds import FOLDS
from .products import inner_products
from .samples import Samples, Texts, mean_by

_PENALTY = 0.2


@dataclass(frozen=True, eq=False)
class Training:
    """The known samples, each one's author and fold, and excerpts that go out with them."""

    samples: Texts
    authors: np.ndarray
    folds: np.ndarray
    excerpts: Samples

    @property
    def candidates(self) -> int:
        return int(self.authors.max()) + 1

    def shares_learned(self) -> np.ndarray:
        """For each sample, the share of its author's samples that lie in other folds."""
        cells = np.unique(self.authors * (FOLDS + 1) + self.folds, return_inverse=True)[1]
        return 1 - np.bincount(cells)[cells] / np.bincount(self.authors)[self.authors]

    def hold_out(self, score: Callable[[np.ndarray, np.ndarray], np.ndarray]) -> np.ndarray:
        """`score(learned, asked)` for every fold. Rows run over the samples, then the excerpts."""
        folds = np.concatenate([self.folds, self.folds[self.excerpts.owners]])
        scores = np.zeros((len(folds), self.candidates))
        for fold in range(FOLDS):
            if len(asked := np.flatnonzero(folds == fold)):
                scores[asked] = score(np.flatnonzero(self.folds != fold), asked)
        return scores


class Clue(NamedTuple):
    """A feature, how far it favors the best guess over the runner-up, and its rates a word."""

    kind: str
    feature: str
    push: float
    in_text: float
    in_best: float
    in_runner_up: float


class Scorer(Protocol):
    title: str

    def fit(self, training: Training) -> np.ndarray:
        """Learn from all the samples, and return the scores of `Training.hold_out`."""

    def score(self, samples: Texts) -> np.ndarray: ...

    def clues(self, samples: Texts, best: int, runner_up: int) -> Iterator[Clue]:
        """For the samples of one text."""


class Delta:
    """The distance to each author's mean rates of the commonest words, negated."""

    def __init__(self, measure: Measure, words: int) -> None:
        self.measure, self.words = measure, words

    def fit(self, training: Training) -> np.ndarray:
        self.words_ = commonest_words(training.samples, self.words)
        self.title = f"{self.measure.title}, {len(self.words_):,} commonest words"
        rates = np.vstack([self._rates(training.samples), self._rates(training.excerpts.pieces)])

        def learn(rows: np.ndarray) -> None:
            self.scale_ = self.measure.scaling(rates[rows])
            self.means_ = mean_by(training.authors[rows], training.candidates) @ rates[rows]

        def score(learned: np.ndarray, asked: np.ndarray) -> np.ndarray:
            learn(learned)
            return self._nearness(rates[asked])

        held_out = training.hold_out(score)
        learn(np.arange(len(training.samples)))
        return held_out

    def _rates(self, samples: Texts) -> np.ndarray:
        return samples.rates_of(self.words_).toarray()

    def _nearness(self, rates: np.ndarray) -> np.ndarray:
        return -self.measure.metric(self.scale_(rates), self.scale_(self.means_))

    def score(self, samples: Texts) -> np.ndarray:
        return self._nearness(self._rates(samples))

    def clues(self, samples: Texts, best: int, runner_up: int) -> Iterator[Clue]:
        rates, means = self._rates(samples), self.means_[[best, runner_up]]
        text, authors = self.scale_(rates)[:, None], self.scale_(means)[None]
        if self.measure.metric is cosine:
            text, authors = (
                each / (np.linalg.norm(each, axis=2, keepdims=True) + 1e-12)
                for each in (text, authors)
            )
            gaps = -text * authors
        else:
            gaps = np.abs(text - authors) ** (2 if self.measure.metric is mean_euclidean else 1)
            # Share each distance out among the words, by their part in it.
            distances = -self._nearness(rates)[:, [best, runner_up], None]
            gaps *= distances / (gaps.sum(axis=2, keepdims=True) + 1e-12)
        pushes = (gaps[:, 1] - gaps[:, 0]).mean(axis=0)
        for row in zip(self.words_, pushes, rates.mean(axis=0), *means, strict=True):
            yield Clue(WORD, *row)


class Ridge:
    """Least squares with a penalty, in which every author weighs the same however prolific.

    It is solved over samples and not features, so a fold costs one small matrix.
    """

    def __init__(self, title: str, features: Features) -> None:
        self.title, self.features = title, features

    def fit(self, training: Training) -> np.ndarray:
        self.features.fit(training.samples)
        self.rates_, vectors = self.features.measure(training.samples, training.authors)
        short = self.features.measure(training.excerpts.pieces).vectors
        products = np.vstack([inner_products(vectors, vectors), inner_products(short, vectors)])

        def solve(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
            authors, size = training.authors[rows], training.candidates
            shares = (1 / (size * np.bincount(authors)[authors])).astype(np.float32)
            centered = products[np.ix_(rows, rows)]
            with_center = centered @ shares
            centered -= with_center
            centered -= with_center[:, None] - with_center @ shares
            penalty = _PENALTY * max(centered.diagonal() @ shares, 1e-3)
            centered[np.diag_indices(len(rows))] += penalty / (len(rows) * shares)
            targets = np.eye(size, dtype=np.float32)[authors] - 1 / size
            dual = linalg.cho_solve(linalg.cho_factor(centered.T, overwrite_a=True), targets)
            dual -= np.outer(shares, dual.sum(axis=0))
            return dual, with_center @ dual, shares

        def score(learned: np.ndarray, asked: np.ndarray) -> np.ndarray:
            dual, offsets, _ = solve(learned)
            return products[np.ix_(asked, learned)] @ dual - offsets

        held_out = training.hold_out(score)
        dual, self.offsets_, shares = solve(np.arange(len(training.samples)))
        self.weights_, self.center_ = vectors.T @ dual, vectors.T @ shares
        return held_out

    def score(self, samples: Texts) -> np.ndarray:
        return self.features.measure(samples).vectors @ self.weights_ - self.offsets_

    def clues(self, samples: Texts, best: int, runner_up: int) -> Iterator[Clue]:
        rates, vectors = (table.mean(axis=0) for table in self.features.measure(samples))
        pushes = (vectors - self.center_) * (self.weights_[:, best] - self.weights_[:, runner_up])
        authors = self.rates_[[best, runner_up]].toarray()
        for column in np.argsort(-np.abs(pushes), kind="stable")[:300]:
            kind, feature = self.features.describe(column)
            yield Clue(kind, feature, pushes[column], rates[column], *authors[:, column])
