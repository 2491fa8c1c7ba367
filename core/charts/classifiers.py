"""The seven models' scores and verdicts."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import pandas as pd

from ..lesson.classifiers import ModelResult
from ..lesson.contest import Contest
from ..lesson.seven_models import NAMES
from .base import (
    LIVE,
    NEUTRAL,
    PICK,
    AnyChart,
    color_scale,
    ink,
    label_size,
    names_legend,
    shape_scale,
    short_labels,
)


def verdict_table(contest: Contest, results: list[ModelResult]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "model": result.name,
            "text": contest.ids[row],
            "verdict": contest.name(result.verdicts[row])
            if result.score.separates
            else "No verdict",
        }
        for result in results
        for row in contest.questioned.nonzero()[0]
    )


def verdict_grid(contest: Contest, verdicts: Sequence[str]) -> alt.Chart:
    """Its live rows are a `verdict_table`, and `verdicts` are the distinct ones in that."""
    names = [contest.first, contest.second, *verdicts]
    legend = names_legend(title=None, orient="bottom", columns=2, offset=4)
    axis: dict[str, Any] = {"title": None, "ticks": False, "domain": False, "labelOverlap": False}
    return (
        alt.Chart(LIVE)
        .mark_point(filled=True, size=label_size() * 14, opacity=1, cursor="pointer")
        .encode(
            x=alt.X(
                "text:N",
                sort=None,
                axis=alt.Axis(orient="top", labelAngle=-90, labelExpr=short_labels(16), **axis),
            ),
            y=alt.Y("model:N", sort=None, axis=alt.Axis(**axis)),
            color=alt.Color("verdict:N", scale=color_scale(contest.corpus, names), legend=legend),
            shape=alt.Shape("verdict:N", scale=shape_scale(contest.corpus, names), legend=legend),
            tooltip=["model:N", "text:N", "verdict:N"],
        )
        .add_params(alt.selection_point(PICK, fields=["text"], toggle=False))
        .properties(height=alt.Step(label_size() + 14))
    )


def fold_table(results: list[ModelResult]) -> pd.DataFrame:
    """Accuracies from 0 to 1. `Held-out` is the mean over the folds."""
    return pd.DataFrame(
        {
            "Model": result.name,
            "Held-out": sum(result.fold_accuracies) / len(result.fold_accuracies),
            "Training": result.score.training.right / result.score.training.total,
            **{f"Fold {fold}": each for fold, each in enumerate(result.fold_accuracies, start=1)},
        }
        for result in results
    )


def baseline_of(contest: Contest) -> float:
    """The accuracy of always answering the commoner author."""
    return contest.commonest[1] / contest.known.sum()


def fold_dots(results: list[ModelResult]) -> pd.DataFrame:
    """A row for each model and fold. `lane` keeps a model's dots from hiding each other."""
    return pd.DataFrame(
        {"Model": result.name, "Fold": f"Fold {lane + 1}", "value": accuracy, "lane": lane}
        for result in results
        for lane, accuracy in enumerate(result.fold_accuracies)
    )


def fold_chart(contest: Contest, lowest: float) -> AnyChart:
    """Its live rows are `fold_dots`, and its axis reaches a little below the `lowest` of them."""
    baseline = baseline_of(contest)
    low = max(min(lowest, baseline) - 0.05, 0)
    scale = alt.Scale(domain=[low, 1], nice=False)
    axis = alt.Axis(format="%", tickCount=4, title="Dots: folds. Dashes: baseline")
    x = alt.X("value:Q", scale=scale, axis=axis)
    y = alt.Y("Model:N", sort=list(NAMES), title=None, axis=alt.Axis(labelOverlap=False))
    lanes = alt.YOffset("lane:Q", scale=alt.Scale(domain=[-1.5, 5.5], nice=False))
    accuracy = alt.Tooltip("value:Q", format=".1%")
    dots = (
        alt.Chart(LIVE)
        .mark_circle(color=NEUTRAL, size=30, opacity=0.9)
        .encode(x, y, yOffset=lanes, tooltip=["Model:N", "Fold:N", accuracy])
    )
    means = (
        alt.Chart(LIVE)
        .transform_aggregate(value="mean(value)", groupby=["Model"])
        .transform_calculate(edge="1")
    )
    figures = means.mark_text(align="left", dx=10, fontWeight="bold").encode(
        x="edge:Q", y=y, text=alt.Text("value:Q", format=".1%")
    )
    guess = alt.Chart(pd.DataFrame({"value": [baseline]})).mark_rule(color=ink(), strokeDash=[5, 4])
    return alt.layer(dots, guess.encode(x), figures).properties(height=7 * (label_size() + 18) + 90)
