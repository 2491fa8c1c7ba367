"""The running total of evidence down a text."""

import altair as alt
import pandas as pd

from ..lesson.contest import Contest
from .base import AnyChart
from .lesson import guide, toward
from .styles import contest_styles


def running_chart(contest: Contest, running: pd.DataFrame) -> AnyChart:
    styles = contest_styles(contest)
    reach = max(running["evidence"].abs().max(), 1)
    scale = alt.Scale(domain=[-reach, reach])
    axis = alt.Axis(orient="top", tickCount=5, title=toward(contest))
    y = alt.Y(
        "read:Q", title=None, scale=alt.Scale(reverse=True), axis=alt.Axis(format="%", tickCount=4)
    )
    sides = {
        contest.first: running["evidence"].clip(upper=0),
        contest.second: running["evidence"].clip(lower=0),
    }
    areas = [
        alt.Chart(running.assign(evidence=evidence))
        .mark_area(orient="horizontal", color=styles[author][0], opacity=0.7)
        .encode(alt.X("evidence:Q", scale=scale, axis=axis, stack=None), y)
        for author, evidence in sides.items()
    ]
    return alt.layer(*areas, guide(x=alt.XDatum(0))).properties(height=380)
