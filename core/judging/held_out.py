"""How the model did on known texts that it had not seen."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from . import judge
from .track_record import TrackRecord


def _mean(values: np.ndarray | list[float]) -> float:
    return float(np.mean(values)) if len(values) else float("nan")


def balanced_accuracy(authors: np.ndarray, guesses: np.ndarray) -> float:
    """The mean over authors of the share of their texts that are named rightly."""
    return _mean([(guesses[authors == author] == author).mean() for author in np.unique(authors)])


@dataclass(frozen=True, eq=False)
class HeldOut:
    """One entry a held-out text, or a part of one where `splits_texts`.

    `methods` holds each view's title, balanced accuracy on its own, and share of the blend.
    """

    authors: np.ndarray
    guesses: np.ndarray
    chances: np.ndarray
    splits_texts: bool
    methods: list[tuple[str, float, float]]

    def __len__(self) -> int:
        return len(self.authors)

    @property
    def right(self) -> np.ndarray:
        return self.authors == self.guesses

    @property
    def accuracy(self) -> float:
        return _mean(self.right)

    @property
    def balanced_accuracy(self) -> float:
        return balanced_accuracy(self.authors, self.guesses)

    @property
    def baseline(self) -> float:
        """The accuracy of always naming the author with the most texts."""
        return _mean(self.authors == np.bincount(self.authors, minlength=1).argmax())

    @cached_property
    def record(self) -> TrackRecord:
        at_guess = np.arange(len(self)), self.guesses
        return TrackRecord(self.right, self.chances[at_guess], judge.closed(self.chances)[at_guess])
