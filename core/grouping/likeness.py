"""How alike the items of a pile are in each view of style, and how like itself each one is."""

from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from ..corpus.samples import Texts, mean_by
from ..methods.blend import views
from ..methods.ridge import inner_products
from ..runtime.parallel import Workers
from ..runtime.progress import Progress, silent

_RATES_COMPARED = (25, 100)  # The commonest words and marks, which few subjects reach.
_WORDS_FOR_THREADS = 100_000  # It changes only the speed.


class Products(NamedTuple):
    """Dot products in one view. An item's vector is the mean of its halves' vectors.

    `between` is items x items, and `within` has the product of each item's two halves. Chance
    inflates the diagonal of `between`, and does not inflate `within`.
    """

    between: np.ndarray
    within: np.ndarray

    @classmethod
    def of(cls, halves: np.ndarray | sparse.csr_array) -> "Products":
        size = halves.shape[0] // 2
        whole = mean_by(np.arange(2 * size) // 2, size) @ halves
        between = inner_products(whole, whole[:0])
        within = (halves[::2] * halves[1::2]).sum(axis=1)
        return cls(between.astype(np.float32), within.astype(np.float32))

    def centered(self) -> "Products":
        """As if the pile's mean vector had been taken from every half."""
        means = self.between.mean(axis=1)
        between = self.between - means[:, None] - means + means.mean()
        return Products(between, self.within - 2 * means + means.mean())


def _unit_rows(table: np.ndarray) -> np.ndarray:
    return table / (np.linalg.norm(table, axis=1, keepdims=True) + 1e-9)


@dataclass(frozen=True, eq=False)
class Likeness:
    """The `words` read of each item, and the products in each view."""

    words: np.ndarray
    views: list[Products]

    @classmethod
    def of(cls, halves: Texts, progress: Progress = silent) -> "Likeness":
        # The views scale features by the pile. Plain roots of rates mean the same in every pile.
        roots = np.sqrt(halves.rates_of(halves.commonest(max(_RATES_COMPARED), marks=True)))
        found = [Products.of(_unit_rows(roots[:, :size])) for size in _RATES_COMPARED]
        found += Workers(is_worthwhile=halves.words.sum() > _WORDS_FOR_THREADS).map(
            # A copy is fitted, so that each view's features are let go as soon as it is done.
            lambda view: Products.of(copy(view).fit_transform(halves).vectors),
            views(halves.chunks is not None),
            progress=progress,
            message="Comparing every pair",
        )
        return cls(halves.words[::2] + halves.words[1::2], found)
