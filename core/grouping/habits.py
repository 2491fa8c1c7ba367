"""The habits that two items share, and that set them apart from the rest of their pile."""

import unicodedata
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from ..corpus.samples import Texts
from ..methods.habits import habit_words
from ..text.function_words import english_habits
from ..text.tokens import is_word

HABIT_COLUMNS = ("Habit", "Both use it", "First", "Second", "The rest")
_MOST_SHOWN = 10
_LEAST_SURPRISE = 1.0  # In standard deviations. It only keeps the faintest habits off the list.
# Set by hand on Dream of the Red Chamber, where every name lies above it. It changes no chance.
_MOST_UNEVEN = 0.6


def _legible(token: str) -> str:
    """A mark alone is easily missed, so its name stands beside it."""
    if token == "'":
        return "quotation marks"
    is_mark = len(token) == 1 and not is_word(token)
    return f"{token} ({unicodedata.name(token, 'sign').lower()})" if is_mark else token


def _uneven(items: Texts, words: list[str]) -> set[str]:
    """The common words that come and go with the story, as a main character's name does.

    Their rates vary among the items, beyond what chance explains, by much of their mean.
    """
    rates = items.rates_of(words)
    usual = rates.mean(axis=0)
    beyond_chance = rates.var(axis=0) - usual * np.mean(1 / items.words)
    return set(compress(words, beyond_chance > (_MOST_UNEVEN * usual) ** 2))


@dataclass(frozen=True, eq=False)
class Habits:
    """Each item's uses of the marks and of the words that belong to no subject."""

    tokens: list[str]
    uses: sparse.csr_array
    words: np.ndarray

    @classmethod
    def of(cls, items: Texts) -> Self:
        habits = habit_words(items)
        habits -= _uneven(items, sorted(habits - english_habits()))
        tokens = sorted(
            token
            for token in items.counts.tokens
            if token in habits or not (is_word(token) or token.isdigit())
        )
        return cls(tokens, items.counts_of(tokens), items.words)

    def shared_by(self, first: int, second: int) -> pd.DataFrame:
        """What both use more, or both less, than the other items do. Rates are per 1,000 words."""
        pair = [first, second]
        rest = np.delete(np.arange(len(self.words)), pair)
        usual = (1 / self.words[rest]) @ self.uses[rest] / len(rest)
        uses, words = self.uses[pair].toarray(), self.words[pair, None]
        # The root of a count varies by about a half, whatever its size.
        surprise = 2 * (np.sqrt(uses) - np.sqrt(usual * words))
        is_often, is_seldom = (surprise > 0).all(axis=0), (surprise < 0).all(axis=0)
        weaker = np.abs(surprise).min(axis=0) * (is_often | is_seldom)
        shown = np.argsort(-weaker, kind="stable")[:_MOST_SHOWN]
        shown = shown[weaker[shown] >= _LEAST_SURPRISE]
        rates = 1_000 * np.vstack([uses / words, usual])[:, shown]
        tokens = [_legible(self.tokens[column]) for column in shown]
        columns = [tokens, np.where(is_often[shown], "more", "less"), *rates]
        return pd.DataFrame(dict(zip(HABIT_COLUMNS, columns, strict=True)))
