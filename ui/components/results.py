"""A result's own description, drawn on a page. Pages choose the layout, and never the words."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
import streamlit as st

from core.charts import paper
from core.report import Chart, Section, Table
from core.report.document import short_of_certain
from ui.components import widgets
from ui.components.widgets import EXCEL, plain
from ui.shell import charts, settings

_MEDIA_TYPES = {"svg": "image/svg+xml", "pdf": "application/pdf"}


def show_answer(section: Section) -> None:
    """The sentences, with the first in bold."""
    first, *rest = map(plain, section.sentences)
    st.markdown(" ".join([f"**{first}**", *rest]))


def show_limits(section: Section) -> None:
    if section.limits:
        st.caption(plain(" ".join(section.limits)))


def show_checks(section: Section) -> None:
    if section.checks:
        st.markdown(f"**How far to trust it.** {plain(' '.join(section.checks))}")


def _save_button(chart: Chart, file_format: str) -> None:
    widgets.download_button(
        file_format.upper(),
        lambda: paper.draw([chart.build], file_format)[0],
        f"{chart.name}.{file_format}",
        _MEDIA_TYPES[file_format],
        type="tertiary",
        help=f"Save this chart for print, {paper.COLUMN_MILLIMETERS} mm wide.",
    )


def show_chart(
    chart: Chart, titled: bool = True, made_from: Sequence[Any] = (), **more: Any
) -> None:
    """With its caption, and buttons that save it. `more` goes to `st.vega_lite_chart`.

    A page's main chart can do without its title, if the heading above says as much. A chart that
    a whole class sees is built only once if `made_from` gives its subject and then its settings.
    """
    if titled:
        st.markdown(f"##### {plain(chart.title)}", anchors=False)
    if made_from:
        subject, *choices = made_from
        charts.show_cached_chart(
            lambda *_: chart.build(), subject, chart.name, *choices, alt_text=chart.alt, **more
        )
    else:
        charts.show_chart(chart.build(), chart.alt, **more)
    with st.container(gap=None):
        st.caption(plain(chart.caption))
        with st.container(horizontal=True):
            for file_format in paper.IMAGE_FORMATS:
                _save_button(chart, file_format)


def _for_the_grid(table: Table) -> tuple[pd.DataFrame, dict[str, Any]]:
    """The rows and their columns' formats, such that a figure reads as it does in the report."""
    words = table.rows.select_dtypes(exclude=["number", "bool"]).columns
    rows = table.rows.fillna(dict.fromkeys(words, ""))  # A grid would print "None".
    decimals = rows.select_dtypes("float")
    forms = {name: ".4g" for name in decimals if not (decimals[name].abs() >= 10_000).any()}
    columns = {}
    for name, form in (forms | dict(table.formats)).items():
        if form.endswith("%"):  # Streamlit's own percentages are cut off, and not rounded.
            rows[name], form = 100 * short_of_certain(rows[name], form), f"{form[:-1]}f%%"
        columns[name] = st.column_config.NumberColumn(format=f"%{form}")
    return rows, columns


def show_table(table: Table, titled: bool = True, encoding: str = EXCEL, **more: Any) -> None:
    """With its note, and a button that saves it as CSV. `more` goes to `st.dataframe`."""
    if titled:
        st.markdown(f"##### {plain(table.title)}", anchors=False)
    if table.note:
        st.caption(plain(table.note))
    rows, columns = _for_the_grid(table)
    st.dataframe(rows, hide_index=True, alt=table.title, column_config=columns, **more)
    widgets.csv_button(table.rows, table.name.replace(" ", "-"), encoding=encoding, type="tertiary")


def choose_table(tables: Sequence[Table], key: str) -> Table:
    """A row of buttons, for tables that are too many to show at once. `key` is its setting."""
    named = {table.name: table for table in tables}
    chosen = settings.segments(
        "Table",
        key,
        list(named),
        format_func=lambda name: plain(named[name].title),
        label_visibility="collapsed",
        wrap=True,
    )
    return named[chosen]
