"""The symbols that a table's columns stand for."""

from functools import cached_property

import numpy as np

from .tokens import is_word


class Alphabet(tuple[str, ...]):
    """Distinct tokens or letters. Tables that are cut from one another share its look-ups."""

    @cached_property
    def places(self) -> dict[str, int]:
        return dict(zip(self, range(len(self)), strict=True))

    @cached_property
    def word_mask(self) -> np.ndarray:
        """True for the words, and not for punctuation or numbers."""
        return np.fromiter(map(is_word, self), bool, len(self))
