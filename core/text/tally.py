"""Many texts to one table of token counts."""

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


def _spaced(text: str) -> bytes:
    """A text's words and then its marks, each after a space."""
    words, marks = without_marks(text)
    apart = bytearray(b" ") * (2 * len(marks))
    apart[1::2] = marks
    return b"".join([b" ", words, apart])


def _count_chunks(texts: Sequence[str]) -> tuple[sparse.csr_array, Any]:
    """Texts x what stands between their spaces, and those chunks as an Arrow array."""
    import pyarrow
    from pyarrow import compute

    spaced = list(map(_spaced, texts))
    data = b"".join(spaced)
    is_space = np.frombuffer(data, np.uint8) <= ord(" ")
    starts = np.flatnonzero(is_space[:-1] & ~is_space[1:]) + 1
    # Each chunk keeps the spaces after it, so Arrow can read it where it lies. That is several
    # times as fast as splitting, and only the distinct chunks are left to trim.
    buffers = map(pyarrow.py_buffer, (np.append(starts, len(data)), data))
    coded = pyarrow.LargeStringArray.from_buffers(len(starts), *buffers).dictionary_encode()
    edges = starts.searchsorted(np.cumsum([0, *map(len, spaced)]))
    uses = _table(coded.indices.to_numpy(), edges, len(coded.dictionary))
    return uses, compute.ascii_rtrim_whitespace(coded.dictionary)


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


def _list_chunks(texts: Sequence[str]) -> tuple[list[np.ndarray], Any]:
    """Each text's chunks in order, as places in an Arrow array of the distinct ones."""
    import pyarrow
    from pyarrow import compute

    data = [text.strip().encode(errors="replace") or None for text in texts]  # None has no chunks.
    cut = compute.utf8_split_whitespace(pyarrow.array(data, pyarrow.large_string()))
    coded = cut.flatten().dictionary_encode()
    places = coded.indices.to_numpy()
    return [places[start:end] for start, end in pairwise(cut.offsets.to_pylist())], coded.dictionary


def number_chunks(texts: Sequence[str]) -> tuple[list[str], list[np.ndarray]]:
    """The distinct chunks that `str.split` would give, and each text as places among them."""
    batches, chunks = _in_batches(_list_chunks, texts)
    return chunks, [own[row] for rows, own in batches for row in rows]
