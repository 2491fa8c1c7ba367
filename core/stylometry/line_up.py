"""Texts under test, each weighed for every author in a line-up of up to 100.

This is the costly part of Verify. It knows nothing of the claims, the prior or the false-alarm
rate, so a change to those needs no training.
"""

import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePosixPath

import numpy as np

from ..attribution import Options
from ..attribution.dispatch import MOST_CANDIDATES, Inquiry
from ..attribution.model import Model
from ..corpus import Corpus, Document
from ..corpus.counts import Counts
from ..corpus.shared_passages import Stripped, strip_shared
from ..errors import NotEnoughDataError
from ..judging.verdict import COPY, MIXED
from ..runtime.progress import Progress, part
from ..text.tokens import count_words
from . import claim_ratios
from .claim_ratios import HeldOutRatios
from .habit_rates import HabitRates

MOST_VERIFIED_WORDS = 550_000
"""Of known writing, shared among the authors. It bounds time and memory."""

# Students who answer one prompt share stock phrases by chance, which are their style. A longer
# passage is the prompt itself, a template or a quotation. The value is not critical.
_WORDS_OF_A_TEMPLATE = 20

# The judge has learned the cases that mislead a score: a lone genre or file format, a thin
# candidate and a co-written text. So a Yes needs its backing: a chance of several times the
# author's prior, or of a half among few authors, and more for one who is alone in their kind.
_BACKING_PRIORS, _BACKING_AMONG_FEW, _BACKING_IF_ALONE = 2.5, 0.5, 0.75


@dataclass(frozen=True, eq=False)
class LineUp:
    """What was found. It does not hold the model, which is far larger.

    Attributes
    ----------
    ratios, is_backed
        Texts x authors: the likelihood ratio, and whether the judge would let a Yes stand.
    is_mixed
        For each text, whether its halves point to different writers.
    doubts
        For each text, a reason that rules out a verdict, or "".
    shared
        For each text, the passages left out of it.
    works
        Each author's number of separate known texts.
    set_aside
        The names of the known texts that are themselves under test.
    """

    authors: tuple[str, ...]
    ratios: np.ndarray
    is_backed: np.ndarray
    is_mixed: np.ndarray
    doubts: np.ndarray
    shared: list[Stripped | None]
    works: np.ndarray
    held_out: HeldOutRatios
    holds_out_whole_works: bool
    habits: HabitRates
    set_aside: tuple[str, ...]


def drawn_up(corpus: Corpus, claimed: Collection[str | None]) -> set[str]:
    """The claimed authors, and as many others as fit, by a lot that is the same every time."""
    by_lot = sorted(
        corpus.authors, key=lambda name: (name not in claimed, zlib.crc32(name.encode()))
    )
    return set(by_lot[:MOST_CANDIDATES])


def _file(document: Document) -> tuple[str, str | None]:
    return PurePosixPath(document.id).name, document.text


def _without_templates(texts: Sequence[str]) -> list[Stripped]:
    """Mark the long passages that texts under test share. One text may have several claims."""
    distinct = list(dict.fromkeys(texts))
    marked = {}
    for text, stripped in zip(distinct, strip_shared(distinct)[0], strict=True):
        is_long = [count_words(each) >= _WORDS_OF_A_TEMPLATE for each in stripped.passages]
        spans = [span for span, kept in zip(stripped.spans, is_long, strict=True) if kept]
        marked[text] = Stripped(text, tuple(spans))
    return [marked[text] for text in texts]


def _joined(first: Stripped, second: Stripped) -> Stripped:
    """The passages of both, which mark the same text."""
    spans: list[tuple[int, int]] = []
    for start, end in sorted(first.spans + second.spans):
        if spans and start <= spans[-1][1]:
            start, end = spans[-1][0], max(spans.pop()[1], end)
        spans.append((start, end))
    return Stripped(first.original, tuple(spans))


def _backing(model: Model, chances: np.ndarray) -> np.ndarray:
    needed = np.full(
        len(model.authors), min(_BACKING_PRIORS * model.weigher.prior, _BACKING_AMONG_FEW)
    )
    if model.expected:
        needed[model.expected.lone_candidates()] = _BACKING_IF_ALONE
    return chances >= needed


def weigh(inquiry: Inquiry, options: Options | None, progress: Progress) -> tuple[LineUp, Model]:
    """Learn the known texts once, and weigh every text under test."""
    corpus = inquiry.corpus
    # A file that is in both folders is not known writing. Any other copy is reported as a copy.
    under_test = {_file(document) for document in inquiry.documents if document.text}
    is_under_test = np.array([_file(corpus[row]) in under_test for row in inquiry.rows], bool)
    set_aside = tuple(corpus.names[row] for row in inquiry.rows[is_under_test])
    inquiry = inquiry.among(~is_under_test)
    if len(set(corpus.labels[inquiry.rows])) < 2:
        why = " Texts under test don't count as known writing." if set_aside else ""
        raise NotEnoughDataError(
            f"There are too few other authors to compare with: add two or more.{why}"
        )
    options = replace(options or Options(), most_words=MOST_VERIFIED_WORDS)
    model = inquiry.fit_few(options, part(progress, 0.05, 0.85))

    asked, shared = inquiry.asked, list[Stripped | None]([None] * len(inquiry.documents))
    if not isinstance(asked, Counts):
        marked = list(map(_joined, _without_templates(asked), model.runs.strip(asked)))
        asked, shared = [each.text for each in marked], list(marked)
    found = model.assess(asked, part(progress, 0.85, 1))
    doubts = np.where([bool(each and each.is_copy) for each in shared], COPY, found.doubts)
    # Halves of an essay differ by chance too often to hold it against anyone, but it stops a Yes.
    is_mixed = doubts == MIXED
    doubts[is_mixed] = ""
    texts, tested = model.preparation.apply(asked)[0], model.tested
    ratios = np.ones(found.chances.shape)
    if model.expected and len(rows := np.flatnonzero(doubts == "")):
        ratios[rows] = claim_ratios.ratios(model.expected, tested.measure(texts.rows(rows)))
    line_up = LineUp(
        model.authors,
        ratios,
        _backing(model, found.chances) & ~is_mixed[:, None],
        is_mixed,
        doubts,
        shared,
        tested.writing.works,
        claim_ratios.held_out_ratios(tested, model.expected),
        not tested.writing.cuts_works,
        HabitRates.of(tested, texts),
        set_aside,
    )
    return line_up, model
