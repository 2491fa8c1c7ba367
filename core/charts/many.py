"""The paper's two figures, and the trade of answers against precision, from a record's tables."""

import altair as alt
import pandas as pd

from ..many.record import METHOD_NAMES, RANKINGS
from .attribution import ACCENT
from .base import NEUTRAL, ink, label_size
from .styles import COLORS, SHAPES

_OUTCOMES = {"Right": COLORS[0], "Wrong": COLORS[1], "Don't know": NEUTRAL}
_HEIGHT = 330


def _share_axis() -> alt.Axis:
    return alt.Axis(format="%", tickCount=5)


def _series(field: str, names: list[str], colors: list[str]) -> tuple[alt.Color, alt.Shape]:
    legend = alt.Legend(title=None, columns=2, symbolStrokeWidth=0, symbolSize=140)
    shapes = alt.Scale(domain=names, range=list(SHAPES[: len(names)]))
    return (
        alt.Color(f"{field}:N", scale=alt.Scale(domain=names, range=colors), legend=legend),
        alt.Shape(f"{field}:N", scale=shapes, legend=legend),
    )


def rank_chart(ranks: pd.DataFrame) -> alt.LayerChart:
    names = [RANKINGS[-1], *RANKINGS[:-1]]
    color, shape = _series("Ranking", names, [ACCENT, *COLORS[2:5]])
    base = alt.Chart(ranks).encode(
        x=alt.X("Rank:O", title="True author at this rank or better", axis=alt.Axis(labelAngle=0)),
        y=alt.Y("Snippets:Q", scale=alt.Scale(domain=[0, 1]), axis=_share_axis()),
    )
    lines = base.mark_line().encode(color=color.legend(None))
    points = base.mark_point(filled=True, size=60, opacity=1).encode(
        color=color, shape=shape, tooltip=["Ranking", "Rank", alt.Tooltip("Snippets", format=".1%")]
    )
    return _with_one_legend([lines, points])


def _with_one_legend(layers: list[alt.Chart]) -> alt.LayerChart:
    chart = alt.LayerChart(layer=layers, height=_HEIGHT)
    return chart.resolve_scale(color="independent", shape="independent")


def outcome_chart(outcomes: pd.DataFrame) -> alt.LayerChart:
    table = outcomes.copy()
    parts = table.melt("Method", list(_OUTCOMES), "Outcome", "Snippets")
    parts["end"] = parts.groupby("Method")["Snippets"].cumsum()
    parts["start"], parts["middle"] = (parts["end"] - parts["Snippets"] / n for n in (1, 2))
    table["label"] = [
        f"{method}: " + (f"{right:.1%} of answers right" if pd.notna(right) else "no answers")
        for method, right in zip(table["Method"], table["Precision"], strict=True)
    ]
    size = label_size()
    down = alt.Y("Method:N", scale=alt.Scale(domain=list(table["Method"])), axis=None)
    across = alt.X("start:Q", title="Snippets", scale=alt.Scale(domain=[0, 1]), axis=_share_axis())
    fill = alt.Scale(domain=list(_OUTCOMES), range=list(_OUTCOMES.values()))
    bars = (
        alt.Chart(parts)
        # White borders keep the parts apart in gray print.
        .mark_bar(height=size + 14, yOffset=size // 2 + 2, stroke="white")
        .encode(
            x=across,
            x2="end:Q",
            y=down,
            color=alt.Color("Outcome:N", scale=fill, legend=alt.Legend(title=None)),
            tooltip=["Method", "Outcome", alt.Tooltip("Snippets", format=".1%")],
        )
    )
    figures = (
        alt.Chart(parts[parts["Snippets"] > 0.1])
        .mark_text(color="white", fontWeight="bold", dy=size // 2 + 2)
        .encode(x="middle:Q", y=down, text=alt.Text("Snippets:Q", format=".0%"))
    )
    names = alt.Chart(table).mark_text(align="left", dy=-size - 2, dx=2)
    layers = [bars, figures, names.encode(x=alt.value(0), y=down, text="label:N")]
    return alt.LayerChart(layer=layers, height=_HEIGHT)


def trade_chart(table: pd.DataFrame, precision: float) -> alt.LayerChart:
    color, shape = _series("Method", list(METHOD_NAMES.values()), [ACCENT, COLORS[4]])
    lowest = min([0.8, *table["Precision"]])
    place = {
        "x": alt.X(
            "Answered:Q",
            title="Snippets that get an answer",
            scale=alt.Scale(domain=[0, 1]),
            axis=_share_axis(),
        ),
        "y": alt.Y(
            "Precision:Q",
            title="Answers that are right",
            scale=alt.Scale(domain=[lowest, 1]),
            axis=_share_axis(),
        ),
    }
    shares = [alt.Tooltip(name, format=".1%") for name in ("Asked for", "Answered", "Precision")]
    dashes = alt.StrokeDash("Method:N", sort=list(METHOD_NAMES.values()), legend=None)
    lines = alt.Chart(table).mark_line()
    lines = lines.encode(color=color.legend(None), strokeDash=dashes, order="Asked for:Q", **place)
    chosen = (
        alt.Chart(table[(table["Asked for"] - precision).abs() < 1e-6])
        .mark_point(filled=True, size=160, opacity=1, stroke=ink(), strokeWidth=1)
        .encode(color=color, shape=shape, tooltip=["Method", *shares], **place)
    )
    return _with_one_legend([lines, chosen])
