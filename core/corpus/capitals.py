"""Where a name may start, found for many texts at once.

A pattern would take four times as long to scan them. The first three letters of a word rule out
nearly every place, so that Python sees only a few.
"""

from collections.abc import Iterable, Sequence

import numpy as np

_OPENING = 3  # Letters
# An ASCII letter's last five bits are the same in both cases. All that is not ASCII is one more.
_LETTER_BITS, _NOT_ASCII = 31, 32


def _kinds(points: np.ndarray) -> np.ndarray:
    return np.where(points < 128, points & _LETTER_BITS, _NOT_ASCII)


def _points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


class Openings:
    """The ways in which any of `names` may begin, if it has a capital or is not in ASCII."""

    def __init__(self, names: Iterable[str]) -> None:
        self._is_possible = np.zeros((_NOT_ASCII + 1,) * _OPENING, bool)
        for opening in {name[:_OPENING] for name in names}:  # Anything may follow a shorter name.
            self._is_possible[tuple(_kinds(_points(opening)))] = True
        for place in range(_OPENING):  # A letter with an accent may stand for a plain one.
            self._is_possible.swapaxes(0, place)[_NOT_ASCII] = True

    def find(self, texts: Sequence[str]) -> list[list[int]]:
        """For each text, the places where a word begins in one of those ways."""
        points = _points(" ".join(["", *texts, " " * _OPENING]))
        # Without a sign, what comes before "A" wraps around to a large number.
        places = np.flatnonzero((points - ord("A") < 26) | (points >= ord("À")))
        characters = points.view("U1")
        places = places[~np.strings.isalnum(characters[places - 1])]
        places = places[np.strings.isalpha(characters[places])]
        openings = tuple(_kinds(points[places + step]) for step in range(_OPENING))
        places = places[self._is_possible[openings]]

        starts = np.cumsum([1, *(len(text) + 1 for text in texts)])
        rows = starts.searchsorted(places, "right") - 1
        found: list[list[int]] = [[] for _ in texts]
        for row, place in zip(rows.tolist(), (places - starts[rows]).tolist(), strict=True):
            found[row].append(place)
        return found
