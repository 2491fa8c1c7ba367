"""The visitor's report: results that they add from any Workbench page, for one corpus."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import streamlit as st

from core.cases.origin import origin_of
from core.charts import paper
from core.errors import NoTextError
from core.report import Chart, Origin, Section, render
from ui.components import widgets
from ui.components.widgets import plain
from ui.shell import session, tab

_SECTIONS, _OUTDATED, _OWN_KEY = "report:sections", "report:outdated", "report:own corpus"


def _sections() -> dict[str, Section]:
    """For the current corpus. Those of the visitor's texts go when the texts change."""
    kept, own = tab.state().setdefault(_SECTIONS, {}), session.own_corpus()
    own_key, earlier = None if own is None else own.key, tab.state().get(_OWN_KEY)
    if own_key != earlier and kept.pop(earlier, None):
        tab.state()[_OUTDATED] = own is not None
    tab.state()[_OWN_KEY] = own_key
    return kept.setdefault(session.corpus().key, {})


def _identity(section: Section) -> str:
    """All that a section says, since two results can agree in every sentence."""
    words = section.title, section.sentences, section.settings, section.limits, section.checks
    parts = [_identity(part) for part in section.parts]
    tables = [(table.title, table.rows.to_csv()) for table in section.tables]
    charts = [paper.paper_specification(chart.build) for chart in section.charts]
    return hashlib.sha256(repr((words, tables, charts, parts)).encode()).hexdigest()


def _built(chart: Chart) -> Chart:
    """The chart without its builder, which could keep a whole model in memory."""
    drawn = paper.for_paper(chart.build)
    return replace(chart, build=lambda: drawn)


def _kept(section: Section) -> Section:
    charts, parts = map(_built, section.charts), map(_kept, section.parts)
    return replace(section, charts=list(charts), parts=list(parts))


def _reads_text(sections: Sequence[Section]) -> bool:
    return any(not each.command.on_counts for each in sections if each.command)


def _origin(sections: Sequence[Section]) -> Origin:
    if session.using_own():
        return Origin(
            ["study.publius"],
            tab.state().get("corpus:files", ()),
            "Choose Save study under Your texts, and run this in the folder that holds the file.",
        )
    return origin_of(session.case(), _reads_text(sections))


def _download_button(sections: Sequence[Section], meaning: str) -> None:
    corpus, origin = session.corpus(), _origin(sections)
    # The report lists what was read, which for a case is either its counts or its text.
    case = (
        session.case() if _reads_text(sections) and not corpus.has_text and corpus.public else None
    )

    def make() -> str:
        with suppress(NoTextError):
            return render(case.with_text() if case else corpus, sections, origin)
        return render(corpus, sections, origin)

    widgets.download_button(
        "Download report",
        make,
        "publius-report.html",
        "text/html",
        icon=":material/description:",
        help=meaning,
    )


def has_sections() -> bool:
    """Whether an edit to the visitor's texts would empty their report."""
    own = session.own_corpus()
    return own is not None and bool(tab.state().get(_SECTIONS, {}).get(own.key))


def _show_methods(section: Section) -> None:
    with st.expander("Methods, references and command"):
        st.markdown(plain(" ".join(section.methods)))
        for reference in sorted(set(section.references)):
            st.caption(plain(reference))
        if section.command:
            origin = _origin([section])
            st.code(section.command.line(origin), language=None, wrap_lines=True)
            if origin.advice:
                st.caption(origin.advice)


def _remove(sections: dict[str, Section], identity: str) -> None:
    sections.pop(identity, None)  # A quick second click finds it gone.


def _show_contents(sections: dict[str, Section]) -> None:
    st.markdown("**In your report**")
    for number, (identity, section) in enumerate(list(sections.items()), 1):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            answer = plain(section.sentences[0]) if section.sentences else ""
            st.markdown(f"{number}\\. {plain(section.title)} :gray[{answer}]", width="stretch")
            st.button(
                "Remove",
                key=f"report:remove:{identity}",
                type="tertiary",
                icon=":material/close:",
                on_click=_remove,
                args=(sections, identity),
            )


def controls(section: Section) -> None:
    """How a Workbench page ends: the result's methods, Add to report, and what the report holds.

    The same result is added only once.
    """
    if section.methods:
        _show_methods(section)
    sections = _sections()
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Add to report", key="report:add", icon=":material/add_notes:"):
            kept = _kept(section)
            sections[_identity(kept)] = kept
            tab.state()[_OUTDATED] = False
        if tab.state().get(_OUTDATED):
            st.caption("Your texts have changed, so results added before have left the report.")
        if sections:
            _download_button(list(sections.values()), "Saves the results listed below.")
            st.button("Empty it", key="report:empty", type="tertiary", on_click=sections.clear)
            st.caption(f"{len(sections)} added", width="content")
        else:
            _download_button([section], "Nothing is added yet, so this saves the result above.")
    if sections:
        with st.container(border=True, gap="xxsmall"):
            _show_contents(sections)
