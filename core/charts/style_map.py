"""The Style map's charts: two flat maps, a tree, a heat map and the stability grid."""

from itertools import pairwise
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from ..corpus import Corpus
from ..stylometry.features import Features
from ..stylometry.style_map import StyleMap
from .base import NEUTRAL, color_scale, label_size, names_legend, shape_scale
from .labels import place_labels, text_width

PICK = "pick"
MOST_LABELS = 120

# The browser alone knows the chart's width, so labels are laid out for each of these.
_PLOT_WIDTHS = (240, 310, 420, 560, 720, 900, 1100, 100_000)
_USUAL_WIDTH = 70  # In label sizes, as presenter mode has both larger type and no sidebar.


def _by_group(corpus: Corpus, groups: pd.Series, field: str = "Author") -> dict[str, Any]:
    present = set(groups)
    order = [author for author in corpus.authors_by_size if author in present]
    order += sorted(present - set(order))
    # A legend of many rows would crowd out the chart, and the tooltips name each author.
    per_row = f"max(1, floor(width / {max(text_width(each, label_size()) for each in order) + 30}))"
    legend = names_legend(title=None, columns=alt.expr(per_row)) if len(order) <= 24 else None
    return {
        "color": alt.Color(f"{field}:N", scale=color_scale(corpus, order), legend=legend),
        "shape": alt.Shape(f"{field}:N", scale=shape_scale(corpus, order), legend=legend),
    }


def _marks(base: alt.Chart, corpus: Corpus, table: pd.DataFrame, **more: Any) -> alt.Chart:
    return (
        base.mark_point(filled=True, size=label_size() ** 2 * 0.6, opacity=0.9, cursor="pointer")
        .encode(**_by_group(corpus, table["Author"]), **{"tooltip": ["Text:N", "Author:N"], **more})
        .add_params(alt.selection_point(PICK, fields=["Text"], toggle=False))
    )


def _texts(corpus: Corpus, result: StyleMap) -> pd.DataFrame:
    unknown = ~corpus.known[result.rows]
    return pd.DataFrame({"Text": result.names, "Author": result.groups, "unknown": unknown})


def _scatter(table: pd.DataFrame, titles: list[str]) -> tuple[alt.Chart, list[alt.Chart]]:
    """A chart of `x` and `y` that has no marks yet, and the layers that print `Text` by them."""
    values, size = table[["x", "y"]].to_numpy(), label_size()
    spread = np.where(np.ptp(values, axis=0) > 0, np.ptp(values, axis=0), 2)
    span = 1.2 * spread
    low = (values.min(axis=0) + values.max(axis=0) - span) / 2
    labelled = table if len(table) <= MOST_LABELS else table[table["unknown"]].head(MOST_LABELS)
    labelled = labelled.sort_values("unknown", ascending=False, kind="stable")
    area = sum(text_width(text, size) * (size + 1) for text in labelled["Text"])
    height = int(np.clip(5 * area / (_USUAL_WIDTH * size), 380, 1400))

    layouts = []
    for width, until in pairwise(_PLOT_WIDTHS):
        pixels = (width, height) / span
        points = (labelled[["x", "y"]].to_numpy() - low) * pixels
        centers, edges = place_labels(points, list(labelled["Text"]), size, (width, height))
        layout = labelled.assign(since=width, until=until, far=np.hypot(*(edges - points).T) > 10)
        layout[["label_x", "label_y"]] = centers / pixels + low
        layout[["edge_x", "edge_y"]] = edges / pixels + low
        layouts.append(layout.dropna())

    def at(x: str, y: str) -> dict[str, Any]:
        scales = [alt.Scale(domain=ends, nice=False) for ends in np.c_[low, low + span].tolist()]
        axis = alt.Axis(labels=False, ticks=False, grid=False, domain=True)
        return {
            "x": alt.X(f"{x}:Q", scale=scales[0], title=titles[0], axis=axis),
            "y": alt.Y(f"{y}:Q", scale=scales[1], title=titles[1], axis=axis),
        }

    fitting = alt.Chart(pd.concat(layouts)).transform_filter(
        "datum.since <= width && width < datum.until"
    )
    leaders = fitting.transform_filter("datum.far").mark_rule(color=NEUTRAL, opacity=0.65)
    names = fitting.mark_text(fontWeight=alt.expr("datum.unknown ? 'bold' : 'normal'"))
    return alt.Chart(table, height=height).encode(**at("x", "y")), [
        leaders.encode(**at("x", "y"), x2="edge_x:Q", y2="edge_y:Q"),
        names.encode(**at("label_x", "label_y"), text="Text:N"),
    ]


def _whole_plot(*layers: alt.Chart) -> alt.LayerChart:
    """Streamlit would squeeze the axes and legend into the height that the labels need."""
    # A width of its own, which the page replaces. Without one, named columns undo "fit-x".
    fit = {"type": "fit-x", "contains": "padding"}
    return alt.LayerChart(layer=list(layers), autosize=fit, width=560)


def _component_titles(result: StyleMap) -> list[str]:
    return [
        f"PC{at} ({share:.0%} of the variation)" for at, share in enumerate(result.explained, 1)
    ]


def flat_map(corpus: Corpus, result: StyleMap, by_pca: bool) -> alt.LayerChart:
    x, y = (result.pca if by_pca else result.mds).T
    table = _texts(corpus, result).assign(x=x, y=y)
    base, labels = _scatter(table, _component_titles(result) if by_pca else ["MDS 1", "MDS 2"])
    return _whole_plot(*labels, _marks(base, corpus, table))


def loadings_chart(result: StyleMap, features: Features) -> alt.LayerChart:
    table = result.loadings.set_axis(["Text", "x", "y"], axis=1).assign(unknown=False)
    table["Text"] = table["Text"].map(features.legible)
    base, labels = _scatter(table, _component_titles(result))
    return _whole_plot(*labels, base.mark_circle(color=NEUTRAL, size=45, opacity=1))


def _leaves(result: StyleMap) -> dict[str, Any]:
    from scipy.cluster.hierarchy import dendrogram

    return dendrogram(result.tree, no_plot=True)


def _name_axis(order: list[str], field: str = "Text") -> alt.Y:
    axis = alt.Axis(labelLimit=0, labelOverlap=False, ticks=False, domain=False, maxExtent=900)
    return alt.Y(f"{field}:N", scale=alt.Scale(domain=order), title=None, axis=axis)


def _height_of(rows: int) -> int:
    return max(rows * (label_size() + 5), min(rows * 50, 280))


def tree_chart(corpus: Corpus, result: StyleMap) -> alt.LayerChart:
    drawn, table = _leaves(result), _texts(corpus, result).assign(height=0)
    # SciPy puts leaves at 5, 15, 25 and so on, and gives each join as four corners.
    branches = pd.DataFrame(
        [
            (*one, *other)
            for join in zip(drawn["dcoord"], drawn["icoord"], strict=True)
            for one, other in pairwise(zip(*join, strict=True))
        ],
        columns=["height", "place", "to_height", "to_place"],
    )
    across = alt.X(
        "height:Q",
        title="Distance at which groups join",
        scale=alt.Scale(padding=10, nice=False),
        axis=alt.Axis(orient="top", grid=False, tickCount=5),
    )
    down = alt.Y("place:Q", axis=None, scale=alt.Scale(domain=[10 * len(table), 0], nice=False))
    lines = alt.Chart(branches).mark_rule(color=NEUTRAL, strokeWidth=1.3)
    order = [result.names[leaf] for leaf in drawn["leaves"]]
    return (
        _whole_plot(
            lines.encode(x=across, y=down, x2="to_height:Q", y2="to_place:Q"),
            _marks(alt.Chart(table), corpus, table, x=across, y=_name_axis(order)),
        )
        .resolve_scale(y="independent")
        .properties(height=_height_of(len(table)))
    )


def heat_map(corpus: Corpus, result: StyleMap) -> alt.LayerChart:
    table = _texts(corpus, result)
    order = [result.names[leaf] for leaf in _leaves(result)["leaves"]]
    one, other = np.nonzero(~np.eye(len(table), dtype=bool))
    names = np.array(result.names)
    cells = pd.DataFrame(
        {"Text": names[one], "Other": names[other], "Distance": result.distances[one, other]}
    )
    # Where columns are too narrow for names, the marks above them still show the authors.
    fits = f"width / {len(order)} >= {label_size() - 1} ? datum.label : ''"
    axis = alt.Axis(
        orient="top", labelAngle=-90, labelExpr=fits, labelLimit=0, labelPadding=18, maxExtent=900
    )
    columns = alt.X("Other:N", scale=alt.Scale(domain=order), title=None, axis=axis)
    key = alt.Legend(orient="right", format=".3~g", gradientLength=100, offset=8)
    grid = (
        alt.Chart(cells)
        .mark_rect()
        .encode(
            x=columns,
            y=_name_axis(order),
            fill=alt.Fill(
                "Distance:Q", scale=alt.Scale(scheme="viridis", reverse=True), legend=key
            ),
            tooltip=["Text:N", "Other:N", alt.Tooltip("Distance:Q", format=".4~g")],
        )
    )
    marks = _marks(alt.Chart(table.assign(Other=names)), corpus, table, x=columns, y=alt.value(-9))
    return _whole_plot(grid, marks).properties(height=_height_of(len(table)))


def stability_chart(corpus: Corpus, table: pd.DataFrame, noun: str) -> alt.LayerChart:
    shown = table.head(MOST_LABELS)
    rows = shown["Text"] + " (" + shown["Group"] + ")"
    cells = shown.assign(row=rows).melt(
        ["Text", "Group", "row"], var_name="Features", value_name="Author"
    )
    steps = alt.X(
        "Features:O",
        sort=list(table.columns[2:]),
        title=f"Number of {noun}",
        axis=alt.Axis(orient="top", labelAngle=0, labelOverlap=True),
    )
    tooltip = ["Text:N", "Features:O", alt.Tooltip("Author:N", title="Nearest author")]
    marks = _marks(
        alt.Chart(cells), corpus, cells, x=steps, y=_name_axis(list(rows), "row"), tooltip=tooltip
    )
    return _whole_plot(marks).properties(height=_height_of(len(shown)))
