"""N-gram counts for whole libraries.

Millions of n-grams as strings would fill a small host, so each is packed into one integer
and spelled out only if it is chosen.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count

import numpy as np
from scipy import sparse

from ..errors import TooLargeError


def count_ngrams(
    sequences: Iterable[Sequence[str]], size: int, joiner: str
) -> tuple[sparse.csr_array, Callable[[int], str]]:
    """A row of counts for each sequence, columns in alphabetical order, and their speller."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    encoded = []
    for sequence in sequences:
        row = np.fromiter(map(numbers.__getitem__, sequence), np.int32, len(sequence))
        encoded.append(row.astype(np.min_scalar_type(len(numbers))))
    alphabet = sorted(numbers)
    ranks = np.argsort([numbers[unit] for unit in alphabet])
    shape = (max(len(alphabet), 1),) * size
    if shape[0] ** size >= 2**63:
        raise TooLargeError(f"These texts have too many different {size}-grams: use shorter ones.")

    keys, values = [np.empty(0, np.int64)], [np.empty(0, np.int32)]
    for row in encoded:
        ranked, length = ranks[row], max(len(row) - size + 1, 0)
        packed = np.ravel_multi_index([ranked[at : at + length] for at in range(size)], shape)
        found, times = np.unique(packed, return_counts=True)
        keys.append(found)
        values.append(times.astype(np.int32))
    distinct, columns = np.unique(np.concatenate(keys), return_inverse=True)
    matrix = sparse.csr_array(
        (np.concatenate(values), columns, np.cumsum([len(row) for row in keys])),
        shape=(len(encoded), len(distinct)),
    )

    def spell(column: int) -> str:
        return joiner.join(alphabet[rank] for rank in np.unravel_index(distinct[column], shape))

    return matrix, spell
