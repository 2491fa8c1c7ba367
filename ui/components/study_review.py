"""What was read, in tables where a visitor can correct it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any
from uuid import uuid4

import numpy as np
import pandas as pd
import streamlit as st

from core.corpus.labels import label_cautions
from core.corpus.set_aside import NOTE_OPENING, set_aside_note
from core.runtime.limits import SHORT_TEXT_WORDS
from ui.components import read_view, study_loader
from ui.components.study_loader import OpenedStudy
from ui.components.widgets import csv_button, plain, show_table

_MOST_ROWS, _MOST_NOTES = 5_000, 3
_TABLE_HEIGHT = 320
_AUTHOR_HELP = "Double-click to change. Blank, “unknown”, “disputed” or “?” marks a text unknown."


def documents_table(opened: OpenedStudy) -> pd.DataFrame:
    loaded, survey = opened.study.loaded, opened.survey

    def flag(original: int, is_copy: bool, is_short: bool) -> str:
        if is_copy:
            return f"Overlaps {loaded.ids[original]}"
        return "Too short" if is_short else ""

    flags = list(map(flag, survey.original, survey.copies, survey.short))
    table = {
        "Document": loaded.ids,
        "Author": [document.author or document.note.lower() for document in loaded.documents],
        "Words": survey.words,
        "Leave out": [name in opened.study.left_out for name in loaded.ids],
        "Flag": flags if any(flags) else None,
    }
    return pd.DataFrame({name: cells for name, cells in table.items() if cells is not None})


def totals(opened: OpenedStudy, documents: pd.DataFrame) -> None:
    corpus = opened.study.corpus
    figures = {
        "Documents": len(corpus),
        "Authors": len(corpus.authors),
        "Unknown": int((~corpus.known).sum()),
        "Words": documents["Words"][~documents["Leave out"]].sum()
        if "Words" in documents
        else None,
        "Left out": len(opened.study.left_out) or None,
        "Skipped": len(opened.skipped) or None,
    }
    with st.container(horizontal=True, gap="medium"):
        for name, figure in figures.items():
            if figure is not None:
                st.metric(name, f"{figure:,}", width="content")


def cautions(opened: OpenedStudy, documents: pd.DataFrame) -> None:
    if opened.skipped:
        with st.expander(
            f"Skipped: {len(opened.skipped):,}", len(opened.skipped) <= 3, icon=":material/warning:"
        ):
            if len(opened.skipped) <= 10:
                lines = (f"- **{plain(name)}**: {plain(reason)}" for name, reason in opened.skipped)
                st.markdown("\n".join(lines))
            else:
                table = pd.DataFrame(opened.skipped, columns=["File", "Why"])
                show_table(table, "skipped", alt="Each skipped file or row, and why")
    kept = ~documents["Leave out"].to_numpy()
    # What is set aside may have changed since the files were read, so it is told afresh.
    notes = [note for note in opened.notes if not note.startswith(NOTE_OPENING)]
    sentences = list(map(plain, notes[:_MOST_NOTES]))
    sentences += (f":orange[{plain(each)}]" for each in label_cautions(opened.study.corpus.authors))
    if short := int((opened.survey.short & kept).sum()):
        sentences.append(f"**{short:,} too short** to judge well (under {SHORT_TEXT_WORDS} words).")
    if copies := int(kept.sum()) - len(np.unique(opened.survey.original[kept])):
        sentences.append(
            f"**{copies:,} overlapping** another text, as a copy or excerpt: "
            "such texts stay on the same side of every test."
        )
    if not opened.study.loaded.has_text:
        sentences.append("This is a table of numbers, so pages that need running text will say so.")
    if sentences:
        st.markdown(" ".join(sentences))
    if set_aside := set_aside_note(opened.study.loaded.documents):
        st.markdown(f"{plain(set_aside)} To check, open **{read_view.VIEW_TITLE}** below.")
    if more := notes[_MOST_NOTES:]:
        with st.expander(f"More that was assumed: {len(more)}"):
            st.markdown("\n".join(f"- {plain(note)}" for note in more))


def _apply_edits(key: str, ids_at: Callable[[int], Sequence[str]], redraw: bool) -> None:
    opened = study_loader.current()
    if opened is None or key not in st.session_state:
        return
    edits = st.session_state[key]["edited_rows"]

    def changes(column: str) -> dict[str, Any]:
        rows = (row for row in edits if column in edits[row])
        return {name: edits[row][column] for row in rows for name in ids_at(int(row))}

    study = opened.study.relabel(changes("Author")).leave_out(changes("Leave out"))
    study_loader.keep(
        replace(opened, study=study, edition=uuid4().hex if redraw else opened.edition)
    )


def _editor(
    table: pd.DataFrame, key: str, ids_at: Callable[[int], Sequence[str]], alt: str, redraw: bool
) -> None:
    st.data_editor(
        table.head(_MOST_ROWS).reset_index(drop=True),
        key=key,
        on_change=_apply_edits,
        args=(key, ids_at, redraw),
        hide_index=True,
        height=min(_TABLE_HEIGHT, 35 * (len(table) + 1) + 3),
        disabled=["Document", "Texts", "Words", "Flag"],
        column_config={
            "Author": st.column_config.TextColumn(help=_AUTHOR_HELP, max_chars=200),
            "Words": st.column_config.NumberColumn(format="localized"),
        },
        alt=alt,
    )
    if len(table) > _MOST_ROWS:
        st.caption(f"The first {_MOST_ROWS:,} of {len(table):,}. Search to reach the others.")


def editors(opened: OpenedStudy, documents: pd.DataFrame) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(
            "Double-click an **author** to correct it, for all their texts or for one.",
            width="stretch",
        )
        search = st.text_input(
            "Search",
            placeholder="Search",
            label_visibility="collapsed",
            width=200,
            key="study:search",
        ).strip()

    def matching(table: pd.DataFrame) -> pd.DataFrame:
        names = table.filter(["Document", "Author", "Flag"])
        found = (names[name].str.contains(search, case=False, regex=False) for name in names)
        return table[np.any(list(found), axis=0)] if search else table

    by_author = documents.groupby("Author")
    sums = {
        "Texts": ("Document", "size"),
        "Words": ("Words", "sum"),
        "Leave out": ("Leave out", "all"),
    }
    authors = by_author.agg(**{name: how for name, how in sums.items() if how[0] in documents})
    authors = authors.sort_values("Texts", ascending=False, kind="stable").reset_index()
    left, right = st.columns([2, 3])
    with left:
        names = (shown := matching(authors))["Author"].tolist()
        _editor(
            shown,
            f"study:authors:{opened.study.corpus.key}:{search}",
            lambda row: by_author.get_group(names[row])["Document"].tolist(),
            "Authors, with their texts and words",
            redraw=True,
        )
    with right:
        ids = (shown := matching(documents))["Document"].tolist()
        # The key outlives an edit, so that a long table stays where it was scrolled to.
        key = f"study:documents:{opened.edition}:{hash(tuple(ids))}"
        _editor(shown, key, lambda row: [ids[row]], "Documents and their authors", redraw=False)
    hint = "Fill in the authors in a spreadsheet and add the file below, to label many at once."
    listed = documents.drop(columns="Leave out")  # Adding the file back sets only the authors.
    csv_button(listed, "documents", "Download this list", help=hint, type="tertiary")
