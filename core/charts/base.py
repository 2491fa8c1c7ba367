"""What all charts share: each author's color and shape, label sizes and alt text."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, Protocol

import altair as alt

# Altair refuses over 5,000 rows by default, and a heat map of 71 texts has more.
alt.data_transformers.disable_max_rows()

PICK = "pick"
"""The name of a chart's click selection."""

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
NEUTRAL = "#82868F"
"""For unknown texts, "no evidence" and guide lines, in both themes."""
INK_ON_LIGHT, INK_ON_DARK = "#31333F", "#E6E6EB"
UNKNOWN_SHAPE = "diamond"
_JOINT_SHAPE = "M-1,-0.9L1,0.9L1,-0.9L-1,0.9Z"  # A bow tie.

AnyChart = alt.Chart | alt.LayerChart | alt.FacetChart | alt.VConcatChart | alt.HConcatChart
Styles = dict[str, tuple[str, str]]
LIVE = alt.NamedData("live")


class HasAuthors(Protocol):
    """A `Corpus` or `ChartNames`. An author's rank in it settles their color and shape."""

    @property
    def authors_by_size(self) -> tuple[str, ...]: ...


class Look(NamedTuple):
    """The size of labels, the color of text and the width to expect, for a screen or for paper."""

    label_size: int = 13
    ink: str = INK_ON_LIGHT
    width: int = 910


_visitors_look: Callable[[], Look] = Look
_chosen_look: ContextVar[Look | None] = ContextVar("look", default=None)


def take_look_from(source: Callable[[], Look]) -> None:
    """Ask `source` whenever a chart is built, since each visitor to a dashboard has their own."""
    global _visitors_look
    _visitors_look = source


@contextmanager
def looking(look: Look) -> Iterator[None]:
    """Charts that this thread builds meanwhile have `look`, and not the visitor's."""
    before = _chosen_look.set(look)
    try:
        yield
    finally:
        _chosen_look.reset(before)


def current_look() -> Look:
    return _chosen_look.get() or _visitors_look()


def configuration(look: Look) -> dict[str, Any]:
    """Vega-Lite's `config`, which sets the type of every axis, legend and label."""
    size, color = look.label_size, look.ink
    fonts = {"labelFontSize": size, "titleFontSize": size, "labelColor": color, "titleColor": color}
    return {
        "axis": {**fonts, "labelLimit": 320},
        "axisY": {"labelFlush": False},
        "legend": {**fonts, "labelLimit": 320, "orient": "top"},
        "header": fonts,
        "text": {"fontSize": size, "color": color},
    }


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


def _scale(corpus: HasAuthors, groups: Iterable[str], part: int) -> alt.Scale:
    domain = list(dict.fromkeys(groups))
    styles = author_styles(corpus, domain)
    styles.setdefault("Joint", (NEUTRAL, _JOINT_SHAPE))
    unknown = (NEUTRAL, UNKNOWN_SHAPE)
    return alt.Scale(domain=domain, range=[styles.get(group, unknown)[part] for group in domain])


def color_scale(corpus: HasAuthors, groups: Iterable[str]) -> alt.Scale:
    """Colors for `groups`, in that order. Any that is not an author is gray."""
    return _scale(corpus, groups, 0)


def shape_scale(corpus: HasAuthors, groups: Iterable[str]) -> alt.Scale:
    return _scale(corpus, groups, 1)


def label_size() -> int:
    """In pixels. Charts with a row for each label should size their rows from it."""
    return current_look().label_size


def ink() -> str:
    """The theme's text color, for text marks and outlines."""
    return current_look().ink


def short_labels(most: int = 24) -> str:
    """An axis's or legend's `labelExpr`. Names differ most at their ends, so the middle goes."""
    return f"truncate(datum.label, {most}, 'center', '…')"


def names_legend(**options: Any) -> alt.Legend:
    """For authors. Vega-Lite's own would cut off the ends that tell long names apart."""
    return alt.Legend(labelExpr=short_labels(20), **options)


def specification(chart: AnyChart) -> dict[str, Any]:
    """The chart as Vega-Lite, with its rows."""
    return chart.to_dict(validate=False)
