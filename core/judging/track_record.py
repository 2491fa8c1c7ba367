"""How an engine did on known texts that it had not seen, and what confidence a verdict needs."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import bdtrc

from .judge import threshold

# Held-out texts are far from independent, so it takes long odds to overrule the judge.
_BY_CHANCE = 0.01


class Outcome(NamedTuple):
    right: int
    wrong: int
    unanswered: int

    @classmethod
    def of(cls, is_given: np.ndarray, is_right: np.ndarray) -> "Outcome":
        right = int((is_given & is_right).sum())
        return cls(right, int(is_given.sum()) - right, int((~is_given).sum()))

    @property
    def answered(self) -> float:
        return (self.right + self.wrong) / max(sum(self), 1)

    @property
    def precision(self) -> float:
        return self.right / (self.right + self.wrong) if self.right + self.wrong else float("nan")

    def in_words(self) -> str:
        if not self.answered:
            return "none would get a verdict"
        return f"{self.right + self.wrong:,} would get a verdict, {self.right:,} of them right"


def count_from(values: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    """How many of `values` reach each threshold."""
    return len(values) - np.searchsorted(np.sort(values), thresholds)


def _is_too_many(count: int, total: int, allowed_share: float) -> bool:
    return bool(count and bdtrc(count - 1, total, allowed_share) < _BY_CHANCE)


@dataclass(frozen=True, eq=False)
class TrackRecord:
    """One entry a held-out text.

    Attributes
    ----------
    right
        Whether the best guess was.
    confidence, closed_confidence
        Its chance, where an outsider may have written the text and where none may.
    without_author
        The confidence with the true author taken out of the candidates, if that was tried.
    """

    right: np.ndarray
    confidence: np.ndarray
    closed_confidence: np.ndarray
    without_author: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.right)

    def outcome(self, needed: np.ndarray | float, closed: bool = False) -> Outcome:
        confidence = self.closed_confidence if closed else self.confidence
        return Outcome.of(confidence >= needed, self.right)

    def needed(self, precision: float, closed: bool = False) -> float:
        """The judge's threshold, unless these texts contradict it.

        Then it is the lowest confidence at which they do reach `precision`, or infinity.
        """
        usual, risk = threshold(precision), 1 - precision
        needed = usual
        right, wrong, _ = self.outcome(usual, closed)
        if _is_too_many(wrong, right + wrong, risk):
            confidence = self.closed_confidence if closed else self.confidence
            tried = np.unique(confidence[confidence >= usual])
            answers, correct = (count_from(c, tried) for c in (confidence, confidence[self.right]))
            # One imagined error keeps a short lucky run from vouching for a high precision.
            needed = tried[correct >= precision * (answers + 1)].min(initial=np.inf)
        if self.without_author is not None and not closed and len(self):
            # No more of the outsiders may get a name than the share of answers that may be wrong.
            needed = max(needed, np.quantile(self.without_author, precision, method="higher"))
        return float(needed)
