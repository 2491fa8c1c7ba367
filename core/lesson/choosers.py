"""Procedures that choose words by looking at labels, and so must be repeated in every fold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit

from .contest import FIRST, SECOND, Contest
from .markers import log_ratios, z_scores, zetas
from .word_models import WordModel, held_out_evidence

# A search is seldom half this long, so the value is not critical.
_LONGEST_SEARCH = 8


@dataclass(frozen=True)
class Favorites:
    """Breitzman's: every word that one author is over `cutoff` times likelier to use."""

    smoothing: float = 2.0
    cutoff: float = 5.0
    words_only: bool = False

    def __call__(self, contest: Contest, sides: np.ndarray) -> list[str]:
        leans = np.abs(log_ratios(contest, sides, self.smoothing))
        if self.words_only:
            leans = np.where(contest.vocabulary_is_word, leans, 0)
        lopsided = np.flatnonzero(leans > np.log(self.cutoff))
        strongest_first = lopsided[np.argsort(-leans[lopsided], kind="stable")]
        return [contest.vocabulary[at] for at in strongest_first]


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
    words_only: bool = False

    def __call__(self, contest: Contest, sides: np.ndarray) -> list[str]:
        if self.by == "zeta":
            strengths = zetas(contest, sides) - 1  # Zeta is 1 for a word that favors neither.
        else:
            strengths = z_scores(contest.vocabulary_sample, sides)
        if self.words_only:
            strengths = np.where(contest.vocabulary_is_word, strengths, 0)
        return _extremes(contest.vocabulary, strengths, self.each_way)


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
    """Words that stay as they are, and perhaps a procedure that adds more.

    Parameters
    ----------
    fixed : tuple of str, default ()
        Your own words, in lower case. `Contest.find_words` makes them from what someone typed.
    chooser : Favorites, Suggested, Strongest or Search, optional
        A procedure from `publius.core.lesson.choosers`. It sees who wrote the known texts, so
        it chooses again for each text that is held out.
    dropped : tuple of int, default ()
        Places in the procedure's list to go without. They are places and not words: if its best
        word was removed, each fold goes without its own best word.

    Examples
    --------
    >>> from publius.core import Contest, Selection, get_case
    >>> from publius.core.lesson.choosers import Suggested
    >>> contest = Contest(get_case("federalist").counts, "Hamilton", "Madison")
    >>> Selection(("whilst",), Suggested(each_way=1)).words(contest, contest.sides)
    ['whilst', 'upon', 'on']
    """

    fixed: tuple[str, ...] = ()
    chooser: Chooser | None = None
    dropped: tuple[int, ...] = ()

    @classmethod
    def of(cls, contest: Contest, words: Sequence[str], origin: Chooser | None) -> "Selection":
        """`words`, which began as what `origin` chose and may have been edited since."""
        found = contest.chosen_by(origin, contest.sides) if origin else ()
        if not set(found) & set(words):
            return cls(tuple(words))
        added = tuple(word for word in words if word not in found)
        return cls(added, origin, tuple(at for at, word in enumerate(found) if word not in words))

    def words(self, contest: Contest, sides: np.ndarray) -> list[str]:
        """The words to use when the texts have these `sides`."""
        found = contest.chosen_by(self.chooser, sides) if self.chooser else ()
        kept = (word for place, word in enumerate(found) if place not in self.dropped)
        return list(dict.fromkeys([*self.fixed, *kept]))
