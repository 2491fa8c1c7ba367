"""Rate thresholds as a tree, and as lines across each text's rate."""

import altair as alt
import numpy as np
import pandas as pd

from ..lesson.contest import Contest
from ..lesson.rules import Rule
from .base import NEUTRAL, AnyChart, ink, label_size
from .lesson import strip, text_marks

# The tree's layout, which fits three rules on a projector. A branch ends at a share of the width.
_BRANCH_END, _MARKS_A_ROW, _MOST_ROWS = 0.1, 18, 6


def question(rule: Rule) -> str:
    return f"“{rule.word}” ≥ {rule.threshold:g}?" if rule.threshold else f"Any “{rule.word}”?"


def tree_chart(
    contest: Contest, texts: pd.DataFrame, rules: list[Rule], otherwise: int
) -> AnyChart:
    """Questions run down a trunk, and each "yes" branches to the texts that it catches.

    `texts` is a `text_table` with a `leaf` column. Heights are in lines of text.
    """
    order = texts["group"].map(contest.group_names.index)
    texts = texts.assign(order=order).sort_values(["leaf", "order"], kind="stable")
    labels, edges, line = [], [], 0.0
    places: list[tuple[float, float]] = []
    last_answer = "no" if rules else "all"
    for leaf, rule in enumerate([*rules, None]):
        caught = int((texts["leaf"] == leaf).sum())
        outcome = f"{contest.name(rule.side if rule else otherwise)} ({caught})"
        if rule:
            labels.append((0.0, line, question(rule), "bold"))
            edges.append((0.02, line + 0.5, 0.02, line + 1.1))
            line += 1.1
        edges.append((0.02, line, _BRANCH_END - 0.01, line))
        answer = "yes" if rule else last_answer
        labels.append((_BRANCH_END, line, f"{answer} → {outcome}", "normal"))
        across = max(_MARKS_A_ROW, -(-caught // _MOST_ROWS))
        row, column = np.divmod(np.arange(caught), across)
        left = _BRANCH_END + 0.02
        places += zip(left + (1 - left) * column / across, line + 1 + row * 0.85, strict=True)
        end = line + 1.5 + -(-caught // across) * 0.85
        if rule:
            edges.append((0.02, line, 0.02, end if leaf == len(rules) - 1 else end - 0.5))
        line = end

    x = alt.X("x:Q", axis=None, scale=alt.Scale(domain=[0, 1]))
    y = alt.Y("y:Q", axis=None, scale=alt.Scale(domain=[line - 0.7, -0.5], nice=False))
    trunk = alt.Chart(pd.DataFrame(edges, columns=["x", "y", "x2", "y2"])).mark_rule(
        color=NEUTRAL, size=2
    )
    words = alt.Chart(pd.DataFrame(labels, columns=["x", "y", "label", "weight"])).mark_text(
        align="left", fontSize=label_size() + 1, fontWeight=alt.expr("datum.weight")
    )
    texts[["x", "y"]] = np.array(places).reshape(-1, 2)
    marks = alt.Chart(texts).encode(x, y, tooltip=["text", "group", "verdict"])
    return alt.layer(
        trunk.encode(x, y, x2="x2", y2="y2"),
        words.encode(x, y, text="label"),
        text_marks(contest, marks, legend=True),
    ).properties(height=int(line * (label_size() + 7)) + 90)


def threshold_chart(
    contest: Contest, texts: pd.DataFrame, rule: Rule, groups: list[str], top: float
) -> AnyChart:
    x = alt.X(
        "rate:Q",
        scale=alt.Scale(domain=[0, top], nice=False, padding=8),
        axis=alt.Axis(title=None, tickCount=5, labelPadding=3),
    )
    marks = strip(contest, texts[texts["group"].isin(groups)], x, groups, size=45)
    line = alt.Chart(pd.DataFrame({"rate": [rule.threshold]})).mark_rule(color=ink(), size=2)
    height = len(groups) * (label_size() + 6) + 23
    # Without Streamlit's own padding below, three rules fit a projector.
    return alt.layer(marks, line.encode(x)).properties(height=height, padding={"bottom": 1})
