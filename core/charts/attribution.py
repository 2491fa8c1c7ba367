"""Verdicts, the words behind one, and the held-out confusion matrix.

These also go in the report, off the page's thread, so `size` (of labels) is passed in.
"""

from collections.abc import Sequence
from typing import Any

import altair as alt
import pandas as pd

from ..corpus import Corpus
from ..judging.verdict import DONT_KNOW, NONE_OF_THESE, Verdict
from ..methods.base import HABIT, IN_BEST, IN_RUNNER_UP, IN_TEXT, WORD
from ..report.wording import percent
from .base import NEUTRAL, AnyChart, color_scale, names_legend, shape_scale, short_labels

MOST_ROWS = 24
MOST_NUMBERED = 12
ACCENT = "#6A6FD1"
_MOST_BARS, _MOST_HABITS = 5, 10


def _rows(size: int) -> alt.Step:
    return alt.Step(size + 5)


def verdicts(
    corpus: Corpus, table: pd.DataFrame, threshold: float, size: int
) -> tuple[AnyChart, str]:
    """A mark for each text, or a bar for each author where the texts are too many."""
    if len(table) > MOST_ROWS:
        return _tally(corpus, table, size)
    guesses = sorted(table["Best guess"].dropna().unique())
    legend = names_legend(columns=2)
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
            title=[
                "Chance that the best guess wrote it",
                f"Hollow: Don't know. A verdict needs {threshold:.0%}.",
            ],
        ),
        color=alt.Color(
            "Best guess:N", scale=color_scale(corpus, guesses), title=None, legend=legend
        ),
        shape=alt.Shape(
            "Best guess:N", scale=shape_scale(corpus, guesses), title=None, legend=legend
        ),
        tooltip=[
            "Text:N",
            "Best guess:N",
            alt.Tooltip("Confidence:Q", format=".1%"),
            "Why no verdict:N",
        ],
    )
    undecided = alt.datum.Verdict == DONT_KNOW
    marks = base.mark_point(filled=True, size=size * 9, opacity=1, strokeWidth=2).encode(
        fillOpacity=alt.when(undecided).then(alt.value(0)).otherwise(alt.value(1)),
        stroke=alt.Stroke(
            "Best guess:N", scale=color_scale(corpus, guesses), title=None, legend=legend
        ),
    )
    line = alt.Chart(pd.DataFrame({"Confidence": [threshold]}))
    rule = line.mark_rule(color=NEUTRAL, strokeDash=[4, 3]).encode(x="Confidence:Q")
    return (rule + marks).properties(height=_rows(size)), (
        "The best guess for each unknown text, placed by its confidence. A verdict needs "
        f"{threshold:.0%}, the dashed line."
    )


def _tally(corpus: Corpus, table: pd.DataFrame, size: int) -> tuple[AnyChart, str]:
    counts = table["Verdict"].value_counts().head(MOST_ROWS).rename("Texts").reset_index()
    chart = alt.Chart(counts, height=_rows(size)).mark_bar()
    return chart.encode(
        x=alt.X("Texts:Q", axis=alt.Axis(tickMinStep=1)),
        y=alt.Y(
            "Verdict:N",
            sort=None,
            title=None,
            axis=alt.Axis(labelOverlap=False, labelExpr=short_labels()),
        ),
        color=alt.Color("Verdict:N", scale=color_scale(corpus, counts["Verdict"]), legend=None),
        tooltip=["Verdict:N", "Texts:Q"],
    ), f"How many unknown texts got each of the {len(counts)} commonest verdicts."


def chances(
    corpus: Corpus, verdict: Verdict, size: int, also: str | None = None
) -> tuple[AnyChart, str]:
    """The leading candidates, the one named by `also`, and none of them."""
    table = verdict.chances()
    table = table[(table.index < _MOST_BARS) | table["Candidate"].isin([also, NONE_OF_THESE])]
    base = alt.Chart(table.assign(label=table["Chance"].map(percent))).encode(
        x=alt.X("Chance:Q", scale=alt.Scale(domain=[0, 1]), axis=alt.Axis(format="%", tickCount=5)),
        y=alt.Y("Candidate:N", sort=None, title=None, axis=alt.Axis(labelExpr=short_labels(20))),
    )
    color = alt.Color("Candidate:N", scale=color_scale(corpus, table["Candidate"]), legend=None)
    figures = base.mark_text(align="left", dx=4).encode(text="label:N")
    chart = alt.LayerChart(layer=[base.mark_bar().encode(color=color), figures])
    return chart.properties(height=alt.Step(size + 14)), (
        f"Each leading candidate's chance. {verdict.best_guess}: {percent(verdict.confidence)}."
    )


def clues(
    corpus: Corpus, table: pd.DataFrame, best: str, runner_up: str, size: int
) -> tuple[AnyChart, str]:
    """Each word's bar points to the author whom it favors. Only habits, if there are any."""
    table = table[table["Kind"] == WORD]
    if "Shows" in table and (table["Shows"] == HABIT).any():
        table = table[table["Shows"] == HABIT].head(_MOST_HABITS)
    more = table[IN_TEXT] > (table[IN_BEST] + table[IN_RUNNER_UP]) / 2
    use = more.map({True: "often", False: "seldom"}).mask(table[IN_TEXT] == 0, "never")
    shown = table.assign(
        Word="“" + table["Feature"] + "” " + use,
        Favors=[best if weight > 0 else runner_up for weight in table["Weight"]],
    ).sort_values("Weight", ascending=False)
    rates = [alt.Tooltip(f"{rate}:Q", format=".2f") for rate in (IN_TEXT, IN_BEST, IN_RUNNER_UP)]
    chart = alt.Chart(shown, height=_rows(size)).mark_bar()
    return chart.encode(
        x=alt.X("Weight:Q", title="Weight of evidence", axis=alt.Axis(tickCount=4)),
        y=alt.Y("Word:N", sort=None, title=None, axis=alt.Axis(labelOverlap=False)),
        color=alt.Color(
            "Favors:N",
            scale=color_scale(corpus, [runner_up, best]),
            legend=names_legend(title=None),
        ),
        tooltip=["Feature:N", "Favors:N", *rates],
    ), f"The words that weigh most for {best} (right) or for {runner_up} (left)."


def confusion(cells: pd.DataFrame, candidates: Sequence[str], size: int) -> tuple[AnyChart, str]:
    """Shaded by the share of each author's texts, so that a small author's mistakes show."""
    table = cells.assign(Share=cells["Texts"] / cells.groupby("Author")["Texts"].transform("sum"))
    numbered = len(candidates) <= MOST_NUMBERED
    names = alt.Scale(domain=list(candidates))
    labels: dict[str, Any] = {
        "labelOverlap": False,
        "labelExpr": short_labels(18),
        "labelFontSize": size if numbered else 10,
    }
    base = alt.Chart(table).encode(
        x=alt.X(
            "Best guess:N",
            scale=names,
            axis=alt.Axis(labelAngle=-40 if numbered else -90, **labels),
        ),
        y=alt.Y("Author:N", scale=names, title="True author", axis=alt.Axis(**labels)),
        tooltip=["Author:N", "Best guess:N", "Texts:Q"],
    )
    shade = alt.Opacity("Share:Q", scale=alt.Scale(domain=[0, 1], range=[0.2, 0.8]), legend=None)
    chart: AnyChart = base.mark_rect(color="#7F84DB").encode(opacity=shade)
    step = alt.Step(size * 3 + 6 if numbered else 12)
    if numbered:
        chart += base.mark_text(fontWeight="bold").encode(text="Texts:Q")
    return chart.properties(width=step, height=step), (
        "Confusion matrix of the held-out known texts: true authors in rows, best guesses in "
        "columns. Right answers lie on the diagonal."
    )
