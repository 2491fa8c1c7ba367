"""A visitor's work in hand: every text loaded, its label, and which are left out."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..runtime.limits import SHORT_TEXT_WORDS
from ..text.tokens import count_words
from . import Corpus
from .blocks import Role, roles_named
from .copies import duplicate_groups
from .labels import author_key, renames, settle_authors
from .names import mask_table


@dataclass(frozen=True, eq=False)
class Study:
    """`loaded` has every document, and `corpus` those that analyses see. Edits make a new study.

    `settings` are the dashboard's, as they stand in a link. Files that are added later follow
    `choices`, the options that the others were read with, and `renames`, by `author_key`.
    """

    loaded: Corpus
    left_out: frozenset[str] = frozenset()
    settings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    renames: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def corpus(self) -> Corpus:
        rows = [row for row, name in enumerate(self.loaded.ids) if name not in self.left_out]
        kept = Corpus(tuple(self.loaded.documents[row] for row in rows), self.loaded.name)
        if self.loaded.table is None:
            return kept
        return replace(kept, table=mask_table(self.loaded.table.rows(rows), kept.authors))

    @property
    def counted(self) -> list[Role]:
        """The kinds of block that are evidence here, beside body and headings."""
        return sorted(roles_named(self.choices.get("count", ())))

    def counting(self, kinds: Iterable[str]) -> "Study":
        """With these kinds of block as evidence, in its texts and in those added later."""
        if (counted := sorted(roles_named(kinds))) == self.counted:
            return self
        documents = tuple(document.counting(counted) for document in self.loaded.documents)
        choices = {**self.choices, "count": [role.value for role in counted]}
        return replace(self, loaded=replace(self.loaded, documents=documents), choices=choices)

    def relabel(self, labels: Mapping[str, str | None]) -> "Study":
        """Change authors by document id. None, a blank or "unknown" marks a text unknown."""
        documents = [
            replace(document, author=labels[document.id] or "")
            if document.id in labels
            else document
            for document in self.loaded.documents
        ]
        after = settle_authors(documents)
        latest = renames(zip(self.loaded.documents, after, strict=True))
        earlier = {key: latest.get(author_key(name), name) for key, name in self.renames.items()}
        return replace(self, loaded=replace(self.loaded, documents=after), renames=earlier | latest)

    def corrected_like(self, before: "Study", after: "Study") -> "Study":
        """With the edits that led from `before` to `after`, for the documents that it shares."""
        pairs = zip(before.loaded.documents, after.loaded.documents, strict=True)
        labels = {new.id: new.group for old, new in pairs if new.group != old.group}
        corrected = self.relabel(labels).counting(after.counted)
        return replace(corrected, left_out=after.left_out & set(self.loaded.ids))

    def leave_out(self, marks: Mapping[str, bool]) -> "Study":
        """Leave documents out (True) or take them back (False), by id."""
        left_out = (name for name in self.loaded.ids if marks.get(name, name in self.left_out))
        return replace(self, left_out=frozenset(left_out))


def word_totals(corpus: Corpus) -> np.ndarray | None:
    """Of each document as it was read, with the names and bylines that are no evidence."""
    if table := corpus.table:
        return None if table.relative else table.word_totals
    return np.array([count_words(document.text or "") for document in corpus.documents], int)


@dataclass(frozen=True, eq=False)
class Survey:
    """What to check before any analysis, by row. No label changes it.

    `words` is None for a table of frequencies, which doesn't say. `original` is the first row
    among a document's copies, near copies and excerpts.
    """

    words: np.ndarray | None
    original: np.ndarray

    @classmethod
    def of(cls, corpus: Corpus) -> "Survey":
        if corpus.table:
            return cls(word_totals(corpus), np.arange(len(corpus)))
        texts = [document.text or "" for document in corpus.documents]
        return cls(word_totals(corpus), duplicate_groups(texts))

    @property
    def short(self) -> np.ndarray:
        if self.words is None:
            return np.zeros(len(self.original), bool)
        return self.words < SHORT_TEXT_WORDS

    @property
    def copies(self) -> np.ndarray:
        return self.original != np.arange(len(self.original))
