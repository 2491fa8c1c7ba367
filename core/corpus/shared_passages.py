"""Find the passages that texts share, and take them out: they are nobody's style.

A template, a disclaimer, a list of references or a quotation makes two texts alike whoever wrote
them. Every run of eight words gets a hash that ignores capitals, punctuation and line breaks, and
runs with the same hash in two texts mark a shared passage.
"""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import regex

from ..runtime.parallel import Workers
from ..text.tally import text_batches
from ..text.tokens import UNSPACED, count_words

RUN_WORDS = 8
"""Fewer words in a row are often the same by chance."""

# None of these values is critical: each only has to tell a phrase from a passage.
_RUN_LETTERS = 30  # Eight short words, or eight Chinese characters, are still a stock phrase.
_BRIDGED_CHARACTERS = 80  # A name filled into a form, or a small edit, does not end a passage.
_CHARACTERS_A_WORD = 6
_HOLDERS_OF_A_TEMPLATE = 3

# Runs are sampled to save memory, but not so thinly that a passage of a few lines goes unseen.
_MOST_RUNS, _THINNEST_ONE_IN = 4_000_000, 8
_CHARACTERS_A_BATCH = 200_000  # Few enough to stay in the processor's cache.
_LAST_LETTER = 0x323AF
_MULTIPLIER = 0x9E3779B97F4A7C15
_OTHER, _SPACE, _LETTER, _WORD_BY_ITSELF = range(4)
_WORD_ENDING = regex.compile(r"\S{0,20}")
_WORD_BEGINNING = regex.compile(r"(?r)\S{0,20}")


@dataclass(frozen=True)
class Stripped:
    """A text, and the `spans` of it that are shared, each from one character up to another."""

    original: str
    spans: tuple[tuple[int, int], ...] = ()

    @property
    def text(self) -> str:
        """What is left as evidence."""
        edges = [0, *(edge for span in self.spans for edge in span), len(self.original)]
        kept = zip(edges[::2], edges[1::2], strict=True)
        return " ".join(self.original[start:end] for start, end in kept)

    @property
    def passages(self) -> list[str]:
        """What was taken out, for the user to read."""
        return [self.original[start:end].strip() for start, end in self.spans]

    @cached_property
    def shared_words(self) -> int:
        return count_words(" ".join(self.passages))

    @property
    def is_copy(self) -> bool:
        """Whether most of the text is shared."""
        return 2 * sum(end - start for start, end in self.spans) > len(self.original)


class _Runs(NamedTuple):
    """For each run of words: its hash, the row of its text, and its characters in that text."""

    hashes: np.ndarray
    rows: np.ndarray
    starts: np.ndarray
    ends: np.ndarray

    def only(self, chosen: np.ndarray) -> "_Runs":
        return _Runs(*(column[chosen] for column in self))


def _scrambled(numbers: np.ndarray) -> np.ndarray:
    for _ in range(2):
        numbers = numbers * np.uint64(_MULTIPLIER)
        numbers ^= numbers >> np.uint64(32)
    return numbers


@cache
def _alphabet(size: int) -> tuple[np.ndarray, np.ndarray]:
    """For the first `size` code points: their kind, and a number that stands for each letter.

    A saved index holds hashes made from these, so a change needs a new index format.
    """
    characters = "".join(map(chr, range(size)))
    kinds = np.full(size, _OTHER, np.uint8)
    patterns = {_SPACE: r"[\s\p{Pd}]", _LETTER: r"[[\p{L}\p{N}]--ʼ]", _WORD_BY_ITSELF: UNSPACED}
    for kind, pattern in patterns.items():
        for found in regex.finditer(f"{pattern}+", characters, regex.VERSION1):
            kinds[found.start() : found.end()] = kind
    numbers = _scrambled(np.arange(size, dtype=np.uint64)) * (kinds >= _LETTER)
    # A capital, an accented letter or a ligature counts as its plain letters.
    for found in regex.finditer(r"\p{Cased}", characters):
        letters = unicodedata.normalize("NFKD", found[0]).casefold()
        numbers[found.start()] = numbers[[ord(each) for each in letters if ord(each) < size]].sum()
    return kinds, numbers


def _powers(base: int, count: int) -> np.ndarray:
    return np.cumprod(np.full(count, base, np.uint64))


def _runs_of_batch(texts: Sequence[str], first_row: int) -> _Runs:
    joined = " ".join(["", *texts, ""])
    text_starts = np.cumsum([1, *(len(text) + 1 for text in texts)])
    points = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32)
    # Most texts need only the first scripts, whose table is made in no time.
    kind_of, number_of = _alphabet(0x2100 if points.max() < 0x2100 else _LAST_LETTER + 2)
    kinds = kind_of.take(points, mode="clip")

    opens_word = (kinds[:-1] == _SPACE) & (kinds[1:] != _SPACE)
    opens_word |= (kinds[:-1] == _WORD_BY_ITSELF) | (kinds[1:] == _WORD_BY_ITSELF)
    starts = np.flatnonzero(opens_word) + 1
    letters = np.add.reduceat(kinds >= _LETTER, starts, dtype=np.int32)
    starts, letters = starts[letters > 0], letters[letters > 0]
    # A sum takes "form" for "from", which does no harm where seven more words must agree.
    words = _scrambled(np.add.reduceat(number_of.take(points, mode="clip"), starts))

    # Run i holds the words from i up to `past[i]`, and must lie within one text.
    firsts = np.arange(len(words))
    letters_before = np.append(0, np.cumsum(letters))
    past = letters_before.searchsorted(letters_before[:-1] + _RUN_LETTERS)
    past = np.maximum(past, firsts + RUN_WORDS)
    first_words = starts.searchsorted(text_starts)
    rows = np.repeat(np.arange(len(texts), dtype=np.int32), np.diff(first_words))
    is_inside = past <= first_words[rows + 1]
    firsts, past, rows = firsts[is_inside], past[is_inside], rows[is_inside]

    # Rabin and Karp's hash of any run, from running totals. The arithmetic wraps at 2**64.
    totals = np.append(np.uint64(0), np.cumsum(words * _powers(_MULTIPLIER, len(words))))
    undo = _powers(pow(_MULTIPLIER, -1, 2**64), len(words))
    hashes = (totals[past] - totals[firsts]) * undo[firsts]
    ends = np.minimum(np.append(starts, len(points))[past], text_starts[rows + 1] - 1)
    places = ((edges - text_starts[rows]).astype(np.int32) for edges in (starts[firsts], ends))
    return _Runs(hashes, rows + first_row, *places)


def _is_sampled(hashes: np.ndarray, one_in: int) -> np.ndarray:
    """A run's own words decide, so two texts keep the same runs wherever they agree."""
    return hashes <= np.uint64((2**64 - 1) // one_in)


def _among(known_hashes: np.ndarray, runs: _Runs) -> _Runs:
    order = np.argsort(runs.hashes)  # Searches in rising order stay in the cache.
    wanted = runs.hashes[order]
    found = known_hashes.take(known_hashes.searchsorted(wanted), mode="clip") == wanted
    return runs.only(np.sort(order[found]))


def _runs(texts: Sequence[str], one_in: int, known_hashes: np.ndarray | None = None) -> _Runs:
    """About one run in `one_in`. With sorted `known_hashes`, only the runs that have one."""

    def of_batch(batch: slice) -> _Runs:
        runs = _runs_of_batch(texts[batch], batch.start)
        if one_in > 1:
            runs = runs.only(_is_sampled(runs.hashes, one_in))
        return runs if known_hashes is None else _among(known_hashes, runs)

    batches = text_batches(texts, _CHARACTERS_A_BATCH)
    parts = Workers(is_worthwhile=len(batches) > 2).map(of_batch, batches)
    return _Runs(*map(np.concatenate, zip(*parts, strict=True)))


def _stripped(texts: Sequence[str], shared: _Runs, one_in: int) -> list[Stripped]:
    """Join the `shared` runs, which are in reading order, into passages."""
    # A passage goes on a little past the first and the last of its runs that were sampled.
    reach = 2 * _CHARACTERS_A_WORD * (one_in - 1)
    is_first = np.ones(len(shared.rows) + 1, bool)
    is_apart = shared.starts[1:] - shared.ends[:-1] > _BRIDGED_CHARACTERS + 2 * reach
    is_first[1:-1] = is_apart | (shared.rows[1:] != shared.rows[:-1])
    edges = np.flatnonzero(is_first)
    firsts, lasts = edges[:-1], edges[1:] - 1
    spans: dict[int, list[tuple[int, int]]] = {}
    places = np.column_stack([shared.rows[firsts], shared.starts[firsts], shared.ends[lasts]])
    for row, start, end in places.tolist():
        if reach:
            text = texts[row]
            start = _WORD_BEGINNING.match(text, 0, max(start - reach, 0)).start()
            end = _WORD_ENDING.match(text, min(end + reach, len(text))).end()
        spans.setdefault(row, []).append((start, end))
    return [Stripped(text, tuple(spans.get(row, ()))) for row, text in enumerate(texts)]


@dataclass(frozen=True, eq=False)
class KnownRuns:
    """The sorted hashes of about one run in `one_in` of the known texts."""

    hashes: np.ndarray
    one_in: int = 1

    def strip(self, texts: Sequence[str]) -> list[Stripped]:
        """Mark what each text shares with the known ones. No text affects another."""
        if not len(self.hashes):
            return [Stripped(text) for text in texts]
        return _stripped(texts, _runs(texts, self.one_in, self.hashes), self.one_in)

    def thinned(self, one_in: int) -> "KnownRuns":
        """With at most one run in `one_in`."""
        one_in = max(one_in, self.one_in)
        return KnownRuns(self.hashes[_is_sampled(self.hashes, one_in)], one_in)


NO_RUNS = KnownRuns(np.empty(0, np.uint64))
"""For known texts that are held only as counts."""


def strip_shared(
    texts: Sequence[str], authors: Sequence[object] | np.ndarray | None = None
) -> tuple[list[Stripped], KnownRuns]:
    """Mark the passages that two or more of `texts` share.

    Parameters
    ----------
    texts
        The known texts. Past a few million words, their runs are sampled.
    authors
        Each text's author. Writers reuse their own sentences, and hand in drafts, so a passage
        that only one author holds stays in their longest text, unless it is a template. Without
        authors, every copy goes.

    Returns
    -------
    stripped
        Each text with its shared passages marked.
    runs
        What is needed to find, in new texts, the passages that they share with these.
    """
    words = sum(map(len, texts)) // _CHARACTERS_A_WORD
    one_in = min(words // _MOST_RUNS + 1, _THINNEST_ONE_IN)
    runs = _runs(texts, one_in)
    order = np.argsort(runs.hashes)
    ordered = runs.hashes[order]
    is_new = np.ones(len(ordered) + 1, bool)
    is_new[1:-1] = ordered[1:] != ordered[:-1]
    known = KnownRuns(ordered[is_new[:-1]], one_in)

    # From here on, only the runs that occur more than once matter.
    is_repeated = ~(is_new[:-1] & is_new[1:])
    places, is_first = order[is_repeated], is_new[:-1][is_repeated]
    rows, firsts, run_of = runs.rows[places], np.flatnonzero(is_first), np.cumsum(is_first) - 1

    def varies(values: np.ndarray) -> np.ndarray:
        return (np.minimum.reduceat(values, firsts) < np.maximum.reduceat(values, firsts))[run_of]

    def cut_at(chosen: np.ndarray) -> list[Stripped]:
        return _stripped(texts, runs.only(np.sort(places[chosen])), one_in)

    is_shared = varies(rows)
    every_copy = cut_at(is_shared)
    if authors is None:
        return every_copy, known

    # A template recurs in texts that otherwise differ, where drafts are copies of each other.
    is_distinct = ~np.array([each.is_copy for each in every_copy], bool)
    holdings = np.unique((run_of * len(texts) + rows)[is_distinct[rows]])
    holders = np.bincount(holdings // max(len(texts), 1), minlength=len(firsts))
    is_template = (holders >= _HOLDERS_OF_A_TEMPLATE)[run_of]
    is_common = varies(np.unique(np.asarray(authors), return_inverse=True)[1][rows])
    longest_first = sorted(range(len(texts)), key=lambda row: (-len(texts[row]), texts[row]))
    ranks = np.argsort(longest_first)[rows]
    is_kept = (ranks == np.minimum.reduceat(ranks, firsts)[run_of]) & ~is_template & ~is_common
    return cut_at(is_shared & ~is_kept), known
