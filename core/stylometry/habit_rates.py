"""Which of a writer's habits a text departs from. This is for reading, and decides nothing."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import xlogy

from ..attribution.tested_blend import TestedBlend
from ..corpus.samples import Texts, mean_by
from ..methods.habits import habit_words
from ..text.tokens import is_word

_COMMONEST = 100  # Rarer words say too little in an essay.
_MOST_SHOWN = 8


def _per_thousand(counts: np.ndarray, words: float) -> np.ndarray:
    return 1000 * counts / max(words, 1)


@dataclass(frozen=True, eq=False)
class HabitRates:
    """The uses of common function words and marks, by each author and in each text under test."""

    tokens: list[str]
    by_author: np.ndarray
    words_by_author: np.ndarray
    by_text: np.ndarray
    words_by_text: np.ndarray

    @classmethod
    def of(cls, tested: TestedBlend, texts: Texts) -> "HabitRates":
        known, authors = tested.training.samples, tested.training.authors
        habits = habit_words(known)
        commonest = known.commonest(_COMMONEST, marks=True)
        tokens = [
            each for each in commonest if each in habits or not (is_word(each) or each.isdigit())
        ]
        total = mean_by(authors, authors.max() + 1).sign()
        by_author, by_text = (total @ known.counts_of(tokens)).toarray(), texts.counts_of(tokens)
        return cls(tokens, by_author, total @ known.words, by_text.toarray(), texts.words)

    def departures(self, row: int, author: int) -> pd.DataFrame:
        """Those whose rates differ most, by the G-test, in uses per 1,000 words.

        The columns are token, text, author, other_authors and other_texts.
        """
        counts = np.stack([self.by_text[row], self.by_author[author]])
        words = np.array([self.words_by_text[row], self.words_by_author[author]])
        if_alike = np.outer(words / words.sum(), counts.sum(axis=0))
        surprise = xlogy(counts, counts / if_alike.clip(1e-9)).sum(axis=0)
        other_authors = self.by_author.sum(axis=0) - counts[1]
        other_texts = self.by_text.sum(axis=0) - counts[0]
        table = pd.DataFrame(
            {
                "token": self.tokens,
                "text": _per_thousand(counts[0], words[0]),
                "author": _per_thousand(counts[1], words[1]),
                "other_authors": _per_thousand(
                    other_authors, self.words_by_author.sum() - words[1]
                ),
                "other_texts": _per_thousand(other_texts, self.words_by_text.sum() - words[0]),
            }
        )
        return table.iloc[np.argsort(-surprise, kind="stable")[:_MOST_SHOWN]].reset_index(drop=True)
