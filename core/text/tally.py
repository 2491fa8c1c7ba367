"""Many texts to one table of token counts, or to numbered chunks."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count, pairwise
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from ..runtime.parallel import Workers
from .tokens import split_chunk, without_marks

Found = TypeVar("Found")

_CHARACTERS_A_BATCH = 1_000_000
# What else `str.split` cuts at. The last of them is the ideographic space.
_OTHER_SPACES = set(filter(str.isspace, map(chr, range(0x3001)))) - set(" \n")


def text_batches(texts: Sequence[str], characters: int) -> list[slice]:
    """Whole texts in order, about so many `characters` at a time. There is always one batch."""
    ends = np.cumsum(list(map(len, texts))) // characters
    edges = [0, *(np.flatnonzero(np.diff(ends)) + 1).tolist(), len(texts)]
    return [slice(start, end) for start, end in pairwise(edges)]


def _table(columns: np.ndarray, edges: np.ndarray, width: int) -> sparse.csr_array:
    """A row for the `columns` between each two `edges`. The product adds up a row's repeats."""
    parts = np.ones(len(columns), np.int32), columns, np.asarray(edges, np.int32)
    once = sparse.eye_array(width, dtype=np.int32, format="csr")
    return sparse.csr_array(parts, (len(edges) - 1, width)) @ once


def count_symbols(rows: Iterable[Iterable[str]]) -> tuple[sparse.csr_array, list[str]]:
    """Rows x the symbols that occur, and those symbols."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    columns, edges = array("i"), [0]
    for row in rows:
        columns.extend(map(numbers.__getitem__, row))
        edges.append(len(columns))
    return _table(np.asarray(columns, np.int32), np.array(edges), len(numbers)), list(numbers)


def _cut(spaced: Sequence[bytes]) -> tuple[np.ndarray, np.ndarray, Any]:
    """Cut UTF-8 texts, each of which starts with a space, at their spaces and line breaks.

    Returns
    -------
    places, edges
        Every chunk in order as its place in `chunks`, and where each text's chunks start and end.
    chunks
        An Arrow array, in which a chunk may stand more than once.
    """
    import pyarrow
    from pyarrow import compute

    data = b"".join(spaced)
    characters = np.frombuffer(data, np.uint8)
    is_space = (characters == ord(" ")) | (characters == ord("\n"))
    starts = np.flatnonzero(is_space[:-1] & ~is_space[1:]) + 1
    # Each chunk keeps the spaces after it, so Arrow can read it where it lies. That is several
    # times as fast as splitting, and only the distinct chunks are left to trim.
    buffers = map(pyarrow.py_buffer, (np.append(starts, len(data)), data))
    coded = pyarrow.LargeStringArray.from_buffers(len(starts), *buffers).dictionary_encode()
    edges = starts.searchsorted(np.cumsum([0, *map(len, spaced)]))
    return coded.indices.to_numpy(), edges, compute.ascii_rtrim_whitespace(coded.dictionary)


def _words_and_marks(text: str) -> bytes:
    """A text's words and then its marks, each after a space."""
    words, marks = without_marks(text)
    apart = bytearray(b" ") * (2 * len(marks))
    apart[1::2] = marks
    return b"".join([b" ", words, apart])


def _count_chunks(texts: Sequence[str]) -> tuple[sparse.csr_array, Any]:
    """Texts x what stands between their spaces, and those chunks as an Arrow array."""
    places, edges, chunks = _cut(list(map(_words_and_marks, texts)))
    return _table(places, edges, len(chunks)), chunks


def _in_batches(
    number: Callable[[Sequence[str]], tuple[Found, Any]], texts: Sequence[str]
) -> tuple[list[tuple[Found, np.ndarray]], list[str]]:
    """Have `number` find the distinct chunks of a few texts at a time, and put those together.

    Returns
    -------
    batches
        What else `number` found for each, and the places of its chunks among all.
    chunks
        Each once, in the order of their first use.
    """
    import pyarrow

    batches = [texts[batch] for batch in text_batches(texts, _CHARACTERS_A_BATCH)]
    numbered = Workers(is_worthwhile=len(batches) > 2).map(number, batches)
    found, chunks = zip(*numbered, strict=True)
    coded = pyarrow.concat_arrays(chunks).dictionary_encode()
    places = np.split(coded.indices.to_numpy(), np.cumsum(list(map(len, chunks)))[:-1])
    return list(zip(found, places, strict=True)), coded.dictionary.to_pylist()


def count_tokens(texts: Sequence[str]) -> tuple[sparse.csr_array, list[str]]:
    """As `count_symbols(map(tokenize, texts))`, but Python sees each distinct chunk only once."""
    batches, chunks = _in_batches(_count_chunks, texts)
    spelled, tokens = count_symbols(map(split_chunk, chunks))
    return sparse.vstack([table @ spelled[own] for table, own in batches], format="csr"), tokens


def _with_plain_spaces(text: str) -> bytes:
    for space in _OTHER_SPACES:
        text = text.replace(space, " ")
    return b" " + text.encode(errors="replace")


def _list_chunks(texts: Sequence[str]) -> tuple[list[np.ndarray], Any]:
    """Each text's chunks in order, as places in an Arrow array."""
    places, edges, chunks = _cut(list(map(_with_plain_spaces, texts)))
    return [places[start:end] for start, end in pairwise(edges.tolist())], chunks


def number_chunks(texts: Sequence[str]) -> tuple[list[str], list[np.ndarray]]:
    """The distinct chunks that `str.split` would give, and each text as places among them."""
    batches, chunks = _in_batches(_list_chunks, texts)
    return chunks, [own[row] for rows, own in batches for row in rows]
