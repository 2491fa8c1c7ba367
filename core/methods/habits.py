"""Which words are a writer's habits, and which belong to what they write about."""

from ..corpus.samples import Texts
from ..text.function_words import ENGLISH_FROM_SHARE, english_habits

_COMMONEST = 150  # In any language, about so many of the commonest words are mostly grammar.


def habit_words(known: Texts) -> frozenset[str]:
    """A list for English. In another language, also the commonest words that half the texts use."""
    listed = english_habits()
    if known.counts_of(sorted(listed)).sum() >= ENGLISH_FROM_SHARE * known.words.sum():
        return listed
    commonest = known.commonest(_COMMONEST)
    spread = (known.counts_of(commonest) > 0).mean(axis=0)
    return listed.union(word for word, share in zip(commonest, spread, strict=True) if share >= 0.5)
