"""Whether a best guess leads the other candidates as far as a text's true author usually does."""

import numpy as np
from scipy.special import ndtr

from .calibration import Trials

_ENOUGH = 0.6
"""A lead of this share of the usual one passes, however little the known texts' leads vary."""


def weakest_share(precision: float) -> float:
    """The share of an author's own leads that is given up to keep strangers out: 10% at 95%."""
    return min(0.005 / (1 - precision), 0.25)


class Leads:
    """What lead a text by a candidate gives its author, at each length.

    A stranger's text also has a best guess, and among few candidates often a clear one. But it
    lies between the candidates, where their own texts lie well to one side.
    """

    def __init__(self, *, methods: list[int]) -> None:
        self.methods = methods

    def fit(self, trials: Trials) -> "Leads":
        scores = trials.scores[:, :, self.methods].mean(axis=2)
        terms, roots = _terms(trials.shortness), np.sqrt(trials.weights)

        def curve(values: np.ndarray, degree: int, weights: np.ndarray = roots) -> np.ndarray:
            found = np.linalg.lstsq(terms[:, : degree + 1] * weights[:, None], values * weights)[0]
            return np.pad(found, (0, terms.shape[1] - len(found)))

        # What each candidate scores on the others' texts, which is more for a prolific one.
        self.floors_ = np.column_stack(
            [curve(each, 1, roots * (trials.authors != at)) for at, each in enumerate(scores.T)]
        )
        leads = self._held_out(trials, trials.authors)
        self.usual_ = curve(leads, 2)
        gaps = np.abs(leads - terms @ self.usual_)
        self.spread_ = curve(gaps, 1) * np.sqrt(np.pi / 2)  # From a mean gap to a deviation.
        self.least_spread_ = 0.4 * gaps.sum() / max(len(gaps), 1) + 1e-12
        return self

    def measure(self, scores: np.ndarray, shortness: np.ndarray, best: np.ndarray) -> np.ndarray:
        """How far each text's score for `best` is above its mean for all the candidates."""
        above = scores[:, :, self.methods].mean(axis=2) - _terms(shortness) @ self.floors_
        return above[np.arange(len(best)), best] - above.mean(axis=1)

    def _held_out(self, trials: Trials, best: np.ndarray) -> np.ndarray:
        # A lead grows with what was learned: one novel of two gives half the lead that both do.
        return self.measure(trials.scores, trials.shortness, best) / trials.learned

    def usual(self, shortness: np.ndarray) -> np.ndarray:
        return _terms(shortness) @ self.usual_

    def strength(self, leads: np.ndarray, shortness: np.ndarray) -> np.ndarray:
        """The share of own texts of that length that lead by less, or 1 if the lead passes."""
        usual = self.usual(shortness)
        spread = np.maximum(_terms(shortness) @ self.spread_, self.least_spread_)
        return np.where(leads >= _ENOUGH * usual, 1, ndtr((leads - usual) / spread))

    def held_out_strength(self, trials: Trials, best: np.ndarray) -> np.ndarray:
        return self.strength(self._held_out(trials, best), trials.shortness)


def _terms(shortness: np.ndarray) -> np.ndarray:
    return np.vander(shortness, 3, increasing=True)
