"""Find copies, near copies and excerpts among many texts.

Each text is reduced to its letters, and about one in sixteen of its 24-letter passages is kept
as a fingerprint. The passage's own letters decide which, so two texts keep the same ones wherever
they agree (Broder 1997, "On the resemblance and containment of documents").
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import sparse

from ..text.tokens import normalize

_PASSAGE = 24  # Letters. It must be a multiple of eight, as they are hashed eight at a time.
_KEPT_BELOW = np.uint64(2**64 // 16)
_MIXER = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio, as in Fibonacci hashing
_ROW_BITS = np.uint64(24)
_ROW_MASK = np.uint64(2**24 - 1)
_BATCH_LETTERS = 250_000  # It bounds the working memory, and changes no result.
_NOT_LETTERS = bytes(byte for byte in range(128) if not chr(byte).isalnum())

# The limits below were set by hand on development data.
# A passage in more texts than this is boilerplate, such as a disclaimer or an essay prompt.
_MOST_HOLDERS = 10
# Two texts are near copies if they share a few fingerprints, and those are either a share of the
# shorter text's without counting boilerplate, or a share of the longer one's with it.
_FEWEST_SHARED = 3
_SHARE_OF_SHORTER = 1 / 3
_SHARE_OF_LONGER = 1 / 2
# A word overlaps another text if most words within reach of it lie in shared runs of this length.
_SHARED_WORDS, _REACH = 6, 25


def _letters(text: str) -> bytes:
    """One byte a letter in any script, without spaces or ASCII punctuation."""
    data = normalize(text).encode(errors="replace").translate(None, _NOT_LETTERS)
    if data.isascii():
        return data
    return data.decode().encode("utf-16-le")[::2]  # Each character's low byte


def _fingerprints(batch: dict[int, bytes]) -> np.ndarray:
    """Distinct numbers with a passage's hash in the high bits and its text's row in the low."""
    data = b"".join(batch.values()) + bytes(_PASSAGE)
    # A stride of one byte reads the eight letters that start at every place as one number.
    eights = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
    starts = np.flatnonzero(eights[: len(data) - _PASSAGE] * _MIXER < _KEPT_BELOW)
    ends = np.cumsum([len(letters) for letters in batch.values()])
    holders = np.searchsorted(ends, starts, side="right")
    inside = starts + _PASSAGE <= ends[holders]  # Not running on into the next text
    starts, holders = starts[inside], holders[inside]
    hashes = np.zeros(len(starts), np.uint64)
    for offset in range(0, _PASSAGE, 8):
        hashes = (hashes ^ (hashes >> np.uint64(32)) ^ eights[starts + offset]) * _MIXER
    prints = np.sort(hashes & ~_ROW_MASK | np.fromiter(batch, np.uint64)[holders])
    return np.delete(prints, np.flatnonzero(prints[1:] == prints[:-1]))


def _batches(texts: Sequence[str], originals: np.ndarray) -> Iterator[dict[int, bytes]]:
    """Letters by row. An exact copy is left out, and its first row noted in `originals`."""
    first_seen: dict[int, int] = {}
    batch: dict[int, bytes] = {}
    size = 0
    for row, text in enumerate(texts):
        letters = _letters(text)
        originals[row] = first_seen.setdefault(hash(letters), row)
        if originals[row] == row:
            batch[row] = letters
            size += len(letters)
        if size >= _BATCH_LETTERS:
            yield batch
            batch, size = {}, 0
    if batch:
        yield batch


def _shared_counts(passages: np.ndarray, rows: np.ndarray, size: int) -> sparse.coo_array:
    """Passages in common for pairs of texts. Boilerplate pairs a text only with the next few."""
    shared = sparse.csr_array((size, size), dtype=np.int32)
    for gap in range(1, _MOST_HOLDERS):
        same = np.flatnonzero(passages[gap:] == passages[:-gap])
        pairs = (rows[same], rows[same + gap])
        shared += sparse.csr_array((np.ones(len(same), np.int32), pairs), shape=(size, size))
    return shared.tocoo()


def _near_copies(prints: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """Pairs of rows, as a 2 x n table. `prints` is sorted, and `lengths` counts them by row."""
    # Neighbors that differ only in their row bits are one passage in two texts.
    repeats = (prints[1:] ^ prints[:-1]) <= _ROW_MASK
    is_shared = np.append(repeats, False) | np.append(False, repeats)
    prints = prints[is_shared[: len(prints)]]
    passages, rows = prints >> _ROW_BITS, (prints & _ROW_MASK).astype(np.int32)
    holders = np.unique(passages, return_counts=True)[1]
    rare = np.repeat(holders <= _MOST_HOLDERS, holders)
    links = []
    for chosen, pick, share in (
        (rare, np.minimum, _SHARE_OF_SHORTER),
        (np.ones_like(rare), np.maximum, _SHARE_OF_LONGER),
    ):
        shared = _shared_counts(passages[chosen], rows[chosen], len(lengths))
        needed = np.maximum(share * pick(lengths[shared.row], lengths[shared.col]), _FEWEST_SHARED)
        links.append(np.array(shared.coords)[:, shared.data >= needed])
    return np.hstack(links)


def duplicate_groups(texts: Sequence[str]) -> np.ndarray:
    """For each text, the first row among its copies, near copies and excerpts."""
    from scipy.sparse.csgraph import connected_components

    size = len(texts)
    originals = np.arange(size)
    if size < 2:
        return originals
    lengths = np.zeros(size, np.int64)
    gathered = bytearray()  # Grows in place, where joining arrays would double the memory.
    for batch in _batches(texts, originals):
        found = _fingerprints(batch)
        np.add.at(lengths, (found & _ROW_MASK).astype(np.intp), 1)
        gathered += found.tobytes()
    prints = np.frombuffer(gathered, np.uint64)
    prints.sort()
    links = np.hstack([_near_copies(prints, lengths), [np.arange(size), originals]])
    graph = sparse.coo_array((np.ones(links.shape[1], bool), tuple(links)), shape=(size, size))
    components = connected_components(graph, directed=False)[1]
    return np.unique(components, return_index=True)[1][components]
