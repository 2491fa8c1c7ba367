"""From the pairs' chances to groups, by average linkage.

The two groups whose pairs have the highest mean chance join first. The best guess stops joining
where that mean falls under `LIKELY`, and the sure groups stop at `SURE`, so that each sure group
lies within one group of the best guess.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from ..judging.judge import threshold

LIKELY, LIKELY_IF_SHORT = 1 / 3, 0.3
"""Not critical: on development piles, cuts from 0.3 to 0.5 give a BCubed F within 0.01 of each
other. These count the writers best. Short texts have fainter links, and are split too often."""

SHORT_WORDS = 200

SURE = threshold(0.95)
"""What a verdict on Attribute needs by default."""

PLAUSIBLE = (0.2, 0.7)
"""Cuts at these chances give the fewest and the most writers that would fit."""


@dataclass(frozen=True, eq=False)
class Tree:
    """`joins` is SciPy's linkage table, in which a distance is one less the mean chance.

    `likely` is where the best guess cuts it.
    """

    joins: np.ndarray
    likely: float

    @classmethod
    def of(cls, chances: np.ndarray, words: np.ndarray) -> Self:
        joins = linkage(1 - squareform(chances, checks=False).astype(float), "average")
        return cls(joins, LIKELY_IF_SHORT if np.median(words) < SHORT_WORDS else LIKELY)

    @property
    def best_guess(self) -> np.ndarray:
        return self.cut(self.likely)

    def cut(self, chance: float) -> np.ndarray:
        """Each item's group. They count from 0, the largest first, and then in input order."""
        groups = pd.factorize(fcluster(self.joins, 1 - chance, "distance"))[0]
        largest_first = np.argsort(-np.bincount(groups), kind="stable")
        return np.argsort(largest_first)[groups]

    def count(self, chance: float) -> int:
        return int(self.cut(chance).max()) + 1
