"""How both methods did on snippets of known authorship, and the thresholds that follow."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ..judging.verdict import PRECISION
from .snippets import FEWEST_WORDS

IndexMethod = Literal["rerank", "koppel"]
INDEX_METHODS: tuple[IndexMethod, ...] = ("rerank", "koppel")

BAND_STARTS = np.array([FEWEST_WORDS, 50, 100, 200, 400])
"""Short texts need their own thresholds, so snippets are grouped by their number of words."""

# A precision, and the share of texts by someone outside the index that may then get a name.
_OUTSIDERS_NAMED = {0.8: 1.0, 0.9: 0.33, 0.95: 0.044, 0.99: 0.015, 1.0: 0.0}

_NEVER = 1e6


def bands(words: np.ndarray) -> np.ndarray:
    """Each text's place in `BAND_STARTS`, or -1 where it is too short to judge."""
    return np.searchsorted(BAND_STARTS, words, side="right") - 1


class Guesses(NamedTuple):
    """A best guess is given when its `strength` reaches the threshold and its `rival` doesn't."""

    strength: np.ndarray
    rival: np.ndarray

    def given(self, threshold: np.ndarray | float) -> np.ndarray:
        return (self.strength >= threshold) & (self.rival < threshold)


class Outcome(NamedTuple):
    right: int
    wrong: int
    unanswered: int

    @property
    def answered(self) -> float:
        return (self.right + self.wrong) / max(sum(self), 1)

    @property
    def precision(self) -> float:
        return self.right / (self.right + self.wrong) if self.right + self.wrong else float("nan")


def _count_from(values: np.ndarray, thresholds: np.ndarray) -> np.ndarray:
    return len(values) - np.searchsorted(np.sort(values), thresholds)


@dataclass(frozen=True, eq=False)
class Trials:
    """One row a snippet. The columns of `strength`, `rival` and `right` follow `INDEX_METHODS`.

    `ranks` is the true author's rank under the three representations and after reranking.
    `outsider` is the reranker's strength with the true author taken out of the index.
    """

    words: np.ndarray
    ranks: np.ndarray
    strength: np.ndarray
    rival: np.ndarray
    right: np.ndarray
    outsider: np.ndarray

    def __len__(self) -> int:
        return len(self.words)

    def only(self, chosen: np.ndarray) -> "Trials":
        return Trials(**{name: values[chosen] for name, values in vars(self).items()})

    def longest(self) -> "Trials":
        """The snippets at full length, without the shortened ones."""
        band = bands(self.words)
        return self.only(band == band.max())

    def guesses(self, method: IndexMethod) -> Guesses:
        column = INDEX_METHODS.index(method)
        return Guesses(self.strength[:, column], self.rival[:, column])

    def outcome(self, method: IndexMethod, thresholds: np.ndarray | float) -> Outcome:
        given = self.guesses(method).given(thresholds)
        right = int((given & self.right[:, INDEX_METHODS.index(method)]).sum())
        return Outcome(right, int(given.sum()) - right, int((~given).sum()))

    def _lowest_threshold(self, method: IndexMethod, precision: float, closed: bool) -> float:
        strength, rival = self.guesses(method)
        rival, right = np.minimum(rival, strength), self.right[:, INDEX_METHODS.index(method)]
        tried = np.unique(strength[np.isfinite(strength)])
        answers = _count_from(strength, tried) - _count_from(rival, tried)
        correct = _count_from(strength[right], tried) - _count_from(rival[right], tried)
        # One imagined error keeps a short lucky run from vouching for a high precision.
        enough = correct >= precision * (answers + 1)
        # Too low a threshold trusts rivals as well, and the answers fall off again.
        enough[: np.append(answers, 0).argmax()] = False
        if method == "rerank" and not closed:
            named = (_count_from(self.outsider, tried) + 1) / (len(self) + 1)
            enough &= named <= np.interp(
                precision, [*_OUTSIDERS_NAMED], [*_OUTSIDERS_NAMED.values()]
            )
        return float(tried[enough][0]) if enough.any() else _NEVER

    def thresholds(
        self, method: IndexMethod, precision: float | None, words: np.ndarray, closed: bool = False
    ) -> np.ndarray:
        """What a guess must reach, for texts of so many `words`. None is the method's default."""
        band = bands(self.words)
        # A text far shorter than any snippet gets no answer.
        judged = bands(words) >= band[band >= 0].min(initial=len(BAND_STARTS))
        if not judged.any() or (method == "koppel" and precision is None):
            return np.where(judged, 0.0, np.inf)
        groups = [self.only(band == each) for each in np.unique(band[band >= 0])]
        lengths = np.log([np.median(group.words) for group in groups])
        wanted = PRECISION if precision is None else precision
        found = np.array([group._lowest_threshold(method, wanted, closed) for group in groups])
        ceiling = self.guesses(method).strength.max()
        between = np.interp(np.log(np.maximum(words, 1)), lengths, np.minimum(found, ceiling))
        nearest = np.abs(np.log(np.maximum(words, 1))[:, None] - lengths).argmin(axis=1)
        return np.where(judged & (found[nearest] < _NEVER), between, np.inf)
