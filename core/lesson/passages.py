"""Back from counts to sentences: evidence along one text, and a word in context."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
import pandas as pd
import regex

from ..corpus import Corpus
from ..runtime.progress import Progress, silent
from ..text.web import LINK, LINK_PATTERN
from .choosers import Selection
from .contest import Contest
from .lab import sides_for_judging
from .word_models import WordModel, totals

_CHECKPOINTS = 240
_CONTEXT, _OPENING = 60, 2_500
_CUT_START, _CUT_END = regex.compile(r"^\S{0,20} "), regex.compile(r" \S{0,20}$")
MOST_LINES_A_GROUP = 200


@dataclass(frozen=True)
class MarkedText:
    """`marks`: word, start, end and leaning of each use. `running`: share read and evidence."""

    text: str
    marks: pd.DataFrame
    running: pd.DataFrame

    @property
    def total(self) -> float:
        return float(self.running["evidence"].iloc[-1])

    def unmarked(self) -> "MarkedText":
        return MarkedText(self.text, self.marks.head(0), self.running)


def counted_text(corpus: Corpus, row: int) -> str:
    """The text from which a document's counts came."""
    return corpus.texts[row] if corpus.table is None else corpus.documents[row].text or ""


def mark_text(
    contest: Contest,
    selection: Selection,
    model: WordModel,
    corpus_row: int,
    progress: Progress = silent,
) -> MarkedText:
    """Any text of the corpus. The running total ends at its evidence in the Word lab."""
    text, sides = counted_text(contest.corpus, corpus_row), contest.sides
    for row in np.flatnonzero(contest.rows == corpus_row):
        sides = sides_for_judging(contest, int(row))
    progress(0.3, "Marking the words")
    return _mark(contest, selection.words(contest, sides), model, sides, text)


def mark_draft(contest: Contest, selection: Selection, model: WordModel, draft: str) -> MarkedText:
    """A text from outside the corpus, judged as an unknown one would be."""
    return _mark(contest, selection.words(contest, contest.sides), model, contest.sides, draft)


def opening(contest: Contest, side: int) -> str:
    """The first few hundred words of an author's first text."""
    text = counted_text(contest.corpus, contest.rows[(contest.sides == side).argmax()]).strip()
    return text if len(text) <= _OPENING else _CUT_END.sub("", text[:_OPENING])


def _mark(
    contest: Contest, words: list[str], model: WordModel, sides: np.ndarray, text: str
) -> MarkedText:
    column = {word: place for place, word in enumerate(words)}
    fitted = model.fit(contest.sample(words), *totals(sides))
    uses, length = [], 0
    for length, (token, start, end) in enumerate(contest.corpus.spans(text), start=1):
        if token in column:
            uses.append((length, column[token], start, end))
    positions, places, starts, ends = np.array(uses, dtype=int).reshape(-1, 4).T

    checkpoints = np.linspace(0, length, _CHECKPOINTS + 1)
    counts = np.zeros((len(checkpoints), len(words)))
    np.add.at(counts, (np.searchsorted(checkpoints, positions), places), 1)
    evidence = fitted.evidence(counts.cumsum(axis=0), checkpoints).sum(axis=1)
    marks = {
        "word": np.array(words, dtype=object)[places],
        "start": starts,
        "end": ends,
        "leaning": fitted.leaning[0][places],
    }
    running = {"read": checkpoints / max(length, 1), "evidence": evidence}
    return MarkedText(text, pd.DataFrame(marks), pd.DataFrame(running))


def _lines(contest: Contest, word: str, row: int) -> Iterator[tuple[str, ...]]:
    document = contest.documents[row]
    text = " ".join(
        unicodedata.normalize("NFKC", counted_text(contest.corpus, contest.rows[row])).split()
    )
    spelling = '"' if word in ("``", "''") else word
    pattern = regex.escape(spelling).replace("'", "['’‘ʼ]").replace('"', '["“”]')
    if word == LINK:
        pattern = LINK_PATTERN
    # Searching first and tokenizing only around each hit keeps a shelf of novels quick.
    for match in regex.finditer(pattern, text, regex.IGNORECASE):
        start, end = match.span()
        left = text[max(start - _CONTEXT, 0) : start]
        right = text[end : end + _CONTEXT]
        if (word, len(left), len(left) + end - start) in contest.corpus.spans(
            left + match[0] + right
        ):
            before = _CUT_START.sub("", left) if start > _CONTEXT else left
            after = _CUT_END.sub("", right) if end + _CONTEXT < len(text) else right
            yield document.group, document.id, before, match[0], after


def concordance(contest: Contest, word: str) -> pd.DataFrame:
    """Uses of `word` with their surroundings, group by group."""
    uses = contest.counts.of([word])[:, 0]
    lines: list[tuple[str, ...]] = []
    for name in contest.group_names:
        rows = np.flatnonzero((uses > 0) & (contest.groups == name))
        # Every text gets its share of the lines, so that the first doesn't use them all.
        each = max(MOST_LINES_A_GROUP // max(len(rows), 1), 1)
        limit = None if uses[rows].sum() <= MOST_LINES_A_GROUP else each
        for row in rows[:MOST_LINES_A_GROUP]:
            lines += islice(_lines(contest, word, int(row)), limit)
    return pd.DataFrame(lines, columns=["Author", "Text", "Before", "Word", "After"])
