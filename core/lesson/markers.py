"""Which words mark an author: by ratio, by Craig's Zeta, and by significance."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import ndtr, xlogy

from ..errors import NotEnoughDataError
from ..runtime.progress import Progress, silent
from .contest import Contest, WordCounts
from .word_models import NaiveBayes, dispersion, totals


def log_ratios(contest: Contest, sides: np.ndarray, smoothing: float) -> np.ndarray:
    """For each vocabulary word, the log of how much likelier it is from the second author."""
    return NaiveBayes(smoothing).fit(contest.vocabulary_sample, *totals(sides)).leaning[0]


def z_scores(sample: WordCounts, sides: np.ndarray) -> np.ndarray:
    """The signed root of G², divided first by dispersion so that one text's topic counts once."""
    first, second = totals(sides)
    lengths = np.maximum(sample.lengths, 1e-12)[:, None]
    uses = np.vstack([first(sample.counts), second(sample.counts)])
    tokens = np.vstack([first(lengths), second(lengths)])
    expected = np.maximum(uses.sum(axis=0) * tokens / tokens.sum(), 1e-12)
    g_squared = np.maximum(2 * xlogy(uses, uses / expected).sum(axis=0), 0)
    clumping = np.maximum(dispersion(sample, first, second)[0], 1)
    return np.sign(uses[1] - expected[1]) * np.sqrt(g_squared / clumping)


def zetas(contest: Contest, sides: np.ndarray) -> np.ndarray:
    """The share of the second author's segments with a word, plus the first's without it."""
    with_word, segments = contest.segments
    first, second = (total(with_word)[0] / max(total(segments)[0], 1) for total in totals(sides))
    return second + 1 - first


def marker_table(contest: Contest, smoothing: float, progress: Progress = silent) -> pd.DataFrame:
    """One row a vocabulary word.

    `log_ratio` and `z` are positive toward the second author, and `zeta` is over 1. `q` is
    the p-value after Benjamini and Hochberg's correction for testing so many words.
    """
    from scipy.stats import false_discovery_control

    if not contest.vocabulary:
        raise NotEnoughDataError("The known texts share too few words to compare.")
    progress(0.3, "Comparing the authors' words")
    sample = contest.vocabulary_sample
    first, second = totals(contest.sides)
    z = z_scores(sample, contest.sides)
    return pd.DataFrame(
        {
            "word": contest.vocabulary,
            "is_word": contest.vocabulary_is_word,
            "first_uses": first(sample.counts)[0],
            "second_uses": second(sample.counts)[0],
            "log_ratio": log_ratios(contest, contest.sides, smoothing),
            "zeta": zetas(contest, contest.sides),
            "z": z,
            "q": false_discovery_control(2 * ndtr(-np.abs(z))),
        }
    )


def rank_markers(markers: pd.DataFrame, by: str, cutoff: float) -> pd.DataFrame:
    """A `marker_table` strongest first, by "ratio", "zeta" or "significance".

    Adds `strength`, positive toward the second author. By ratio, only words past `cutoff`.
    """
    measures = {
        "ratio": markers["log_ratio"],
        "zeta": markers["zeta"] - 1,
        "significance": markers["z"],
    }
    ranked = markers.assign(strength=measures[by])
    ranked = ranked[ranked["strength"].abs() > (np.log(cutoff) if by == "ratio" else 0)]
    return ranked.sort_values("strength", key=abs, ascending=False, kind="stable")


def rates(contest: Contest, words: Sequence[str], words_only: bool = False) -> np.ndarray:
    """Texts x words: uses per 1,000 tokens, or per 1,000 words."""
    return 1000 * contest.counts.of(words) / _lengths(contest, words_only)[:, None]


def _lengths(contest: Contest, words_only: bool) -> np.ndarray:
    counts = contest.counts
    return np.maximum(counts.word_totals if words_only else counts.token_totals, 1e-12)


def usage_table(
    contest: Contest, words: Sequence[str], words_only: bool = False, with_unknown: bool = True
) -> pd.DataFrame:
    """Breitzman's Table 1: for each group, the percent of texts with the word, and its rate."""
    counts, lengths = contest.counts.of(words), _lengths(contest, words_only)
    names = (name for name in contest.group_names if with_unknown or name in contest.corpus.authors)
    groups = {name: contest.groups == name for name in names}
    shares = {f"% {name}": 100 * (counts[own] > 0).mean(axis=0) for name, own in groups.items()}
    per_1000 = {
        f"Rate {name}": 1000 * counts[own].sum(axis=0) / lengths[own].sum()
        for name, own in groups.items()
    }
    return pd.DataFrame({"Word": words, **shares, **per_1000})
