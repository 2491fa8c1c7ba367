"""Take texts from a visitor. They go to core in memory, and no path or address is ever read."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.corpus import Document
from core.errors import PubliusError, TooLargeError, UnreadableError
from core.reading import read_files, read_pasted
from core.report.wording import counted
from core.runtime import limits
from core.runtime.memory import MEGABYTE
from ui.components.widgets import plain
from ui.shell import patches, session, settings, tab
from ui.shell.arrivals import REFUSAL

COUNTED_KINDS = "study:counted"
"""In the tab's state: the kinds of block that the study counts, as an asked text then must."""

_OPENING_WORDS, _LONGEST_NAME = 6, 40
_SCRIPT, _SCRIPT_KEY = Path(__file__).with_suffix(".js").read_text("utf-8"), "upload-script"


def file_picker(label: str, key: str, megabytes: float = math.inf, **more: Any) -> Any:
    """An uploader that refuses a file past the host's limit in the browser, before it is sent."""
    largest = max(math.ceil(min(limits.UPLOAD.value, megabytes)), 1)
    return st.file_uploader(label, key=key, max_upload_size=largest, **more)


def refuse_too_much_unsent(on_refusal: Callable[[str], None]) -> None:
    """Have the browser hold files that were picked together to the limits, and tell why."""

    def refused() -> None:
        picked = st.session_state[_SCRIPT_KEY].get("refused") or {}
        megabytes, files = float(picked.get("bytes", 0)) / MEGABYTE, int(picked.get("files", 0))
        try:
            limits.UPLOAD.check(megabytes)
            limits.FILES.check(files)
        except TooLargeError as error:
            on_refusal(
                f"You picked {counted(files, 'file')} of {megabytes:,.0f} MB in all. {error}"
            )

    most = {"bytes": limits.UPLOAD.value * MEGABYTE, "files": limits.FILES.value}
    script = st.components.v2.component("publius_upload", js=_SCRIPT)
    script(key=_SCRIPT_KEY, data=most, on_refused_change=refused)


def contents(uploads: Sequence[UploadedFile]) -> list[tuple[str, bytes]]:
    """Each file's name and bytes, or `TooLargeError` if the server had to discard any."""
    for upload in uploads:
        if upload.type == REFUSAL:
            patches.release_all_uploads()
            raise TooLargeError(upload.getvalue().decode(errors="replace"))
    return [(upload.name, upload.getvalue()) for upload in uploads]


def release(uploads: Sequence[UploadedFile]) -> None:
    patches.release_uploads(upload.file_id for upload in uploads)


@dataclass
class _Outside:
    """The text last given, and what stands in the box. A new `turn` empties the file picker."""

    document: Document | None = None
    pasted: str = ""
    problem: str = ""
    turn: int = 0


def _opening_words(text: str) -> str:
    words = " ".join(text.split(maxsplit=_OPENING_WORDS)[:_OPENING_WORDS])
    return f"{words[:_LONGEST_NAME]}…"


def _read_one(source: str | UploadedFile) -> Document:
    if isinstance(source, str):
        reading = read_pasted(source, _opening_words(source))
    else:
        reading = read_files(contents([source]), labelled=False)
    first, *others = reading.corpus.documents
    if others or not first.text:
        raise UnreadableError("This takes one text. Load a table or a zip under Your texts.")
    kinds = tab.state().get(COUNTED_KINDS, ()) if session.using_own() else ()
    return replace(first, author=None, note="Unknown").counting(kinds)


def one_text(label: str, key: str) -> Document | None:
    """A box to paste one text and a button to upload one. The later wins, and is kept.

    Returns the text cleaned and with no author, or None while none is in use.
    """
    outside: _Outside = tab.state().setdefault(f"{key}:outside", _Outside())
    in_use, picker = f"{key}.outside", f"{key}:file:{outside.turn}"

    def take(source: str | UploadedFile) -> None:
        try:
            is_blank = isinstance(source, str) and not source.strip()
            outside.document, outside.problem = None if is_blank else _read_one(source), ""
        except PubliusError as error:
            outside.problem = str(error)
        else:
            outside.pasted = source if isinstance(source, str) else ""
            settings.write(in_use, bool(outside.document) or None)

    def uploaded() -> None:
        if upload := st.session_state.get(picker):
            take(upload)
            release([upload])
            outside.turn += 1

    box = settings.control(f"{key}:pasted", outside.pasted, take)
    st.text_area(label, outside.pasted, placeholder="Paste a text here", **box)
    file_picker("Or upload it as a file", picker, on_change=uploaded)
    if outside.problem:
        st.warning(plain(outside.problem), icon=":material/info:")
    if outside.document and settings.toggle(f"Use “{plain(outside.document.id)}”", in_use):
        return outside.document
    return None
