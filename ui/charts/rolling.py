"""Each candidate's probability along one text."""

import altair as alt
import numpy as np
import pandas as pd

from core.corpus import Corpus
from core.stylometry.rolling import Rolling
from core.stylometry.stretches import SURE
from ui.charts.base import NEUTRAL, color_scale, ink, names_legend, shape_scale

PICK = "pick"
UNCERTAIN = "Uncertain"

_MOST_LINES = 8
_MARKS_A_LINE = 20


def window_table(result: Rolling) -> pd.DataFrame:
    table = pd.DataFrame(result.probabilities.round(4), columns=list(result.authors))
    table = table.add_prefix("Probability of ")
    table.insert(0, "First word", result.starts + 1)
    table.insert(1, "Last word", result.starts + result.window)
    return table


def stretch_table(result: Rolling) -> pd.DataFrame:
    return pd.DataFrame(
        [(author or UNCERTAIN, start + 1, end) for author, start, end in result.stretches],
        columns=["Leader", "First word", "Last word"],
    )


def rolling_chart(corpus: Corpus, result: Rolling, opened: int | None = None) -> alt.LayerChart:
    """`opened` is the window whose passage is being read."""
    peaks = result.probabilities.max(axis=0)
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
    groups = [*authors, UNCERTAIN]
    legend = names_legend(title=None, columns=alt.expr("max(2, floor(width / 130))"))
    color = alt.Color("Author:N", scale=color_scale(corpus, groups), legend=legend)
    shape = alt.Shape("Author:N", scale=shape_scale(corpus, groups), legend=legend)
    along = alt.X(
        "word:Q",
        title="Words into the text",
        scale=alt.Scale(domain=[0, result.length], nice=False),
        axis=alt.Axis(tickCount=8, labelOverlap=True),
    )
    up = alt.Y(
        "probability:Q",
        title="Probability",
        scale=alt.Scale(domain=[0, 1.16], nice=False),
        axis=alt.Axis(format="%", values=[0, 0.5, SURE, 1]),
    )

    stretches = alt.Chart(stretch_table(result).set_axis(["Author", "word", "end"], axis=1))
    stretches = stretches.encode(x=along, x2="end:Q")
    doubt = stretches.transform_filter(f"datum.Author == '{UNCERTAIN}'")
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
            "Likeliest": np.array(result.authors)[result.probabilities.argmax(axis=1)],
            "Probability": result.probabilities.max(axis=1),
        }
    )
    tooltip = ["Word:Q", "Likeliest:N", alt.Tooltip("Probability:Q", format=".0%")]
    return (
        alt.Chart(targets)
        .mark_rect(opacity=0, cursor="pointer")
        .encode(x=along, x2="end:Q", tooltip=tooltip)
        .add_params(alt.selection_point(PICK, fields=["Word"], toggle=False))
    )
