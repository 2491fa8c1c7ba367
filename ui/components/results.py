"""A result's own description, drawn on a page. Pages choose the layout, and never the words."""

from collections.abc import Sequence
from typing import Any

import streamlit as st

from core.charts import paper
from core.report import Chart, Section, Table
from ui.components import widgets
from ui.components.widgets import plain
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
        key = (*made_from, chart.name)
        charts.show_cached_chart(lambda *_: chart.build(), *key, alt_text=chart.alt, **more)
    else:
        charts.show_chart(chart.build(), chart.alt, **more)
    with st.container(horizontal=True):
        st.caption(plain(chart.caption))
        for file_format in paper.FORMATS:
            _save_button(chart, file_format)


def _number_column(form: str | None) -> Any:
    """Streamlit's nearest to a format such as ".1%" or ",.2f", by default with four digits."""
    if form is None:
        return st.column_config.NumberColumn(format="%.4g")
    if form.endswith("%"):
        # The step sets how many decimals are shown.
        decimals = int(form.removesuffix("%").rpartition(".")[2])
        return st.column_config.NumberColumn(format="percent", step=10 ** -(decimals + 2))
    return st.column_config.NumberColumn(format=f"%{form}")


def show_table(table: Table, titled: bool = True, **more: Any) -> None:
    """With its note, and a button that saves it. `more` goes to `widgets.show_table`."""
    if titled:
        st.markdown(f"##### {plain(table.title)}", anchors=False)
    if table.note:
        st.caption(plain(table.note))
    decimals = table.rows.select_dtypes("float")
    small = [name for name in decimals if not (decimals[name].abs() >= 10_000).any()]
    columns = {name: _number_column(table.formats.get(name)) for name in (*small, *table.formats)}
    name = table.name.replace(" ", "-")
    words = table.rows.select_dtypes(exclude=["number", "bool"]).columns
    rows = table.rows.fillna(dict.fromkeys(words, ""))  # A grid would print "None".
    widgets.show_table(rows, name, alt=table.title, column_config=columns, **more)


def choose_table(tables: Sequence[Table], key: str) -> Table:
    """A row of buttons, for tables that are too many to show at once. `key` is its setting."""
    named = {table.name: table for table in tables}
    chosen = settings.segments(
        "Table",
        key,
        list(named),
        format_func=lambda name: plain(named[name].title),
        label_visibility="collapsed",
    )
    return named[chosen]
