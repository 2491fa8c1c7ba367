"""Procedures that choose words by looking at labels, and so must be repeated in every fold."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from .contest import FIRST, SECOND, Contest
from .markers import log_ratios, z_scores, zetas
from .word_models import WordModel, held_out_evidence

_LONGEST_SEARCH = 8


@dataclass(frozen=True)
class Favorites:
    """Breitzman's: every word that one author is over `cutoff` times likelier to use."""

    smoothing: float = 2.0
    cutoff: float = 5.0

    def __call__(self, contest: Contest, sides: np.ndarray) -> list[str]:
        lopsided = np.abs(log_ratios(contest, sides, self.smoothing)) > np.log(self.cutoff)
        return [contest.vocabulary[place] for place in np.flatnonzero(lopsided)]


@dataclass(frozen=True)
class Suggested:
    """Among widespread words, the surest few for each author."""

    each_way: int = 3

    def __call__(self, contest: Contest, sides: np.ndarray) -> list[str]:
        words, sample = contest.common_words
        return _extremes(words, z_scores(sample, sides), self.each_way)


@dataclass(frozen=True)
class Strongest:
    """Each author's top words in the vocabulary, by "zeta" or "significance"."""

    by: str
    each_way: int

    def __call__(self, contest: Contest, sides: np.ndarray) -> list[str]:
        if self.by == "zeta":
            return _extremes(contest.vocabulary, zetas(contest, sides) - 1, self.each_way)
        z = z_scores(contest.vocabulary_sample, sides)
        return _extremes(contest.vocabulary, z, self.each_way)


def _extremes(words: tuple[str, ...], strengths: np.ndarray, each_way: int) -> list[str]:
    return [
        words[place]
        for side in (FIRST, SECOND)
        for place in np.argsort(-side * strengths, kind="stable")[:each_way]
        if side * strengths[place] > 0
    ]


@dataclass(frozen=True)
class Search:
    """Add the word that helps most, until every training text is right when held out."""

    model: WordModel

    def __call__(self, contest: Contest, sides: np.ndarray) -> list[str]:
        words, sample = contest.common_words
        train = sides != 0
        own = sides[train]
        support = own[:, None] * held_out_evidence(
            self.model, sample[train], own, contest.folds[train]
        )
        # Each author weighs the same, or the search would serve the one with more texts.
        weights = 1 / np.where(own == FIRST, (own == FIRST).sum(), (own == SECOND).sum())
        chosen: list[int] = []
        margins = np.zeros(len(own))
        while words and len(chosen) < _LONGEST_SEARCH and not (margins > 0).all():
            # A smooth count of mistakes, so that a near miss is better than a far one.
            losses = weights @ expit(-margins[:, None] - support)
            losses[chosen] = np.inf
            best = int(losses.argmin())
            if losses[best] >= weights @ expit(-margins) - 1e-9:
                break
            chosen.append(best)
            margins += support[:, best]
        return [words[place] for place in chosen]


Chooser = Favorites | Suggested | Strongest | Search


@dataclass(frozen=True)
class Selection:
    """Words that stay as they are, and perhaps a procedure that adds more."""

    fixed: tuple[str, ...] = ()
    chooser: Chooser | None = None

    def words(self, contest: Contest, sides: np.ndarray) -> list[str]:
        has_both_authors = FIRST in sides and SECOND in sides
        chosen = self.chooser(contest, sides) if self.chooser and has_both_authors else []
        return list(dict.fromkeys([*self.fixed, *chosen]))
