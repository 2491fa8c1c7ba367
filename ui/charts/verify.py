"""A text's score among the scores of known passages, and each author's score."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from core.corpus import Corpus
from core.stylometry.verification import DONT_KNOW, NO, YES, Verification
from ui.charts.base import NEUTRAL, color_scale, ink, label_size, short_labels

_BINS = 20
_MOST_BARS = 8
_SHARE: dict[str, Any] = {
    "scale": alt.Scale(domain=[0, 1]),
    "axis": alt.Axis(format="%", tickCount=5),
}


def score_table(result: Verification) -> pd.DataFrame:
    return pd.DataFrame(result.scores.items(), columns=["Author", "Share of rounds won"])


def score_bars(corpus: Corpus, result: Verification) -> alt.LayerChart:
    table = score_table(result)
    table = table[(table.index < _MOST_BARS) | (table["Author"] == result.author)]
    base = alt.Chart(table).encode(
        x=alt.X("Share of rounds won:Q", **_SHARE),
        y=alt.Y("Author:N", sort=None, title=None, axis=alt.Axis(labelExpr=short_labels(20))),
    )
    color = alt.Color("Author:N", scale=color_scale(corpus, table["Author"]), legend=None)
    figures = base.mark_text(align="left", dx=4).encode(
        text=alt.Text("Share of rounds won:Q", format=".0%")
    )
    return alt.LayerChart(layer=[base.mark_bar().encode(color=color), figures]).properties(
        height=alt.Step(label_size() + 14)
    )


def trials_chart(result: Verification) -> alt.LayerChart:
    """Two histograms back to back: true authors above the line, and wrong ones below."""
    edges = np.linspace(0, 1, _BINS + 1)
    sides = {"Tried on their own author": (1, result.trials.same)}
    sides["Tried on a wrong author"] = (-1, result.trials.different)
    bins = pd.concat(
        pd.DataFrame({"score": edges[:-1], "to": edges[1:], "Known passages": name}).assign(
            share=sign * np.histogram(scores.clip(0, 1), edges)[0] / len(scores)
        )
        for name, (sign, scores) in sides.items()
    )
    across = alt.X("score:Q", title="Share of rounds won", **_SHARE)
    up = alt.Y(
        "share:Q",
        title="Known passages",
        scale=alt.Scale(domain=[-1, 1]),
        axis=alt.Axis(labelExpr="format(abs(datum.value), '.0%')", tickCount=5),
    )
    fill = alt.Color(
        "Known passages:N",
        scale=alt.Scale(domain=list(sides), range=["#6A6FD1", NEUTRAL]),
        legend=alt.Legend(title=None, direction="vertical"),
    )
    this = alt.Chart(pd.DataFrame({"score": [result.score]})).encode(x=across)
    on_left = result.score > 0.5
    layers = [
        alt.Chart(bins)
        .mark_rect()
        .encode(x=across, x2="to:Q", y=up, y2=alt.Y2Datum(0), color=fill),
        this.mark_rule(color=ink(), strokeWidth=3),
        this.mark_text(
            align="right" if on_left else "left", dx=-24 if on_left else 24, fontWeight="bold"
        ).encode(y=alt.YDatum(0.62), text=alt.value("This text →" if on_left else "← This text")),
    ]
    if result.thresholds:
        cuts = [0, result.thresholds.no_below, result.thresholds.yes_above, 1]
        table = pd.DataFrame({"score": cuts[:-1], "to": cuts[1:], "zone": [NO, DONT_KNOW, YES]})
        table["middle"] = (table["score"] + table["to"]) / 2
        gray = alt.Chart(table[1:2]).mark_rect(color=NEUTRAL, opacity=0.16)
        names = alt.Chart(table[table["to"] > table["score"]]).mark_text(dy=-10)
        layers.insert(0, gray.encode(x=across, x2="to:Q"))
        layers.append(names.encode(x="middle:Q", y=alt.value(0), text="zone:N"))
    return alt.LayerChart(layer=layers, height=330)
