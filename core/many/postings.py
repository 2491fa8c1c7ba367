"""For each feature, the authors who use it and how often."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from .features import Uses
from .saved_entries import SavedEntries, stretch_checksums

_ENTRIES_A_PIECE = 250_000  # Few enough to stay in the processor's cache. It changes no result.


def run_starts(ordered: np.ndarray) -> np.ndarray:
    """Where each run of equal values begins."""
    is_new = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_new[1:])
    return np.flatnonzero(is_new)


def sorted_pairs(ids: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Each id with its place packed below it. Sorting these is several times faster than argsort.

    Read as pairs of little-endian 32-bit numbers, each key is the place and then the id.
    """
    keys = np.empty((len(ids), 2), "<u4")
    keys[:, 0], keys[:, 1] = places, ids
    packed = keys.view("<u8").ravel()
    packed.sort()
    return packed


def row_starts(lengths: np.ndarray) -> np.ndarray:
    """Where rows of these lengths start, and then where the last ends, as SciPy wants them."""
    starts = np.zeros(len(lengths) + 1, np.int32 if lengths.sum() < 2**31 else np.int64)
    np.cumsum(lengths, dtype=starts.dtype, out=starts[1:])
    return starts


class Found(NamedTuple):
    """For each feature that some texts share with an index: its text, row and count there.

    `sizes` counts all of each text's features, and `distinct` the different ones.
    """

    owners: np.ndarray
    rows: np.ndarray
    counts: np.ndarray
    sizes: np.ndarray
    distinct: np.ndarray

    def total(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.owners, values, len(self.sizes))


@dataclass(frozen=True, eq=False)
class Postings:
    """One family of features, as a compressed features x authors table of counts.

    `repeats` counts the authors who use a feature in both halves of their text, and `sizes`
    is each author's number of features, rare and common.

    In a large index from a file, `authors` and `counts` are mapped and not yet verified. `only`
    fetches its part through `saved`, and whoever would read them all first calls `verify`.
    """

    ids: np.ndarray
    starts: np.ndarray
    authors: np.ndarray
    counts: np.ndarray
    repeats: np.ndarray
    sizes: np.ndarray
    saved: SavedEntries | None = None

    def verify(self) -> None:
        if self.saved:
            self.saved.verify()

    def __getstate__(self) -> dict[str, Any]:
        """A cluster's workers are sent the entries themselves, as they can't share an open file."""
        self.verify()
        return vars(self) | {"saved": None}

    @property
    def checksums(self) -> np.ndarray:
        """To be saved with the entries. Those of a damaged file must not get new ones."""
        self.verify()
        return stretch_checksums(self.authors, self.counts)

    @property
    def spread(self) -> np.ndarray:
        """How many authors use each feature."""
        return np.diff(self.starts)

    def table(self, values: np.ndarray) -> sparse.csr_array:
        shape = (len(self.ids), len(self.sizes))
        return sparse.csr_array((values, self.authors, self.starts), shape=shape)

    def totals(self, values: np.ndarray, dtype: type = np.float32) -> np.ndarray:
        """Each feature's sum of `values` over its authors."""
        return np.add.reduceat(values, self.starts[:-1], dtype=dtype)

    def find(self, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The rows of those `ids` that are here, and a mask of which they are."""
        rows = np.searchsorted(self.ids, ids)
        found = rows < len(self.ids)
        found[found] = self.ids[rows[found]] == ids[found]
        return rows[found], found

    def look_up(self, texts: Uses) -> Found:
        """All the texts' ids in one rising order, so that each search starts out in the cache."""
        keys, sizes = sorted_pairs(texts.ids, texts.owners), texts.sizes
        firsts = run_starts(keys)
        owners, ids = keys[firsts].view("<u4").reshape(-1, 2).T
        rows, found = self.find(ids)
        counts = np.diff(firsts, append=len(keys))[found].astype(np.float32)
        by_text = np.argsort(owners[found].astype(np.uint16), stable=True)
        distinct = np.bincount(owners, minlength=len(sizes))
        return Found(owners[found][by_text], rows[by_text], counts[by_text], sizes, distinct)

    def only(self, rows: np.ndarray) -> "Postings":
        """The features at these rising `rows`. No other feature's entries are read."""
        if len(rows) == len(self.ids) and not self.saved:
            return self
        starts, ends = self.starts[rows], self.starts[rows + 1]
        if self.saved:
            authors, counts = self.saved.read(starts, ends)
        else:
            kept = self.table(self.counts)[rows]
            authors, counts = kept.indices, kept.data
        ids, repeats = self.ids[rows], self.repeats[rows]
        return Postings(ids, row_starts(ends - starts), authors, counts, repeats, self.sizes)

    def pieces(self) -> Iterator[tuple[slice, "Postings"]]:
        """Some features at a time, which keeps working memory small, and where they lie."""
        marks = np.arange(0, len(self.authors), _ENTRIES_A_PIECE, dtype=self.starts.dtype)
        for first, last in pairwise(np.unique([*self.starts.searchsorted(marks), len(self.ids)])):
            rows, entries = slice(first, last), slice(self.starts[first], self.starts[last])
            starts = self.starts[first : last + 1] - entries.start
            authors, counts = self.authors[entries], self.counts[entries]
            piece = Postings(
                self.ids[rows], starts, authors, counts, self.repeats[rows], self.sizes
            )
            yield entries, piece
