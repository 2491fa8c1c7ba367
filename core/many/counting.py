"""Authors' texts to postings, a block of authors at a time.

Each block is counted by itself, in the narrowest numbers that hold it. Once every feature's spread
is known, the blocks' entries are copied straight to their places, so nothing large is ever sorted.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..runtime.parallel import Workers
from .features import Uses, find_features
from .postings import Postings, row_starts, run_starts, sorted_pairs

Writings = list[str]
"""One author's tidy documents, which count as one text with a space between each two."""

_DROPPED = -1
_MOST_COUNTED = np.iinfo(np.uint16).max
_AUTHORS_A_BLOCK = np.iinfo(np.uint8).max
_CHARACTERS_A_BLOCK = 3_000_000  # It bounds the working memory, and changes no result.


class Block(NamedTuple):
    """The postings of one family among a few authors, who are numbered from 0.

    `later` gives each entry's count in the later half of that author's text.
    """

    ids: np.ndarray
    spread: np.ndarray
    repeats: np.ndarray
    authors: np.ndarray
    counts: np.ndarray
    later: np.ndarray
    sizes: np.ndarray

    def entries(self, rows: np.ndarray) -> np.ndarray:
        """Where the entries of the features at these `rows` lie."""
        return _ranges(row_starts(self.spread)[rows], self.spread[rows])


def _ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The numbers from each start on, so many of each, one run after another."""
    places = np.repeat(starts.astype(np.intp) - row_starts(lengths)[:-1], lengths)
    places += np.arange(len(places))
    return places


def in_blocks(authors: Sequence[Writings]) -> list[list[Writings]]:
    """The authors in order, in groups that `count_block` can take."""
    blocks: list[list[Writings]] = [[]]
    characters = 0
    for writings in authors:
        if characters >= _CHARACTERS_A_BLOCK or len(blocks[-1]) == _AUTHORS_A_BLOCK:
            blocks.append([])
            characters = 0
        blocks[-1].append(writings)
        characters += sum(map(len, writings))
    return blocks


def _block(uses: Uses) -> Block:
    sizes = uses.sizes
    # Halves are numbered in a row, so the lowest bit of a key tells the later from the earlier.
    half_sizes = np.column_stack([sizes // 2, sizes - sizes // 2]).ravel()
    halves = np.arange(len(half_sizes), dtype=np.uint32).repeat(half_sizes)
    keys = sorted_pairs(uses.ids, halves)
    later_so_far = np.zeros(len(keys) + 1, np.int32)
    np.cumsum(keys.astype(np.int32) & 1, dtype=np.int32, out=later_so_far[1:])
    keys &= ~np.uint64(1)
    edges = np.append(run_starts(keys), len(keys))
    counts, later = np.diff(edges), np.diff(later_so_far[edges])
    if sizes.max() > _MOST_COUNTED:  # Counts are held in 16 bits. The halves keep their proportion.
        later = later * np.minimum(counts, _MOST_COUNTED) // counts
        counts = np.minimum(counts, _MOST_COUNTED)
    first_halves, ids = keys[edges[:-1]].view("<u4").reshape(-1, 2).T
    firsts = run_starts(ids)
    return Block(
        ids=ids[firsts],
        spread=np.diff(firsts, append=len(ids)).astype(np.uint8),
        repeats=np.add.reduceat((later > 0) & (later < counts), firsts, dtype=np.uint8),
        authors=(first_halves >> 1).astype(np.uint8),
        counts=counts.astype(np.uint16),
        later=later.astype(np.uint16),
        sizes=sizes,
    )


def count_block(authors: Sequence[Writings]) -> dict[str, Block]:
    """Each family of features, for one of the groups that `in_blocks` makes."""
    found = find_features([" ".join(writings) for writings in authors])
    blocks = {family: _block(uses) for family, uses in found.items()}
    # The largest family has no part in the profiles, which alone need the later halves.
    blocks["grams"] = blocks["grams"]._replace(later=np.empty(0, np.uint16))
    return blocks


def merged(blocks: Sequence[Block], most_spread: float = np.inf) -> Postings:
    """All the authors' postings, without the features that more than `most_spread` of them use."""
    ids = np.concatenate([block.ids for block in blocks])
    ids.sort()
    ids = ids[run_starts(ids)]
    rows = Workers().map(lambda block: ids.searchsorted(block.ids).astype(np.int32), blocks)
    spread, repeats = np.zeros((2, len(ids)), np.int32)
    for block, own_rows in zip(blocks, rows, strict=True):
        spread[own_rows] += block.spread
        repeats[own_rows] += block.repeats

    is_kept = spread <= most_spread
    next_free = row_starts(spread * is_kept)
    authors, counts = np.empty(next_free[-1], next_free.dtype), np.empty(next_free[-1], np.uint16)
    targets = []  # For each feature of each block, where its entries go
    for block in blocks:
        own_rows = rows.pop(0)  # The targets take over their memory.
        targets.append(np.where(is_kept[own_rows], next_free[own_rows], _DROPPED))
        next_free[own_rows] += block.spread
    first_authors = row_starts(np.array([len(block.sizes) for block in blocks]))

    def copy_entries(number: int) -> None:
        block, kept = blocks[number], np.flatnonzero(targets[number] != _DROPPED)
        source, target = block.entries(kept), _ranges(targets[number][kept], block.spread[kept])
        authors[target] = block.authors[source] + first_authors[number]
        counts[target] = block.counts[source]

    Workers().map(copy_entries, range(len(blocks)))
    sizes = np.concatenate([block.sizes for block in blocks])
    starts = row_starts(spread[is_kept])
    return Postings(ids[is_kept], starts, authors, counts, repeats[is_kept], sizes)


def tables(blocks: Sequence[Block], ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Authors x the features with these sorted `ids`: their counts in all, and in later halves."""

    def of_block(block: Block) -> np.ndarray:
        _, rows, columns = np.intersect1d(block.ids, ids, assume_unique=True, return_indices=True)
        entries = block.entries(rows)
        found = np.zeros((2, len(block.sizes), len(ids)), np.uint16)
        places = block.authors[entries], columns.repeat(block.spread[rows])
        found[0][places], found[1][places] = block.counts[entries], block.later[entries]
        return found

    counts, later = np.concatenate(Workers().map(of_block, blocks), axis=1)
    return counts, later
