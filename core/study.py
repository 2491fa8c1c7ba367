"""A visitor's work in hand: every text loaded, its label, and which are left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from .corpus import Corpus
from .guards import mask_table
from .labels import settle_authors
from .tokens import count_words


@dataclass(frozen=True, eq=False)
class Study:
    """`loaded` has every document, and `corpus` those that analyses see. Edits make a new study.

    `settings` are the dashboard's, as they stand in a link.
    """

    loaded: Corpus
    left_out: frozenset[str] = frozenset()
    settings: Mapping[str, Sequence[str]] = field(default_factory=dict)

    @cached_property
    def corpus(self) -> Corpus:
        rows = [row for row, name in enumerate(self.loaded.ids) if name not in self.left_out]
        kept = Corpus(tuple(self.loaded.documents[row] for row in rows), self.loaded.name)
        if self.loaded.table is None:
            return kept
        return replace(kept, table=mask_table(self.loaded.table.rows(rows), kept.authors))

    def relabel(self, labels: Mapping[str, str | None]) -> "Study":
        """Change authors by document id. None, a blank or "unknown" marks a text unknown."""
        documents = [
            replace(document, author=labels[document.id] or "")
            if document.id in labels
            else document
            for document in self.loaded.documents
        ]
        return replace(self, loaded=replace(self.loaded, documents=settle_authors(documents)))

    def leave_out(self, marks: Mapping[str, bool]) -> "Study":
        """Leave documents out (True) or take them back (False), by id."""
        left_out = (name for name in self.loaded.ids if marks.get(name, name in self.left_out))
        return replace(self, left_out=frozenset(left_out))


def word_counts(corpus: Corpus) -> np.ndarray | None:
    """Words in each document as loaded, or None for a table of frequencies, which doesn't say."""
    if corpus.table is None:
        return np.array([count_words(document.text or "") for document in corpus.documents], int)
    return None if corpus.table.relative else corpus.table.word_totals
