"""How large a corpus is, in memory and against the host's limits."""

from collections.abc import Sequence

from ..runtime import limits
from ..runtime.memory import MEGABYTE
from ..text.tokens import count_words
from . import Document

# A row of counts is reckoned as a text of this many characters. Only the order of size matters.
_ROW_OF_COUNTS = 10_000


def megabytes_held(documents: Sequence[Document]) -> float:
    """About how much memory a loaded corpus takes."""
    sizes = (len(document.text or "") or _ROW_OF_COUNTS for document in documents)
    set_aside = (len(part.aside) for document in documents for part in document.parts)
    return limits.MEMORY_PER_BYTE * (sum(sizes) + sum(set_aside)) / MEGABYTE


def check_corpus(documents: Sequence[Document]) -> None:
    """Raise `TooLargeError` if there are more documents or words than the host allows."""
    limits.DOCUMENTS.check(len(documents))
    texts = [document.text or "" for document in documents]
    # A word takes a character, and in ASCII another to end it, so most loads need no counting.
    most_words = sum((len(text) + 1) // 2 if text.isascii() else len(text) for text in texts)
    if most_words > limits.WORDS.value:
        tally = limits.Tally()
        for text in texts:
            tally.add(limits.WORDS, count_words(text))
