"""Group's chart: every pair's chance, in an order that puts each group in a box."""

import altair as alt
import numpy as np
import pandas as pd

from .base import PICK, AnyChart, ink, label_size
from .styles import COLORS

MOST_NAMED = 30  # With more rows, the chart would not fit a screen.
_LEAST_HEIGHT, _HEIGHT_WITHOUT_NAMES = 220, 400
_FAINTEST = 0.05  # A fainter cell can't be seen. A large chart is far lighter without them.


def _boxes(groups: pd.Series) -> pd.DataFrame:
    places = pd.Series(np.arange(len(groups))).groupby(groups.to_numpy(), sort=False)
    return pd.DataFrame({"start": places.min(), "end": places.max() + 1})[places.size() > 1]


def _cells(items: pd.DataFrame, chances: np.ndarray) -> pd.DataFrame:
    row, column = np.nonzero(chances >= (0 if len(items) <= MOST_NAMED else _FAINTEST))
    titles, numbers = items["title"].to_numpy(), items["number"].to_numpy()
    pairs = [
        f"{first}-{second}" for first, second in zip(numbers[row], numbers[column], strict=True)
    ]
    cells = {"row": row, "column": column, "First": titles[row], "Second": titles[column]}
    return pd.DataFrame({**cells, "Chance": chances[row, column].astype(float), "pair": pairs})


def pairs_grid(items: pd.DataFrame, chances: np.ndarray) -> AnyChart:
    """`items` has `title`, `best_guess`, `group` and `number`, with each group's rows together.

    A click on a cell reports its `pair`: the two items' numbers, such as "4-17".
    """
    size = len(items)
    scale = alt.Scale(domain=[0, size], nice=False)
    across = alt.X("column:Q", scale=scale, axis=None)
    down = alt.Y("row:Q", scale=alt.Scale(domain=[size, 0], nice=False), axis=None)
    shade = alt.Opacity(
        "Chance:Q",
        scale=alt.Scale(domain=[0, 1], range=[0.02, 1]),
        title="Chance of one writer",
        legend=alt.Legend(format=".0%", values=[0.1, 0.5, 0.9], symbolType="square"),
    )
    cells = alt.Chart(_cells(items, chances))
    hints = ["First:N", "Second:N", alt.Tooltip("Chance:Q", format=".0%")]
    layers = [
        cells.transform_calculate(right="datum.column + 1", bottom="datum.row + 1")
        .mark_rect(color=COLORS[0], cursor="pointer")
        .encode(across, down, shade, x2="right:Q", y2="bottom:Q", tooltip=hints)
        .add_params(alt.selection_point(PICK, fields=["pair"]))
    ]
    for column, look in (("best_guess", {"strokeDash": [4, 3]}), ("group", {"strokeWidth": 3})):
        outline = alt.Chart(_boxes(items[column])).mark_rect(filled=False, stroke=ink(), **look)
        layers.append(outline.encode(x="start:Q", x2="end:Q", y="start:Q", y2="end:Q"))
    if size > MOST_NAMED:
        return alt.layer(*layers).properties(height=_HEIGHT_WITHOUT_NAMES)

    axis = alt.Axis(labelLimit=0, labelOverlap=False, ticks=False, domain=False, maxExtent=900)
    titles = alt.Y("title:N", sort=None, title=None, axis=axis)
    names = alt.Chart(items[["title"]]).mark_point(opacity=0).encode(y=titles)
    # The first of two layers has its axis on the left.
    chart = alt.layer(names, alt.layer(*layers)).resolve_scale(y="independent")
    rows, legend = max(size * (label_size() + 5), _LEAST_HEIGHT), 6 * label_size()
    return chart.properties(height=rows + legend)
