"""Whether a text is too unlike its best guess to be by any of the candidates."""

import numpy as np
from scipy.special import stdtrit

from .features import commonest_words
from .samples import Texts

FALSE_ALARMS = 0.02
"""The share of a candidate's own texts that the check is set to turn away."""

_WORDS = 100
_BORROWED_TEXTS = 10
_FEWEST_TEXTS = 3
_LEAST_SPREAD = np.sqrt(2 / _WORDS)  # What chance alone gives the log of a mean of squares.


class Habits:
    """How closely a text keeps to an author's rates of the commonest words.

    Scores only rank the candidates. This is absolute, so it also sees a text that is far from
    all of them. The root of a rate varies by 1 / (4 x words) through chance alone.
    """

    def fit(self, known: Texts, authors: np.ndarray, groups: np.ndarray) -> "Habits":
        """Learn what is usual from how close each known text is to its author's others."""
        self.words_ = commonest_words(known, _WORDS)
        rates = known.rates_of(self.words_).toarray()
        lengths = np.nan_to_num(known.words, nan=1.0)
        self.means_ = np.zeros((authors.max() + 1, len(self.words_)))
        self.chance_ = np.zeros(len(self.means_))
        gaps, chance = np.full(rates.shape, np.nan), _chance(known.words)
        self.typical_chance_ = np.median(chance)  # For frequencies, which give no length.
        for author in range(len(self.means_)):
            own = np.flatnonzero(authors == author)
            self.means_[author] = np.average(rates[own], axis=0, weights=lengths[own])
            self.chance_[author] = _chance(known.words[own].sum())
            for row in own:
                if len(others := own[groups[own] != groups[row]]):
                    mean = np.average(rates[others], axis=0, weights=lengths[others])
                    gaps[row] = (np.sqrt(rates[row]) - np.sqrt(mean)) ** 2
                    chance[row] += _chance(known.words[others].sum())
        checked = ~np.isnan(gaps[:, 0])
        self.usual_, self.lengths_ = np.empty(0), _log_length(known.words[checked])
        self.drift_ = np.full(len(self.words_), 1e-12)
        if checked.any():
            gaps, chance = gaps[checked], chance[checked, None]
            # Long texts show best how much a word drifts beyond chance.
            trust = (1 / (chance + gaps.mean() + 1e-12)) ** 2
            trust /= trust.mean()
            excess = trust * (gaps - chance)
            total = excess.sum(axis=0) + _BORROWED_TEXTS * excess.mean()
            self.drift_ = total / (len(gaps) + _BORROWED_TEXTS)
            without_itself = (total - excess) / (len(gaps) + _BORROWED_TEXTS - trust)
            self.usual_ = _closeness(gaps, without_itself, chance)
        return self

    def are_foreign(self, texts: Texts, authors: np.ndarray) -> np.ndarray:
        """True for each text that is further from its author than own texts are."""
        gaps = (texts.rates_of(self.words_).sqrt().toarray() - np.sqrt(self.means_[authors])) ** 2
        chance = np.where(np.isnan(texts.words), self.typical_chance_, _chance(texts.words))
        chance += self.chance_[authors]
        bounds = [self._bound(length) for length in _log_length(texts.words)]
        return _closeness(gaps, self.drift_, chance[:, None]) < bounds

    def _bound(self, length: float) -> float:
        """A t prediction bound, which is wide where texts are few.

        It is set by the third of the known texts nearest in length, or by all where they are few.
        """
        apart = np.nan_to_num(np.abs(self.lengths_ - length))
        if len(apart) < _FEWEST_TEXTS:
            return -np.inf
        usual = self.usual_[apart <= np.quantile(apart, np.clip(40 / len(apart), 1 / 3, 1))]
        spread = usual.std(ddof=1) * np.sqrt(1 + 1 / len(usual))
        return usual.mean() + stdtrit(len(usual) - 1, FALSE_ALARMS) * max(spread, _LEAST_SPREAD)


def _log_length(words: np.ndarray) -> np.ndarray:
    return np.log(np.maximum(words, 1))


def _chance(words: np.ndarray) -> np.ndarray:
    return np.nan_to_num(0.25 / np.maximum(words, 1))


def _closeness(gaps: np.ndarray, drift: np.ndarray, chance: np.ndarray) -> np.ndarray:
    return -np.log((gaps / (np.maximum(drift, 1e-12) + chance)).mean(axis=1) + 1e-12)
