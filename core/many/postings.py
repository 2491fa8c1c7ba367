"""For each feature, the authors who use it and how often."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from .features import FEATURE_FAMILIES, feature_ids

SHARDS = 8
"""Features are inverted a range at a time, which keeps the sort's working memory small."""

_MOST_COUNTED = np.iinfo(np.uint16).max


class Bags(NamedTuple):
    """Some authors' distinct features, with their counts in all and in the later half.

    `lengths` says how many entries each author has, and `sizes` what their counts add up to.
    """

    ids: np.ndarray
    counts: np.ndarray
    later: np.ndarray
    lengths: np.ndarray
    sizes: np.ndarray

    @classmethod
    def joined(cls, parts: Sequence["Bags"]) -> "Bags":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def shard(self, number: int) -> "Bags":
        """The entries in one of `SHARDS` ranges of ids."""
        kept = np.flatnonzero(self.ids // (2**32 // SHARDS) == number)
        lengths = np.diff(np.searchsorted(kept, np.cumsum(self.lengths)), prepend=0)
        return Bags(self.ids[kept], self.counts[kept], self.later[kept], lengths, self.sizes)


def run_starts(ordered: np.ndarray) -> np.ndarray:
    is_new = np.ones(len(ordered), bool)
    is_new[1:] = ordered[1:] != ordered[:-1]
    return np.flatnonzero(is_new)


def _sorted_pairs(ids: np.ndarray, places: np.ndarray) -> np.ndarray:
    """Sorting ids with their places packed beside them is several times faster than argsort."""
    keys = ids.astype("<u8") << 32
    keys |= places.astype(np.uint32, copy=False)
    keys.sort()
    return keys


def _bag(ids: np.ndarray) -> Bags:
    """One author's counts. A key's lowest bit says whether that use is in the later half."""
    keys = ids.astype(np.uint64) << 1
    keys[len(keys) // 2 :] |= 1
    keys.sort()
    ordered = (keys >> 1).astype(np.uint32)
    edges = np.append(run_starts(ordered), len(keys))
    later_so_far = np.append(0, np.cumsum(keys.view(np.int64) & 1))[edges]
    counts, later = edges[1:] - edges[:-1], later_so_far[1:] - later_so_far[:-1]
    if len(keys) > _MOST_COUNTED:  # Counts are held in 16 bits. The halves keep their proportion.
        later = later * np.minimum(counts, _MOST_COUNTED) // counts
        counts = np.minimum(counts, _MOST_COUNTED)
    totals = np.array([len(counts)]), np.array([len(ids)])
    return Bags(ordered[edges[:-1]], counts.astype(np.uint16), later.astype(np.uint16), *totals)


def count_authors(texts: Sequence[str]) -> dict[str, Bags]:
    bags: dict[str, list[Bags]] = {family: [] for family in FEATURE_FAMILIES}
    for text in texts:
        for family, ids in feature_ids(text).items():
            bags[family].append(_bag(ids))
    return {family: Bags.joined(each) for family, each in bags.items()}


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
    """

    ids: np.ndarray
    starts: np.ndarray
    authors: np.ndarray
    counts: np.ndarray
    repeats: np.ndarray
    sizes: np.ndarray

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

    def look_up(self, texts: Sequence[np.ndarray]) -> Found:
        """All the texts' ids in one rising order, so that each search starts out in the cache."""
        sizes = np.array(list(map(len, texts)))
        keys = _sorted_pairs(np.concatenate(texts), np.arange(len(texts)).repeat(sizes))
        firsts = run_starts(keys)
        owners, ids = keys[firsts].view("<u4").reshape(-1, 2).T
        rows, found = self.find(ids)
        counts = np.diff(firsts, append=len(keys))[found].astype(np.float32)
        by_text = np.argsort(owners[found].astype(np.uint16), stable=True)
        distinct = np.bincount(owners, minlength=len(texts))
        return Found(owners[found][by_text], rows[by_text], counts[by_text], sizes, distinct)

    def only(self, kept: np.ndarray) -> "Postings":
        entries = np.repeat(kept, self.spread)
        starts = np.append(0, np.cumsum(self.spread[kept])).astype(self.starts.dtype)
        authors, counts = self.authors[entries], self.counts[entries]
        return Postings(self.ids[kept], starts, authors, counts, self.repeats[kept], self.sizes)


class Inverted(NamedTuple):
    """Postings, and for each of their entries its count in the later half of the text."""

    postings: Postings
    later: np.ndarray

    @classmethod
    def joined(cls, shards: Sequence["Inverted"]) -> "Inverted":
        def column(name: str) -> np.ndarray:
            return np.concatenate([getattr(shard.postings, name) for shard in shards])

        authors = column("authors")
        place_type = np.int32 if len(authors) < 2**31 else np.int64
        postings = Postings(
            ids=column("ids"),
            starts=np.append(0, np.cumsum(column("spread"))).astype(place_type),
            authors=authors.astype(place_type, copy=False),
            counts=column("counts"),
            repeats=column("repeats"),
            sizes=shards[0].postings.sizes,
        )
        return cls(postings, np.concatenate([shard.later for shard in shards]))


def invert(bags: Bags) -> Inverted:
    keys = _sorted_pairs(bags.ids, np.arange(len(bags.ids), dtype=np.uint32))
    # In little-endian order, a key's first half is the place and its second half the id.
    order, ordered = keys.view("<u4").reshape(-1, 2).T
    firsts = run_starts(ordered)
    authors = np.repeat(np.arange(len(bags.lengths), dtype=np.int32), bags.lengths)[order]
    counts, later = bags.counts[order], bags.later[order]
    repeats = np.add.reduceat((later > 0) & (later < counts), firsts, dtype=np.int32)
    starts = np.append(firsts, len(authors))
    return Inverted(Postings(ordered[firsts], starts, authors, counts, repeats, bags.sizes), later)
