"""Along one text: each hand's chance, or the strength of a break."""

from collections.abc import Sequence

import altair as alt
import numpy as np
import pandas as pd

from .attribution import ACCENT
from .base import NEUTRAL, PICK, AnyChart, color_scale, ink, label_size, names_legend, shape_scale
from .styles import HasAuthors

_MARKS_A_LINE, _STRIPS = 20, 120
_BAR_FROM, _BAR_TO, _TOP = 1.05, 1.13, 1.23  # On the scale of the chances, above them.
_LETTERS_ACROSS = 50  # About so many fit over the bar, which decides where a name has room.


def _along(length: int) -> alt.X:
    scale = alt.Scale(domain=[0, length], nice=False)
    axis = alt.Axis(tickCount=6, labelOverlap=True, grid=False)
    return alt.X("word:Q", title="Words into the text", scale=scale, axis=axis)


def with_reading_place(chart: AnyChart, length: int, start: int, end: int) -> alt.LayerChart:
    """For a page: a frame around the words being read, and unseen strips to click for others.

    The browser makes these rows, so the chart's data stay the same as in a report.
    """
    along, width = _along(length), -(-length // _STRIPS)
    frame = (
        alt.Chart(alt.sequence(start, start + 1, as_="word"))
        .transform_calculate(end=str(end))
        .mark_rect(filled=False, color=ink())
        .encode(x=along, x2="end:Q")
    )
    strips = (
        alt.Chart(alt.sequence(0, length, width, as_="word"))
        .transform_calculate(
            end=f"min(datum.word + {width}, {length})", Word=f"datum.word + {width // 2}"
        )
        .mark_rect(opacity=0, cursor="pointer")
        .encode(x=along, x2="end:Q", tooltip=["Word:Q"])
        .add_params(alt.selection_point(PICK, fields=["Word"], toggle=False))
    )
    return alt.LayerChart(layer=[*chart.layer, frame, strips], height=chart.height)


def breaks_chart(
    points: pd.DataFrame, breaks: pd.DataFrame, needed: float, length: int
) -> alt.LayerChart:
    """`points` has Word and Strength. `breaks` has word, Place and is_main."""
    points, along = points.rename(columns={"Word": "word"}), _along(length)
    up = alt.Y("Strength:Q", title="Strength of a break", axis=alt.Axis(tickCount=5))
    rules = alt.Chart(breaks).encode(x=along)
    main, lesser = rules.transform_filter("datum.is_main"), rules.transform_filter("!datum.is_main")
    line = alt.Chart(pd.DataFrame({"Strength": [needed]})).encode(y=up)
    curve = alt.Chart(points[points["Strength"] > 0]).encode(x=along, y=up)
    layers = [
        line.mark_rule(color=NEUTRAL, strokeDash=[5, 4]),
        curve.mark_line(color=ACCENT, strokeWidth=3),
        lesser.mark_rule(color=NEUTRAL, strokeWidth=2, strokeDash=[2, 3]),
        main.mark_rule(color=ink(), strokeWidth=1.5),
        main.mark_text(dy=-10).encode(y=alt.value(0), text="Place:N"),
    ]
    return alt.LayerChart(layer=layers, height=340)


def rolling_chart(
    authors: HasAuthors,
    chances: pd.DataFrame,
    stretches: pd.DataFrame,
    changes: Sequence[int],
    length: int,
) -> alt.LayerChart:
    """A line for each hand, under a bar that gives each stretch's answer.

    Parameters
    ----------
    chances
        A column for each hand, indexed by each window's middle word.
    stretches
        With Hand, word, end and is_sure. One that is not sure is pale, and its name has a "?".
    changes
        The words at which the hand changes.
    """
    is_marked = np.arange(len(chances)) % -(-len(chances) // _MARKS_A_LINE) == 0
    curves = pd.DataFrame(
        {
            "Hand": np.repeat(chances.columns, len(chances)),
            "word": np.tile(chances.index, chances.shape[1]),
            "Chance": chances.to_numpy().T.ravel().round(4),
            "is_marked": np.tile(is_marked, chances.shape[1]),
        }
    )
    hands = [*chances.columns, *stretches["Hand"]]
    legend = names_legend(title=None, columns=alt.expr("max(2, floor(width / 130))"))
    color = alt.Color("Hand:N", scale=color_scale(authors, hands), legend=legend)
    shape = alt.Shape("Hand:N", scale=shape_scale(authors, hands), legend=legend)
    along = _along(length)
    scale = alt.Scale(domain=[0, _TOP], nice=False)
    up = alt.Y("Chance:Q", scale=scale, axis=alt.Axis(format="%", values=[0, 0.5, 1]))

    names = stretches["Hand"].astype(str)
    names = names.where(stretches["is_sure"].astype(bool), names + "?")
    has_room = (stretches["end"] - stretches["word"]) / length >= names.str.len() / _LETTERS_ACROSS
    middles = (stretches["word"] + stretches["end"]) / 2
    labels = alt.Chart(pd.DataFrame({"word": middles, "name": names})[has_room])
    bar = alt.Chart(stretches).encode(
        x=along, x2="end:Q", y=alt.YDatum(_BAR_FROM), y2=alt.Y2Datum(_BAR_TO), color=color
    )
    lines = alt.Chart(curves).encode(x=along, y=up, color=color)
    rules = alt.Chart(pd.DataFrame({"word": changes}, dtype=int)).encode(x=along)
    layers = [
        bar.transform_filter("datum.is_sure").mark_rect(),
        bar.transform_filter("!datum.is_sure").mark_rect(fillOpacity=0.25),
        labels.mark_text(dy=-label_size() * 0.7).encode(
            x=along, y=alt.YDatum(_BAR_TO), text="name:N"
        ),
        lines.mark_line(strokeWidth=2.5),
        lines.transform_filter("datum.is_marked")
        .mark_point(filled=True, size=70, opacity=1)
        .encode(shape=shape),
        rules.mark_rule(color=ink(), strokeDash=[5, 4]),
    ]
    return alt.LayerChart(layer=layers, height=360)
