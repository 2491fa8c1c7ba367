"""The parts of an attribution that Attribute and Many authors draw alike."""

from dataclasses import replace

import streamlit as st

from core.report import Section
from ui.components import results
from ui.components.widgets import plain

_MOST_PASSAGES_SHOWN = 2_000  # More would make the page slow to arrive.


def show_cross_examination(evidence: Section, name: str) -> None:
    if evidence.checks:
        tests = "\n".join(f"- {plain(line)}" for line in evidence.checks)
        st.markdown(f"**Does the best guess for {plain(name)} hold?**\n{tests}")


def show_shared_passages(section: Section) -> None:
    for table in (table for table in section.tables if table.name == "shared-passages"):
        with st.expander(table.title):
            if len(table.rows) > _MOST_PASSAGES_SHOWN:
                st.caption(f"These are the first {_MOST_PASSAGES_SHOWN:,} of {len(table.rows):,}.")
            shown = replace(table, rows=table.rows.head(_MOST_PASSAGES_SHOWN))
            results.show_table(shown, titled=False, row_height=90)
