"""What a chart calls texts and authors: titles, and not file names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..corpus import Corpus, Document

# An ending such as ".txt". One with no letter, as in "No.10", is part of the name.
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{1,4}$", re.IGNORECASE)
_MOST_LETTERS = 30  # A longer label would take half of a journal's column.


def _shortened(name: str) -> str:
    """Names differ most at their ends, so the middle goes."""
    half = _MOST_LETTERS // 2
    return name if len(name) <= _MOST_LETTERS else f"{name[:half]}…{name[1 - half :]}"


def _choices(document: Document) -> list[str]:
    """What the text could be called, the best first. The last is unlike any other text's."""
    path = _EXTENSION.sub("", document.id).replace("_", " ")
    if path == document.id and " " in path and "/" not in path:
        # It is neither a file's name nor a code, and "No. 10" says more than its title would.
        return [_shortened(document.name), document.name]
    names = document.title, path.rpartition("/")[2], path.replace("/", " ")
    return [*(_shortened(name) for name in names if any(map(str.isalpha, name))), document.name]


def titles(documents: Sequence[Document]) -> tuple[str, ...]:
    """A different label for each text.

    Examples
    --------
    >>> titles([Document("Austen_Emma.txt", title="Emma"), Document("letters/to_jane.txt")])
    ('Emma', 'to jane')
    """
    choices = [_choices(document) for document in documents]
    while True:
        uses = Counter(each[0] for each in choices)
        alike = [each for each in choices if uses[each[0]] > 1 and len(each) > 1]
        if not alike:
            return tuple(each[0] for each in choices)
        for each in alike:
            del each[0]


@dataclass(frozen=True)
class ChartNames:
    """All that charts need of a corpus. A result keeps this, so that it holds no texts alive.

    It stands in for the corpus in `color_scale` and `shape_scale`. `titles` has one for each row.
    """

    authors_by_size: tuple[str, ...]
    titles: tuple[str, ...] = ()

    @classmethod
    def of(cls, corpus: Corpus) -> "ChartNames":
        return cls(corpus.authors_by_size, titles(corpus.documents))
