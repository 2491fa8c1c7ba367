"""How far a text strays from each author's own rates of the commonest words and marks.

Ridge regression only tells the candidates apart. This also sees a text that is far from them all.
The counts are taken as negative binomial, after Mosteller and Wallace (1963).
"""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy.special import xlogy

from ..corpus.samples import Texts, mean_by
from ..judging.splitters import out_of_fold
from .base import WORD, Clue, Training

# These were set by hand on development data, and the judge is trained with them.
_TOKENS, _STEADIEST = 300, 100  # For the score, and for likeness
_MOST_SURPRISE = 16  # As for a z-score of 4.
_BORROWED_SAMPLES = 10  # A token's drift is drawn toward the typical one, as if by so many samples.


class OwnRates:
    """Gives two figures for a sample and a candidate, as `Ridge` does: a score, and likeness."""

    title, weight = "Each author's rates of the 300 commonest", 0.1
    effort = 0

    def _learn(self, counts: np.ndarray, words: np.ndarray, authors: np.ndarray) -> None:
        by_author = mean_by(authors, authors.max() + 1).sign()
        self.known_ = by_author @ words
        self.shared_ = (counts.sum(axis=0) + 0.5) / words.sum()
        # One imagined use draws each author's rate toward the shared one.
        self.rates_ = (by_author @ counts + 1) / (self.known_[:, None] + 1 / self.shared_)
        expected, usual = words[:, None] * self.rates_[authors], words[:, None] * self.shared_
        free = 1 - (words / self.known_[authors])[:, None]  # A sample pulls its author's mean.
        excess = ((counts - expected) ** 2 / expected - free).sum(axis=0)
        exposure = (usual * free).sum(axis=0) + 1e-9
        borrowed = exposure * _BORROWED_SAMPLES / len(words)
        typical = np.median(excess / exposure)
        self.drift_ = ((excess + borrowed * typical) / (exposure + borrowed)).clip(0, 10)

    def _surprises(
        self, counts: np.ndarray, words: np.ndarray, authors: Iterable[int]
    ) -> Iterator[np.ndarray]:
        """For each, samples x tokens: the deviance, over what chance and drift allow."""
        lengths = words[:, None]
        allowed = 1 + lengths * (self.shared_ * self.drift_ + 1 / self.known_.mean())
        uses, exposure = 2 * counts / allowed, 2 * lengths / allowed
        for_anyone = xlogy(uses, counts / lengths) - uses
        # Single precision is ample from here on, and takes under half the time for each author.
        for_anyone, uses, exposure = np.array([for_anyone, uses, exposure], np.float32)
        for rates in self.rates_[list(authors)].astype(np.float32):
            yield np.minimum(for_anyone - uses * np.log(rates) + exposure * rates, _MOST_SURPRISE)

    def _measure(self, counts: np.ndarray, words: np.ndarray) -> np.ndarray:
        each = self._surprises(counts, words, range(len(self.rates_)))
        sums = np.array([(s.sum(axis=1), s[:, :_STEADIEST].mean(axis=1)) for s in each])
        totals, means = sums.transpose(1, 2, 0)
        leads = (totals.mean(axis=1, keepdims=True) - totals) * self.scale_
        return np.stack([leads, -np.log(means + 0.01)], axis=2, dtype=np.float32)

    def _counted(self, texts: Texts) -> tuple[np.ndarray, np.ndarray]:
        return texts.counts_of(self.tokens_).toarray().astype(float), np.maximum(texts.words, 1.0)

    def fit_held_out(self, training: Training) -> np.ndarray:
        """Learn from all the samples, and measure each trial without its fold."""
        authors, size = training.authors, len(training.authors)
        self.tokens_, self.scale_ = training.samples.commonest(_TOKENS, marks=True), 1.0
        both = zip(*map(self._counted, (training.samples, training.excerpts.pieces)), strict=True)
        counts, words = map(np.concatenate, both)

        def predict(held: np.ndarray) -> np.ndarray:
            rows = np.flatnonzero(~held[:size])
            self._learn(counts[rows], words[rows], authors[rows])
            return self._measure(counts[held], words[held])

        self._learn(counts[:size], words[:size], authors)
        # On the scale of a ridge's scores, by how far each author leads on their own mean.
        typical = np.full(len(self.rates_), words[:size].mean())
        leads = self._measure(self.rates_ * typical[:, None], typical)[..., 0].diagonal()
        self.scale_ = (1 - 1 / len(leads)) / max(leads.mean(), 1.0)
        held_out = out_of_fold(training.folds[training.sources], predict)
        # The commonest words hardly depend on the subject, so one test serves for both kinds.
        self.on_familiar_ = held_out[:size]
        self._learn(counts[:size], words[:size], authors)
        return held_out

    def measure(self, samples: Texts) -> np.ndarray:
        return self._measure(*self._counted(samples))

    def evidence(self, samples: Texts, best: int, runner_up: int) -> Iterator[Clue]:
        counts, words = self._counted(samples)
        gaps = np.subtract(*self._surprises(counts, words, (runner_up, best)))
        weights = 100 * self.weight * self.scale_ * gaps.mean(axis=0)
        rates = counts.sum(axis=0) / words.sum()
        for row in zip(self.tokens_, weights, rates, *self.rates_[[best, runner_up]], strict=True):
            yield Clue(WORD, *row)
