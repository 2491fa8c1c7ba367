"""The ways to take part of a text: by shares of it, or by a number of words."""

import re
from functools import cache
from itertools import chain

import numpy as np

from .tokens import is_word, token_spans

_CHUNK = re.compile(r"\S+")
_LONGEST_WORD = 30  # With no space within so many characters, a text is cut where it stands.


def spread(total: int, wanted: int) -> np.ndarray:
    """`wanted` places out of `total`, evenly spaced."""
    # The middle of each of `wanted` equal parts, in whole numbers.
    return (2 * np.arange(wanted) + 1) * total // max(2 * wanted, 1)


def stretch(text: str, start: float, end: float) -> str:
    """The part between two shares of the text, in whole words where it has spaces."""

    def boundary(share: float) -> int:
        place = round(share * len(text))
        space = text.find(" ", place, place + _LONGEST_WORD)
        return space if place and space >= 0 else place

    return text[boundary(start) : boundary(end)].strip()


def pieces(text: str, count: int) -> list[str]:
    return [stretch(text, piece / count, (piece + 1) / count) for piece in range(count)]


def word_edges(text: str) -> np.ndarray:
    """Where each word starts, then where the text ends: words i to j are text[e[i] : e[j]]."""

    @cache
    def in_chunk(chunk: str) -> list[int]:
        return [start for token, start, _ in token_spans(chunk) if is_word(token)]

    starts = (
        chunk.start() + start for chunk in _CHUNK.finditer(text) for start in in_chunk(chunk[0])
    )
    return np.fromiter(chain(starts, [len(text)]), np.int64)


def samples(text: str, length: int, most: int | None = None) -> list[str]:
    """Up to `most` runs of `length` words that don't overlap, spread evenly over the text.

    A text with fewer words gives none.
    """
    edges = word_edges(text)
    available = (len(edges) - 1) // length
    starts = spread(available, min(available, most or available)) * length
    return [text[edges[start] : edges[start + length]] for start in starts]
