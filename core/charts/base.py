"""What all charts share: scales of color and shape, label sizes and alt text."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple

import altair as alt

from .styles import HasAuthors, author_styles

# Altair refuses over 5,000 rows by default, and a heat map of 71 texts has more.
alt.data_transformers.disable_max_rows()

PICK = "pick"
"""The name of a chart's click selection."""

NEUTRAL = "#82868F"
"""For unknown texts, "no evidence" and guide lines, in both themes."""
INK_ON_LIGHT, INK_ON_DARK = "#31333F", "#E6E6EB"
UNKNOWN_SHAPE = "diamond"
_JOINT_SHAPE = "M-1,-0.9L1,0.9L1,-0.9L-1,0.9Z"  # A bow tie.

AnyChart = alt.Chart | alt.LayerChart | alt.FacetChart | alt.VConcatChart | alt.HConcatChart
LIVE = alt.NamedData("live")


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
