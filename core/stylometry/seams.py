"""The exact place at which one hand gives way to another.

Windows are too wide to show it, and the candidates' chances too unsteady. So the text's own words
help: a seam is where the blocks on each side are most like each other.
"""

from typing import NamedTuple

import numpy as np

from ..corpus.counts import Counts
from ..corpus.samples import Texts, mean_by
from . import breaks

# Neither is critical: from 600 to 3,000 tokens placed the development novelists' seams alike.
_TOKENS = 800
_SHORTEST_SIDE = 0.06


class Seam(NamedTuple):
    """`style_break` is the strength of a break there, or 0 in a passage too short to show one."""

    word: int
    style_break: float


def _separation(vectors: np.ndarray) -> np.ndarray:
    """For each border: how much more alike the rows on one side are than those across it.

    A row's likeness to itself is left out, since it would favor a very short side.
    """
    vectors = vectors - vectors.mean(axis=0)
    size = len(vectors)
    before = np.arange(1, size)
    after = size - before
    # The rows sum to zero, so the two sides' sums are equal and opposite.
    squared_sum = np.square(vectors.cumsum(axis=0)[:-1]).sum(axis=1)
    squares = np.square(vectors).sum(axis=1).cumsum()
    among_before = (squared_sum - squares[:-1]) / np.maximum(before * (before - 1), 1)
    among_after = (squared_sum - squares[-1] + squares[:-1]) / np.maximum(after * (after - 1), 1)
    across = -squared_sum / (before * after)
    return (among_before + among_after - 2 * across) * before * after / size


def _directions(vectors: np.ndarray) -> np.ndarray:
    return vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)


class SeamFinder:
    """Holds one text as small pieces, from which the blocks of any passage are put together.

    Parameters
    ----------
    pieces
        The evidence in each piece. A piece that was all shared has no words.
    borders
        The words into the text at which the pieces start, and then its length.
    log_odds
        Pieces x hands, from the windows around each piece.
    names
        Tokens that belong to the story.
    """

    def __init__(
        self, pieces: Texts, borders: np.ndarray, log_odds: np.ndarray, names: set[str]
    ) -> None:
        self.pieces, self.borders, self.log_odds, self.names = pieces, borders, log_odds, names

    def _blocks(self, rows: np.ndarray, count: int) -> tuple[Texts, np.ndarray]:
        """The pieces at `rows` joined into `count` blocks, and the block that each went to."""
        owners = np.arange(len(rows)) * count // len(rows)
        join, counts = mean_by(owners, count).sign(), self.pieces.counts
        joined = Counts(join @ counts.matrix[rows], counts.tokens)
        return Texts(joined, join @ self.pieces.words[rows]), owners

    def _roots(self, blocks: Texts, most: int) -> np.ndarray:
        commonest = blocks.commonest(most + len(self.names), marks=True)
        tokens = [token for token in commonest if token not in self.names][:most]
        return np.sqrt(blocks.rates_of(tokens))

    def _style_break(self, rows: np.ndarray, share: float) -> float:
        words = int(self.pieces.words[rows].sum())
        count = min(breaks.BLOCKS, words // breaks.SHORTEST_BLOCK, len(rows))
        if count < breaks.FEWEST_BLOCKS:
            return 0.0
        roots = self._roots(self._blocks(rows, count)[0], breaks.TOKENS)
        if not roots.size:
            return 0.0
        is_near = np.abs(np.arange(1, count) - share * count) <= 2
        return float(breaks.strengths(roots, words)[is_near].max())

    def between(self, start: int, end: int) -> Seam | None:
        """The likeliest seam between two words, or None if there is too little to go by."""
        is_inside = (self.borders[:-1] >= start) & (self.borders[1:] <= end)
        rows = np.flatnonzero(is_inside & (2 * self.pieces.words > np.diff(self.borders)))
        if len(rows) < breaks.FEWEST_BLOCKS:
            return None
        count = min(breaks.BLOCKS, len(rows))
        blocks, owners = self._blocks(rows, count)
        roots = self._roots(blocks, _TOKENS)
        # Three witnesses have an equal say, as each is misled by something different: the words
        # as they are, the words with the story's own swings damped, and the candidates' chances.
        witnesses = (
            _directions((roots - roots.mean(axis=0)) / (roots.std(axis=0) + 1e-9)),
            _directions(breaks.steadied(roots)),
            mean_by(owners, count) @ self.log_odds[rows],
        )
        margin = max(round(_SHORTEST_SIDE * count), 2)
        curves = [_separation(each)[margin - 1 : count - margin] for each in witnesses]
        block = margin + int(np.argmax(sum(curve / (np.ptp(curve) + 1e-9) for curve in curves)))
        word = int(self.borders[rows[owners == block][0]])
        return Seam(word, self._style_break(rows, block / count))
