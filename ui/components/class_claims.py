"""Verify for a class: take the new texts, and show how each compares with its writer's own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.attribution import Options
from core.corpus import Corpus
from core.errors import PubliusError
from core.reading import Reading, read_files
from core.report import Section
from core.report.wording import counted
from core.runtime import limits
from core.runtime.memory import MEGABYTE
from core.runtime.progress import Progress
from core.stylometry.claims import CheckedClaims, answer, verify_claims
from core.stylometry.claims_description import labels
from ui.components import results, study_loader, upload
from ui.components.widgets import csv_button, plain
from ui.shell import settings, tab
from ui.shell.cache import heavy_job

_NEW_TEXTS = "verify:new texts"


@dataclass
class _NewTexts:
    """What was last read. A new `turn` empties the file pickers."""

    reading: Reading | None = None
    problem: str = ""
    turn: int = 0


@dataclass(frozen=True)
class Submission:
    """The earlier work and the new texts, as one subject for the cache."""

    known: Corpus
    texts: Corpus
    public = False

    @property
    def key(self) -> str:
        return self.known.key + self.texts.key


def check(submission: Submission, options: Options, progress: Progress) -> CheckedClaims:
    return verify_claims(submission.known, submission.texts, options, progress)


def _read(uploads: Sequence[UploadedFile], known: Corpus) -> Reading:
    """As the earlier work was read, and under the names that its writers have since been given."""
    opened, nothing = study_loader.current(), Corpus(())
    like = replace(opened.study, loaded=nothing) if opened else nothing
    megabytes = sum(each.size for each in uploads) / MEGABYTE
    limits.UPLOAD.check(megabytes)
    with heavy_job("Reading", megabytes * limits.MEMORY_PER_BYTE):
        files = upload.contents(uploads)
        return read_files(files, labelled=False, onto=like, candidates=known.authors)


def _pickers(held: _NewTexts, known: Corpus) -> None:
    def refused(problem: str) -> None:
        held.problem = problem

    upload.refuse_too_much_unsent(refused)
    files, folder = st.tabs(["Files or zip", "Folder"])
    with files:
        label = "A course site's download, a table, or files named after their writers"
        picked = upload.file_picker(label, f"verify:files:{held.turn}", accept_multiple_files=True)
    with folder:
        label, key = "A folder, with everything inside it", f"verify:folder:{held.turn}"
        picked = upload.file_picker(label, key, accept_multiple_files="directory") or picked
    if picked:
        try:
            held.reading, held.problem = _read(picked, known), ""
        except PubliusError as error:
            held.problem = str(error)
        upload.release(picked)
        held.turn += 1
        st.rerun()


def _held() -> _NewTexts:
    return tab.state().setdefault(_NEW_TEXTS, _NewTexts())


def change_button(known: Corpus) -> None:
    """For the bar of controls, once there are new texts."""
    if not (reading := (held := _held()).reading):
        return
    with st.popover(counted(len(reading.corpus), "new text"), icon=":material/upload:"):
        for note in reading.notes:
            st.caption(plain(note))
        st.markdown("Other texts will take the place of these.")
        _pickers(held, known)


def new_texts(known: Corpus) -> Corpus:
    """Those that the visitor gave. Until there are any, this asks for them and ends the page."""
    held = _held()
    if not held.reading:
        st.markdown(
            f"Your texts are the earlier work of {counted(len(known.authors), 'writer')}. Add "
            "their **new** texts here, under the same names, and not to Your texts. Each is "
            "compared with its own writer's earlier work, and none is learned from."
        )
        _pickers(held, known)
    if held.problem:
        st.warning(plain(held.problem), icon=":material/info:")
    if not held.reading:
        st.stop()
    for name, reason in held.reading.skipped:
        st.warning(plain(f"Skipped {name}: {reason}"), icon=":material/info:")
    return held.reading.corpus


def _choose_text(result: CheckedClaims) -> int:
    """It opens on the text that is least like its writer's earlier work."""
    names, ids = labels(result), [document.id for document in result.documents]
    rows = {
        ids[row]: row for row in sorted(range(len(ids)), key=lambda at: result.claims[at].ratio)
    }
    chosen = settings.select(
        "Look at one text",
        "verify.open",
        list(rows),
        format_func=lambda name: f"{names[rows[name]]} ({answer(result.claims[rows[name]])})",
    )
    return rows[chosen]


def show(result: CheckedClaims) -> Section:
    """Draws the result, and returns what was drawn."""
    answered = st.container()
    left, right = st.columns(2, gap="medium")
    with right:
        section = result.describe([_choose_text(result)])
        (opened,) = section.parts
        results.show_answer(opened)
        for table in opened.tables:
            results.show_table(table)
    with answered:
        results.show_answer(section)
    with left:
        for chart in section.charts:
            results.show_chart(chart, titled=False)
    results.show_checks(section)
    results.show_limits(section)
    results.show_table(section.table("answers"))
    csv_button(result.table(), "claims", "Download claims.csv", type="tertiary")
    return section
