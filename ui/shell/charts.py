"""Drawing a chart on a page, in the visitor's theme and type size."""

from collections.abc import Callable
from typing import Any

import altair as alt
import pandas as pd
import pyarrow as pa
import streamlit as st

from core.charts.base import (
    INK_ON_DARK,
    LIVE,
    AnyChart,
    Look,
    configuration,
    current_look,
    specification,
    take_look_from,
)
from ui.shell import settings
from ui.shell.cache import Subject, cached

_PRESENTER_LOOK = Look(label_size=17, width=1190)  # Larger type, and no sidebar.

# These are global, so they are set once. `st.altair_chart` swaps them at every call, which
# could put one visitor's rows into another's chart, and so no page uses it.
alt.theme.enable("none")
alt.utils.schemapi.disable_debug_mode()  # Checking each part as it is made doubles the cost.


def _visitors_look() -> Look:
    look = _PRESENTER_LOOK if settings.presenting() else Look()
    return look._replace(ink=INK_ON_DARK) if st.context.theme.type == "dark" else look


take_look_from(_visitors_look)


def _ready(chart: AnyChart, look: Look) -> dict[str, Any]:
    ready = specification(chart)
    ready["config"] = configuration(look)
    # The toolbar's "Show data" shows the first table, which should not be a guide line's.
    tables = sorted(ready.get("datasets", {}).items(), key=lambda named: -len(named[1]))
    ready["datasets"] = {name: pa.Table.from_pylist(rows) for name, rows in tables}
    return ready


def _draw(ready: dict[str, Any], alt_text: str, more: dict[str, Any]) -> Any:
    return st.vega_lite_chart(spec=ready, alt=alt_text, **{"width": "stretch", **more})


def show_chart(chart: AnyChart, alt_text: str, **more: Any) -> Any:
    """Draw a chart; its toolbar saves it as a picture. `more` goes to `st.vega_lite_chart`."""
    return _draw(_ready(chart, current_look()), alt_text, more)


def show_cached_chart(
    build: Callable[..., AnyChart],
    subject: Subject,
    *arguments: Any,
    alt_text: str,
    live_rows: pd.DataFrame | pa.Table | None = None,
    **more: Any,
) -> Any:
    """`show_chart(build(subject, *arguments))`, built once for a whole class.

    Building takes Altair longer than most analyses take. A chart whose data is `LIVE` is given
    `live_rows` at each showing, and the browser then only swaps the rows.
    """

    def built(subject: Subject, name: str, look: Look, *arguments: Any) -> dict[str, Any]:
        return _ready(build(subject, *arguments), look)

    name = f"{build.__module__}.{build.__qualname__}"
    ready = cached(built, subject, name, current_look(), *arguments)
    if live_rows is not None:
        ready = {**ready, "datasets": {LIVE.name: live_rows, **ready["datasets"]}}
    return _draw(ready, alt_text, more)
