"""From each window's chances to the parts that different hands wrote.

A hand is a candidate or, in the last column, someone else. The windows propose changes of hand.
Each is moved to its seam, and stays only if its two sides, each judged whole, really differ.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from ..judging import judge
from ..judging.verdict import PRECISION
from .seams import Seam, SeamFinder
from .stretches import runs

SURE_OF_A_NAME = judge.threshold(PRECISION)
"""The chance at which a stretch goes to a candidate. It is what a verdict takes on Attribute."""
SURE_OF_SOMEONE_ELSE = 0.8
"""Less, as it puts no one's name on the text."""
NO_HAND = -1

_LEAST_CHANCE = 0.005  # The judge's smaller chances are in no useful order.
_COST_OF_A_CHANGE = 3.0  # In log odds: a change must explain the windows about 20 times better.
# A window that gives another candidate this chance is no part of a verdict. Any odd passage leans
# to someone else, so that hand must be sure, and only counts against a stretch that is.
_CONTRADICTS = 2 / 3
_WINDOWS_FOR_A_SEARCH = 6
# A writer's own short passage often looks like a stranger's, so a fall counts for less on a side
# of under two samples. The value was not tuned.
_WORDS_FOR_A_STEADY_CHANCE = 2_000
_REACH = 3  # A seam is sought within this many times its shorter side.

# These were chosen on `python -m benchmarks.rolling outsiders --develop`. A change takes a fall in
# a candidate's log odds, or a break in the style itself, or part of each.
_FALL_FOR_A_CHANGE = 3.6
_USUAL_BREAK, _BREAK_FOR_A_CHANGE = 0.9, 1.3
_TELLING_CHANCES = 0.02, 0.9  # Beyond these, two chances say the same thing.
_MAY_BE_THEIRS, _ODDS_BETWEEN_CANDIDATES = 1 / 3, 4
_CLARITY_AMONG_SEVERAL = 1.3  # Every further change is another chance to be wrong.


def log_odds(chances: np.ndarray) -> np.ndarray:
    return logit(chances.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE))


def likeliest_path(evidence: np.ndarray) -> list[int]:
    """A column for each row of log likelihoods, by Viterbi's algorithm. Each change has a cost."""
    best, steps = evidence[0], []
    for row in evidence[1:]:
        by_changing = best.max() - _COST_OF_A_CHANGE
        steps.append(np.where(best >= by_changing, np.arange(len(best)), best.argmax()))
        best = np.maximum(best, by_changing) + row
    path = [int(best.argmax())]
    for step in reversed(steps):
        path.append(int(step[path[-1]]))
    return path[::-1]


@dataclass(frozen=True, eq=False)
class Windows:
    """Row i of `chances` (windows x hands) is for the `size` words from `starts[i]`.

    `priors` are each hand's chance before a word is read.
    """

    size: int
    starts: np.ndarray
    chances: np.ndarray
    is_judged: np.ndarray
    priors: np.ndarray

    @property
    def centers(self) -> np.ndarray:
        return self.starts + self.size // 2

    @cached_property
    def borders(self) -> np.ndarray:
        """Window i speaks for the words from border i to the next: those nearest its center."""
        between = (self.centers[1:] + self.centers[:-1]) // 2
        return np.concatenate([[0], between, [self.starts[-1] + self.size]])

    def proposals(self) -> list[int]:
        """The words at which the likeliest sequence of hands changes."""
        is_possible = self.priors > 0
        chances = self.chances[:, is_possible].clip(_LEAST_CHANCE)
        # Windows overlap, so each counts only for its own share of the words.
        shares = np.where(self.is_judged, np.diff(self.borders) / self.size, 0)
        path = likeliest_path(np.log(chances / self.priors[is_possible]) * shares[:, None])
        return self.borders[np.flatnonzero(np.diff(path)) + 1].tolist()

    def log_odds_at(self, words: np.ndarray) -> np.ndarray:
        """Words x candidates, between those of the nearest judged windows."""
        rows = self.is_judged if self.is_judged.any() else ~self.is_judged
        columns = log_odds(self.chances[rows, :-1]).T
        return np.column_stack([np.interp(words, self.centers[rows], each) for each in columns])


def clarity(first: np.ndarray, second: np.ndarray, style_break: float, shorter: int) -> float:
    """How clearly two sides' chances differ, where 1 is enough for a change of hand.

    `shorter` is the number of words on the shorter side.
    """
    sides = np.stack([first, second])[:, :-1]
    if (sides >= SURE_OF_A_NAME).all(axis=0).any():
        return 0.0
    fall = np.ptp(logit(sides.clip(*_TELLING_CHANCES)), axis=0).max() / _FALL_FOR_A_CHANGE
    fall *= np.sqrt(min(shorter / _WORDS_FOR_A_STEADY_CHANCE, 1))
    by_style = max(style_break - _USUAL_BREAK, 0) / (_BREAK_FOR_A_CHANGE - _USUAL_BREAK)
    # From one candidate to another, it is enough that each side favors its own over the other's.
    between_candidates = 0.0
    if (sides.max(axis=1) >= _MAY_BE_THEIRS).all():
        logs, leaders = np.log(sides.clip(_LEAST_CHANCE)), sides.argmax(axis=1)
        leads = logs[[0, 1], leaders] - logs[[0, 1], leaders[::-1]]
        between_candidates = leads.min() / np.log(_ODDS_BETWEEN_CANDIDATES)
    return float(max(fall + by_style, between_candidates))


class HandPart(NamedTuple):
    """The words from `start` up to `end`: their `hand` if that is sure, and else their `lean`."""

    start: int
    end: int
    hand: int
    lean: int


class Division:
    """One text, divided among hands.

    Parameters
    ----------
    weigh
        Gives each hand's chance of having written the words from one place up to another.

    Attributes
    ----------
    seams
        The changes of hand, in order.
    """

    def __init__(
        self, windows: Windows, finder: SeamFinder, weigh: Callable[[int, int], np.ndarray]
    ) -> None:
        self.windows, self._finder, self._weigh = windows, finder, weigh
        self._length = int(windows.borders[-1])
        proposed = self._settled([Seam(word, 0.0) for word in windows.proposals()])
        # The windows miss a stranger who is nearest to the very candidate whom they follow.
        further = [
            seam for side in pairwise(self._edges(proposed)) for seam in self._searched(*side)
        ]
        self.seams = self._settled(sorted(proposed + further)) if further else proposed

    def _edges(self, seams: Sequence[Seam]) -> list[int]:
        return [0, *(seam.word for seam in seams), self._length]

    def _clarity(self, start: int, seam: Seam, end: int) -> float:
        first, second = self._weigh(start, seam.word), self._weigh(seam.word, end)
        return clarity(first, second, seam.style_break, min(seam.word - start, end - seam.word))

    def clarities(self, seams: Sequence[Seam]) -> list[float]:
        edges = self._edges(seams)
        return [self._clarity(edges[at], seam, edges[at + 2]) for at, seam in enumerate(seams)]

    def _searched(self, start: int, end: int) -> list[Seam]:
        if end - start < _WINDOWS_FOR_A_SEARCH * self.windows.size:
            return []
        seam = self._finder.between(start, end)
        if not seam or self._clarity(start, seam, end) < 1:
            return []
        return [*self._searched(start, seam.word), seam, *self._searched(seam.word, end)]

    def _placed(self, seams: list[Seam], at: int) -> Seam:
        start, word, end = self._edges(seams)[at : at + 3]
        reach = _REACH * min(word - start, end - word)
        return self._finder.between(max(start, word - reach), min(end, word + reach)) or seams[at]

    def _settled(self, seams: list[Seam]) -> list[Seam]:
        """Each at its place, without those whose sides don't differ. The weakest goes first."""
        for at in range(len(seams)):
            seams[at] = self._placed(seams, at)
        while seams:
            clarities = self.clarities(seams)
            if min(clarities) >= (_CLARITY_AMONG_SEVERAL if len(seams) > 1 else 1):
                break
            del seams[weakest := int(np.argmin(clarities))]
            for neighbor in range(max(weakest - 1, 0), min(weakest + 1, len(seams))):
                seams[neighbor] = self._placed(seams, neighbor)
        return seams

    @cached_property
    def sides(self) -> list[HandPart]:
        """The parts between the seams, each judged whole."""
        spans = list(pairwise(self._edges(self.seams)))
        chances = np.array([self._weigh(*span) for span in spans])
        sides = []
        for at, (start, end) in enumerate(spans):
            lean = int(chances[at].argmax())
            chance, needed = chances[at, lean], SURE_OF_A_NAME
            if lean == len(chances[at]) - 1:
                # The hand has changed, so whoever wrote the next part is out of the running.
                neighbors = chances[max(at - 1, 0) : at + 2, :-1]
                chance /= 1 - chances[at, :-1][(neighbors >= SURE_OF_A_NAME).any(axis=0)].sum()
                needed = SURE_OF_SOMEONE_ELSE
            sides.append(HandPart(start, end, lean if chance >= needed else NO_HAND, lean))
        return sides

    def parts(self) -> list[HandPart]:
        """The sides, less the windows that contradict them. What is not judged has no lean."""
        windows, seam_words = self.windows, np.array([seam.word for seam in self.seams])
        edges = np.union1d(windows.borders, seam_words).astype(int)
        answers = []
        for word in edges[:-1]:
            side = self.sides[np.searchsorted(seam_words, word, "right")]
            row = np.searchsorted(windows.borders, word, "right") - 1
            leader = int(windows.chances[row].argmax())
            needed = _CONTRADICTS
            if leader == len(windows.priors) - 1:
                needed = np.inf if side.hand == NO_HAND else SURE_OF_SOMEONE_ELSE
            is_across_a_seam = (np.abs(seam_words - windows.centers[row]) < windows.size / 2).any()
            contradicts = leader != side.lean and windows.chances[row, leader] >= needed
            if not windows.is_judged[row]:
                answers.append((side.start, NO_HAND, NO_HAND))
            elif contradicts and not is_across_a_seam:
                answers.append((side.start, NO_HAND, leader))
            else:
                answers.append((side.start, side.hand, side.lean))
        return [
            HandPart(int(edges[first]), int(edges[past]), hand, lean)
            for (_, hand, lean), first, past in runs(answers)
        ]
