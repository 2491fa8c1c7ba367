"""Inner products of long sparse vectors."""

import numpy as np
from scipy import sparse


def inner_products(rows: sparse.csr_array, columns: sparse.csr_array) -> np.ndarray:
    """`rows @ columns.T`, with the common features in dense blocks, which is far quicker."""
    spread = np.zeros(columns.shape[1], dtype=int)
    np.add.at(spread, columns.indices, 1)  # `bincount` would copy the indices at twice the size.
    is_common = spread > columns.shape[0] / 25
    common, rare = np.flatnonzero(is_common), np.flatnonzero(~is_common)
    products = np.empty((rows.shape[0], columns.shape[0]), np.float32)
    rare_columns = columns[:, rare].T.tocsr()
    for start in range(0, len(products), 256):
        some = slice(start, start + 256)
        products[some] = (rows[some][:, rare] @ rare_columns).toarray()
    for start in range(0, len(common), 1024):
        block = common[start : start + 1024]
        dense = columns[:, block].toarray()
        products += (dense if rows is columns else rows[:, block].toarray()) @ dense.T
    return products
