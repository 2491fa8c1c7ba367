"""The two-sided chart of each author's words."""

import altair as alt
import numpy as np
import pandas as pd

from ..lesson.contest import Contest
from .base import PICK, AnyChart, label_size
from .lesson import favored_color, favors, guide, toward

FALSE_DISCOVERIES = 0.05  # The conventional share of false discoveries.
"""A difference with a q-value under this is drawn solid."""


def _axis(contest: Contest, by: str, reach: float) -> alt.X:
    scale = alt.Scale(domain=[-reach, reach], nice=False)
    if by == "ratio":
        ticks = [side * np.log(times) for times in (1, 2, 5, 20, 100, 1000) for side in (-1, 1)]
        axis = alt.Axis(values=sorted(set(ticks)), labelExpr="round(exp(abs(datum.value))) + '×'")
        return alt.X("strength:Q", scale=scale, axis=axis, title=toward(contest, "times likelier"))
    label = "format(datum.value + 1, '.1f')" if by == "zeta" else "abs(datum.value)"
    title = toward(contest, "Zeta" if by == "zeta" else "z-score")
    return alt.X(
        "strength:Q", scale=scale, axis=alt.Axis(labelExpr=label, tickCount=6), title=title
    )


def marker_chart(contest: Contest, words: pd.DataFrame, by: str) -> AnyChart:
    """The two authors' lists back to back, each word at the end of its bar."""
    table = words.assign(
        favors=favors(contest, words["strength"]),
        times=np.exp(words["log_ratio"].abs()),
        uses=words["first_uses"] + words["second_uses"],
    )
    table["rank"] = table.groupby("favors").cumcount()
    base = alt.Chart(table).encode(
        x=_axis(contest, by, table["strength"].abs().max() * 1.9),
        y=alt.Y("rank:O", axis=None),
        tooltip=[
            "word",
            "favors",
            alt.Tooltip("times", title="times likelier", format=".1f"),
            alt.Tooltip("uses", format=",.0f"),
            alt.Tooltip("zeta", format=".2f"),
            alt.Tooltip("q", format=".2g"),
        ],
    )
    bars = (
        base.mark_bar(cursor="pointer")
        .encode(
            color=favored_color(contest),
            opacity=alt.when(alt.datum.q < FALSE_DISCOVERIES)
            .then(alt.value(1))
            .otherwise(alt.value(0.4)),
        )
        .add_params(alt.selection_point(PICK, fields=["word"], toggle=False))
    )
    labels = base.mark_text(
        align=alt.expr("datum.strength > 0 ? 'left' : 'right'"),
        dx=alt.expr("datum.strength > 0 ? 5 : -5"),
    ).encode(text="word:N")
    layers = alt.layer(bars, labels, guide(x=alt.XDatum(0)))
    return layers.properties(height=alt.Step(label_size() + 7))
