"""How both methods did on snippets of known authorship, and the thresholds that follow."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from ..judging.track_record import Outcome, TrackRecord, count_from
from ..judging.verdict import PRECISION
from .snippets import SHORTEST_SNIPPET

IndexMethod = Literal["rerank", "koppel"]
INDEX_METHODS: tuple[IndexMethod, ...] = ("rerank", "koppel")

BAND_STARTS = np.array([SHORTEST_SNIPPET, 50, 100, 200, 400])
"""Short texts need their own thresholds, so snippets are grouped by their number of words."""

SHORTLIST = 20
RERANKER_OUTSIDERS = 1 / 4
"""The share of the reranker's training snippets whose author is not in the index."""

_RERANK, _KOPPEL = range(2)


def bands(words: np.ndarray) -> np.ndarray:
    """Each text's place in `BAND_STARTS`, or -1 where it is too short to judge."""
    return np.searchsorted(BAND_STARTS, words, side="right") - 1


class Guesses(NamedTuple):
    """Koppel's rule: answer when a guess's `strength` reaches the threshold and no `rival` does."""

    strength: np.ndarray
    rival: np.ndarray

    def given(self, threshold: np.ndarray | float) -> np.ndarray:
        return (self.strength >= threshold) & (self.rival < threshold)


@dataclass(frozen=True, eq=False)
class Trials:
    """One row a snippet. The columns of `strength`, `rival` and `right` follow `INDEX_METHODS`.

    `ranks` is the true author's rank under the three representations and after reranking.
    `outsider` is the reranker's strength with the true author taken out of the index, and
    `listed` its chance that anyone on the shortlist wrote the snippet.
    """

    words: np.ndarray
    ranks: np.ndarray
    strength: np.ndarray
    rival: np.ndarray
    right: np.ndarray
    outsider: np.ndarray
    listed: np.ndarray

    def __len__(self) -> int:
        return len(self.words)

    def only(self, chosen: np.ndarray) -> "Trials":
        return Trials(**{name: values[chosen] for name, values in vars(self).items()})

    def longest(self) -> "Trials":
        """The snippets at full length, without the shortened ones."""
        band = bands(self.words)
        return self.only(band == band.max())

    def _by_band(self) -> dict[int, "Trials"]:
        band = bands(self.words)
        return {int(each): self.only(band == each) for each in np.unique(band[band >= 0])}

    def _nearest_band(self, words: np.ndarray) -> tuple[list["Trials"], np.ndarray]:
        """The trials by length, and the place among those that suits each of so many `words`."""
        groups = list(self._by_band().values())
        lengths = np.log([np.median(group.words) for group in groups])
        return groups, np.abs(np.log(np.maximum(words, 1))[:, None] - lengths).argmin(axis=1)

    def _are_long_enough(self, words: np.ndarray) -> np.ndarray:
        """A text far shorter than any snippet gets no answer."""
        return bands(words) >= min(self._by_band())

    def unlisted_share(self, words: np.ndarray) -> np.ndarray:
        """Of the chance that no one on the shortlist wrote a text, the other candidates' part."""
        groups, nearest = self._nearest_band(words)
        missed = np.array([(group.ranks[:, -1] > SHORTLIST).mean() for group in groups])
        missed *= 1 - RERANKER_OUTSIDERS
        return (missed / (missed + RERANKER_OUTSIDERS))[nearest]

    def track_record(self, calibration: "Trials") -> TrackRecord:
        """The reranker's, as an index with that `calibration` states its confidence."""
        confidence = self.strength[:, _RERANK]
        inside = self.listed + (1 - self.listed) * calibration.unlisted_share(self.words)
        closed = confidence / np.maximum(inside, 1e-30)
        return TrackRecord(self.right[:, _RERANK], confidence, closed, self.outsider)

    def needed(self, precision: float | None, words: np.ndarray, closed: bool) -> np.ndarray:
        """The confidence that the reranker needs, for texts of so many `words`."""
        groups, nearest = self._nearest_band(words)
        precision = precision or PRECISION
        found = np.array([group.track_record(self).needed(precision, closed) for group in groups])
        # A reranker learns from these snippets, and too few can't show the risk that was asked for.
        found = np.where([len(group) * (1 - precision) >= 1 for group in groups], found, np.inf)
        return np.where(self._are_long_enough(words), found[nearest], np.inf)

    @property
    def koppel_guesses(self) -> Guesses:
        return Guesses(self.strength[:, _KOPPEL], self.rival[:, _KOPPEL])

    def koppel_outcome(self, margins: np.ndarray | float) -> Outcome:
        return Outcome.of(self.koppel_guesses.given(margins), self.right[:, _KOPPEL])

    def _lowest_margin(self, precision: float) -> float:
        (strength, rival), right = self.koppel_guesses, self.right[:, _KOPPEL]
        rival = np.minimum(rival, strength)
        tried = np.unique(strength[np.isfinite(strength)])
        answers = count_from(strength, tried) - count_from(rival, tried)
        correct = count_from(strength[right], tried) - count_from(rival[right], tried)
        # One imagined error keeps a short lucky run from vouching for a high precision.
        enough = correct >= precision * (answers + 1)
        # Too low a threshold trusts rivals as well, and the answers fall off again.
        enough[: np.append(answers, 0).argmax()] = False
        return float(tried[enough].min(initial=np.inf))

    def koppel_margins(self, precision: float | None, words: np.ndarray) -> np.ndarray:
        """The margin that Koppel's method needs. With no `precision` it is the paper's, 0."""
        if precision is None:
            return np.where(self._are_long_enough(words), 0.0, np.inf)
        groups, nearest = self._nearest_band(words)
        found = np.array([group._lowest_margin(precision) for group in groups])
        lengths = np.log([np.median(group.words) for group in groups])
        reached = np.minimum(found, self.koppel_guesses.strength.max())
        between = np.interp(np.log(np.maximum(words, 1)), lengths, reached)
        return np.where(self._are_long_enough(words) & np.isfinite(found[nearest]), between, np.inf)
