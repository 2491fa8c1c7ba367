"""Claims along the scale of evidence, from against on the left to for on the right."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from .attribution import ACCENT
from .base import NEUTRAL, ink, label_size, short_labels
from .styles import COLORS

MOST_CLAIM_ROWS = 40
"""Past this many texts, a row each would not fit a page, so they share a row for each answer."""

_TICKS = [0.001, 0.01, 0.1, 1, 10, 100, 1000]
_BLUE, _ORANGE = COLORS[:2]


def _along(title: str) -> alt.X:
    fraction = "datum.value < 1 ? '1/' + round(1 / datum.value) : datum.value"
    axis = alt.Axis(
        values=_TICKS,
        labelExpr=fraction,
        labelOverlap=True,
        labelSeparation=6,
        labelFlush=True,
        grid=False,
    )
    scale = alt.Scale(type="log", domain=[_TICKS[0] / 2, _TICKS[-1] * 2], nice=False)
    return alt.X("Ratio:Q", title=title, axis=axis, scale=scale)


def _gray_zone(limits: tuple[float, float], along: alt.X) -> alt.Chart:
    low, high = np.clip(limits, _TICKS[0] / 2, _TICKS[-1] * 2)
    zone = alt.Chart(pd.DataFrame({"Ratio": [low], "end": [high]}))
    return zone.mark_rect(color=NEUTRAL, opacity=0.18).encode(x=along, x2="end:Q")


def _scattered(count: int) -> np.ndarray:
    """Heights within a row that keep marks apart, and are the same every time."""
    return np.random.default_rng(0).uniform(0.15, 0.85, count).round(2)


def among_known(ratio: float, known: pd.DataFrame, limits: tuple[float, float]) -> alt.LayerChart:
    """One text's ratio as a line. `known` has each held-out text's Writer, Ratio and is_own."""
    along = _along("Weight of the evidence: against, or for")
    writers = alt.Axis(labelExpr=short_labels(16), ticks=False, domain=False)
    is_own = alt.when(alt.datum.is_own)
    marks = (
        alt.Chart(known.assign(height=_scattered(len(known))))
        .mark_point(filled=True, size=45, opacity=0.7)
        .encode(
            x=along,
            y=alt.Y("Writer:N", sort=None, title=None, axis=writers),
            yOffset=alt.YOffset("height:Q", scale=alt.Scale(domain=[0, 1])),
            color=is_own.then(alt.value(ACCENT)).otherwise(alt.value(NEUTRAL)),
        )
    )
    text = alt.Chart(pd.DataFrame({"Ratio": [ratio], "name": ["This text"]})).encode(x=along)
    name = text.mark_text(dy=-10, fontWeight="bold", align="right" if ratio > 1 else "left")
    layers = [
        _gray_zone(limits, along),
        marks,
        text.mark_rule(color=ink(), strokeWidth=3),
        name.encode(y=alt.value(0), text="name:N"),
    ]
    return alt.LayerChart(layer=layers, height=260)


def class_chart(
    table: pd.DataFrame, answers: Sequence[str], limits: tuple[float, float]
) -> alt.LayerChart:
    """`table` has each text's Name, Answer and Ratio. `answers` run from against to for."""
    along = _along("Weight of the evidence: unlike, or like")
    has_rows = len(table) <= MOST_CLAIM_ROWS
    labels = alt.Axis(grid=has_rows, labelOverlap=False, labelExpr=short_labels(26))
    legend = alt.Legend(title=None, columns=alt.expr("max(1, floor(width / 150))"))
    colors = alt.Scale(domain=answers, range=[_ORANGE, NEUTRAL, _BLUE])
    shapes = alt.Scale(domain=answers, range=["triangle-left", "diamond", "circle"])
    table = table.sort_values("Ratio", kind="stable").assign(height=_scattered(len(table)))
    marks = (
        alt.Chart(table)
        .mark_point(filled=True, size=110 if has_rows else 50, opacity=1)
        .encode(
            x=along,
            y=alt.Y("Name:N" if has_rows else "Answer:N", sort=None, title=None, axis=labels),
            color=alt.Color("Answer:N", scale=colors, legend=legend),
            shape=alt.Shape("Answer:N", scale=shapes, legend=legend),
            tooltip=["Name:N", "Answer:N"],
        )
    )
    if not has_rows:
        marks = marks.encode(yOffset=alt.YOffset("height:Q", scale=alt.Scale(domain=[0, 1])))
    height = alt.Step(label_size() + 4) if has_rows else 300
    return alt.LayerChart(layer=[_gray_zone(limits, along), marks], height=height)
