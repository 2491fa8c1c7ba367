"""Who wrote which part of one text: attribution slid along it, after Eder's rolling stylometry."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple
from uuid import uuid4

import numpy as np
import pandas as pd

from ..attribution import Options
from ..attribution.dispatch import MOST_CANDIDATES
from ..attribution.model import Model
from ..corpus import Corpus, Document
from ..corpus.copies import overlap
from ..corpus.counts import Counts
from ..errors import NotEnoughDataError, NoTextError, TooLargeError
from ..judging import judge
from ..judging.verdict import NONE_OF_THESE
from ..runtime.memory import megabytes_needed
from ..runtime.progress import Progress, part, silent
from ..text.slices import word_edges
from .stretches import Change, likeliest_path, runs
from .verification import ask_about

WINDOWS = (100, 250, 500, 1000, 2000, 5000)
SURE = 0.8
"""A stretch whose leader has a lower chance is uncertain."""
UNCERTAIN, UNJUDGED = "Uncertain", "Known, so not judged"
MOST_WORDS = 1_000_000
"""Of known writing, and again in all the windows."""

_STEPS_A_WINDOW = 10
_MOST_WINDOWS = 600
_SURE_OF_NONE = 0.9
_WHOLE_TEXT = 0.8  # A known text that covers more than this is a copy, and not an excerpt.


class Stretch(NamedTuple):
    """Words `start` up to `end`, from 0. Without an `author`, `label` says why."""

    author: str | None
    start: int
    end: int
    label: str


@dataclass(frozen=True, eq=False)
class Rolling:
    """Row i of `probabilities` (windows x `authors`) is the window from word `starts[i]`.

    It is NaN where the window overlaps a known text. `spans` are the windows' places in `text`.
    """

    model: Model
    text: str
    window: int
    starts: np.ndarray
    spans: np.ndarray
    probabilities: np.ndarray
    stretches: tuple[Stretch, ...]
    changes: tuple[Change, ...]
    copies: tuple[str, ...]
    excerpts: tuple[str, ...]

    @property
    def authors(self) -> tuple[str, ...]:
        return self.model.authors

    @property
    def length(self) -> int:
        return self.stretches[-1].end

    @property
    def centers(self) -> np.ndarray:
        return self.starts + self.window // 2

    def shares(self) -> dict[str, float]:
        """How much of the text each label has, most first."""
        table = self.stretch_table()
        words = (table["Last word"] - table["First word"] + 1).groupby(table["Leader"]).sum()
        return (words.sort_values(ascending=False) / self.length).to_dict()

    def passage(self, place: int) -> str:
        return self.text[slice(*self.spans[place])]

    def stretch_table(self) -> pd.DataFrame:
        rows = [(each.label, each.start + 1, each.end) for each in self.stretches]
        return pd.DataFrame(rows, columns=["Leader", "First word", "Last word"])

    def window_table(self) -> pd.DataFrame:
        words = {"First word": self.starts + 1, "Last word": self.starts + self.window}
        chances = pd.DataFrame(self.probabilities.round(4), columns=list(self.authors))
        return pd.DataFrame(words).join(chances.add_prefix("Probability of "))


def usual_window(length: int) -> int:
    """500 words for an essay, and more for a book."""
    if length < 1000:
        return 250 if length >= 500 else 100
    return max(window for window in WINDOWS if window <= max(500, length / 20))


def _window_starts(length: int, window: int) -> np.ndarray:
    if not 25 <= window <= length:
        raise NotEnoughDataError(
            f"This text has {length:,} words, fewer than one window of {window:,}."
            if window > length
            else "A window needs 25 words or more."
        )
    if length > window * _MOST_WINDOWS:
        raise TooLargeError(f"A text of {length:,} words needs a window longer than {window:,}.")
    most = min(max(MOST_WORDS, 2 * length) // window, _MOST_WINDOWS)
    steps = min(-(-(length - window) * _STEPS_A_WINDOW // window), most)
    return np.linspace(0, length - window, steps + 1).round().astype(int)


@dataclass(frozen=True, eq=False)
class Prepared:
    """A text and the model for it, which serve any window. `edges` are where its words start."""

    key: str
    public: bool
    model: Model
    text: str
    edges: np.ndarray
    is_known: np.ndarray
    chapters: Corpus | None
    copies: tuple[str, ...]
    excerpts: tuple[str, ...]

    @property
    def megabytes_to_slide(self) -> float:
        words = min(_STEPS_A_WINDOW * len(self.is_known), MOST_WORDS)
        return megabytes_needed(characters=2 * 6 * words)  # Words and letters, at 6 to a word.


def prepare(
    corpus: Corpus,
    text: int | str | Document | Corpus,
    candidates: Sequence[str] = (),
    options: Options | None = None,
    progress: Progress = silent,
) -> Prepared:
    """A known text that is an excerpt of `text` is learned from, and its words are marked."""
    if len(candidates := candidates or corpus.authors) > MOST_CANDIDATES:
        raise TooLargeError(
            f"Choose up to {MOST_CANDIDATES} candidates of the {len(candidates):,}."
        )
    chapters = text.in_reading_order() if isinstance(text, Corpus) and len(text) > 1 else None
    if chapters:
        text = Document(chapters.name, text="\n\n".join(chapters.texts))
    question = ask_about(corpus, text, set(candidates))
    if isinstance(question.asked, Counts):
        raise NoTextError("This needs the text itself, and not only counts.")
    text, edges = question.asked[0], word_edges(question.asked[0])
    is_known, is_copy = np.zeros(len(edges) - 1, bool), question.copied
    copied = question.rows[is_copy]
    overlaps = overlap(text, [corpus.texts[row] for row in copied])
    for place, covered in zip(np.flatnonzero(is_copy), overlaps, strict=True):
        if covered.mean() <= _WHOLE_TEXT:
            is_copy[place], is_known = False, is_known | covered
    options = replace(options or Options(), most_words=MOST_WORDS)
    model = question.among(~is_copy).fit_few(options, progress)
    copies, excerpts = (
        tuple(corpus.names[row] for row in rows)
        for rows in (question.rows[is_copy], np.setdiff1d(copied, question.rows[is_copy]))
    )
    return Prepared(
        uuid4().hex, corpus.public, model, text, edges, is_known, chapters, copies, excerpts
    )


def slide(
    prepared: Prepared, window: int | None = None, closed: bool = False, progress: Progress = silent
) -> Rolling:
    model, text, edges, is_known = prepared.model, prepared.text, prepared.edges, prepared.is_known
    length = len(is_known)
    window = window or usual_window(length)
    starts = _window_starts(length, window)
    spans = np.column_stack([edges[starts], edges[starts + window]])
    found = model.assess([text[start:end] for start, end in spans], part(progress, 0, 0.85))
    chances = judge.closed(found.chances) if closed else found.chances
    is_judged = np.array([is_known[start : start + window].mean() < 0.05 for start in starts])

    centers = starts + window // 2
    borders = np.r_[0, (centers[1:] + centers[:-1]) // 2, length]  # Each word's nearest center.
    labels, changes = _divide(model, text, edges, borders, chances, is_judged, window, closed)
    if chapters := prepared.chapters:
        ends = np.cumsum(chapters.counts.word_totals) / chapters.counts.word_totals.sum()
        changes = tuple(
            c._replace(chapter=chapters.names[np.abs(ends - c.share).argmin()]) for c in changes
        )
    words = borders.tolist()
    stretches = tuple(
        Stretch(label if label in model.authors else None, words[start], words[end], label)
        for label, start, end in runs(labels)
    )
    chances = np.where(is_judged[:, None], chances, np.nan)
    set_aside = prepared.copies, prepared.excerpts
    return Rolling(model, text, window, starts, spans, chances, stretches, changes, *set_aside)


def roll(
    corpus: Corpus,
    text: int | str | Document | Corpus,
    window: int | None = None,
    candidates: Sequence[str] = (),
    options: Options | None = None,
    closed: bool = False,
    progress: Progress = silent,
) -> Rolling:
    """Attribute each window of `text`, which may be a row of the corpus, or chapters."""
    prepared = prepare(corpus, text, candidates, options, part(progress, 0, 0.6))
    return slide(prepared, window, closed, part(progress, 0.6, 1))


def _divide(
    model: Model,
    text: str,
    edges: np.ndarray,
    borders: np.ndarray,
    chances: np.ndarray,
    is_judged: np.ndarray,
    window: int,
    closed: bool,
) -> tuple[list[str], tuple[Change, ...]]:
    """A label for each window, and the changes. Windows propose runs, and each is judged whole."""
    size, given = len(model.authors), judge.closed(chances)
    names = [*model.authors, NONE_OF_THESE]

    def weigh(path: np.ndarray) -> list[tuple[int, int, int, np.ndarray]]:
        found = [run for run in runs(np.where(is_judged, path, -1).tolist()) if run[0] >= 0]
        whole = model.assess([text[edges[borders[a]] : edges[borders[b]]] for _, a, b in found])
        each = judge.closed(whole.chances) if closed else whole.chances
        return [(*run, np.append(row, 1 - row.sum())) for run, row in zip(found, each, strict=True)]

    path = likeliest_path(np.log(given.clip(1e-4)) * is_judged[:, None], borders, window)
    if not closed:
        inside = chances.sum(axis=1).clip(1e-3, 1 - 1e-3)
        either = np.log(np.column_stack([inside, 1 - inside])) * is_judged[:, None]
        for is_outside, start, end, whole in weigh(likeliest_path(either, borders, window)):
            if is_outside and whole[size] >= _SURE_OF_NONE:
                path[start:end] = size
    judged, labels = weigh(path), np.where(is_judged, UNCERTAIN, UNJUDGED).astype(object)
    for leader, start, end, whole in judged:
        if whole[leader] >= SURE:
            leads = (given[start:end].argmax(axis=1) == leader) | (leader == size)
            labels[start:end][leads] = names[leader]
    changes = []
    for (one, start, _, first), (other, at, end, second) in pairwise(judged):
        # Each side must favor its own leader over the other's, and one may well be theirs.
        odds = min(first[one] / max(first[other], 1e-9), second[other] / max(second[one], 1e-9))
        if odds >= SURE / (1 - SURE) and max(first[one], second[other]) >= 1 / 3:
            word = int(borders[at])
            support = float(min(word - borders[start], borders[end] - word))
            changes.append(Change(word, word / int(borders[-1]), support, names[one], names[other]))
    return labels.tolist(), tuple(changes)
