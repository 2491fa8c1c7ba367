"""Chances from a named distance's own scores, so that it never borrows the blend's confidence."""

from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax, softmax

_STEEPNESSES = np.geomspace(0.01, 100, 60)  # For scores that are spread over about 1.


@dataclass(frozen=True)
class OwnScale:
    """A softmax over the scores, as steep as held-out samples of so many `words` bear out."""

    steepness: float
    words: float

    @classmethod
    def fit(cls, scores: np.ndarray, authors: np.ndarray, words: np.ndarray) -> "OwnScale":
        count, candidates = scores.shape
        # As in Platt (1999), a run with no mistakes is not taken for certainty.
        slack = 1 / (count + 2)
        targets = np.full(scores.shape, slack / (candidates - 1))
        targets[np.arange(count), authors] = 1 - slack
        targets /= np.bincount(authors)[authors, None]
        tried = _STEEPNESSES / (scores.std(axis=1).mean() + 1e-12)
        fits = [(targets * log_softmax(each * scores, axis=1)).sum() for each in tried]
        return cls(float(tried[np.argmax(fits)]), float(np.median(words)))

    def closed_chances(self, scores: np.ndarray, words: np.ndarray) -> np.ndarray:
        """Given that a candidate wrote the text. A shorter text than those tried says less."""
        trust = np.sqrt(np.minimum(words / self.words, 1))
        return softmax(self.steepness * trust[:, None] * scores, axis=1)
