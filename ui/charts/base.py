"""What all charts share: each author's color and shape, label sizes and alt text."""

from collections.abc import Callable, Iterable
from typing import Any

import altair as alt
import pandas as pd
import streamlit as st

from core.corpus import Corpus
from ui import settings
from ui.cache import Subject, cached

# Okabe and Ito's color-blind-safe set, then Paul Tol's, less those that fade on white or black.
COLORS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#999933", "#AA4499")
# Seven shapes against eight colors make 56 distinct pairs.
SHAPES = (
    "circle",
    "square",
    "triangle-up",
    "cross",
    "triangle-down",
    "triangle-right",
    "triangle-left",
)
NEUTRAL = "#82868F"
"""For unknown texts, "no evidence" and guide lines, in both themes."""
UNKNOWN_SHAPE = "diamond"
_JOINT_SHAPE = "M-1,-0.9L1,0.9L1,-0.9L-1,0.9Z"  # A bow tie.

AnyChart = alt.Chart | alt.LayerChart | alt.FacetChart | alt.VConcatChart | alt.HConcatChart


def author_styles(corpus: Corpus) -> dict[str, tuple[str, str]]:
    """Each author's color and shape, the same on every page."""
    return {
        author: (COLORS[rank % len(COLORS)], SHAPES[rank % len(SHAPES)])
        for rank, author in enumerate(corpus.authors_by_size)
    }


def _scale(corpus: Corpus, groups: Iterable[str], part: int) -> alt.Scale:
    styles, domain = author_styles(corpus), list(dict.fromkeys(groups))
    styles.setdefault("Joint", (NEUTRAL, _JOINT_SHAPE))
    unknown = (NEUTRAL, UNKNOWN_SHAPE)
    return alt.Scale(domain=domain, range=[styles.get(group, unknown)[part] for group in domain])


def color_scale(corpus: Corpus, groups: Iterable[str]) -> alt.Scale:
    """Colors for `groups`, in that order. Any that is not an author is gray."""
    return _scale(corpus, groups, 0)


def shape_scale(corpus: Corpus, groups: Iterable[str]) -> alt.Scale:
    return _scale(corpus, groups, 1)


def label_size() -> int:
    """In pixels. Charts with a row for each label should size their rows from it."""
    return 17 if settings.presenting() else 13


def ink() -> str:
    """The theme's text color, for text marks and outlines."""
    return "#E6E6EB" if st.context.theme.type == "dark" else "#31333F"


def styled(chart: AnyChart) -> AnyChart:
    size, color = label_size(), ink()
    fonts = {"labelFontSize": size, "titleFontSize": size, "labelColor": color, "titleColor": color}
    return chart.properties(
        config={
            "axis": {**fonts, "labelLimit": 320},
            "axisY": {"labelFlush": False},
            "legend": {**fonts, "labelLimit": 320, "orient": "top"},
            "header": fonts,
            "text": {"fontSize": size, "color": color},
        }
    )


def show_chart(chart: AnyChart, alt_text: str, **more: Any) -> Any:
    """Draw a chart; its toolbar saves it as a picture. `more` goes to `st.altair_chart`."""
    return st.altair_chart(styled(chart), alt=alt_text, **{"width": "stretch", **more})


_LIVE = "live"
LiveChart = Callable[[Any, alt.NamedData], AnyChart]


def _specification(subject: Subject, build: LiveChart) -> dict[str, Any]:
    specification = styled(build(subject, alt.NamedData(_LIVE))).to_dict()
    specification["config"].pop("view", None)  # Altair's own theme would fix the width.
    return specification


def show_live_chart(
    build: LiveChart, subject: Subject, data: pd.DataFrame, alt_text: str, **more: Any
) -> Any:
    """For a chart whose data changes at every click: `build(subject, source)` runs only once.

    Building takes Altair longer than the analysis takes, and the browser, given the same
    chart again, only swaps its rows.
    """
    look = (build.__module__, build.__qualname__, label_size(), ink())
    chart = cached(lambda each, _: _specification(each, build), subject, look)
    datasets = {**chart.get("datasets", {}), _LIVE: data}
    return st.vega_lite_chart(
        {**chart, "datasets": datasets}, alt=alt_text, width="stretch", **more
    )
