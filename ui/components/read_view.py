"""A text as it was read, with what is no evidence struck through, and the way to count it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from html import escape
from uuid import uuid4

import streamlit as st

from core.corpus import Document
from core.corpus.blocks import SET_ASIDE, Block, Role
from core.corpus.set_aside import kinds_in
from core.corpus.size import megabytes_held
from core.corpus.study import Survey
from core.report import wording
from ui.components import study_loader
from ui.components.passages import block_html, part_starts
from ui.components.study_loader import OpenedStudy
from ui.components.widgets import stop_on_error
from ui.shell.cache import heavy_job

VIEW_TITLE = "See how a text was read"
_MOST_LISTED = 5_000  # A longer list makes the picker slow.
_BOX_HEIGHT, _FITS_IN_BOX = 380, 900  # Pixels, and about the characters that fill them.
_TAG_STYLE = (
    "font-size: 0.8em; padding: 0 0.4em; margin-inline-end: 0.3em; border-radius: 4px; "
    "background: rgba(128, 128, 128, 0.2); white-space: nowrap"
)


def _between(blocks: Sequence[Block], start: int, end: int) -> Iterator[Block]:
    place = 0
    for block in blocks:
        if text := block.text[max(start - place, 0) : max(end - place, 0)]:
            yield block._replace(text=text)
        place += len(block.text)


def _block_html(block: Block, counted: Collection[Role]) -> str:
    if block.role is Role.HEADING:
        return f"<b>{escape(block.text)}</b>"
    if block.role is Role.BODY or block.text.isspace():
        return escape(block.text)
    kind, words = SET_ASIDE[block.role], block.text.strip()
    before, _, after = block.text.partition(words)
    # A page's number or a note's is plain enough, and there may be one on every line.
    tag = "" if block.role is Role.MARGIN else f'<span style="{_TAG_STYLE}">{kind}</span>'
    if block.role in counted:
        return f"{before}{tag}{escape(words)}{after}"
    return f'{before}{tag}<del title="{kind}" style="opacity: 0.7">{escape(words)}</del>{after}'


def _show_text(document: Document, counted: Collection[Role]) -> None:
    blocks = document.blocks
    whole = "".join(block.text for block in blocks)
    starts, part = [*part_starts(whole), len(whole)], 1
    if len(starts) > 2:
        part = st.slider("Page", 1, len(starts) - 1, key=f"study:page:{document.id}:{len(starts)}")
    shown = _between(blocks, starts[part - 1], starts[part])
    with st.container(height=_BOX_HEIGHT if len(whole) > _FITS_IN_BOX else "content", border=True):
        st.html(block_html("".join(_block_html(block, counted) for block in shown)))


def _count(opened: OpenedStudy, kinds: Collection[Role]) -> None:
    with stop_on_error(), heavy_job("Reading", megabytes_held(opened.study.loaded.documents)):
        study = opened.study.counting(kinds)
        survey = Survey.of(study.loaded)
    study_loader.keep(replace(opened, study=study, survey=survey, edition=uuid4().hex))
    st.rerun()


def _kinds_to_count(opened: OpenedStudy) -> None:
    counted = set(opened.study.counted)
    words = kinds_in(opened.study.loaded.documents)
    if not (offered := [role for role in SET_ASIDE if role in words or role in counted]):
        return
    st.markdown("Struck-through parts are not evidence. **Count after all**, in every text:")
    with st.container(horizontal=True):
        ticked = {
            role
            for role in offered
            if st.checkbox(
                f"{SET_ASIDE[role].capitalize()} ({wording.counted(words[role], 'word')})",
                role in counted,
                key=f"study:count:{role}:{opened.edition}",
            )
        }
    if ticked != counted:
        _count(opened, ticked)


def show(opened: OpenedStudy) -> None:
    loaded = opened.study.loaded
    if not loaded.has_text:
        return
    view = st.expander(
        VIEW_TITLE, key="study:view", on_change="rerun", icon=":material/strikethrough_s:"
    )
    if not view.open:
        return
    with view:
        _kinds_to_count(opened)
        # By what each could lose, so that counting a kind leaves the order as it is.
        with_blocks = sorted(loaded.documents, key=lambda each: -kinds_in([each]).total())
        listed = {document.id: document for document in with_blocks[:_MOST_LISTED]}
        name = st.selectbox(
            "Document (those with the most set aside come first)", listed, key="study:document"
        )
        _show_text(listed[name], opened.study.counted)
