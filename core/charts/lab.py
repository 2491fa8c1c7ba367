"""The Word lab's charts."""

import altair as alt
import numpy as np
import pandas as pd
import pyarrow as pa

from ..lesson.contest import Contest
from ..lesson.lab import Luck
from ..lesson.scoring import sides_of
from .base import LIVE, NEUTRAL, UNKNOWN_SHAPE, AnyChart, ink, label_size
from .lesson import (
    favored_color,
    favors,
    group_rows,
    guide,
    rows_shown,
    strip,
    text_columns,
    text_table,
    toward,
)

_DRAFT = "Your text"


def _evidence_axis(contest: Contest) -> alt.X:
    axis = alt.Axis(title=toward(contest, "evidence"), tickCount=8)
    return alt.X("evidence:Q", axis=axis, scale=alt.Scale(padding=16, nice=False))


def evidence_rows(contest: Contest, evidence: np.ndarray, show_unknown: bool) -> pa.Table:
    """The live rows of `evidence_chart`. By way of pandas they would be a seventh of a click."""
    columns = {**text_columns(contest, sides_of(evidence)), "evidence": evidence}
    return pa.table(columns).take(rows_shown(contest, show_unknown))


def evidence_chart(contest: Contest, texts: pd.DataFrame | alt.NamedData = LIVE) -> AnyChart:
    marks = strip(contest, texts, _evidence_axis(contest), contest.group_names)
    return alt.layer(guide(x=alt.XDatum(0)), marks).properties(
        height=_height(len(contest.group_names)), padding={"bottom": 1}
    )


def _height(rows: int) -> int:
    return max(rows, 4) * 24 + 4 * label_size() + 12


def forgery_table(contest: Contest, evidence: np.ndarray, own: float) -> pd.DataFrame:
    """The known texts with their `evidence`, and a visitor's with its `own`."""
    table = text_table(contest, sides_of(evidence), show_unknown=True).assign(evidence=evidence)
    verdict = contest.name(int(sides_of(np.array(own))))
    draft = pd.DataFrame([[_DRAFT, _DRAFT, verdict, False, 0.5, own]], columns=table.columns)
    return pd.concat([table[contest.known], draft], ignore_index=True)


def forgery_chart(contest: Contest) -> AnyChart:
    groups = [contest.first, _DRAFT, contest.second]
    draft = (
        alt.Chart(LIVE)
        .transform_filter(alt.datum.group == _DRAFT)
        .mark_point(shape=UNKNOWN_SHAPE, size=500, filled=True, color=ink(), opacity=1)
        .encode(x="evidence:Q", y=group_rows(groups), yOffset="lane:Q")
    )
    known = strip(contest, LIVE, _evidence_axis(contest), groups, size=60)
    return alt.layer(guide(x=alt.XDatum(0)), known, draft).properties(
        height=_height(len(groups)), padding={"bottom": 1}
    )


def contribution_chart(contest: Contest, words: pd.DataFrame) -> alt.Chart:
    table = words.assign(
        favors=favors(contest, words["evidence"]),
        label=words["word"] + " ×" + words["uses"].round().astype(int).astype(str),
    )
    return (
        alt.Chart(table)
        .mark_bar()
        .encode(
            x=alt.X("evidence:Q", title=toward(contest), axis=alt.Axis(tickCount=4)),
            y=alt.Y("label:N", sort=None, title=None, axis=alt.Axis(labelOverlap=False)),
            color=favored_color(contest),
            tooltip=["word", "uses", alt.Tooltip("evidence", format="+.2f"), "favors"],
        )
        .properties(height=alt.Step(label_size() + 3))
    )


def luck_chart(luck: Luck) -> AnyChart:
    total = luck.total
    shuffles = pd.Series(luck.shuffled).value_counts().rename_axis("right").reset_index()
    x = alt.X(
        "low:Q",
        title=f"Training texts right, of {total}",
        scale=alt.Scale(domain=[0, total + 1], nice=False),
        axis=alt.Axis(tickMinStep=1, format="d"),
    )
    bars = (
        alt.Chart(shuffles.assign(low=shuffles["right"] - 0.45, high=shuffles["right"] + 0.45))
        .mark_rect(color=NEUTRAL)
        .encode(
            x=x,
            x2="high",
            y=alt.Y("count:Q", title="Shuffles", axis=alt.Axis(tickCount=4)),
            y2=alt.datum(0),
            tooltip=["right", "count"],
        )
    )
    real = alt.Chart(pd.DataFrame({"low": [luck.real]})).encode(x="low:Q")
    on_left = luck.real > total / 3
    label = real.mark_text(align="right" if on_left else "left", fontWeight="bold").encode(
        text=alt.value(f"Real names: {luck.real}"), y=alt.value(-10)
    )
    return alt.layer(bars, real.mark_rule(color=ink(), size=3), label).properties(height=190)
