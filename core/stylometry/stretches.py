"""From each window's probabilities to stretches of text, and the changes of author between them."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

SURE = 0.8
"""A window whose leader has a lower probability is uncertain."""

_COST_OF_A_CHANGE = 3.0  # In log odds: a change must explain the text about 20 times better.


class Stretch(NamedTuple):
    """Words `start` up to `end`, from 0. `author` is None where the lead is uncertain."""

    author: str | None
    start: int
    end: int


class Change(NamedTuple):
    """`support` is the length in words of the shorter of the two sides."""

    word: int
    before: str
    after: str
    support: int


def _likeliest_path(evidence: np.ndarray) -> list[int]:
    """An author for each row of log probabilities, by Viterbi's algorithm."""
    best, steps = evidence[0], []
    for row in evidence[1:]:
        by_changing = best.max() - _COST_OF_A_CHANGE
        steps.append(np.where(best >= by_changing, np.arange(len(best)), best.argmax()))
        best = np.maximum(best, by_changing) + row
    path = [int(best.argmax())]
    for step in reversed(steps):
        path.append(int(step[path[-1]]))
    return path[::-1]


def _runs(authors: Sequence[str | None], edges: np.ndarray) -> tuple[Stretch, ...]:
    runs, done = [], 0
    for author, run in groupby(authors):
        start, done = done, done + len(list(run))
        runs.append(Stretch(author, int(edges[start]), int(edges[done])))
    return tuple(runs)


def _sharpened(
    path: list[int], evidence: np.ndarray, centers: np.ndarray, edges: np.ndarray, window: int
) -> list[int]:
    """Move each change to where the window that ends there and the one that starts differ most.

    The windows across a change mix both authors, so they place it only roughly.
    """
    cuts = [0, *(np.flatnonzero(np.diff(path)) + 1), len(path)]
    leaders = [path[cut] for cut in cuts[:-1]]
    for at, (before, after) in enumerate(pairwise(leaders), 1):
        near = np.arange(cuts[at - 1] + 1, cuts[at + 1])
        near = near[np.abs(edges[near] - edges[cuts[at]]) <= window / 2]
        lead = evidence[:, before] - evidence[:, after]
        ending, starting = np.interp(edges[near] + [[-window / 2], [window / 2]], centers, lead)
        cuts[at] = near[np.argmax(ending - starting)]
    return np.repeat(leaders, np.diff(cuts)).tolist()


def divide(
    evidence: np.ndarray, starts: np.ndarray, window: int, authors: Sequence[str]
) -> tuple[tuple[Stretch, ...], tuple[Change, ...]]:
    """`evidence` is log probabilities. Each word goes with the window whose center is nearest.

    A lead too brief to pay for a change of author is uncertain, however sure its windows are.
    """
    centers = starts + window / 2
    edges = np.r_[0, (centers[1:] + centers[:-1]) // 2, starts[-1] + window].astype(int)
    # Windows overlap, so each speaks only for its own share of the words.
    path = _likeliest_path(evidence * np.diff(edges)[:, None] / window)
    path = _sharpened(path, evidence, centers, edges, window)
    changes = tuple(
        Change(
            second.start,
            str(first.author),
            str(second.author),
            min(first.end - first.start, second.end - second.start),
        )
        for first, second in pairwise(_runs([authors[at] for at in path], edges))
    )
    sure = [
        authors[at] if np.exp(row[at]) >= SURE else None
        for at, row in zip(path, evidence, strict=True)
    ]
    return _runs(sure, edges), changes


def clearest(changes: Sequence[Change]) -> Change | None:
    return max(changes, key=lambda change: change.support, default=None)
