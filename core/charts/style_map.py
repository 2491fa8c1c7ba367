"""The Style map's charts: flat maps, trees, a heat map and the stability grid.

A table of texts has the columns `Text` (the name that a click reports), `Label` (the title that
is printed), `Author` and `unknown`.
"""

from itertools import pairwise
from typing import Any

import altair as alt
import numpy as np
import pandas as pd

from .base import NEUTRAL, PICK, color_scale, current_look, label_size, names_legend, shape_scale
from .labels import place_labels, text_width
from .styles import HasAuthors

MOST_LABELS = 120  # More can't be read on one chart.
_MOST_SPELLED_OUT = 40  # About as many as fit on a map of the least height.
_MOST_IN_A_LEGEND = 24  # A longer one would crowd out the chart, and tooltips name each author.

# The browser alone knows the chart's width, so labels are laid out for each of these.
_PLOT_WIDTHS = (240, 310, 420, 560, 720, 900, 1100, 100_000)
_ROOM_FOR_A_LABEL = 5  # Times its own area. With less, labels drift far from their marks.
_LEAST_LEADER = 10  # A label that is more pixels than this from its mark gets a line to it.


def _by_author(authors: HasAuthors, groups: pd.Series) -> dict[str, Any]:
    present = set(groups)
    order = [author for author in authors.authors_by_size if author in present]
    order += sorted(present - set(order))
    entry_width = max(text_width(each[:20], label_size()) for each in order) + 30
    legend = None
    if len(order) <= _MOST_IN_A_LEGEND:
        legend = names_legend(title=None, columns=alt.expr(f"max(1, floor(width / {entry_width}))"))
    return {
        "color": alt.Color("Author:N", scale=color_scale(authors, order), legend=legend),
        "shape": alt.Shape("Author:N", scale=shape_scale(authors, order), legend=legend),
    }


def _marks(base: alt.Chart, authors: HasAuthors, table: pd.DataFrame, **more: Any) -> alt.Chart:
    channels = {"tooltip": ["Text:N", "Author:N"], **_by_author(authors, table["Author"]), **more}
    return (
        base.mark_point(filled=True, size=label_size() ** 2 * 0.6, opacity=0.9, cursor="pointer")
        .encode(**channels)
        .add_params(alt.selection_point(PICK, fields=["Text"], toggle=False))
    )


def _scatter(table: pd.DataFrame, titles: list[str]) -> tuple[alt.Chart, list[alt.Chart]]:
    """A chart of `x` and `y` that has no marks yet, and the layers that print `Label` by them."""
    values, size = table[["x", "y"]].to_numpy(), label_size()
    spread = np.where(np.ptp(values, axis=0) > 0, np.ptp(values, axis=0), 2)
    span = 1.2 * spread  # A margin, for the labels of the outermost marks.
    low = (values.min(axis=0) + values.max(axis=0) - span) / 2
    labelled = table if len(table) <= MOST_LABELS else table[table["unknown"]].head(MOST_LABELS)
    labelled = labelled.sort_values("unknown", ascending=False, kind="stable")
    area = sum(text_width(text, size) * (size + 1) for text in labelled["Label"])
    height = int(np.clip(_ROOM_FOR_A_LABEL * area / current_look().width, 380, 1400))

    layouts = []
    for width, until in pairwise(_PLOT_WIDTHS):
        pixels = (width, height) / span
        points = (labelled[["x", "y"]].to_numpy() - low) * pixels
        centers, edges = place_labels(points, list(labelled["Label"]), size, (width, height))
        is_far = np.hypot(*(edges - points).T) > _LEAST_LEADER
        layout = labelled.assign(since=width, until=until, far=is_far)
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
        names.encode(**at("label_x", "label_y"), text="Label:N"),
    ]


def _whole_plot(*layers: alt.Chart) -> alt.LayerChart:
    """Streamlit would squeeze the axes and legend into the height that the labels need."""
    # A width of its own, which the page replaces. Without one, named columns undo "fit-x".
    fit = {"type": "fit-x", "contains": "padding"}
    return alt.LayerChart(layer=list(layers), autosize=fit, width=560)


def _numbers_alone(labels: pd.Series) -> pd.Series:
    """Many labels such as "Chapter 12" would crowd the map with the word that they all share."""
    parts = labels.str.extract(r"^(\w+) (\d+)$")
    is_numbered = parts[0].notna().all() and parts[0].nunique() == 1
    return parts[1] if is_numbered and len(labels) > _MOST_SPELLED_OUT else labels


def flat_map(authors: HasAuthors, texts: pd.DataFrame, axes: list[str]) -> alt.LayerChart:
    """Each text at its `x` and `y`. `axes` are the two titles."""
    base, labels = _scatter(texts.assign(Label=_numbers_alone(texts["Label"])), axes)
    return _whole_plot(*labels, _marks(base, authors, texts))


def loadings_chart(loadings: pd.DataFrame, axes: list[str]) -> alt.LayerChart:
    """From three columns: a feature, and its weight on each of the two components."""
    table = loadings.set_axis(["Label", "x", "y"], axis=1).assign(unknown=False)
    base, labels = _scatter(table, axes)
    return _whole_plot(*labels, base.mark_circle(color=NEUTRAL, size=45, opacity=1))


def _label_axis(labels: pd.Series) -> alt.Y:
    axis = alt.Axis(labelLimit=0, labelOverlap=False, ticks=False, domain=False, maxExtent=900)
    return alt.Y("Label:N", scale=alt.Scale(domain=list(labels)), title=None, axis=axis)


def _height_of(rows: int) -> int:
    """A line of type for each row, and more where there are few."""
    return max(rows * (label_size() + 5), min(rows * 50, 280))


def tree_chart(
    authors: HasAuthors,
    leaves: pd.DataFrame,
    lines: pd.DataFrame,
    supports: pd.DataFrame | None = None,
) -> alt.LayerChart:
    """Texts from top to bottom, and the `lines` between them. A consensus tree has `supports`."""
    distances = alt.Axis(orient="top", grid=False, tickCount=5)
    across = alt.X(
        "height:Q",
        title="Distance at which groups join",
        scale=alt.Scale(padding=10, nice=False),
        axis=distances if supports is None else None,
    )
    down = alt.Y("place:Q", axis=None, scale=alt.Scale(domain=[len(leaves), 0], nice=False))
    rules = alt.Chart(lines).mark_rule(color=NEUTRAL, strokeWidth=1.3)
    layers = [rules.encode(x=across, y=down, x2="to_height:Q", y2="to_place:Q")]
    if supports is not None:
        numbers = alt.Chart(supports.assign(percent=(100 * supports["Support"]).round()))
        above_the_stem = numbers.mark_text(align="left", baseline="bottom", dx=2)
        layers.append(above_the_stem.encode(x=across, y=down, text="percent:Q"))
    tips = alt.Chart(leaves.assign(height=0))
    layers.append(_marks(tips, authors, leaves, x=across, y=_label_axis(leaves["Label"])))
    plot = _whole_plot(*layers).resolve_scale(y="independent")
    return plot.properties(height=_height_of(len(leaves)))


def heat_map(authors: HasAuthors, texts: pd.DataFrame, distances: pd.DataFrame) -> alt.LayerChart:
    """`distances` is square, and in the order of `texts`."""
    labels = texts["Label"].to_numpy()
    one, other = np.nonzero(~np.eye(len(texts), dtype=bool))
    cells = pd.DataFrame(
        {"Label": labels[one], "Other": labels[other], "Distance": distances.to_numpy()[one, other]}
    )
    # Where columns are too narrow for names, the marks above them still show the authors.
    fits = f"width / {len(labels)} >= {label_size() - 1} ? datum.label : ''"
    axis = alt.Axis(
        orient="top", labelAngle=-90, labelExpr=fits, labelLimit=0, labelPadding=18, maxExtent=900
    )
    columns = alt.X("Other:N", scale=alt.Scale(domain=list(labels)), title=None, axis=axis)
    key = alt.Legend(orient="right", format=".3~g", gradientLength=100, offset=8)
    # Viridis grows evenly lighter, so it reads the same in gray.
    shade = alt.Fill("Distance:Q", scale=alt.Scale(scheme="viridis", reverse=True), legend=key)
    tooltip = [
        alt.Tooltip("Label:N", title="Text"),
        "Other:N",
        alt.Tooltip("Distance:Q", format=".4~g"),
    ]
    grid = alt.Chart(cells).mark_rect()
    grid = grid.encode(x=columns, y=_label_axis(texts["Label"]), fill=shade, tooltip=tooltip)
    heads = alt.Chart(texts.assign(Other=labels))
    marks = _marks(heads, authors, texts, x=columns, y=alt.value(-9))
    return _whole_plot(grid, marks).properties(height=_height_of(len(texts)))


def stability_chart(authors: HasAuthors, table: pd.DataFrame, noun: str) -> alt.LayerChart:
    """From `Text`, `Label`, `Group`, and the nearest author under each number of features."""
    about = ["Text", "Label", "Group"]
    rows = table.assign(Label=table["Label"] + " (" + table["Group"] + ")")
    cells = rows.melt(about, var_name="Features", value_name="Author")
    steps = alt.X(
        "Features:O",
        sort=list(table.columns.drop(about)),
        title=f"Number of {noun}",
        axis=alt.Axis(orient="top", labelAngle=0, labelOverlap=True),
    )
    tooltip = ["Text:N", "Features:O", alt.Tooltip("Author:N", title="Nearest author")]
    marks = _marks(
        alt.Chart(cells), authors, cells, x=steps, y=_label_axis(rows["Label"]), tooltip=tooltip
    )
    return _whole_plot(marks).properties(height=_height_of(len(table)))
