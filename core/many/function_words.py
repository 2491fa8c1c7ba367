"""Which tokens are function words: a list for English, and else the most widespread words."""

import numpy as np

from ..text.function_words import ENGLISH_FROM_SHARE, english
from .features import is_word, word_ids
from .postings import Postings
from .profiles import commonest

_WIDESPREAD_WORDS = 300


def function_words(tokens: Postings) -> np.ndarray:
    """True for the rows of `tokens` that are function words."""
    words = is_word(tokens.ids)
    uses = np.concatenate([piece.totals(piece.counts, np.int64) for _, piece in tokens.pieces()])
    listed = np.isin(tokens.ids, word_ids(sorted(english())))
    if uses[listed].sum() >= ENGLISH_FROM_SHARE * uses[words].sum():
        return listed
    only_words = tokens.only(np.flatnonzero(words))
    limit = max(min(_WIDESPREAD_WORDS, len(only_words.ids) // 10), 1)
    return np.isin(tokens.ids, only_words.ids[commonest(only_words, limit)])
