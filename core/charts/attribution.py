"""Verdicts, the words behind one, and the held-out confusion matrix."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ..judging.verdict import DONT_KNOW
from ..methods.base import IN_BEST, IN_RUNNER_UP, IN_TEXT
from .base import (
    NEUTRAL,
    AnyChart,
    color_scale,
    label_size,
    names_legend,
    shape_scale,
    short_labels,
)
from .styles import HasAuthors

MOST_NUMBERED = 12  # With more candidates, a confusion matrix has no room for its figures.
_MATRIX_HEIGHT = 250  # In pixels. With its names, it then fits under an answer on a projector.
ACCENT = "#6A6FD1"


def _rows() -> alt.Step:
    return alt.Step(label_size() + 5)


def verdicts(authors: HasAuthors, table: pd.DataFrame, needed: float) -> AnyChart:
    """A mark for each row of `verdict.full_table`, and a line at the confidence `needed`."""
    guesses = sorted(table["Best guess"].dropna().unique())
    legend = names_legend(columns=2)
    colors = color_scale(authors, guesses)
    base = alt.Chart(table.dropna(subset="Best guess")).encode(
        y=alt.Y(
            "Text:N",
            scale=alt.Scale(domain=list(table["Text"])),
            title=None,
            axis=alt.Axis(grid=True, labelOverlap=False, labelExpr=short_labels()),
        ),
        x=alt.X(
            "Confidence:Q",
            scale=alt.Scale(domain=[0, 1]),
            axis=alt.Axis(format="%", tickCount=5, grid=False),
            title="Chance that the best guess wrote it",
        ),
        color=alt.Color("Best guess:N", scale=colors, title=None, legend=legend),
        shape=alt.Shape(
            "Best guess:N", scale=shape_scale(authors, guesses), title=None, legend=legend
        ),
        tooltip=[
            "Text:N",
            "Best guess:N",
            alt.Tooltip("Confidence:Q", format=".1%"),
            "Why no verdict:N",
        ],
    )
    undecided = alt.datum.Verdict == DONT_KNOW
    marks = base.mark_point(filled=True, size=label_size() * 9, opacity=1, strokeWidth=2).encode(
        fillOpacity=alt.when(undecided).then(alt.value(0)).otherwise(alt.value(1)),
        stroke=alt.Stroke("Best guess:N", scale=colors, title=None, legend=legend),
    )
    if not np.isfinite(needed):
        return marks.properties(height=_rows())
    line = alt.Chart(pd.DataFrame({"Confidence": [needed]}))
    rule = line.mark_rule(color=NEUTRAL, strokeDash=[4, 3]).encode(x="Confidence:Q")
    return (rule + marks).properties(height=_rows())


def tally(authors: HasAuthors, counts: pd.DataFrame) -> AnyChart:
    """A bar for each `Verdict`, as long as its number of `Texts`."""
    bars = alt.Chart(counts, height=_rows()).mark_bar()
    return bars.encode(
        x=alt.X("Texts:Q", axis=alt.Axis(tickMinStep=1)),
        y=alt.Y(
            "Verdict:N",
            sort=None,
            title=None,
            axis=alt.Axis(labelOverlap=False, labelExpr=short_labels()),
        ),
        color=alt.Color("Verdict:N", scale=color_scale(authors, counts["Verdict"]), legend=None),
        tooltip=["Verdict:N", "Texts:Q"],
    )


def chances(authors: HasAuthors, table: pd.DataFrame) -> AnyChart:
    """A bar for each `Candidate`, as long as their `Chance`, with that in words as its `label`."""
    base = alt.Chart(table).encode(
        x=alt.X("Chance:Q", scale=alt.Scale(domain=[0, 1]), axis=alt.Axis(format="%", tickCount=5)),
        y=alt.Y("Candidate:N", sort=None, title=None, axis=alt.Axis(labelExpr=short_labels(20))),
    )
    color = alt.Color("Candidate:N", scale=color_scale(authors, table["Candidate"]), legend=None)
    figures = base.mark_text(align="left", dx=4).encode(text="label:N")
    chart = alt.LayerChart(layer=[base.mark_bar().encode(color=color), figures])
    return chart.properties(height=alt.Step(label_size() + 14))


def clues(authors: HasAuthors, table: pd.DataFrame, author: str, rival: str) -> AnyChart:
    """A bar for each `Word`, which points right for `author`. Its rates are in the tooltip."""
    shown = table.assign(Favors=np.where(table["Weight"] > 0, author, rival))
    titles = {IN_TEXT: IN_TEXT, IN_BEST: f"By {author}", IN_RUNNER_UP: f"By {rival}"}
    rates = [alt.Tooltip(f"{rate}:Q", title=title, format=".2f") for rate, title in titles.items()]
    bars = alt.Chart(shown, height=_rows()).mark_bar()
    return bars.encode(
        x=alt.X("Weight:Q", title="Weight of evidence", axis=alt.Axis(tickCount=4)),
        y=alt.Y("Word:N", sort=None, title=None, axis=alt.Axis(labelOverlap=False)),
        color=alt.Color(
            "Favors:N", scale=color_scale(authors, [rival, author]), legend=names_legend(title=None)
        ),
        tooltip=["Word:N", "Favors:N", *rates],
    )


def confusion(cells: pd.DataFrame, candidates: Sequence[str]) -> AnyChart:
    """Shaded by the share of each author's texts, so that a small author's mistakes show."""
    table = cells.assign(Share=cells["Texts"] / cells.groupby("Author")["Texts"].transform("sum"))
    numbered, size = len(candidates) <= MOST_NUMBERED, label_size()
    names = alt.Scale(domain=list(candidates))
    labels: dict[str, Any] = {
        "labelOverlap": False,
        "labelFontSize": size if numbered else 10,
    }
    # Where columns are too narrow for names, they still follow the order of the rows.
    fits = f"width / {len(candidates)} >= 9 ? {short_labels(18)} : ''"
    across = alt.Axis(labelAngle=-40 if numbered else -90, labelExpr=fits, **labels)
    down = alt.Axis(labelExpr=short_labels(18), **labels)
    base = alt.Chart(table).encode(
        x=alt.X("Best guess:N", scale=names, axis=across),
        y=alt.Y("Author:N", scale=names, title="True author", axis=down),
        tooltip=["Author:N", "Best guess:N", "Texts:Q"],
    )
    shade = alt.Opacity("Share:Q", scale=alt.Scale(domain=[0, 1], range=[0.2, 0.8]), legend=None)
    chart: AnyChart = base.mark_rect(color="#7F84DB").encode(opacity=shade)
    if not numbered:
        return chart.properties(width=alt.Step(12), height=alt.Step(12))
    chart += base.mark_text(fontWeight="bold").encode(text="Texts:Q")
    column = size * 3 + 6
    row = np.clip(_MATRIX_HEIGHT // len(candidates), size + 5, column)
    return chart.properties(width=alt.Step(column), height=alt.Step(int(row)))
