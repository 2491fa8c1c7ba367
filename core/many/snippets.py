"""Snippets cut from the known texts, on which an index learns when to trust itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

import numpy as np

from ..corpus.copies import duplicate_groups
from ..text.slices import pieces, stretch
from .counting import Writings
from .features import rough_length

SHORTEST_SNIPPET = 25
LONGEST_SNIPPET = 2000
"""A longer text is judged on a sample of this many words, as the calibration snippets are."""

# These were set by hand. More snippets and rounds give a steadier record and a slower build.
_SNIPPET_WORDS = 500
_LEFT_SHARE = 0.4  # Of a snippet's length, which an author must keep to be learned from
_STRETCHES = 10  # In the sample of a long text
_WANTED = 3000  # Snippets in all
_MOST_A_ROUND = 6000  # Authors who give a snippet
_MOST_ROUNDS = 6
_MOST_PIECES = 20  # Of one long document
_MOST_SHORT_VERSIONS = 4  # Of one snippet
_COHORT, _MOST_PORTIONS = 1500, 4  # Excerpts in all, and from one author


class Snippet(NamedTuple):
    text: str
    author: int


class Round(NamedTuple):
    """Each author's documents with the snippets, and every copy of them, taken out."""

    authors: list[Writings]
    snippets: list[Snippet]


def excerpt(text: str, words: float, position: float) -> str:
    """About so many `words` in a row, from the start (`position` 0) to the end (1)."""
    share = min(words / max(rough_length(text), 1), 1)
    return stretch(text, position * (1 - share), position * (1 - share) + share)


def sample(text: str) -> str:
    """The text or, if it is long, stretches from all through it."""
    if rough_length(text) <= LONGEST_SNIPPET:
        return text
    stretches = pieces(text, _STRETCHES)
    return " ".join(excerpt(each, LONGEST_SNIPPET / _STRETCHES, 0.5) for each in stretches)


def cohort(authors: Sequence[Writings]) -> list[Snippet]:
    """Excerpts from the indexed texts, which show how each author scores on other people."""
    random = np.random.default_rng(0)
    available = [ceil(sum(map(rough_length, writings)) / _SNIPPET_WORDS) for writings in authors]
    portions = np.minimum(available, _MOST_PORTIONS)
    givers = random.permutation(np.repeat(np.arange(len(authors)), portions))[:_COHORT]
    return [
        Snippet(excerpt(" ".join(authors[giver]), _SNIPPET_WORDS, random.random()), giver)
        for giver in givers
    ]


@dataclass(frozen=True)
class KnownTexts:
    """Tidy documents in their order, the rows of each author, and which rows are near copies."""

    documents: Sequence[str]
    rows: list[list[int]]
    words: np.ndarray
    groups: np.ndarray

    @classmethod
    def of(cls, documents: Sequence[str], rows: list[list[int]]) -> "KnownTexts":
        words = np.array([rough_length(document) for document in documents], int)
        return cls(documents, rows, words, duplicate_groups(documents))

    def at(self, rows: Sequence[int]) -> Writings:
        return [self.documents[row] for row in rows]

    def by_author(self) -> list[Writings]:
        return [self.at(rows) for rows in self.rows]

    def in_pieces(self, words: float) -> "KnownTexts":
        parts: list[str] = []
        rows = []
        for own in self.rows:
            first = len(parts)
            for row in own:
                parts += pieces(self.documents[row], max(int(self.words[row] // words), 1))
            rows.append(list(range(first, len(parts))))
        return KnownTexts.of(parts, rows)

    def blocks(self, author: int, words: float) -> list[list[int]]:
        """Runs of whole documents with enough words for a snippet, from the last one back."""
        own = np.array(self.rows[author], int)
        blocks: list[list[int]] = []
        block: list[int] = []
        size, seen = 0, set()
        for row in reversed(self.rows[author]):
            if self.groups[row] not in seen:
                seen.add(self.groups[row])
                block.insert(0, row)
                size += self.words[row]
            if size >= words:
                blocks.append(block)
                block, size = [], 0
        if len(blocks) == 1:  # An only block is given up only if enough text remains without it.
            left = self.words[own[~np.isin(self.groups[own], self.groups[blocks[0]])]].sum()
            return blocks if left >= _LEFT_SHARE * words else []
        return blocks


@dataclass(frozen=True)
class Plan:
    """Which documents each round holds out. Few authors need several rounds for enough snippets.

    `cuts_documents` is true where too few authors have a whole document to spare.
    """

    known: KnownTexts
    held_out: list[list[tuple[int, list[int]]]]
    cuts_documents: bool

    def rounds(self) -> Iterator[Round]:
        known, random = self.known, np.random.default_rng(0)
        block_count = sum(map(len, self.held_out))
        pieces_wanted = _WANTED // max(block_count, 1)
        most_pieces = min(max(pieces_wanted, 1), _MOST_PIECES)
        for blocks in self.held_out:
            rows = [row for _, block in blocks for row in block]
            gone = np.isin(known.groups, known.groups[rows])
            left = [known.at([row for row in own if not gone[row]]) for own in known.rows]
            snippets = []
            for author, block in blocks:
                if not left[author]:  # All that they have left is a copy of some snippet.
                    continue
                count = min(max(known.words[block].sum() // LONGEST_SNIPPET, 1), most_pieces)
                for piece in pieces(" ".join(known.at(block)), count):
                    snippets.append(Snippet(sample(piece), author))
                    snippets += [
                        Snippet(excerpt(piece, words, random.random()), author)
                        for words in _short_lengths(random, block_count)
                    ]
            yield Round(left, snippets)


def _short_lengths(random: np.random.Generator, blocks: int) -> np.ndarray:
    """Lengths for a snippet's shorter versions, even on a log scale. Few snippets get more."""
    count = min(max(round(_MOST_A_ROUND / blocks), 1), _MOST_SHORT_VERSIONS)
    steps = (np.arange(count) + random.random(count)) / count
    return SHORTEST_SNIPPET * (0.8 * _SNIPPET_WORDS / SHORTEST_SNIPPET) ** steps


def plan_rounds(known: KnownTexts) -> Plan:
    authors = range(len(known.rows))
    typical = np.median([known.words[rows].sum() for rows in known.rows])
    words = max(min(_SNIPPET_WORDS, typical / 3), SHORTEST_SNIPPET)
    blocks = [known.blocks(author, words) for author in authors]
    cuts_documents = sum(map(bool, blocks)) < len(authors) / 3
    if cuts_documents:
        known = known.in_pieces(words)
        blocks = [known.blocks(author, words) for author in authors]
    givers = [author for author in authors if blocks[author]]
    givers = sorted(np.random.default_rng(0).permutation(givers)[:_MOST_A_ROUND].tolist())
    count = min(ceil(_WANTED / max(len(givers), 1)), _MOST_ROUNDS)
    most_at_once = ceil(_WANTED / max(count * len(givers), 1))
    held_out: list[list[tuple[int, list[int]]]] = [[] for _ in range(count)]
    for author in givers:
        at_once = min(max(len(blocks[author]) // _MOST_ROUNDS, 1), most_at_once)
        for place, block in enumerate(blocks[author][: count * at_once]):
            held_out[place // at_once].append((author, block))
    return Plan(known, [blocks for blocks in held_out if blocks], cuts_documents)
