"""Who wrote which part of one text: attribution slid along it, after Eder's rolling stylometry."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise
from math import ceil
from uuid import uuid4

import numpy as np
import pandas as pd

from ..attribution import Options
from ..attribution.dispatch import MOST_CANDIDATES
from ..attribution.model import Model
from ..corpus import Corpus, Document
from ..corpus.names import mask_names
from ..corpus.samples import SAMPLE_WORDS, SHORTEST_WORDS
from ..corpus.shared_passages import Stripped, strip_shared
from ..corpus.skimming import CHARACTERS_A_WORD
from ..errors import NotEnoughDataError, NoTextError, TooLargeError
from ..judging import judge
from ..judging.verdict import COPY
from ..methods.blend import views
from ..report import Described, Section
from ..report.chart_names import ChartNames
from ..runtime import memory
from ..runtime.progress import Progress, part, silent
from ..text.slices import spread
from ..text.tokens import capitalized_words
from .asking import ask_about, find_author
from .hands import NO_HAND, Division, HandPart, Windows
from .manuscript import Manuscript
from .seams import SeamFinder
from .stretches import SOMEONE_ELSE, UNCERTAIN, UNJUDGED, Change, Stretch

WINDOWS = (100, 250, 500, 1000, 2000, 5000)
MOST_ROLLED_WORDS = 1_000_000
"""Of known writing, and again in all the windows. It bounds time and memory."""

# These trade time against a smooth chart and a finely placed seam. No verdict turns on them.
_MOST_STEPS_A_WINDOW, _FEWEST_STEPS_A_WINDOW, _WINDOWS_FOR_A_CHART = 10, 3, 60
_MOST_WINDOWS = 600
_MOST_PIECES, _PIECES_A_WINDOW, _SHORTEST_PIECE = 2_400, 20, 20
_SAMPLES_OF_A_STRETCH = 20

_WHOLE_TEXT = 0.8  # A known text that covers more than this is a copy, and not an excerpt.


@dataclass(frozen=True, eq=False)
class Prepared:
    """A text and the model for it, which serve any window.

    Attributes
    ----------
    key, public
        For a cache, as a `Corpus` has them.
    shared
        The text, with the passages that it shares with known ones.
    copies
        The known texts that were set aside as copies of it.
    asked_id
        The text's id, if it is one of the corpus.
    """

    key: str
    public: bool
    names: ChartNames
    model: Model
    manuscript: Manuscript
    shared: Stripped
    copies: tuple[str, ...]
    asked_id: str | None

    @property
    def megabytes_to_slide(self) -> float:
        # Windows are counted a batch at a time, so the text's own length matters most.
        characters = max(len(self.shared.original), CHARACTERS_A_WORD * self.manuscript.length)
        return memory.megabytes_needed(len(views(True)) * characters)

    def evidence(self, spans: Sequence[tuple[int, int]]) -> list[str]:
        """The words of each span, without the candidates' names."""
        passages = (self.manuscript.words(start, end) for start, end in spans)
        return mask_names(passages, self.names.authors_by_size)


@dataclass(frozen=True, eq=False, repr=False)
class Rolling(Described):
    """Who wrote which part of one text.

    Attributes
    ----------
    stretches : tuple of Stretch
        The whole text, in order, each part with its author or the reason for none.
    changes : tuple of Change
        Where the hand changes.
    closed : bool
        Whether the author of every part was taken to be a candidate.
    """

    prepared: Prepared
    windows: Windows
    stretches: tuple[Stretch, ...]
    changes: tuple[Change, ...]
    closed: bool

    @property
    def model(self) -> Model:
        return self.prepared.model

    @property
    def manuscript(self) -> Manuscript:
        return self.prepared.manuscript

    @property
    def authors(self) -> tuple[str, ...]:
        """The candidates."""
        return self.model.authors

    @property
    def length(self) -> int:
        """The number of words in the text."""
        return self.manuscript.length

    @property
    def probabilities(self) -> np.ndarray:
        """Windows x candidates. A window that is mostly known writing has NaN."""
        return np.where(self.windows.is_judged[:, None], self.windows.chances[:, :-1], np.nan)

    def stretch_table(self) -> pd.DataFrame:
        """Each stretch's label, its words and, if it is uncertain, the hand that it leans to."""
        rows = [(each.label, each.start + 1, each.end, each.leans) for each in self.stretches]
        table = pd.DataFrame(rows, columns=["Leader", "First word", "Last word", "Leans to"])
        table["Starts in"] = [self.manuscript.heading_over(each.start) for each in self.stretches]
        return table.dropna(axis="columns", how="all").fillna("")

    def window_table(self) -> pd.DataFrame:
        """Each window's words, and each candidate's chance of having written them."""
        starts = self.windows.starts
        words = pd.DataFrame({"First word": starts + 1, "Last word": starts + self.windows.size})
        chances = pd.DataFrame(self.probabilities.round(4), columns=list(self.authors))
        return words.join(chances.add_prefix("Probability of "))

    def describe(self) -> Section:
        """The result as sentences, charts, tables and methods, as its page shows it."""
        from .rolling_description import describe_rolling

        return describe_rolling(self)


def usual_window(length: int) -> int:
    """500 words for an essay, and more for a book."""
    if length < 1000:
        return 250 if length >= 500 else 100
    return max(window for window in WINDOWS if window <= max(500, length / 20))


def _window_starts(length: int, window: int) -> np.ndarray:
    if window < SHORTEST_WORDS:
        raise NotEnoughDataError(f"A window needs {SHORTEST_WORDS} words or more.")
    if window > length:
        raise NotEnoughDataError(
            f"This text has {length:,} words, fewer than one window of {window:,}."
        )
    if length > window * _MOST_WINDOWS:
        raise TooLargeError(f"A text of {length:,} words needs a window longer than {window:,}.")
    travel = (length - window) / window
    wanted = np.clip(
        _WINDOWS_FOR_A_CHART, _FEWEST_STEPS_A_WINDOW * travel, _MOST_STEPS_A_WINDOW * travel
    )
    affordable = min(max(MOST_ROLLED_WORDS, 2 * length) // window, _MOST_WINDOWS)
    steps = min(ceil(wanted), affordable)
    return np.linspace(0, length - window, steps + 1).round().astype(int)


def _is_whole_copy(known: str, text: str) -> bool:
    (stripped,) = strip_shared([known])[1].strip([text])
    return len(stripped.text) < (1 - _WHOLE_TEXT) * len(text)


def prepare(
    corpus: Corpus,
    text: int | str | Document | Corpus,
    candidates: Sequence[str] = (),
    options: Options | None = None,
    progress: Progress = silent,
) -> Prepared:
    """Learn the candidates. A known excerpt of `text` is learned from, and a whole copy is not."""
    candidates = [find_author(corpus, name) for name in candidates] or corpus.authors
    if len(candidates) > MOST_CANDIDATES:
        raise TooLargeError(
            f"Choose up to {MOST_CANDIDATES} candidates of the {len(candidates):,}."
        )
    asked_id = None
    if isinstance(text, int | np.integer):
        book, asked_id = corpus.select([text]), corpus.ids[text]
    else:
        book = Corpus.of_one(text).in_reading_order()
    if not (book.has_text and corpus.has_text):
        raise NoTextError("This needs the texts themselves, and not only counts.")
    manuscript = Manuscript(book)
    joined = Document(manuscript.name, text=manuscript.words(0, manuscript.length))
    inquiry = ask_about(corpus, joined if asked_id is None else text, set(candidates))
    whole = str(inquiry.asked[0])  # type: ignore[index]
    is_copy = inquiry.copied.copy()
    is_copy[is_copy] = [_is_whole_copy(corpus.texts[row], whole) for row in inquiry.rows[is_copy]]
    copies = tuple(corpus.names[row] for row in inquiry.rows[is_copy])
    inquiry = inquiry.among(~is_copy)
    model = inquiry.fit_few(replace(options or Options(), most_words=MOST_ROLLED_WORDS), progress)
    (shared,) = model.runs.strip([whole])
    return Prepared(
        uuid4().hex,
        corpus.public,
        ChartNames.of(corpus),
        model,
        manuscript,
        shared,
        copies,
        asked_id,
    )


def _with_someone_else(chances: np.ndarray, closed: bool) -> np.ndarray:
    """The candidates' chances, and in a last column what they leave over."""
    if closed:
        return np.column_stack([judge.closed(chances), np.zeros(len(chances))])
    return np.column_stack([chances, (1 - chances.sum(axis=1)).clip(0)])


def _windows(prepared: Prepared, size: int, closed: bool, progress: Progress) -> Windows:
    model, starts = prepared.model, _window_starts(prepared.manuscript.length, size)
    passages = prepared.evidence([(start, start + size) for start in starts])
    found = model.assess(passages, progress, in_halves=False)
    (priors,) = _with_someone_else(np.full((1, len(model.authors)), model.weigher.prior), closed)
    chances = _with_someone_else(found.chances, closed)
    return Windows(size, starts, chances, found.doubts != COPY, priors)


def _seam_finder(prepared: Prepared, windows: Windows) -> SeamFinder:
    length = prepared.manuscript.length
    piece = max(windows.size // _PIECES_A_WINDOW, length // _MOST_PIECES, _SHORTEST_PIECE)
    borders = np.linspace(0, length, length // piece + 1).round().astype(int)
    pieces = [prepared.manuscript.words(start, end) for start, end in pairwise(borders)]
    return SeamFinder(
        prepared.model.preparation.apply(pieces)[0],
        borders,
        windows.log_odds_at((borders[1:] + borders[:-1]) / 2),
        capitalized_words(chapter.text or "" for chapter in prepared.manuscript.chapters),
    )


def _divide(prepared: Prepared, windows: Windows, closed: bool) -> Division:
    model = prepared.model

    @cache
    def weigh(start: int, end: int) -> np.ndarray:
        spans = [(start, end)]
        if (samples := (end - start) // SAMPLE_WORDS) > _SAMPLES_OF_A_STRETCH:
            firsts = start + SAMPLE_WORDS * spread(samples, _SAMPLES_OF_A_STRETCH)
            spans = [(first, first + SAMPLE_WORDS) for first in firsts]
        # Unlike a window, a stretch is judged on what is its own, however much of it is shared.
        evidence = model.preparation.apply(["\n\n".join(prepared.evidence(spans))])[0]
        return _with_someone_else(model.assess_evidence(evidence).chances, closed)[0]

    return Division(windows, _seam_finder(prepared, windows), weigh)


def _stretch(part: HandPart, authors: Sequence[str]) -> Stretch:
    hands = [*authors, SOMEONE_ELSE]
    if part.lean == NO_HAND:
        return Stretch(None, part.start, part.end, UNJUDGED)
    if part.hand == NO_HAND:
        return Stretch(None, part.start, part.end, UNCERTAIN, hands[part.lean])
    author = authors[part.hand] if part.hand < len(authors) else None
    return Stretch(author, part.start, part.end, hands[part.hand])


def slide(
    prepared: Prepared, window: int | None = None, closed: bool = False, progress: Progress = silent
) -> Rolling:
    """Judge each window of a prepared text, and divide the text among the hands."""
    manuscript, authors = prepared.manuscript, prepared.model.authors
    size = window or usual_window(manuscript.length)
    windows = _windows(prepared, size, closed, part(progress, 0, 0.7))
    progress(0.7, "Looking for changes of hand")
    division = _divide(prepared, windows, closed)
    stretches = tuple(_stretch(each, authors) for each in division.parts())

    def label(side: HandPart) -> str:
        """A change names a hand only if the bar does so too."""
        sure = _stretch(side, authors).label
        is_shown = any(
            each.label == sure for each in stretches if side.start <= each.start < side.end
        )
        return sure if is_shown else UNCERTAIN

    changes = []
    clarities = division.clarities(division.seams)
    for (before, after), clarity in zip(pairwise(division.sides), clarities, strict=True):
        # A change between two long stretches is clearer than as sharp a one around a few lines.
        shorter = min(before.end - before.start, after.end - after.start)
        strength = float(clarity * np.sqrt(shorter / size))
        changes.append(manuscript.change_at(after.start, strength, label(before), label(after)))
    return Rolling(prepared, windows, stretches, tuple(changes), closed)


def roll(
    corpus: Corpus,
    text: int | str | Document | Corpus,
    window: int | None = None,
    candidates: Sequence[str] = (),
    options: Options | None = None,
    closed: bool = False,
    progress: Progress = silent,
) -> Rolling:
    """Find who wrote which part of one text.

    Overlapping windows are attributed one by one. The text is then divided among the candidates
    and "someone else", and each stretch is judged whole.

    Parameters
    ----------
    corpus : Corpus
        The candidates' known texts.
    text : int, str, Document or Corpus
        A row of `corpus`, one text, or a corpus of its chapters.
    window : int, optional
        The words in a window. The default suits the length of the text.
    candidates : sequence of str, optional
        Up to 100 of the authors. The default is all of them.
    options : Options, optional
        Words to leave out or to keep, culling, and whether to read the texts as typed.
    closed : bool, default False
        Whether every part is certainly by a candidate.
    progress : callable, optional
        Is told the share done, and a message.

    Returns
    -------
    Rolling

    References
    ----------
    Eder, M. (2016). Rolling stylometry. Digital Scholarship in the Humanities 31(3).

    Examples
    --------
    >>> for change in roll(known, unknown).changes:
    ...     print(change.heading or change.word, change.before, change.after)
    """
    prepared = prepare(corpus, text, candidates, options, part(progress, 0, 0.6))
    return slide(prepared, window, closed, part(progress, 0.6, 1))
