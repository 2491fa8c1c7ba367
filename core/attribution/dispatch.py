"""From corpora to a fitted model: the index for many candidates, and a `Model` for few."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from .. import many
from ..corpus import Corpus, Document
from ..corpus.copies import duplicate_groups
from ..corpus.counts import Counts
from ..corpus.samples import Source
from ..errors import NoTextError, PubliusError, TooLargeError
from ..methods import METHODS
from ..runtime.progress import Progress, silent
from .model import Model
from .options import Options

MOST_CANDIDATES = 100
"""Past this, the index is the better tool wherever there is text."""

CANDIDATE_LIMIT = 500


@dataclass(frozen=True, eq=False)
class Inquiry:
    """Who among the authors of `rows` wrote `documents`, which the methods read as `asked`?"""

    corpus: Corpus
    rows: np.ndarray
    documents: tuple[Document, ...]
    asked: Source

    @classmethod
    def of(cls, corpus: Corpus, rows: np.ndarray, asked: Corpus | np.ndarray) -> "Inquiry":
        """`asked` is other rows of the corpus, or texts from outside it."""
        if isinstance(asked, Corpus):
            return cls(corpus, rows, asked.documents, asked.as_unknown(corpus.authors))
        documents = tuple(corpus.documents[row] for row in asked)
        return cls(corpus, rows, documents, corpus.source(asked))

    @cached_property
    def copied(self) -> np.ndarray:
        """True for the rows that a document repeats."""
        if isinstance(self.asked, Counts) or not self.corpus.has_text:
            return np.zeros(len(self.rows), bool)
        groups = duplicate_groups([*(self.corpus.texts[row] for row in self.rows), *self.asked])
        return np.isin(groups[: len(self.rows)], groups[len(self.rows) :])

    def among(self, kept: np.ndarray) -> "Inquiry":
        return replace(self, rows=self.rows[kept])

    def fit_few(self, options: Options, progress: Progress = silent) -> Model:
        if options.method not in (None, *METHODS):
            names = ", ".join([*METHODS, *many.INDEX_METHODS])
            raise PubliusError(f"The method must be one of {names}, not {options.method!r}.")
        # In an order of their own, so that the order of the files changes nothing.
        keys = [
            (text.author, text.text or text.id) for text in map(self.corpus.__getitem__, self.rows)
        ]
        order = np.array(sorted(range(len(keys)), key=keys.__getitem__), int)
        labels, known = self.corpus.labels[self.rows[order]], self.corpus.source(self.rows[order])
        if len(set(labels)) > CANDIDATE_LIMIT:
            raise TooLargeError(
                f"This method takes up to {CANDIDATE_LIMIT} candidates. For more, load the texts "
                "themselves and use the method rerank, or the Many authors page."
            )
        table = self.asked if isinstance(self.asked, Counts) else None
        if table and table.relative and isinstance(known, Counts) and known.relative:
            # A word that one table of frequencies leaves out is not known to be unused.
            shared = [token for token in known.tokens if token in table.column]
            known = Counts(known.matrix[:, [known.column[t] for t in shared]], tuple(shared), True)
        return Model(known, labels, options, table, progress)


def suits_index(
    corpus: Corpus, candidates: int, unknown: Corpus | None, method: str | None
) -> bool:
    has_text = corpus.has_text and (unknown is None or unknown.has_text)
    if method in many.INDEX_METHODS and not has_text:
        raise NoTextError(f"The method {method} needs the texts themselves, and not their counts.")
    return method in many.INDEX_METHODS if method else has_text and candidates > MOST_CANDIDATES
