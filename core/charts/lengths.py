"""Charts of sentence and word lengths."""

import altair as alt

from ..lesson.contest import Contest
from ..lesson.lengths import Lengths
from .base import AnyChart, color_scale, ink, names_legend, shape_scale
from .lesson import group_rows

_HEIGHT = 290


def box_chart(contest: Contest, lengths: Lengths, groups: list[str], title: str) -> AnyChart:
    table = lengths.summary[lengths.summary["Group"].isin(groups)].rename(
        columns={"Group": "group"}
    )
    base = alt.Chart(table).encode(y=group_rows(groups), tooltip=["group", "25%", "Median", "75%"])
    color = alt.Color("group:N", scale=color_scale(contest.corpus, groups), legend=None)
    thickness = min(26, 170 // len(groups))
    whiskers = base.mark_rule(size=2).encode(x=alt.X("5%:Q", title=title), x2="95%", color=color)
    boxes = base.mark_bar(size=thickness, opacity=0.45).encode(x="25%:Q", x2="75%", color=color)
    medians = base.mark_tick(color=ink(), thickness=3, size=thickness).encode(x="Median:Q")
    figures = base.mark_text(align="left", dx=6, fontWeight="bold").encode(
        x="95%:Q", text="label:N"
    )
    labelled = figures.transform_calculate(label="'median ' + datum.Median")
    room = (
        base.mark_point(opacity=0).encode(x="room:Q").transform_calculate(room="datum['95%']*1.3")
    )
    return alt.layer(whiskers, boxes, medians, labelled, room).properties(height=_HEIGHT)


def distribution_chart(
    contest: Contest, lengths: Lengths, groups: list[str], title: str
) -> AnyChart:
    longest = lengths.summary["95%"].max() * 1.3
    width = max(1, round(longest / 20))
    shares = lengths.shares.query("length <= @longest and group in @groups")
    middles = (shares["length"] - 1) // width * width + (width + 1) / 2
    table = shares.assign(length=middles).groupby(["group", "length"], as_index=False).sum()
    legend = names_legend(title=None, columns=3)
    base = alt.Chart(table[table["length"] + width / 2 <= longest + 1]).encode(
        x=alt.X("length:Q", title=title),
        y=alt.Y("share:Q", title="Share", axis=alt.Axis(format="%", tickCount=4)),
        color=alt.Color("group:N", scale=color_scale(contest.corpus, groups), legend=legend),
    )
    points = base.mark_point(filled=True, size=55, opacity=1).encode(
        shape=alt.Shape("group:N", scale=shape_scale(contest.corpus, groups), legend=legend),
        tooltip=["group", "length", alt.Tooltip("share", format=".1%")],
    )
    return alt.layer(base.mark_line(), points).properties(height=_HEIGHT)
