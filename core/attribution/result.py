"""What attribution gives back: verdicts at any precision, and the tables behind them."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..corpus import Corpus, Document
from ..corpus.counts import Counts
from ..corpus.samples import Source
from ..errors import PubliusError
from ..judging.held_out import HeldOut
from ..judging.verdict import Verdict, check_precision
from ..many import INDEX_METHODS, Index, build_index
from ..methods.base import evidence_table
from ..runtime.progress import Progress, part, silent
from ..text.words import typed_words
from .dispatch import Inquiry, suits_index
from .model import DELTA_WORDS, Model, Options


@dataclass(frozen=True, eq=False)
class Attribution:
    """What `model` found in `documents`, read as `asked`. `repeats` marks copies of known texts."""

    model: Model | Index
    documents: tuple[Document, ...]
    asked: Source
    found: Any
    repeats: np.ndarray

    @classmethod
    def of(
        cls,
        model: Model | Index,
        unknown: Corpus,
        scheduler: str | None = None,
        progress: Progress = silent,
    ) -> "Attribution":
        """By a model that is already fitted."""
        asked = unknown.as_unknown(model.authors)
        if isinstance(model, Index):
            found: Any = model.assess(asked, progress, scheduler)
        else:
            found = model.assess(asked, progress)
        return cls(model, unknown.documents, asked, found, np.zeros(len(unknown), bool))

    @classmethod
    def among_few(cls, inquiry: Inquiry, options: Options, progress: Progress) -> "Attribution":
        model = inquiry.fit_few(options, part(progress, 0.05, 0.85))
        found = model.assess(inquiry.asked, part(progress, 0.85, 1))
        return cls(model, inquiry.documents, inquiry.asked, found, inquiry.copies)

    @property
    def candidates(self) -> tuple[str, ...]:
        return self.model.authors

    @property
    def few(self) -> Model:
        if isinstance(self.model, Index):
            raise PubliusError('An index keeps no held-out texts: for those, use method="auto".')
        return self.model

    @property
    def held_out(self) -> HeldOut:
        return self.few.held_out

    @property
    def groups(self) -> list[str]:
        """What kind of unknown each text is, such as "Disputed", or its left-out author."""
        return [document.group for document in self.documents]

    @property
    def true_authors(self) -> list[str | None]:
        """The labels to score against. A copy of a known text is no test, so it has none."""
        pairs = zip(self.documents, self.verdicts(), strict=True)
        return [None if verdict.is_copy else document.author for document, verdict in pairs]

    def verdicts(self, precision: float | None = None, closed: bool = False) -> list[Verdict]:
        """`precision` is the share of answers that should be right, by default 0.95.

        `closed` says that the author is certainly one of the candidates.
        """
        check_precision(precision)
        found = self.model.verdicts(self.found, precision, closed)
        return [
            replace(
                each,
                id=text.id,
                title=text.title,
                name=text.name,
                is_copy=each.is_copy or bool(repeats),
            )
            for each, text, repeats in zip(found, self.documents, self.repeats, strict=True)
        ]

    def clues(self, row: int, *pair: str) -> pd.DataFrame:
        """What weighs most between two authors: by default, the best guess and the runner-up.

        "Weight" is positive for the first. Rates are per 1,000 words.
        """
        verdict = self.verdicts()[row]
        author, rival = pair or (verdict.best_guess, verdict.runner_up)
        if author is None:
            return evidence_table([])
        text = self.asked.rows([row]) if isinstance(self.asked, Counts) else [self.asked[row]]
        return self.model.evidence(text, author, rival or author)

    def confusion(self) -> pd.DataFrame:
        """Held-out texts counted by true author and best guess, without the empty cells."""
        names, held_out = np.array(self.candidates, dtype=object), self.held_out
        pairs = {"Author": names[held_out.authors], "Best guess": names[held_out.guesses]}
        return pd.DataFrame(pairs).value_counts().sort_index().rename("Texts").reset_index()

    def methods(self) -> pd.DataFrame:
        """Each view's held-out balanced accuracy on its own, and its share of the blend."""
        return pd.DataFrame(self.held_out.methods, columns=["Method", "Balanced", "Weight"])


def _check_plain(options: Options) -> None:
    if options.culling or options.left_out or options.as_typed:
        raise PubliusError("To cull, leave words out or read as typed, use the method auto.")


def attribute(
    corpus: Corpus | Index,
    unknown: Corpus | None = None,
    *,
    method: str | None = None,
    words: int = DELTA_WORDS,
    culling: int = 0,
    without_words: Collection[str] = (),
    as_typed: bool = False,
    leave_out: Collection[str] = (),
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Attribution:
    """Judge every text of `unknown` or, without it, the texts of `corpus` that have no author.

    The authors in `leave_out` are no candidates, and their texts count as unknown.
    """
    options = Options(method, words, culling, typed_words(without_words), as_typed)
    if isinstance(corpus, Index):
        _check_plain(options)
        if unknown is None:
            raise PubliusError("An index holds no unknown texts: give the texts to judge.")
        return Attribution.of(corpus.using(method or corpus.method), unknown, scheduler, progress)
    is_known = corpus.known & np.array([a not in leave_out for a in corpus.labels], dtype=bool)
    rows, others = np.flatnonzero(is_known), np.flatnonzero(~is_known)
    if not suits_index(corpus, len(set(corpus.labels[rows])), unknown, method):
        if scheduler:
            raise PubliusError(f"A scheduler serves only {' and '.join(INDEX_METHODS)}.")
        progress(0.0, "Looking for copies")
        inquiry = Inquiry.of(corpus, rows, others if unknown is None else unknown)
        return Attribution.among_few(inquiry, options, progress)
    _check_plain(options)
    known = corpus.select(rows) if leave_out else corpus
    index = build_index(
        known, method=method or "rerank", scheduler=scheduler, progress=part(progress, 0, 0.75)
    )
    unknown = corpus.select(others) if unknown is None else unknown
    return Attribution.of(index, unknown, scheduler, part(progress, 0.75, 1))
