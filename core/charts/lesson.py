"""What the Lesson's charts share: texts as marks, a row for each group."""

from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ..lesson.contest import Contest
from .base import (
    NEUTRAL,
    PICK,
    color_scale,
    ink,
    label_size,
    names_legend,
    shape_scale,
    short_labels,
)


def rows_shown(contest: Contest, show_unknown: bool) -> np.ndarray:
    """The places of the texts that a chart may show."""
    return np.flatnonzero(contest.corpus.known[contest.rows] | show_unknown)


def text_columns(contest: Contest, verdicts: np.ndarray) -> dict[str, Any]:
    """What a chart says of each text. `lane` spreads a group's marks so that few hide others."""
    return {
        "text": contest.ids,
        "group": contest.groups,
        "verdict": [contest.name(side) for side in verdicts.tolist()],
        "mistake": contest.known & (verdicts != contest.sides),
        "lane": np.arange(len(verdicts)) * 0.618034 % 1,
    }


def text_table(contest: Contest, verdicts: np.ndarray, show_unknown: bool) -> pd.DataFrame:
    """The `text_columns` of the texts that may be shown, indexed by their places."""
    return pd.DataFrame(text_columns(contest, verdicts)).iloc[rows_shown(contest, show_unknown)]


def group_rows(groups: list[str]) -> alt.Y:
    axis = alt.Axis(
        title=None, ticks=False, domain=False, labelExpr=short_labels(18), labelOverlap=False
    )
    return alt.Y("group:N", scale=alt.Scale(domain=groups), axis=axis)


def text_marks(
    contest: Contest, base: alt.Chart, size: int = 90, legend: bool = False
) -> alt.LayerChart:
    """Each text in its author's color and shape, ringed if it is a mistake, and clickable."""
    groups, area = contest.group_names, size * (label_size() / 13)
    key = names_legend(title=None, orient="bottom", columns=3, offset=0) if legend else None
    pick = alt.selection_point(PICK, fields=["text"], toggle=False)
    rings = base.transform_filter("datum.mistake").mark_point(
        size=area * 3.2, stroke=ink(), strokeWidth=1.5, opacity=1
    )
    marks = (
        base.mark_point(filled=True, size=area, opacity=0.85, cursor="pointer")
        .encode(
            color=alt.Color("group:N", scale=color_scale(contest.corpus, groups), legend=key),
            shape=alt.Shape("group:N", scale=shape_scale(contest.corpus, groups), legend=key),
        )
        .add_params(pick)
    )
    return alt.LayerChart(layer=[rings, marks])


def strip(
    contest: Contest,
    texts: pd.DataFrame | alt.NamedData,
    x: alt.X,
    groups: list[str],
    size: int = 90,
) -> alt.LayerChart:
    """Texts along `x`. `texts` is a `text_table` with the field that `x` names."""
    base = alt.Chart(texts).encode(
        x=x,
        y=group_rows(groups),
        yOffset=alt.YOffset("lane:Q", scale=alt.Scale(domain=[-0.3, 1.3])),
        tooltip=["text:N", "group:N", "verdict:N", alt.Tooltip(x.shorthand, format=".2f")],
    )
    return text_marks(contest, base, size)


def guide(**position: alt.XDatum | alt.YDatum) -> alt.Chart:
    one_row = alt.Chart(pd.DataFrame({"row": [0]}))
    return one_row.mark_rule(color=NEUTRAL, strokeWidth=1.5).encode(**position)


def toward(contest: Contest, measure: str = "") -> str:
    """An axis title that says which way is whose."""
    parts = f"← {_short(contest.first)}", measure, f"{_short(contest.second)} →"
    return " · ".join(filter(None, parts))


def _short(name: str) -> str:
    return name if len(name) <= 16 else f"{name[:7]}…{name[-8:]}"


def favored_color(contest: Contest, legend: bool = False) -> alt.Color:
    scale = color_scale(contest.corpus, [contest.first, contest.second])
    return alt.Color("favors:N", scale=scale, legend=names_legend(title=None) if legend else None)


def favors(contest: Contest, values: pd.Series) -> np.ndarray:
    return np.where(values > 0, contest.second, contest.first)
