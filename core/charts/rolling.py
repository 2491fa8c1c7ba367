"""Each candidate's probability along one text."""

import altair as alt
import numpy as np
import pandas as pd

from ..corpus import Corpus
from ..stylometry.breaks import BREAK, Breaks
from ..stylometry.rolling import UNCERTAIN, Rolling
from ..stylometry.stretches import clearest
from .attribution import ACCENT
from .base import NEUTRAL, color_scale, ink, names_legend, shape_scale

PICK = "pick"

_MOST_LINES = 8
_MARKS_A_LINE = 20


def _along(length: int) -> alt.X:
    scale, axis = (
        alt.Scale(domain=[0, length], nice=False),
        alt.Axis(tickCount=8, labelOverlap=True),
    )
    return alt.X("word:Q", title="Words into the text", scale=scale, axis=axis)


def breaks_chart(result: Breaks) -> alt.LayerChart:
    table, along = result.table().rename(columns={"Word": "word"}), _along(result.length)
    up = alt.Y("Strength:Q", title="Strength of a break", axis=alt.Axis(tickCount=5))
    curve = alt.Chart(table[table["Strength"] > 0]).encode(x=along, y=up, tooltip=list(table))
    main = clearest(result.changes)
    rows = [(change.word, change.chapter or "", change is main) for change in result.changes]
    breaks = alt.Chart(pd.DataFrame(rows, columns=["word", "Chapter", "main"])).encode(x=along)
    lesser, breaks = breaks.transform_filter("!datum.main"), breaks.transform_filter("datum.main")
    layers = [
        alt.Chart(pd.DataFrame({"Strength": [BREAK]}))
        .mark_rule(color=NEUTRAL, strokeDash=[5, 4])
        .encode(y=up),
        curve.mark_line(color=ACCENT, strokeWidth=3),
        curve.mark_point(opacity=0, size=200),
        lesser.mark_rule(color=NEUTRAL, strokeWidth=2, strokeDash=[2, 3]).encode(
            tooltip="Chapter:N"
        ),
        breaks.mark_rule(color=ink(), strokeWidth=1.5),
        breaks.mark_text(dy=-10).encode(y=alt.value(0), text="Chapter:N"),
    ]
    return alt.LayerChart(layer=layers, height=370)


def rolling_chart(corpus: Corpus, result: Rolling, opened: int | None = None) -> alt.LayerChart:
    """`opened` is the window whose passage is being read."""
    peaks = np.nan_to_num(result.probabilities).max(axis=0)
    shown = sorted(np.argsort(-peaks)[: np.clip((peaks > 0.2).sum(), 3, _MOST_LINES)])
    authors, windows = [result.authors[at] for at in shown], np.arange(len(result.starts))
    curves = pd.DataFrame(
        {
            "Author": np.repeat(authors, len(windows)),
            "word": np.tile(result.centers, len(shown)),
            "probability": result.probabilities[:, shown].T.ravel(),
            "marked": np.tile(windows % -(-len(windows) // _MARKS_A_LINE) == 0, len(shown)),
        }
    )
    groups = [*authors, *(stretch.label for stretch in result.stretches)]
    legend = names_legend(title=None, columns=alt.expr("max(2, floor(width / 130))"))
    color = alt.Color("Author:N", scale=color_scale(corpus, groups), legend=legend)
    shape = alt.Shape("Author:N", scale=shape_scale(corpus, groups), legend=legend)
    along = _along(result.length)
    up = alt.Y(
        "probability:Q",
        title="Chance",
        scale=alt.Scale(domain=[0, 1.16], nice=False),
        axis=alt.Axis(format="%", values=[0, 0.5, 1]),
    )

    stretches = alt.Chart(result.stretch_table().set_axis(["Author", "word", "end"], axis=1))
    stretches = stretches.encode(x=along, x2="end:Q")
    doubt = stretches.transform_filter(alt.datum.Author == UNCERTAIN)
    lines = alt.Chart(curves).encode(x=along, y=up)
    changes = pd.DataFrame({"word": [change.word for change in result.changes]}, dtype=int)
    layers = [
        doubt.mark_rect(color=NEUTRAL, opacity=0.16),
        stretches.mark_rect().encode(y=alt.YDatum(1.06), y2=alt.Y2Datum(1.16), color=color),
        lines.mark_line(strokeWidth=2.5).encode(color=color),
        lines.transform_filter("datum.marked")
        .mark_point(filled=True, size=70, opacity=1)
        .encode(color=color, shape=shape),
        alt.Chart(changes).mark_rule(color=ink(), strokeDash=[5, 4]).encode(x=along),
    ]
    if opened is not None:
        start = int(result.starts[opened])
        bracket = alt.Chart(pd.DataFrame({"word": [start], "end": [start + result.window]}))
        layers.append(bracket.mark_rect(filled=False, color=ink()).encode(x=along, x2="end:Q"))
    return alt.LayerChart(layer=[*layers, _click_targets(result, along)], height=390)


def _click_targets(result: Rolling, along: alt.X) -> alt.Chart:
    between = (result.centers[1:] + result.centers[:-1]) / 2
    targets = pd.DataFrame(
        {
            "word": [0, *between],
            "end": [*between, result.length],
            "Word": result.centers,
        }
    )
    return (
        alt.Chart(targets)
        .mark_rect(opacity=0, cursor="pointer")
        .encode(x=along, x2="end:Q", tooltip=["Word:Q"])
        .add_params(alt.selection_point(PICK, fields=["Word"], toggle=False))
    )
