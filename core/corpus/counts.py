"""The sparse documents x tokens table that most analyses start from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

import numpy as np
from scipy import sparse

from ..text.alphabet import Alphabet
from ..text.tally import count_symbols, count_tokens


@dataclass(frozen=True, eq=False)
class Counts:
    """How often each token occurs in each document.

    `relative` marks a user's table of frequencies, which is never normalized again and
    whose column order is its own ranking of the words.
    """

    matrix: sparse.csr_array
    tokens: tuple[str, ...]
    relative: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.tokens, Alphabet):
            object.__setattr__(self, "tokens", Alphabet(self.tokens))

    @classmethod
    def ranked(cls, matrix: sparse.csr_array, tokens: Sequence[str]) -> "Counts":
        """With the columns from the commonest token down, ties by spelling."""
        order = np.array(sorted(range(len(tokens)), key=tokens.__getitem__), dtype=int)
        order = order[np.argsort(-matrix.sum(axis=0)[order], kind="stable")]
        return cls(matrix.tocsc()[:, order].tocsr(), tuple(map(tokens.__getitem__, order.tolist())))

    @classmethod
    def from_texts(cls, texts: Sequence[str]) -> "Counts":
        return cls.ranked(*count_tokens(texts))

    @classmethod
    def from_tokens(cls, documents: Iterable[Iterable[str]]) -> "Counts":
        return cls.ranked(*count_symbols(documents))

    @property
    def alphabet(self) -> Alphabet:
        return cast(Alphabet, self.tokens)

    @property
    def column(self) -> dict[str, int]:
        return self.alphabet.places

    @property
    def word_mask(self) -> np.ndarray:
        """True for the columns that are words, and not punctuation or numbers."""
        return self.alphabet.word_mask

    @cached_property
    def token_totals(self) -> np.ndarray:
        return self.matrix.sum(axis=1)

    @cached_property
    def word_totals(self) -> np.ndarray:
        return self.matrix @ self.word_mask.astype(np.int64)

    @cached_property
    def by_column(self) -> sparse.csc_array:
        return self.matrix.tocsc()

    def of(self, tokens: Sequence[str]) -> np.ndarray:
        """A dense documents x `tokens` table. Every token must be in `column`."""
        places = np.array([self.column[token] for token in tokens], dtype=int)
        return self.by_column[:, places].toarray()

    def rows(self, rows: Sequence[int] | np.ndarray) -> "Counts":
        return Counts(self.matrix[np.asarray(rows, dtype=int)], self.tokens, self.relative)
