"""How the model did on known texts that it had not seen."""

from dataclasses import dataclass

import numpy as np

from .calibration import threshold
from .leads import weakest_share


def balanced_accuracy(authors: np.ndarray, guesses: np.ndarray) -> float:
    """The mean over authors of the share of their texts that are named rightly."""
    shares = [(guesses[authors == author] == author).mean() for author in np.unique(authors)]
    return float(np.mean(shares)) if shares else float("nan")


@dataclass(frozen=True, eq=False)
class HeldOut:
    """One entry a held-out text, or a part of one where `splits_texts`.

    `methods` holds each method's title, balanced accuracy on its own, and share of the blend.
    """

    authors: np.ndarray
    guesses: np.ndarray
    confidences: np.ndarray
    strengths: np.ndarray
    splits_texts: bool
    methods: list[tuple[str, float, float]]

    def __len__(self) -> int:
        return len(self.authors)

    @property
    def right(self) -> np.ndarray:
        return self.authors == self.guesses

    @property
    def accuracy(self) -> float:
        return float(self.right.mean()) if len(self) else float("nan")

    @property
    def balanced_accuracy(self) -> float:
        return balanced_accuracy(self.authors, self.guesses)

    @property
    def baseline(self) -> float:
        """The accuracy of always naming the author with the most texts."""
        return float(np.bincount(self.authors).max() / len(self)) if len(self) else float("nan")

    def threshold(self, precision: float) -> float:
        return threshold(self.confidences, self.right, precision)

    def answered(self, precision: float) -> np.ndarray:
        is_sure = self.confidences >= self.threshold(precision)
        return is_sure & (self.strengths >= weakest_share(precision))
