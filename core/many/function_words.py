"""Which tokens are function words: a list for English, and else the most widespread words."""

import numpy as np

from .features import is_word, word_ids
from .postings import Postings
from .profiles import commonest

_ENGLISH_FROM_SHARE = 0.3
_WIDESPREAD_WORDS = 300
_CONTENT_WORDS_IN_LIST = "bill bottom computer cry detail fill fire interest mill system thick thin"
_AUXILIARIES = "do does did is are was were has have had could should would ca wo ai must"
_PRONOUNS = "i you he she it we they that there who what"


def _english() -> np.ndarray:
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

    words = {*ENGLISH_STOP_WORDS, "does", "did", "shall"} - set(_CONTENT_WORDS_IN_LIST.split())
    words |= {f"{verb}n't" for verb in _AUXILIARIES.split()}
    endings = ("s", "m", "re", "ve", "d", "ll")
    words |= {f"{pronoun}'{ending}" for pronoun in _PRONOUNS.split() for ending in endings}
    return word_ids(sorted(words))


def function_words(tokens: Postings) -> np.ndarray:
    """True for the rows of `tokens` that are function words."""
    words, uses = is_word(tokens.ids), tokens.totals(tokens.counts, np.int64)
    listed = np.isin(tokens.ids, _english())
    if uses[listed].sum() >= _ENGLISH_FROM_SHARE * uses[words].sum():
        return listed
    only_words = tokens.only(words)
    limit = max(min(_WIDESPREAD_WORDS, len(only_words.ids) // 10), 1)
    return np.isin(tokens.ids, only_words.ids[commonest(only_words, limit)])
