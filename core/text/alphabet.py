"""The symbols that a table's columns stand for."""

from collections.abc import Sequence
from functools import cached_property
from itertools import repeat

import numpy as np

from .tokens import is_word


class Alphabet(tuple[str, ...]):
    """Distinct tokens or letters. Tables that are cut from one another share its look-ups."""

    @cached_property
    def places(self) -> dict[str, int]:
        return dict(zip(self, range(len(self)), strict=True))

    def find(self, symbols: Sequence[str]) -> np.ndarray:
        """The place of each of `symbols`, or -1 for one that is not here."""
        return np.fromiter(map(self.places.get, symbols, repeat(-1)), np.int32, len(symbols))

    @cached_property
    def word_mask(self) -> np.ndarray:
        """True for the words, and not for punctuation or numbers."""
        return np.fromiter(map(is_word, self), bool, len(self))
