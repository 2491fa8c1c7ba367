"""Models that turn word counts into evidence: a log-likelihood ratio for each word.

Both learn from sums over each author's texts, so holding out every text in turn takes one
matrix product and no loop.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln

from .contest import FIRST, SECOND, WordCounts

Total = Callable[[np.ndarray], np.ndarray]
"""Sums a texts x columns table over one author's training texts."""

# These only keep a division from failing, so their values are not critical.
_TINY, _LEAST_BURSTINESS = 1e-12, 1e-3


@dataclass(frozen=True)
class Weights:
    leaning: np.ndarray
    """The log of how many times likelier each word is from the second author."""

    def evidence(self, counts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        return counts * self.leaning


@dataclass(frozen=True)
class NaiveBayes:
    """Each use of a chosen word counts toward the author who is likelier to use it.

    Pass it to `run_lab`. Only the chosen words are scored, and neither author is favored for
    having more known texts.

    Parameters
    ----------
    smoothing : float, default 2.0
        Imagined uses of each word by each author, so that one use of a word that an author
        never wrote does not rule them out.

    Notes
    -----
    P(word | author) is ``(uses + smoothing) / (total + smoothing * size)``, where `size` is the
    number of words in the vocabulary and `total` is the author's uses of them all.

    References
    ----------
    Breitzman (2023), "An accessible Python based author identification process", Proceedings of
    the 22nd Python in Science Conference.

    Examples
    --------
    >>> from publius.core import Contest, NaiveBayes, Selection, get_case, run_lab
    >>> contest = Contest(get_case("federalist").counts, "Hamilton", "Madison")
    >>> words = Selection(("upon", "whilst", "on"))
    >>> run_lab(contest, words, NaiveBayes(smoothing=0.5)).score.separates
    True
    """

    smoothing: float = 2.0
    title = "Naive Bayes"

    def fit(self, sample: WordCounts, first: Total, second: Total) -> Weights:
        def chance(total: Total) -> np.ndarray:
            pool = total(sample.pooled[:, None]) + self.smoothing * sample.pool_size
            return (total(sample.counts) + self.smoothing) / pool

        return Weights(np.log(chance(second) / chance(first)))


@dataclass(frozen=True)
class RatesOfUse:
    first: np.ndarray
    second: np.ndarray
    burstiness: np.ndarray | None
    """Variance over mean, less one. None means Poisson."""

    @property
    def leaning(self) -> np.ndarray:
        return np.log(self.second / self.first)

    def evidence(self, counts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        lengths = np.maximum(lengths, _TINY)[:, None]
        if self.burstiness is None:
            return counts * self.leaning - lengths * (self.second - self.first)
        burstiness = self.burstiness

        def likelihood(rate: np.ndarray) -> np.ndarray:
            # The negative binomial, less the terms that are the same for both authors.
            size = rate * lengths / burstiness
            return gammaln(counts + size) - gammaln(size) - size * np.log1p(burstiness)

        return likelihood(self.second) - likelihood(self.first)


@dataclass(frozen=True)
class WordRates:
    """After Mosteller and Wallace (1963): each author uses each word at a rate of their own.

    A text is expected to hold rate x length uses, so a word's absence is evidence too. The
    negative binomial (`bursty`) allows for words that come in clumps; Poisson does not.
    """

    bursty: bool = True
    title = "Word rates"

    def fit(self, sample: WordCounts, first: Total, second: Total) -> RatesOfUse:
        lengths = np.maximum(sample.lengths, _TINY)[:, None]
        uses = first(sample.counts), second(sample.counts)
        tokens = first(lengths) + _TINY, second(lengths) + _TINY
        shared_rate = np.maximum(uses[0] + uses[1], _TINY) / (tokens[0] + tokens[1])
        # One imagined use at the shared rate draws a rare word's two rates together.
        rates = [(uses[each] + 1) / (tokens[each] + 1 / shared_rate) for each in (0, 1)]
        burstiness = np.maximum(dispersion(sample, first, second) - 1, _LEAST_BURSTINESS)
        return RatesOfUse(rates[0], rates[1], burstiness if self.bursty else None)


def dispersion(sample: WordCounts, first: Total, second: Total) -> np.ndarray:
    """Pearson's estimate of variance over mean, around each author's own rate."""
    lengths = np.maximum(sample.lengths, _TINY)[:, None]
    squares, ones = sample.counts**2 / lengths, np.ones_like(lengths)

    def chi_square(total: Total) -> np.ndarray:
        uses = total(sample.counts)
        return total(squares) * total(lengths) / np.maximum(uses, _TINY) - uses

    return (chi_square(first) + chi_square(second)) / np.maximum(first(ones) + second(ones) - 2, 1)


WordModel = NaiveBayes | WordRates


def totals(sides: np.ndarray) -> tuple[Total, Total]:
    first, second = (np.atleast_2d(sides == side).astype(float) for side in (FIRST, SECOND))
    return first.__matmul__, second.__matmul__


def trained_evidence(model: WordModel, sample: WordCounts, sides: np.ndarray) -> np.ndarray:
    """Texts x words, from one model trained on the texts that have a side."""
    if FIRST not in sides or SECOND not in sides:
        return np.zeros_like(sample.counts)
    return model.fit(sample, *totals(sides)).evidence(sample.counts, sample.lengths)


def held_out_evidence(
    model: WordModel, sample: WordCounts, sides: np.ndarray, folds: np.ndarray
) -> np.ndarray:
    """Texts x words, each text scored by a model trained without its fold."""
    numbers, fold_of = np.unique(folds, return_inverse=True)
    first, second = totals(np.where(folds == numbers[:, None], 0, sides))
    fitted = model.fit(sample, lambda x: first(x)[fold_of], lambda x: second(x)[fold_of])
    everyone = np.ones((len(folds), 1))
    has_both_authors = (first(everyone) * second(everyone) > 0)[fold_of]
    return np.where(has_both_authors, fitted.evidence(sample.counts, sample.lengths), 0.0)
