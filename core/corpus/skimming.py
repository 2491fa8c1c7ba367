"""About how many words a corpus has, without counting them all. Estimates of memory go by words."""

from ..text.slices import spread
from ..text.tokens import count_words
from . import Corpus

CHARACTERS_A_WORD = 5.5
"""In English, with its space."""

_TEXTS_SKIMMED, _CHARACTERS_SKIMMED = 10, 1_000


def rough_words(corpus: Corpus) -> float:
    """From a few passages, since a word is one character in Chinese and five or six in English."""
    rows = spread(len(corpus), min(len(corpus), _TEXTS_SKIMMED))
    texts = (corpus[row].text or "" for row in rows)
    skimmed = " ".join(text[:_CHARACTERS_SKIMMED] for text in texts)
    words_a_character = count_words(skimmed) / max(len(skimmed), 1)
    return corpus.characters * max(words_a_character, 1 / CHARACTERS_A_WORD)
