"""Places for a scatter plot's labels, since Vega-Lite would print them over each other."""

import unicodedata
from collections.abc import Sequence

import numpy as np

# A label is tried ever further from its point, in pixels, and beside it before above or below.
# The steps are not critical: finer ones would only take longer.
_REACHES = (7, 13, 22, 34, 48, 66, 88, 115, 150, 200, 260, 330, 410, 500)
_ANGLES = np.radians([0, 180, 90, 270, *range(15, 360, 30), 30, 150, 210, 330])
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_MARK_RADIUS = 5


def text_width(text: str, size: int) -> float:
    """In pixels, erring on the wide side."""

    def ems(letter: str) -> float:
        """Rough widths of a sans-serif type, as a share of its size."""
        if unicodedata.east_asian_width(letter) in "WF":
            return 1.0
        if letter in " .,'ijlrtf":
            return 0.32
        if letter in "mwMW":
            return 0.85
        return 0.66 if letter.isupper() else 0.55

    return size * sum(map(ems, text)) + 4


def place_labels(
    points: np.ndarray, texts: Sequence[str], size: int, plot: tuple[int, int]
) -> tuple[np.ndarray, np.ndarray]:
    """Each label's center, and the spot on its edge nearest its point. All are in pixels.

    Earlier labels get the nearer places. One for which there is no room gets NaN.
    """
    centers = np.full((len(points), 2), np.nan)
    edges = centers.copy()
    taken, taken_halves = points, np.full(points.shape, float(_MARK_RADIUS))
    for row, (point, text) in enumerate(zip(points, texts, strict=True)):
        half = np.array([text_width(text, size), size + 1]) / 2
        # From a spot at some reach to the center of a label that just touches that spot.
        push = np.clip(2 * _DIRECTIONS, -1, 1) * half
        # A center within one of these boxes would put the label over a mark or another label.
        (left, top), (right, bottom) = (
            (taken - taken_halves - half).T,
            (taken + taken_halves + half).T,
        )
        for reach in _REACHES:
            tried = point + reach * _DIRECTIONS + push
            inside = ((tried >= half) & (tried <= plot - half)).all(axis=1)
            x, y = tried.T[..., None]
            covers = ((x > left) & (x < right) & (y > top) & (y < bottom)).any(axis=1)
            if (free := inside & ~covers).any():
                centers[row] = center = tried[free.argmax()]
                edges[row] = np.clip(point, center - half, center + half)
                taken, taken_halves = np.vstack([taken, center]), np.vstack([taken_halves, half])
                break
    return centers, edges
