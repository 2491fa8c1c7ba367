"""The entries of a large index's postings, fetched from its file when a text needs them.

A zip has one checksum a member, and to verify that is to read it all. So the entries have their
own, one for each stretch. They are read, and not taken from the mapping, since a system fetches far
more than was asked for around each place in a mapping, and a text's features lie all over the file.
"""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from ..errors import UnreadableError
from .array_zip import Location

_ENTRIES_A_STRETCH = 8192  # Part of the stored format


def damaged(path: Path) -> UnreadableError:
    return UnreadableError(f"{path.name} is damaged. Make it again with: publius index")


def are_authors(numbers: np.ndarray, author_count: int) -> bool:
    """SciPy trusts these numbers as addresses, and a file may come from anyone."""
    return numbers.min(initial=0) >= 0 and numbers.max(initial=0) < author_count


def _checksum(authors: np.ndarray, counts: np.ndarray) -> int:
    types = f"{authors.dtype.str}{counts.dtype.str}".encode()
    return zlib.crc32(counts.data, zlib.crc32(authors.data, zlib.crc32(types)))


def stretch_checksums(authors: np.ndarray, counts: np.ndarray) -> np.ndarray:
    firsts = range(0, len(authors), _ENTRIES_A_STRETCH)
    stretches = (slice(first, first + _ENTRIES_A_STRETCH) for first in firsts)
    return np.array([_checksum(authors[each], counts[each]) for each in stretches], np.uint32)


@dataclass(eq=False)
class SavedEntries:
    """Where one family's `authors` and `counts` lie in the file at `path`, which is kept open."""

    path: Path
    authors: Location
    counts: Location
    checksums: np.ndarray
    author_count: int

    def __post_init__(self) -> None:
        from pyarrow import OSFile  # Threads can share it, as its `read_at` moves no position.

        self._file = OSFile(str(self.path))

    def _stretch(self, first: int) -> tuple[np.ndarray, np.ndarray]:
        """The entries from `first` on, or an error if they are not as they were saved."""
        length = min(_ENTRIES_A_STRETCH, self.authors.shape[0] - first)
        columns = []
        for column in (self.authors, self.counts):
            width = column.dtype.itemsize
            data = self._file.read_at(length * width, column.start + first * width)
            columns.append(np.frombuffer(data, column.dtype, len(data) // width))
        authors, counts = columns
        number = first // _ENTRIES_A_STRETCH
        is_whole = _checksum(authors, counts) in self.checksums[number : number + 1]
        if not (is_whole and are_authors(authors, self.author_count)):
            raise damaged(self.path)
        return authors, counts

    def verify(self) -> None:
        """Check every entry."""
        for first in range(0, self.authors.shape[0], _ENTRIES_A_STRETCH):
            self._stretch(first)

    def read(self, starts: np.ndarray, ends: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The authors and the counts from each of the rising `starts` up to its end, in a row."""
        total, done = (ends - starts).sum(), 0
        authors, counts = np.empty(total, self.authors.dtype), np.empty(total, self.counts.dtype)
        stretch_from = lru_cache(maxsize=1)(self._stretch)  # Neighbors often share one.
        for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
            for first in range(start - start % _ENTRIES_A_STRETCH, end, _ENTRIES_A_STRETCH):
                wanted = slice(max(start - first, 0), end - first)
                some_authors, some_counts = (column[wanted] for column in stretch_from(first))
                places = slice(done, done + len(some_authors))
                authors[places], counts[places], done = some_authors, some_counts, places.stop
        return authors, counts
