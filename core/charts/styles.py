"""Each author's color and shape. Tiles and marked words use them too, so this needs no Altair."""

from collections.abc import Iterable
from typing import Protocol

from ..lesson.contest import Contest

# Okabe and Ito's color-blind-safe set, then Paul Tol's, less those that fade on white or black.
COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#999933", "#AA4499")
_STAR = "M0,-1.3L.35,-.45L1.25,-.4L.55,.2L.75,1.1L0,.6L-.75,1.1L-.55,.2L-1.25,-.4L-.35,-.45Z"
_BAR = "M-1.2,-.45L1.2,-.45L1.2,.45L-1.2,.45Z"
# Nine shapes against eight colors make 72 distinct pairs, and tell nine authors apart in gray.
SHAPES = (
    "circle",
    "square",
    "triangle-up",
    "cross",
    "triangle-down",
    "triangle-right",
    "triangle-left",
    _STAR,
    _BAR,
)

Styles = dict[str, tuple[str, str]]


class HasAuthors(Protocol):
    """A `Corpus` or `ChartNames`. An author's rank in it settles their color and shape."""

    @property
    def authors_by_size(self) -> tuple[str, ...]: ...


def author_styles(corpus: HasAuthors, together: Iterable[str]) -> Styles:
    """Each author's color and shape, the same on every page.

    Both repeat in a large corpus, so a few who are shown `together` move on to free ones.
    """
    styles = {
        author: (COLORS[rank % len(COLORS)], SHAPES[rank % len(SHAPES)])
        for rank, author in enumerate(corpus.authors_by_size)
    }
    shown = [author for author in together if author in styles]
    free_colors, free_shapes = list(COLORS), list(SHAPES)
    for author in shown if len(shown) <= len(COLORS) else ():
        color, shape = styles[author]
        styles[author] = _take(color, free_colors), _take(shape, free_shapes)
    return styles


def _take(wanted: str, free: list[str]) -> str:
    return free.pop(free.index(wanted) if wanted in free else -1)


def contest_styles(contest: Contest) -> Styles:
    return author_styles(contest.corpus, [contest.first, contest.second])
