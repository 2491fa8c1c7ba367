"""Word sets that are made to show a point, on any two authors."""

from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from .choosers import Selection
from .contest import Contest
from .lab import run_lab
from .markers import z_scores
from .scoring import sides_of
from .word_models import WordModel, held_out_evidence

# None of these values is critical.
_EVERYDAY_SIZES = (4, 8, 12, 16, 24, 50, 100)
_VISIBLE_GAP = 0.02  # Two scores that are this far apart differ as whole percentages.
_LUCKY_WORDS = 8
_TEXTS_TIMES_SETS = 1_000  # With more texts, the search follows fewer sets, in the same time.
_WEAK_Z = 2  # A gap of fewer standard errors than this is what chance gives.


def with_a_gap(contest: Contest, model: WordModel, starting: Sequence[str] = ()) -> list[str]:
    """Words that do better in training than held out and, if any do, still beat guessing.

    It tries the `starting` words, the first few of them, and then the most widespread words.
    """
    tries = [list(starting[:size]) for size in range(len(starting), 0, -1)]
    tries += [list(contest.everyday_words[:size]) for size in _EVERYDAY_SIZES]

    def merit(words: list[str]) -> tuple[float, bool, bool]:
        score = run_lab(contest, Selection(tuple(words)), model).score
        gap = (score.training.right - score.held_out.right) / score.training.total
        return min(gap, _VISIBLE_GAP), score.separates, not score.could_be_luck

    return max(filter(None, tries), key=merit, default=[])


def lucky_set(contest: Contest, model: WordModel) -> list[str]:
    """What a patient player finds by keeping whichever words raise the held-out score.

    Only words that are no more lopsided than chance makes them are tried, so the score is
    mostly luck. Nothing outside `contest` is looked at.
    """
    words, sample = contest.common_words
    known, sides = contest.known, contest.sides[contest.known]
    weak = np.flatnonzero(np.abs(z_scores(sample, contest.sides)) < _WEAK_Z)
    evidence = held_out_evidence(model, sample[known], sides, contest.folds[known])
    support = sides[:, None] * evidence[:, weak]
    most_kept = max(_TEXTS_TIMES_SETS // len(sides), 1)
    best: list[tuple[int, ...]] = [()]
    for _ in range(min(_LUCKY_WORDS, len(weak))):
        merits: dict[tuple[int, ...], float] = {}
        for chosen in best:
            merits |= _with_one_more(chosen, support, most_kept)
        best = sorted(merits, key=merits.__getitem__, reverse=True)[:most_kept]
        if merits[best[0]] >= len(sides):
            break
    return [words[weak[place]] for place in best[0]]


def _with_one_more(
    chosen: tuple[int, ...], support: np.ndarray, most: int
) -> dict[tuple[int, ...], float]:
    """The best sets that add a column of `support` to those `chosen`, with their merits."""
    margins = support[:, chosen].sum(axis=1, keepdims=True) + support
    # The whole part counts texts right, and the fraction prefers the nearer misses.
    merits = (sides_of(margins) > 0).sum(axis=0) + expit(margins).mean(axis=0) / 2
    added = [int(place) for place in np.argsort(-merits, kind="stable") if place not in chosen]
    return {tuple(sorted((*chosen, place))): float(merits[place]) for place in added[:most]}
