"""Is this by one hand? Breaks in the style of one text, found with no candidates.

The text is cut into blocks. At each border, the rates of the commonest words and marks before
it are compared with those after, against how much they wander on either side.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..corpus import Corpus, Document
from ..corpus.counts import Counts
from ..corpus.samples import Texts, cut, mean_by
from ..errors import NotEnoughDataError
from ..report import Described, Section
from ..runtime.progress import Progress, silent
from ..text.words import typed_words
from .manuscript import Manuscript
from .stretches import Change

BREAK_STRENGTH = 1.0
"""The strength that makes a break."""
FEWEST_BLOCKS = 12

# These only set the grain of the search: a break is placed to about 1% of the text, from rates
# that have some words to rest on. Other values would need `_ONE_HAND_REACHES` measured again.
BLOCKS, SHORTEST_BLOCK, TOKENS = 120, 60, 200
_FEWEST_CHAPTERS = 40
_SHORTEST_SIDE = 0.05
_USUAL_SWING = 2.0  # Words that move together with over twice the variance of noise are damped.
_MOST_CLUES = 17

# Each is set so that about one search in twenty, or in forty for a side, finds a break in one
# novelist's text. `python -m benchmarks.rolling thresholds` prints what such texts reach.
_ONE_HAND_REACHES = {2_000: 1.55, 8_000: 1.4, 32_000: 1.4, 150_000: 1.68}  # By length in words.
_FEWER_TOKENS_POWER = 1 / 3
_FURTHER_BREAK, _FEWER_BLOCKS_POWER = 1.05, 0.15


@dataclass(frozen=True, eq=False, repr=False)
class Breaks(Described):
    """Where the style of one text breaks.

    Attributes
    ----------
    changes : tuple of Change
        The breaks, in order.
    borders, strengths : numpy.ndarray
        The words into the text at which a break was tried, and its strength at each.
    evidence : pandas.DataFrame
        The words and marks that differ most at the peak, in uses per 1,000 words.
    tokens : int
        How many words and marks were compared.
    asked_id : str or None
        The text's id, if it is one of a corpus.
    """

    manuscript: Manuscript
    borders: np.ndarray
    strengths: np.ndarray
    changes: tuple[Change, ...]
    evidence: pd.DataFrame
    tokens: int
    left_out: frozenset[str]
    only_words: frozenset[str]
    asked_id: str | None

    @property
    def length(self) -> int:
        return self.manuscript.length

    def table(self) -> pd.DataFrame:
        """The strength of a break at each border."""
        table = pd.DataFrame({"Word": self.borders, "Strength": self.strengths.round(3)})
        if len(self.manuscript.chapters) > 1:
            table["Chapter"] = list(map(self.manuscript.chapter_ending_near, self.borders))
        return table

    def describe(self) -> Section:
        """The result as sentences, charts, tables and methods, as its page shows it."""
        from .rolling_description import describe_breaks

        return describe_breaks(self)


def steadied(roots: np.ndarray) -> np.ndarray:
    """In units of block-to-block variation, with the swings that move many words together damped.

    Those are the story's own, as between talk and narration.
    """
    steps = np.sqrt(np.square(np.diff(roots, axis=0)).mean(axis=0) / 2) + 1e-9
    scaled = (roots - roots.mean(axis=0)) / steps
    swings = scaled[3:] - scaled[:-3]
    _, sizes, directions = np.linalg.svd(swings, full_matrices=False)
    # Few blocks overstate every swing, by about the number of tokens for each.
    usual = _USUAL_SWING * max(1, BLOCKS / len(roots))
    kept = np.sqrt(usual / np.maximum(sizes**2 / (2 * len(swings)), usual))
    return scaled + (scaled @ directions.T * (kept - 1)) @ directions


def contrasts(roots: np.ndarray) -> np.ndarray:
    """Borders x tokens: how far each token's two means lie apart, against its own wandering."""
    size, span = len(roots), max(len(roots) // 10, 1)
    sums = np.pad(steadied(roots).cumsum(axis=0), ((1, 0), (0, 0)))
    before = np.arange(1, size)[:, None]
    gaps = sums[1:-1] / before - (sums[-1] - sums[1:-1]) / (size - before)
    # Wandering is the difference between neighboring tenths of the text, away from the border.
    means = (sums[span:] - sums[:-span]) / span
    steps = np.square(means[span:] - means[:-span]) * span / 2
    is_far = np.abs(np.arange(len(steps)) + span - before) >= 0.75 * span
    wandering = is_far @ steps / is_far.sum(axis=1, keepdims=True)
    wandering = (wandering + wandering.mean(axis=1, keepdims=True)) / 2 + 1e-6
    return gaps * np.sqrt(before * (size - before) / size / wandering)


def strengths(roots: np.ndarray, words: int) -> np.ndarray:
    """At each border, as a multiple of what a break needs. No single token can make one."""
    needed = np.interp(np.log(words), np.log([*_ONE_HAND_REACHES]), [*_ONE_HAND_REACHES.values()])
    needed *= (TOKENS / roots.shape[1]) ** _FEWER_TOKENS_POWER  # Fewer agree more by chance.
    found = np.expm1(np.log1p(contrasts(roots) ** 2).mean(axis=1)) / needed
    margin = max(int(len(roots) * _SHORTEST_SIDE), 2) - 1
    return np.pad(found[margin:-margin], margin)


def _placed(roots: np.ndarray, found: np.ndarray) -> int:
    """The peak is broad, so the blocks near it each choose the side whose mean they are nearer."""
    scaled, size, peak = steadied(roots), len(roots), int(found.argmax()) + 1
    gaps = []
    for side in (np.arange(size) < peak, np.arange(size) >= peak):
        means = (scaled[side].sum(axis=0) - scaled * side[:, None]) / (side.sum() - side)[:, None]
        gaps.append(np.square(scaled - means).sum(axis=1))
    is_near = (np.abs(np.arange(1, size) - peak) <= size / 60) & (found > 0)
    return int(np.where(is_near, np.cumsum(gaps[1] - gaps[0])[:-1], -np.inf).argmax()) + 1


def _breaks(roots: np.ndarray, start: int, end: int, words: int) -> Iterator[tuple[int, float]]:
    """The clearest break among the blocks from `start` to `end`, and then those on either side."""
    side = roots[start:end]
    if len(side) < max(len(roots) // 4, FEWEST_BLOCKS):
        return
    found = strengths(side, words)
    if len(side) < len(roots):
        # Each further search is another chance to be wrong, and on fewer blocks a greater one.
        found /= _FURTHER_BREAK * (len(roots) / len(side)) ** _FEWER_BLOCKS_POWER
    if found.max() >= BREAK_STRENGTH:
        at = start + _placed(side, found)
        yield at, float(found.max())
        yield from _breaks(roots, start, at, words)
        yield from _breaks(roots, at, end, words)


def _blocks(chapters: Texts, manuscript: Manuscript) -> tuple[Texts, np.ndarray]:
    """The blocks, and how many of the manuscript's words come before each border between them."""
    if chapters.chunks and len(chapters) < _FEWEST_CHAPTERS:
        whole = Texts.from_chunks(chapters.chunks.with_rows([np.concatenate(chapters.chunks.rows)]))
        length = max(whole.words[0] / BLOCKS, SHORTEST_BLOCK)
        blocks = cut(whole, length, np.array([2 * BLOCKS])).pieces
        # A word that was left out keeps its place, so the blocks are equal parts of the whole.
        return blocks, np.arange(1, len(blocks)) * manuscript.length // len(blocks)
    # Many chapters are the blocks themselves, so that text and counts give one answer. Short ones
    # join the next, as a rate needs words to rest on.
    starts = np.cumsum(chapters.words) - chapters.words
    length = max(chapters.words.sum() / (3 * BLOCKS), SHORTEST_BLOCK)
    _, firsts, owners = np.unique(starts // length, return_index=True, return_inverse=True)
    join = mean_by(owners, len(firsts)).sign()
    counts = Counts(join @ chapters.counts.matrix, chapters.counts.tokens, chapters.counts.relative)
    return Texts(counts, np.bincount(owners, chapters.words)), manuscript.borders[firsts[1:]]


def _evidence(tokens: list[str], rates: np.ndarray, at: int) -> pd.DataFrame:
    """What differs most between the blocks before `at` and the rest."""
    before, after = 1000 * rates[:at].mean(axis=0), 1000 * rates[at:].mean(axis=0)
    table = pd.DataFrame({"Word or mark": tokens, "Before": before, "After": after})
    order = np.argsort(-np.abs(contrasts(np.sqrt(rates))[at - 1]), kind="stable")
    return table.iloc[order[:_MOST_CLUES]].round(1).reset_index(drop=True)


def find_breaks(
    text: Corpus | Document | str,
    left_out: Collection[str] = (),
    row: int | None = None,
    progress: Progress = silent,
    *,
    only_words: Collection[str] = (),
) -> Breaks:
    """Find where the style of one text breaks, with no candidates to compare it with.

    Parameters
    ----------
    text : Corpus, Document or str
        A `Corpus` is read as the chapters of one text, in order. It may hold only counts.
    left_out : collection of str, optional
        Words to ignore.
    row : int, optional
        Read only this document of the corpus.
    progress : callable, optional
        Is told the share done, and a message.
    only_words : collection of str, optional
        Compare on these words, and not on the commonest words and marks.

    Returns
    -------
    Breaks

    Notes
    -----
    The search is binary segmentation: it takes the clearest break, and then looks on either side
    of it, where it asks for more. docs/methods.md gives the statistic.

    Examples
    --------
    >>> from publius.core import find_breaks, get_case
    >>> changes = find_breaks(get_case("red-chamber").counts).changes
    >>> max(changes, key=lambda change: change.strength).chapter
    'Chapter 80'
    """
    progress(0.0, "Counting words")
    left_out, only_words = typed_words(left_out), typed_words(only_words)
    corpus = Corpus.of_one(text)
    book = corpus.in_reading_order() if row is None else corpus.select([row])
    manuscript, chapters = Manuscript(book), Texts.of(book.source(np.arange(len(book))))
    if left_out:
        chapters = chapters.reworded(lambda word: "" if word in left_out else word)
    blocks, borders = _blocks(chapters, manuscript)
    if len(blocks) < FEWEST_BLOCKS:
        raise NotEnoughDataError(
            f"Finding a break needs {FEWEST_BLOCKS * SHORTEST_BLOCK} words or, from counts "
            f"alone, {FEWEST_BLOCKS} chapters."
        )
    if not (tokens := blocks.narrowed(only_words).commonest(TOKENS, marks=True)):
        raise NotEnoughDataError("None of the words on your list occurs in this text.")
    rates = blocks.rates_of(tokens)
    roots = np.sqrt(rates)
    found = sorted(_breaks(roots, 0, len(roots), manuscript.length))
    curve = strengths(roots, manuscript.length)
    return Breaks(
        manuscript,
        borders,
        curve,
        tuple(manuscript.change_at(int(borders[at - 1]), strength) for at, strength in found),
        _evidence(tokens, rates, _placed(roots, curve)),
        len(tokens),
        left_out,
        only_words,
        None if row is None else corpus.ids[row],
    )
