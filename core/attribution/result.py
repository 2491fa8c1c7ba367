"""What attribution gives back: verdicts at any precision, and the tables behind them."""

from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ..corpus import Corpus, Document
from ..corpus.counts import Counts
from ..corpus.samples import Source
from ..errors import PubliusError
from ..judging.decision import Assessment
from ..judging.held_out import HeldOut
from ..judging.verdict import COPY, FITS_NONE, NO_EVIDENCE, TOO_SHORT, Verdict, check_precision
from ..many import INDEX_METHODS, Index, build_index
from ..methods.base import evidence_table
from ..report import Described, Section
from ..report.chart_names import ChartNames, titles
from ..report.shared_passages import shared_table
from ..report.wording import listed
from ..runtime.progress import Progress, part, silent
from ..text.words import typed_words
from .cross_examination import cross_examine
from .dispatch import Inquiry, suits_index
from .model import Model
from .options import DELTA_WORDS, Options

Kept = TypeVar("Kept")


@dataclass(frozen=True, eq=False, repr=False)
class Attribution(Described):
    """What `model` found in `documents`, which it read as `asked`.

    `authors_by_size` are those of the whole corpus, and `without` the ones who were no candidates.
    `is_outside` says that the documents came from elsewhere than the known texts did.
    """

    model: Model | Index
    documents: tuple[Document, ...]
    asked: Source
    found: Assessment
    authors_by_size: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    is_outside: bool = True
    _remembered: dict[Hashable, Any] = field(default_factory=dict, init=False)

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
            return cls(model, unknown.documents, asked, model.assess(asked, progress, scheduler))
        return cls(model, unknown.documents, asked, model.assess(asked, progress))

    @classmethod
    def among_few(cls, inquiry: Inquiry, options: Options, progress: Progress) -> "Attribution":
        model = inquiry.fit_few(options, part(progress, 0.05, 0.85))
        found = model.assess(inquiry.asked, part(progress, 0.85, 1))
        return cls(model, inquiry.documents, inquiry.asked, found, inquiry.corpus.authors_by_size)

    def describe(
        self,
        precision: float | None = None,
        closed: bool = False,
        text: str | None = None,
        against: str | None = None,
    ) -> Section:
        """The verdicts, one text's evidence and the held-out record, as the page shows them.

        Parameters
        ----------
        precision, closed
            As for `verdicts`.
        text
            The id of the text whose evidence is opened. The default is the first.
        against
            The candidate to weigh its best guess against. The default is the runner-up.
        """
        from .description import describe_verdicts, with_evidence

        section = describe_verdicts(self, precision, closed)
        if not self.documents:
            return section
        row = self.row_of(text) if text else 0
        return with_evidence(section, self, row, self.verdicts(precision, closed)[row], against)

    def _in_short(self) -> str:
        from .summary import outcome

        return outcome(self.verdicts(), self.groups)

    def row_of(self, text: str) -> int:
        """The place among `documents` of the text with this id."""
        ids = [document.id for document in self.documents]
        if text not in ids:
            raise PubliusError(f"“{text}” is not among the unknown texts: {listed(ids)}.")
        return ids.index(text)

    def remembered(self, key: Hashable, find: Callable[[], Kept]) -> Kept:
        """What `find` gives, found once. A page describes its result again at every click."""
        if key not in self._remembered:
            self._remembered[key] = find()
        return self._remembered[key]

    @cached_property
    def chart_names(self) -> ChartNames:
        return ChartNames(self.authors_by_size or self.candidates, titles(self.documents))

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
        pairs = zip(self.documents, self.found.doubts, strict=True)
        return [None if doubt == COPY else document.author for document, doubt in pairs]

    def verdicts(self, precision: float | None = None, closed: bool = False) -> list[Verdict]:
        """A `Verdict` for each text, in order. Asking again trains nothing.

        Parameters
        ----------
        precision
            The share of answers that should be right, by default 0.95.
        closed
            Whether the author is certainly one of the candidates.
        """
        check_precision(precision)
        found = self.model.verdicts(self.found, precision, closed)
        return [
            replace(each, id=text.id, title=text.title, name=text.name)
            for each, text in zip(found, self.documents, strict=True)
        ]

    def _ranking(self, row: int) -> list[str]:
        """One text's candidates, the best guess first. Empty where there is no evidence."""
        numbers = self.found.shortlist[row, self.found.ranking(row)]
        return [self.candidates[number] for number in numbers]

    def _source(self, row: int) -> Source:
        return self.asked.rows([row]) if isinstance(self.asked, Counts) else [self.asked[row]]

    def clues(self, row: int, *pair: str) -> pd.DataFrame:
        """What weighs most between two authors: by default, the best guess and the runner-up.

        "Weight" is positive for the first, and rates are per 1,000 words. "Shows" tells habits,
        which come first, from words that belong to the subject.
        """
        names = pair or self._ranking(row)[:2]
        if not names:
            return evidence_table([], habit_words=())
        return self.model.evidence(self._source(row), names[0], names[-1])

    def cross_examination(self, row: int) -> list[str]:
        """Whether a best guess holds without the subject, in halves, and without a rival."""
        if self.found.doubts[row] in (COPY, NO_EVIDENCE, TOO_SHORT, FITS_NONE):
            return []
        return cross_examine(self.model, self._source(row), self._ranking(row))

    def shared_passages(self) -> pd.DataFrame:
        """Each passage that was left out of the evidence, for being in more than one text."""
        names = (document.name for document in self.documents)
        return shared_table(names, self.found.shared, self.model.known_shared)

    def confusion(self) -> pd.DataFrame:
        """Held-out texts counted by true author and best guess, without the empty cells."""
        names, held_out = np.array(self.candidates, dtype=object), self.held_out
        pairs = {"Author": names[held_out.authors], "Best guess": names[held_out.guesses]}
        return pd.DataFrame(pairs).value_counts().sort_index().rename("Texts").reset_index()

    def methods(self) -> pd.DataFrame:
        """Each view's held-out balanced accuracy on its own, and its share of the blend."""
        return pd.DataFrame(self.held_out.methods, columns=["Method", "Balanced", "Weight"])


def _check_plain(options: Options) -> None:
    if options.culling or options.left_out or options.only_words or options.as_typed:
        raise PubliusError("To cull, choose words or read as typed, use the method auto.")


def _check_left_out(leave_out: Collection[str], corpus: Corpus | Index) -> None:
    if isinstance(leave_out, str):
        raise PubliusError(f"leave_out takes a list of names, such as [{leave_out!r}].")
    if len(leave_out) and isinstance(corpus, Index):
        raise PubliusError("To leave an author out of an index, build it again without them.")
    if strangers := sorted(map(str, set(leave_out) - set(corpus.authors))):
        raise PubliusError(
            f"{listed(strangers)} can't be left out, as the candidates are "
            f"{listed(corpus.authors, 12)}."
        )


def attribute(
    corpus: Corpus | Index,
    unknown: Corpus | None = None,
    *,
    method: str | None = None,
    words: int = DELTA_WORDS,
    culling: int = 0,
    without_words: Collection[str] = (),
    only_words: Collection[str] = (),
    as_typed: bool = False,
    leave_out: Collection[str] = (),
    scheduler: str | None = None,
    progress: Progress = silent,
) -> Attribution:
    """Find which candidate wrote each unknown text, or say "Don't know".

    Passages that texts share are left out first. Only the known texts are learned from, so no
    unknown text changes another's answer.

    Parameters
    ----------
    corpus
        The known texts with their authors, or an index of them.
    unknown
        The texts to judge. By default, those in `corpus` that have no author.
    method
        "auto" blends several views of style. "burrows", "eder", "argamon", "cosine" and "minmax"
        are distances on the commonest words. "rerank" and "koppel" use an index. The default is
        "auto", or "rerank" for more than 100 candidates.
    words
        How many of the commonest words a named distance compares.
    culling
        Use only the words that occur in this percentage of the known texts.
    without_words
        Words to ignore.
    only_words
        Compare on these words alone, such as a list of function words.
    as_typed
        Count paragraphing and the style of quotes too, for texts that no editor has touched.
    leave_out
        Authors who are no candidates. Their texts count as unknown.
    scheduler
        The address of a Dask cluster, for an index.
    progress
        Called with the share done and a message.

    Returns
    -------
    Attribution
        With `verdicts`, `clues`, `cross_examination` and `shared_passages`, and with `describe`
        and `chart` for writing it up.

    Notes
    -----
    The confidence comes from a meta-learner after Koppel, Schler, Argamon and Messeri (2006). The
    distances follow Burrows (2002). docs/methods.md has the formulas.

    Examples
    --------
    >>> result = attribute(get_case("federalist").counts)
    >>> {verdict.best_guess for verdict in result.verdicts() if verdict.id == "No. 51"}
    {'Madison'}
    """
    _check_left_out(leave_out, corpus)
    left_out, chosen = typed_words(without_words), typed_words(only_words)
    options = Options(method, words, culling, left_out, as_typed, only_words=chosen)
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
        inquiry = Inquiry.of(corpus, rows, others if unknown is None else unknown)
        result = Attribution.among_few(inquiry, options, progress)
    else:
        _check_plain(options)
        known = corpus.select(rows) if len(leave_out) else corpus
        index = build_index(
            known, method=method or "rerank", scheduler=scheduler, progress=part(progress, 0, 0.75)
        )
        asked = corpus.select(others) if unknown is None else unknown
        result = Attribution.of(index, asked, scheduler, part(progress, 0.75, 1))
    return replace(
        result,
        authors_by_size=corpus.authors_by_size,
        without=tuple(sorted(leave_out)),
        is_outside=unknown is not None and not set(map(id, unknown)) <= set(map(id, corpus)),
    )
