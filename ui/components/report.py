"""The visitor's report: results that they add from any Workbench page, for one corpus."""

import hashlib
import json
import threading
from collections.abc import Callable, Sequence

import streamlit as st

from core import report
from core.cases import all_cases
from core.charts.base import INK_ON_DARK, INK_ON_LIGHT, AnyChart, specification
from core.corpus import Corpus
from core.report import Chart, Section, Table
from ui.components import widgets
from ui.shell import session, tab

__all__ = ["Section", "Table", "controls", "download_button", "figure", "has_sections"]

_SECTIONS, _OUTDATED = "report:sections", "report:outdated"
_WIDTH = 640
_one_at_a_time = threading.Lock()


def figure(chart: AnyChart, alt_text: str) -> Chart:
    """A page's chart as the report takes it: on white paper, and of a set width."""
    sized = chart.properties(
        config={
            "view": {"continuousWidth": _WIDTH, "stroke": None},
            "axis": {"labelFontSize": 12, "titleFontSize": 12, "labelLimit": 320},
            "legend": {"labelFontSize": 12, "labelLimit": 320, "orient": "top"},
            "text": {"fontSize": 12},
        }
    )
    spec = json.dumps(specification(sized))
    return Chart(alt_text, json.loads(spec.replace(INK_ON_DARK, INK_ON_LIGHT)))


def _sections() -> dict[str, Section]:
    """For the current corpus. Those of texts since edited or dropped are forgotten."""
    current, own = session.corpus(), session.own_corpus()
    slot = current.key if session.using_own() else session.case().name
    kept = tab.state().get(_SECTIONS, {})
    live = {*all_cases(), *([own.key] if own is not None else [])}
    if any(sections for key, sections in kept.items() if key not in live):
        tab.state()[_OUTDATED] = own is not None
    tab.state()[_SECTIONS] = {key: kept.get(key, {}) for key in live}
    return tab.state()[_SECTIONS][slot]


def _identity(section: Section) -> str:
    """All that a section shows, since two results can agree in every sentence."""
    words = section.title, section.sentences, section.settings, section.limits
    tables = [(table.title, table.rows.to_csv()) for table in section.tables]
    charts = [chart.spec for chart in section.charts]
    return hashlib.sha256(repr((words, tables, charts)).encode()).hexdigest()


def _render(corpus: Corpus, sections: Sequence[Section]) -> str:
    with _one_at_a_time:
        return report.render(corpus, sections)


def download_button(first: Callable[[], Sequence[Section]] = tuple) -> None:
    """Saves the sections that `first` makes on the click, then those that were added."""
    corpus, added = session.corpus(), _sections()
    widgets.download_button(
        "Download report",
        lambda: _render(corpus, [*first(), *added.values()]),
        "publius-report.html",
        "text/html",
        icon=":material/description:",
    )


def has_sections() -> bool:
    """Whether an edit to the visitor's texts would empty their report."""
    own = session.own_corpus()
    return own is not None and bool(tab.state().get(_SECTIONS, {}).get(own.key))


def controls(make_section: Callable[[], Section]) -> None:
    """A button that adds to the report, and its download once it holds something.

    `make_section` runs only on the click. The same result is added only once.
    """
    sections = _sections()
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Add to report", key="report:add", icon=":material/add_notes:"):
            section = make_section()
            sections[_identity(section)] = section
            tab.state()[_OUTDATED] = False
        if tab.state().get(_OUTDATED):
            st.caption("Your texts have changed, so results added before have left the report.")
        if sections:
            download_button()
            st.button("Empty it", key="report:empty", type="tertiary", on_click=sections.clear)
            st.caption(f"{len(sections)} added", width="content")
