"""Small pieces that pages share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.cases import DEFAULT, get_case
from core.errors import NotEnoughDataError, PubliusError
from core.report.export import to_csv
from core.report.wording import as_markdown
from ui.shell import settings

READ_PAGE = "pages/read_a_text.py"
CURRENT_SCRIPT, UNSUPPORTED = "frame:script", "frame:unsupported"
"""Session keys that the frame sets: this page, and the pages that the texts can't support."""
ANSWER_IS_KEPT = "seat:answer is kept"
"""Set for a student whose class is voting."""
EXCEL = "utf-8-sig"
"""Its byte-order mark makes Excel read UTF-8."""

plain = as_markdown
"""Users' text for Markdown (headings, labels, captions, messages), where it must stay text."""


@contextmanager
def stop_on_error() -> Iterator[None]:
    """Show a `PubliusError` as its sentence, and end the page there."""
    try:
        yield
    except PubliusError as error:
        st.warning(plain(error), icon=":material/info:")
        if isinstance(error, NotEnoughDataError):
            offer_another_case()
        st.stop()


def offer_another_case() -> None:
    """After a sentence on why this page doesn't apply. Every page applies to the default case."""
    if settings.read_text("case", DEFAULT) != DEFAULT:
        label = f"See this page on {get_case().title}"
        afresh = {key: None for key in settings.everything() if key != "present"}
        link(st.session_state[CURRENT_SCRIPT], label, ":material/folder_open:", **afresh)


def script_of(path: str) -> str:
    """The page at a path in a link."""
    return f"pages/{path}.py" if path else "app.py"


def download_button(
    label: str, make: Callable[[], bytes | str], file_name: str, mime: str, **more: Any
) -> None:
    """`make` runs on the click, once the page has caught up with every edit (see tab.js)."""
    more = {"icon": ":material/download:", "key": f"download:{file_name}", **more}
    st.download_button(label, make, file_name, mime, on_click="ignore", **more)


def csv_button(
    table: pd.DataFrame, name: str, label: str = "Download CSV", encoding: str = EXCEL, **more: Any
) -> None:
    download_button(
        label, lambda: to_csv(table).encode(encoding), f"{name}.csv", "text/csv", **more
    )


def show_table(
    table: pd.DataFrame, name: str, *, alt: str, encoding: str = EXCEL, **more: Any
) -> Any:
    """A sortable table, and a button that saves it as `name`.csv."""
    shown = st.dataframe(table, hide_index=True, alt=alt, **more)
    csv_button(table, name, encoding=encoding, type="tertiary")
    return shown


def secondary(label: str = "Settings") -> DeltaGenerator:
    """Where secondary controls go: a button that opens them, which presenter mode shrinks."""
    shown = "" if settings.presenting() else label
    return st.popover(shown, icon=":material/tune:", help=None if shown else label)


def link(page: str, label: str, icon: str | None = None, **changes: object) -> None:
    """A link to a page that keeps every setting but `changes`. `label` is Markdown.

    There is none to a page that the texts can't support, unless it leads to other texts.
    """
    if page in st.session_state[UNSUPPORTED] and not changes.keys() & {"case", "own"}:
        return
    st.page_link(page, label=label, icon=icon, query_params=settings.address(**changes))


def link_to_text(document_id: str, **changes: object) -> None:
    link(
        READ_PAGE,
        f"Read {plain(document_id)}",
        ":material/menu_book:",
        text=document_id,
        view="text",
        **changes,
    )


def link_to_word(word: str, **changes: object) -> None:
    label = f"See “{plain(word)}” in context"
    link(READ_PAGE, label, ":material/search:", word=word, view="concordance", **changes)


def results_hidden() -> bool:
    """True while "Guess first", or a vote, keeps the unknown texts' results from the class."""
    return settings.read_flag("guess") or st.session_state.get(ANSWER_IS_KEPT, False)


def reveal_button() -> None:
    if st.session_state.get(ANSWER_IS_KEPT):
        st.caption("Your teacher will reveal it.", width="content")
        return
    st.button("Reveal", icon=":material/visibility:", on_click=settings.write, args=("guess", None))


def try_this(suggestion: str) -> None:
    """How every page ends."""
    st.info(f"**Try this.** {suggestion}", icon=":material/lightbulb:")
