"""From verdicts to the figures that every Lesson page shows."""

from dataclasses import dataclass

import numpy as np
from scipy.special import bdtrc

from .contest import FIRST, SECOND, Contest

BY_LUCK = 0.05
"""By convention, a result that chance gives more often than this could be luck."""


def sides_of(evidence: np.ndarray) -> np.ndarray:
    """The side that evidence favors. Within rounding of zero, it favors neither."""
    return np.where(np.abs(evidence) < 1e-9, 0, np.sign(evidence)).astype(int)


def could_be_guessing(right: int, total: int, baseline: int) -> bool:
    """Whether a method no better than the baseline would score this well over 1 time in 20."""
    return bool(bdtrc(right - 1, total, baseline / total) > BY_LUCK)


@dataclass(frozen=True)
class RightAndWrong:
    right: int
    wrong: int
    no_evidence: int

    @classmethod
    def of(cls, contest: Contest, verdicts: np.ndarray) -> "RightAndWrong":
        agreement = (verdicts * contest.sides)[contest.known]
        return cls(*(int((agreement == value).sum()) for value in (1, -1, 0)))

    @property
    def total(self) -> int:
        return self.right + self.wrong + self.no_evidence


@dataclass(frozen=True)
class Split:
    first: int
    second: int
    no_evidence: int

    @classmethod
    def of(cls, contest: Contest, verdicts: np.ndarray) -> "Split":
        return cls(*(int((verdicts[contest.questioned] == s).sum()) for s in (FIRST, SECOND, 0)))

    def __str__(self) -> str:
        return f"{self.second}–{self.first}"


@dataclass(frozen=True)
class Score:
    training: RightAndWrong
    held_out: RightAndWrong
    split: Split
    baseline: int

    @classmethod
    def of(cls, contest: Contest, trained: np.ndarray, held_out: np.ndarray) -> "Score":
        tallies = RightAndWrong.of(contest, trained), RightAndWrong.of(contest, held_out)
        return cls(*tallies, Split.of(contest, trained), contest.commonest[1])

    @property
    def separates(self) -> bool:
        """Only a method that beats guessing has earned a verdict on the unknown texts."""
        return min(self.held_out.right, self.training.right) > self.baseline

    @property
    def fits_only_what_it_saw(self) -> bool:
        """Whether the method clearly beats guessing in training, and not on held-out texts."""
        right, total = self.training.right, self.training.total
        fits = right == total or not could_be_guessing(right, total, self.baseline)
        return fits and self.held_out.right <= self.baseline

    @property
    def has_too_few_texts(self) -> bool:
        """Whether even a perfect score on these texts could be luck."""
        return could_be_guessing(self.held_out.total, self.held_out.total, self.baseline)

    @property
    def could_be_luck(self) -> bool:
        right = min(self.held_out.right, self.training.right)
        return could_be_guessing(right, self.held_out.total, self.baseline)
