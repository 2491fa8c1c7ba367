"""Back from counts to sentences: evidence along one text, and a word in context."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import accumulate, islice

import numpy as np
import pandas as pd
import regex

from ..corpus import Corpus
from ..runtime.progress import Progress, silent
from ..text.web import LINK, LINK_PATTERN
from .contest import FIRST, SECOND, Contest
from .lengths import SENTENCE_END
from .word_models import WordModel, totals

_CHECKPOINTS = 240  # About one for each pixel of the chart.
_CONTEXT, _EXCERPT, _DRAFT = 60, 1_000, 2_500  # In characters, to suit their places on a page.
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
    words: Sequence[str],
    model: WordModel,
    name: str,
    progress: Progress = silent,
) -> MarkedText:
    """Mark `words` in the text with the id `name`, as judged by a model that never saw it.

    For a book that the Lesson cuts into parts, `name` may be that of a part or of the whole.
    """
    corpus = contest.corpus if name in contest.corpus.ids else contest.source
    is_this_text = (np.array(contest.ids) == name) | (np.array(contest.wholes) == name)
    sides = np.where(np.isin(contest.folds, contest.folds[is_this_text]), 0, contest.sides)
    progress(0.3, "Marking the words")
    text = counted_text(corpus, corpus.ids.index(name))
    if corpus is not contest.corpus and name in contest.shared:
        text = contest.shared[name].text
    return _mark(contest, list(words), model, sides, text)


def mark_draft(contest: Contest, words: Sequence[str], model: WordModel, draft: str) -> MarkedText:
    """A text from outside the corpus, judged as an unknown one would be."""
    return _mark(contest, list(words), model, contest.sides, draft)


def mystery(contest: Contest, number: int) -> str:
    """The id of a known text to guess at, which is the same for all who ask with this `number`.

    Either author is as likely, however many texts each has.
    """
    side = np.random.default_rng(number).choice([FIRST, SECOND])
    own = [contest.ids[row] for row in np.flatnonzero(contest.sides == side)]
    return min(own, key=lambda name: sha256(f"{number} {name}".encode()).digest())


def excerpt(contest: Contest, name: str, length: int = _EXCERPT) -> str:
    """Whole sentences from the middle of a text, where no heading gives its author away.

    They are up to about `length` characters long.
    """
    text = " ".join(counted_text(contest.corpus, contest.corpus.ids.index(name)).split())
    if len(text) <= length:
        return text
    middle = text[(len(text) - length) // 2 :][: 3 * length]
    sentences = SENTENCE_END.split(middle)[1:]  # The first is cut short.
    ends = accumulate(map(len, sentences))
    whole = " ".join(each for each, end in zip(sentences, ends, strict=True) if end <= length)
    if len(whole) >= length / 3:
        return whole
    return f"… {_CUT_END.sub('', _CUT_START.sub('', middle[:length]))} …"


def to_forge_from(contest: Contest, side: int) -> str:
    """A few hundred words of an author's first text."""
    return excerpt(contest, contest.ids[(contest.sides == side).argmax()], _DRAFT)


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
