"""Ward's tree of a distance matrix, and the consensus of several such trees.

One tree can owe its shape to the number of words that was counted. A branch that is in most of
the trees over a range of numbers does not, so the consensus keeps those and drops the rest.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd

ROOT_NODE = 0
"""The number in `Within` of a branch that lies in no other."""


def ward(distances: np.ndarray, ordered: bool = False) -> np.ndarray:
    """SciPy's linkage matrix. `ordered` also turns the branches to put like leaves together."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform

    return linkage(squareform(distances), "ward", optimal_ordering=ordered)


def joins_table(linkage: np.ndarray, names: Sequence[str]) -> pd.DataFrame:
    """A linkage matrix with names in place of its numbers."""
    joins = [f"Join {number}" for number in range(1, len(linkage) + 1)]
    nodes = np.array([*names, *joins], dtype=object)
    left, right, distance, size = linkage.T
    columns = {
        "Left": nodes[left.astype(int)],
        "Right": nodes[right.astype(int)],
        "Distance": distance,
        "Size": size.astype(int),
    }
    return pd.DataFrame(columns, index=pd.Index(joins, name="Join"))


def _branches(linkage: np.ndarray) -> Iterator[frozenset[int]]:
    """The leaves under each join but the last, which holds them all and so says nothing."""
    leaves = [frozenset([leaf]) for leaf in range(len(linkage) + 1)]
    heights = [0.0] * len(leaves) + linkage[:, 2].tolist()
    for left, right, height, _ in linkage:
        for child in (int(left), int(right)):
            # Where distances tie, the order of the joins is an accident and no evidence.
            if len(leaves[child]) > 1 and not np.isclose(heights[child], height, 1e-9, 1e-12):
                yield leaves[child]
        leaves.append(leaves[int(left)] | leaves[int(right)])


def consensus(matrices: Sequence[np.ndarray], names: Sequence[str]) -> pd.DataFrame:
    """The branches that are in more than half of the matrices' trees, the largest first.

    Two such branches share a tree, so one holds the other or they are apart: they form a tree.
    """
    found = Counter(branch for matrix in matrices for branch in _branches(ward(matrix)))
    kept = [branch for branch, trees in found.items() if 2 * trees > len(matrices)]
    kept.sort(key=lambda branch: (-len(branch), min(branch)))
    innermost, rows = [ROOT_NODE] * len(names), []
    for number, branch in enumerate(kept, 1):
        texts = tuple(names[leaf] for leaf in sorted(branch))
        support = found[branch] / len(matrices)
        rows.append((number, innermost[min(branch)], support, len(branch), texts))
        for leaf in branch:
            innermost[leaf] = number
    table = pd.DataFrame(rows, columns=["Branch", "Within", "Support", "Size", "Texts"])
    return table.set_index("Branch")


class TreeDrawing(NamedTuple):
    """The leaves from top to bottom, the lines between them, and any branch's support.

    A line runs from (`height`, `place`) to (`to_height`, `to_place`). Leaves have the height 0 and
    the places 0.5, 1.5 and so on.
    """

    leaves: list[int]
    lines: pd.DataFrame
    supports: pd.DataFrame | None = None


_LINE = ["height", "place", "to_height", "to_place"]


def draw_linkage(linkage: np.ndarray) -> TreeDrawing:
    from scipy.cluster.hierarchy import dendrogram

    drawn = dendrogram(linkage, no_plot=True)
    # SciPy puts leaves at 5, 15, 25 and so on, and gives each join as four corners.
    lines = [
        (*one, *other)
        for heights, places in zip(drawn["dcoord"], np.divide(drawn["icoord"], 10), strict=True)
        for one, other in pairwise(zip(heights, places, strict=True))
    ]
    return TreeDrawing(drawn["leaves"], pd.DataFrame(lines, columns=_LINE))


def draw_consensus(table: pd.DataFrame, names: Sequence[str], order: Sequence[int]) -> TreeDrawing:
    """A branch is one step higher than its highest part. Leaves keep to `order` where they can."""
    rank = {names[leaf]: place for place, leaf in enumerate(order)}
    innermost = dict.fromkeys(names, ROOT_NODE)
    for branch, texts in table["Texts"].items():
        innermost.update(dict.fromkeys(texts, branch))

    # A part is a branch's number or a text's name, and sorts by the mean rank of its leaves.
    parts: dict[int, list[tuple[float, int | str]]] = {
        each: [] for each in (ROOT_NODE, *table.index)
    }
    for name, branch in innermost.items():
        parts[branch].append((rank[name], name))
    for branch, within, texts in table[["Within", "Texts"]].itertuples():
        parts[within].append((float(np.mean([rank[text] for text in texts])), branch))

    leaves: list[int] = []
    lines: list[tuple[float, float, float, float]] = []
    supports: list[tuple[float, float, float]] = []

    def draw(part: int | str) -> tuple[float, float]:
        """Gives the height and place at which the part's stem starts."""
        if isinstance(part, str):
            leaves.append(order[rank[part]])
            return 0, len(leaves) - 0.5
        stems = []
        for _, inner in sorted(parts[part], key=lambda ranked: ranked[0]):
            stems.append(draw(inner))
        height = 1 + max(start for start, _ in stems)
        top, bottom = stems[0][1], stems[-1][1]
        lines.extend((start, place, height, place) for start, place in stems)
        lines.append((height, top, height, bottom))
        if part != ROOT_NODE:
            supports.append((height, (top + bottom) / 2, table["Support"][part]))
        return height, (top + bottom) / 2

    draw(ROOT_NODE)
    return TreeDrawing(
        leaves,
        pd.DataFrame(lines, columns=_LINE),
        pd.DataFrame(supports, columns=["height", "place", "Support"]),
    )
