"""What opens a verdict: its evidence, its cross-examination, and the passages left out."""

import pandas as pd
import streamlit as st

from core.attribution import Attribution, summary
from core.judging.verdict import MIXED, Verdict
from ui.components.widgets import link, plain, show_table

_MOST_PASSAGES_SHOWN = 2_000


def show_subject_words(clues: pd.DataFrame) -> None:
    if sentence := summary.subject_words(clues):
        st.caption(plain(sentence))


def show_cross_examination(result: Attribution, row: int, verdict: Verdict, can_roll: bool) -> None:
    """`can_roll` says that Rolling can open this text by its id."""
    if lines := result.cross_examination(row):
        tests = "\n".join(f"- {plain(line)}" for line in lines)
        st.markdown(f"**Does the best guess hold?**\n{tests}")
    if verdict.reason == MIXED and can_roll:
        link("pages/rolling.py", "See who wrote which part", ":material/timeline:", text=verdict.id)


def show_shared_passages(result: Attribution) -> None:
    passages = result.shared_passages()
    if passages.empty:
        return
    with st.expander("Read the shared passages that were left out"):
        if len(passages) > _MOST_PASSAGES_SHOWN:
            st.caption(f"These are the first {_MOST_PASSAGES_SHOWN:,} of {len(passages):,}.")
        show_table(
            passages.head(_MOST_PASSAGES_SHOWN),
            "shared-passages",
            alt="Each passage that more than one text holds",
            column_config={"Passage": st.column_config.TextColumn(width="large")},
            row_height=90,
        )
