"""What every method does: it fits, scores each candidate and gives its evidence."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from ..corpus.samples import Samples, Texts
from ..judging.splitters import out_of_fold
from ..text.tokens import is_word

WORD = "Word"
IN_TEXT, IN_BEST, IN_RUNNER_UP = "In this text", "In best guess", "In runner-up"
PAIR, LETTERS = "Word pair", "Letters"
HABIT, SUBJECT, EITHER = "Habit", "Subject", "Either"
"""What a clue shows. A run of letters may be an ending or a part of a subject's word."""

_ROWS_OF_WORDS, _ROWS_OF_OTHER_KINDS = 12, 5


class Clue(NamedTuple):
    """A feature, how far it favors the best guess over the runner-up, and its rates a word."""

    kind: str
    feature: str
    weight: float
    in_text: float
    in_best: float
    in_runner_up: float


def _shows(kind: str, feature: str, habit_words: Container[str]) -> str:
    if kind in (WORD, PAIR):
        words = filter(is_word, feature.split())
        return HABIT if all(word in habit_words for word in words) else SUBJECT
    return EITHER if kind == LETTERS else HABIT


def evidence_table(
    clues: Iterable[Clue], habit_words: Container[str] | None = None
) -> pd.DataFrame:
    """The weightiest clues of each kind, with rates per 1,000 words.

    With `habit_words`, a column says what each clue shows, and habits come first.
    """
    rates = [IN_TEXT, IN_BEST, IN_RUNNER_UP]
    table = pd.DataFrame(clues, columns=["Kind", "Feature", "Weight", *rates])
    table = table.astype(dict.fromkeys(["Weight", *rates], float))
    is_mark = (table["Kind"] == WORD) & ~table["Feature"].map(is_word).astype(bool)
    table.loc[is_mark, "Kind"] = "Mark"
    # Several views may weigh the same feature.
    merge = {"Weight": "sum"} | dict.fromkeys(rates, "first")
    table = table.groupby(["Kind", "Feature"], as_index=False).agg(merge)
    table[rates] *= 1000
    table, groups = table.sort_values("Weight", key=abs, ascending=False, kind="stable"), ["Kind"]
    if habit_words is not None:
        pairs = zip(table["Kind"], table["Feature"], strict=True)
        table["Shows"] = [_shows(kind, feature, habit_words) for kind, feature in pairs]
        table = table.sort_values("Shows", key=lambda shows: shows != HABIT, kind="stable")
        groups.append("Shows")
    room = np.where(table["Kind"] == WORD, _ROWS_OF_WORDS, _ROWS_OF_OTHER_KINDS)
    return table[table.groupby(groups).cumcount() < room].reset_index(drop=True)


@dataclass(frozen=True, eq=False)
class Training:
    """The known samples, each one's author and fold, and excerpts that go out with them.

    `folds` hold out whole subjects. `familiar_folds` hold out texts and leave their subject in,
    and are None where that comes to the same.
    """

    samples: Texts
    authors: np.ndarray
    folds: np.ndarray
    excerpts: Samples
    familiar_folds: np.ndarray | None = None

    @property
    def sources(self) -> np.ndarray:
        """The sample behind each trial. The trials are the samples, and then the excerpts."""
        return np.concatenate([np.arange(len(self.samples)), self.excerpts.owners])


@dataclass
class Method:
    """`words` is how many of the commonest words to compare, for a method that `takes_words`."""

    title: str
    words: int = 300
    takes_words = False

    def fit(self, samples: Texts, authors: np.ndarray) -> Self:
        """`authors` are numbered from 0, and each has a sample."""
        raise NotImplementedError

    def score(self, samples: Texts) -> np.ndarray:
        """Samples x candidates. Higher is more alike."""
        raise NotImplementedError

    def evidence(self, samples: Texts, best: int, runner_up: int) -> Iterator[Clue]:
        """For the samples of one text."""
        raise NotImplementedError

    def fit_held_out(self, training: Training) -> np.ndarray:
        """Fit, and score each sample without its fold. A method may have a quicker way."""
        samples, authors = training.samples, training.authors

        def predict(held: np.ndarray) -> np.ndarray:
            fitted = replace(self).fit(samples.rows(np.flatnonzero(~held)), authors[~held])
            return fitted.score(samples.rows(np.flatnonzero(held)))

        self.fit(samples, authors)
        return out_of_fold(training.folds, predict)
