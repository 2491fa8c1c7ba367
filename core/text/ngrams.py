"""The n-gram counter, and the form in which it reads texts.

Most of what stands between spaces repeats, so each distinct chunk is analysed once. Millions of
n-grams as strings would fill a small host, so each is packed into one integer and spelled out
only if it is shown.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, count, pairwise
from threading import Lock

import numpy as np
import pandas as pd
from scipy import sparse

from ..errors import TooLargeError
from .alphabet import Alphabet
from .tally import number_chunks

SplitChunk = Callable[[str], Sequence[str]]
"""Turns a chunk into symbols, such as its tokens or its letters."""

# These trade speed against working memory, so their values are not critical.
_ENTRIES_A_BATCH = 1_000_000
_CHUNKS_A_BATCH = 20_000
_LARGEST_CODE = 9e18  # Just under what a 64-bit integer holds
# Splitting keeps the interpreter to itself, so threads lose nothing by taking turns at it.
_SPLITTING = Lock()


Spelled = tuple[Alphabet, np.ndarray, np.ndarray]
"""An alphabet, chunks spelled in it one after another, and where each chunk starts."""


def _numbers(first: Iterable[str] = ()) -> dict[str, int]:
    """Gives the next number to each key that it has not seen."""
    numbers = count()
    return defaultdict(numbers.__next__, zip(first, numbers, strict=False))


def _spell(chunks: Iterable[str], split: SplitChunk, before: Spelled | None = None) -> Spelled:
    """One chunk at a time, as a list for each would keep the garbage collector busy."""
    alphabet, earlier, starts = before or (Alphabet(), np.empty(0, np.int32), np.zeros(1, int))
    numbers, symbols, ends = _numbers(alphabet), list[str](), []
    for chunk in chunks:
        symbols += split(chunk)
        ends.append(len(symbols))
    flat = np.fromiter(map(numbers.__getitem__, symbols), np.int32, len(symbols))
    starts = np.append(starts, np.array(ends, int) + len(earlier))
    return Alphabet(numbers), np.append(earlier, flat), starts


@dataclass(frozen=True, eq=False)
class Chunks:
    """Texts cut at white space. Each of `rows` holds places in `distinct`."""

    distinct: list[str]
    rows: Sequence[np.ndarray]
    _splits: dict[SplitChunk, Spelled] = field(default_factory=dict)
    _digits: dict["NgramCounter", tuple[np.ndarray, int]] = field(default_factory=dict)

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Chunks":
        return cls(*number_chunks(list(texts)))

    def with_rows(self, rows: Sequence[np.ndarray]) -> "Chunks":
        """Slices of these texts, which share the work of splitting."""
        return replace(self, rows=rows)

    def without_unused(self) -> "Chunks":
        """With only the chunks that `rows` hold, so that no others are split from now on."""
        is_used = np.zeros(len(self.distinct), bool)
        for chunks, _ in self.batches():
            is_used[chunks] = True
        splits = {}
        for split, (alphabet, flat, starts) in self._splits.items():
            lengths = np.diff(starts)
            kept = flat[is_used.repeat(lengths)]
            splits[split] = alphabet, kept, np.append(0, np.cumsum(lengths[is_used]))
        places = np.cumsum(is_used, dtype=np.int32) - 1
        rows = [places[row] for row in self.rows]
        return Chunks(list(compress(self.distinct, is_used)), rows, splits)

    def replaced(self, changes: Mapping[int, str]) -> "Chunks":
        """With other chunks for those at some places. The rest are not split again."""
        new = {place: chunk for place, chunk in changes.items() if chunk != self.distinct[place]}
        places = np.arange(len(self.distinct), dtype=np.int32)
        places[list(new)] = len(places) + np.arange(len(new))
        splits = {split: _spell(new.values(), split, old) for split, old in self._splits.items()}
        return Chunks([*self.distinct, *new.values()], [places[row] for row in self.rows], splits)

    def batches(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """A few of the `rows` at a time, laid end to end in a new array, and their edges in it."""
        edges = np.cumsum([0, *map(len, self.rows)])
        firsts = np.unique(edges[:-1] // _CHUNKS_A_BATCH, return_index=True)[1]
        for first, last in pairwise([*firsts, len(self.rows)]):
            joined = np.concatenate(list(self.rows[first:last]), dtype=np.intp)
            yield joined, edges[first : last + 1] - edges[first]

    def symbols(self, split: SplitChunk) -> Spelled:
        if split not in self._splits:
            with _SPLITTING:
                if split not in self._splits:  # Another thread may have done it meanwhile.
                    self._splits[split] = _spell(self.distinct, split)
        return self._splits[split]

    def digits(self, counter: "NgramCounter") -> tuple[np.ndarray, int]:
        """What `counter.number` gives for these chunks' symbols, found once for all slices."""
        if counter not in self._digits:
            self._digits[counter] = counter.number(self.symbols(counter.split)[0])
        return self._digits[counter]

    def spelled(self, split: SplitChunk) -> sparse.csr_array:
        """Distinct chunks x single symbols."""
        alphabet, flat, starts = self.symbols(split)
        shape = len(self.distinct), len(alphabet)
        parts = np.ones(len(flat), np.int32), flat, starts.astype(np.int32)
        return sparse.csr_array(parts, shape)

    def count(self, split: SplitChunk) -> tuple[sparse.csr_array, Alphabet]:
        """Texts x single symbols, and the symbols."""
        places = np.concatenate([np.empty(0, np.int32), *self.rows])
        # One wider array would double the size of the indices here and in every product.
        edges = np.cumsum([0, *map(len, self.rows)], dtype=np.int32)
        parts = np.ones(len(places), np.int32), places, edges
        uses = sparse.csr_array(parts, (len(self.rows), len(self.distinct)))
        return uses @ self.spelled(split), self.symbols(split)[0]


class NgramCounter:
    """Counts the runs of `sizes` symbols. `split` ends every chunk with a space if `spaced`.

    An n-gram's code has one digit a symbol, which is that symbol's place in `alphabet_`. The digit
    0 is for no symbol.
    """

    def __init__(self, split: SplitChunk, sizes: Sequence[int], *, spaced: bool = False) -> None:
        self.split, self.sizes, self.spaced = split, sizes, spaced
        self.alphabet_ = Alphabet([""])
        self.codes_ = np.empty(0, int)

    def fit_transform(self, texts: Chunks) -> sparse.csr_array:
        """A row for each text, and a column for each n-gram that occurs."""
        self.alphabet_ = Alphabet(["", *sorted(texts.symbols(self.split)[0])])
        matrix, self.codes_ = self._count(texts, self.codes_[:0])
        return matrix

    def transform(self, texts: Chunks) -> sparse.csr_array:
        """N-grams that are not among the fitted ones get further columns, after those."""
        return self._count(texts, self.codes_)[0]

    def keep(self, columns: np.ndarray) -> None:
        self.codes_ = self.codes_[columns]

    def spell(self, column: int) -> list[str]:
        return [self.alphabet_[digit] for digit in self._digits(self.codes_[column]) if digit]

    def _digits(self, codes: np.ndarray) -> tuple[np.ndarray, ...]:
        return np.unravel_index(codes, (len(self.alphabet_),) * max(self.sizes))

    def number(self, symbols: Alphabet) -> tuple[np.ndarray, int]:
        """Each symbol's digit, and the base that they need. New symbols follow the fitted ones."""
        digits = self.alphabet_.find(symbols)
        new = np.flatnonzero(digits < 0)
        digits[new] = len(self.alphabet_) + np.arange(len(new))
        base = len(self.alphabet_) + len(new)
        codes = base ** max(self.sizes)
        if codes > _LARGEST_CODE:
            raise TooLargeError(f"These texts have too many different {max(self.sizes)}-grams.")
        # Most alphabets need only short codes, which are sorted twice as fast.
        return digits.astype(np.uint32 if codes < 2**32 else np.int64), base

    def _batches(
        self, texts: Chunks, digits: np.ndarray
    ) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For a few texts at a time: their symbols' digits in order, and the edges of each text."""
        _, flat, starts = texts.symbols(self.split)
        flat, lengths = digits[flat], np.diff(starts)
        for chunks, edges in texts.batches():
            own_lengths = lengths[chunks]
            ends = np.append(0, np.cumsum(own_lengths))
            places = np.repeat(starts[chunks] - ends[:-1], own_lengths)
            places += np.arange(len(places))
            yield flat[places], ends[edges]

    def _distinct(
        self, symbols: np.ndarray, edges: np.ndarray, base: int
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For the texts between `edges`: each one's distinct codes, their counts, and how many."""
        table, runs = np.zeros((len(symbols), len(self.sizes)), symbols.dtype), symbols
        for size in range(1, max(self.sizes) + 1):
            if size > 1:  # Each run grows by the symbol after it.
                runs = runs[:-1] * base + symbols[size - 1 :]
            if size in self.sizes:
                column = table[:, self.sizes.index(size)]
                column[: len(runs)] = runs
                # A run that passes the end of its text becomes 0, which no n-gram is.
                # The space that ends a text's last chunk is not part of the text.
                overhang = size if self.spaced else size - 1
                past = edges[1:, None] - np.arange(1, overhang + 1)
                column[past[past >= edges[:-1, None]]] = 0
        codes, edges = table.ravel(), edges * len(self.sizes)
        # Once a text's codes are sorted, each n-gram's count is the length of its run.
        for start, end in pairwise(edges.tolist()):
            codes[start:end].sort()
        is_first = np.ones(len(codes) + 1, bool)
        np.not_equal(codes[1:], codes[:-1], out=is_first[1:-1])
        is_first[edges] = True
        firsts = np.flatnonzero(is_first)
        found, times = codes[firsts[:-1]], np.diff(firsts).astype(np.float32)
        is_real = found > 0
        sizes = np.diff(firsts[:-1][is_real].searchsorted(edges))
        return found[is_real], times[is_real], sizes

    def _count(self, texts: Chunks, fitted: np.ndarray) -> tuple[sparse.csr_array, np.ndarray]:
        """Texts x n-grams, and the columns' codes: those `fitted`, then the new ones."""
        digits, base = texts.digits(self)
        known = np.ravel_multi_index(self._digits(fitted), (base,) * max(self.sizes))
        known = known.astype(digits.dtype)
        columns, counts = [np.empty(0, np.int32)], [np.empty(0, np.float32)]
        waiting: list[np.ndarray] = []
        sizes = [0]
        for symbols, edges in self._batches(texts, digits):
            codes, times, each = self._distinct(symbols, edges, base)
            waiting.append(codes)
            counts.append(times)
            sizes += each.tolist()
            is_last = len(sizes) > len(texts.rows)
            if is_last or sum(map(len, waiting)) > max(_ENTRIES_A_BATCH, len(known)):
                # Left to itself, pandas sizes its table for every entry, far past the CPU's cache.
                places, found = pd.factorize(
                    np.concatenate([known, *waiting]), size_hint=2 * len(known) + 100_000
                )
                columns.append(places[len(known) :].astype(np.int32))
                known, waiting = found, []
        data = np.concatenate(counts)
        del counts  # Before the next copy is made.
        parts = data, np.concatenate(columns), np.cumsum(sizes, dtype=np.int32)
        return sparse.csr_array(parts, shape=(len(texts.rows), len(known))), known
