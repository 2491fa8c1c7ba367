"""The study that a visitor has open, and the ways to add to it, save it and replace it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from hashlib import sha256
from uuid import uuid4

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from core.cases import Case
from core.cases.home_made import open_home_made
from core.corpus import Corpus
from core.corpus.size import megabytes_held
from core.corpus.study import Study, Survey
from core.errors import PubliusError
from core.reading import AmbiguousError, Reading, Skipped, read_files, read_pasted
from core.reading.case_file import CASE_SUFFIX
from core.reading.choices import Question
from core.reading.sources import size_unpacked
from core.reading.study_file import SUFFIX, open_study, save_study
from core.runtime import limits
from core.runtime.memory import MEGABYTE
from ui.components import sharing
from ui.components.upload import (
    COUNTED_KINDS,
    contents,
    file_picker,
    refuse_too_much_unsent,
    release,
)
from ui.components.widgets import download_button, plain
from ui.shell import session, tab
from ui.shell.cache import heavy_job

Files = Sequence[tuple[str, bytes]]

_OPENED, _BATCH = "study:opened", "study:batch"
_ROUND, _PROBLEM, _PASTING = "study:round", "study:problem", "study:pasting"
_FILES = "corpus:files"  # The name and SHA-256 of each upload in the study, for a report.
_MOST_KEPT_MEGABYTES = 25  # Larger uploads are dropped once read, and can't be read again.


@dataclass(frozen=True)
class OpenedStudy:
    """A study with what the last load said. A new `edition` redraws the tables from scratch.

    If it came from a case's file, `case` has the story and the answers, which the study lacks.
    """

    study: Study
    survey: Survey
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    questions: tuple[Question, ...] = ()
    edition: str = field(default_factory=lambda: uuid4().hex)
    case: Case | None = None

    def corpus(self) -> Corpus:
        """What the other pages work on."""
        if self.case is None:
            return self.study.corpus
        if self.study.loaded is self.case.counts and not self.study.left_out:
            return self.case.counts  # With its sentence lengths, which no study keeps.
        return self.case.claim(self.study.corpus, public=False)


@dataclass(frozen=True)
class Batch:
    """The last upload, kept so that it can be read in another way.

    It waits for an answer to `question`, or was added to the study `before` to give `after`.
    """

    files: Files
    options: Mapping[str, Sequence[str]] = field(default_factory=dict)
    question: Question | None = None
    before: Study | None = None
    after: Study | None = None

    @property
    def megabytes(self) -> float:
        return sum(len(data) for _, data in self.files) / MEGABYTE


def last_batch() -> Batch | None:
    return tab.state().get(_BATCH)


def _hold(batch: Batch | None) -> None:
    tab.state()[_BATCH] = batch
    texts = megabytes_held(own.documents) if (own := session.own_corpus()) else 0
    tab.current().megabytes = texts + (batch.megabytes if batch else 0)


def drop_batch() -> None:
    _hold(None)


def current() -> OpenedStudy | None:
    if _OPENED not in tab.state() and (own := session.own_corpus()):
        tab.state()[_OPENED] = OpenedStudy(Study(own), Survey.of(own))
    return tab.state().get(_OPENED)


def keep(opened: OpenedStudy, *, with_settings: bool = False) -> None:
    """Make the study the corpus of every page."""
    tab.state().update({_OPENED: opened, COUNTED_KINDS: opened.study.counted})
    session.use(opened.corpus() or None, opened.study.settings if with_settings else None)
    _hold(last_batch())


def _current_study() -> Study | None:
    return opened.study if (opened := current()) else None


def _with(reading: Reading, before: Study | None) -> Study:
    study = before or Study(reading.corpus)
    return replace(study, loaded=reading.corpus, choices=reading.choices, renames=reading.renames)


def _show(study: Study, reading: Reading) -> None:
    told = (reading.skipped, reading.notes, reading.questions)
    case = opened.case if (opened := current()) else None
    keep(OpenedStudy(study, Survey.of(study.loaded), *told, case=case))


def _paste(text: str, name: str, author: str) -> None:
    reading = read_pasted(text, name, author, onto=(before := _current_study()))
    _show(_with(reading, before), reading)
    drop_batch()


def _read(batch: Batch) -> None:
    now = _current_study()
    before = batch.before if batch.after else now
    try:
        reading = read_files(batch.files, labelled=True, onto=before, **batch.options)
    except AmbiguousError as error:
        _hold(replace(batch, question=error.question))
        return
    after = _with(reading, before)
    _show(after.corrected_like(batch.after, now) if batch.after and now else after, reading)
    _note_files(batch.files)
    is_small = batch.megabytes <= _MOST_KEPT_MEGABYTES
    _hold(replace(batch, question=None, before=before, after=after) if is_small else None)


def _note_files(files: Files) -> None:
    sums = ((name, sha256(content).hexdigest()) for name, content in files)
    tab.state()[_FILES] = tuple(dict.fromkeys([*tab.state().get(_FILES, ()), *sums]))


def _open(files: Files) -> None:
    """Open a saved study or a case in place of what is loaded."""
    ((name, content),) = files
    is_case = name.lower().endswith(CASE_SUFFIX)
    case = open_home_made(name, content, public=False) if is_case else None
    study = Study(case.counts) if case else open_study(content)
    keep(OpenedStudy(study, Survey.of(study.loaded), case=case), with_settings=True)
    tab.state().pop(_FILES, None)
    _note_files(files)
    drop_batch()


def _add(files: Files) -> None:
    is_saved = len(files) == 1 and files[0][0].lower().endswith((SUFFIX, CASE_SUFFIX))
    return _open(files) if is_saved and not current() else _read(Batch(files))


def _run_within_limits(load: Callable[[], None], files: Files) -> None:
    """A small file that unpacks to a large one waits its turn, as a large one does."""
    limits.UPLOAD.check(sum(len(content) for _, content in files) / MEGABYTE)
    unpacked = sum(size_unpacked(content) for _, content in files) / MEGABYTE
    limits.UNPACKED.check(unpacked)
    with heavy_job("Reading", unpacked * limits.MEMORY_PER_BYTE):
        load()


def _empty_the_form() -> None:
    st.session_state[_ROUND] = st.session_state.get(_ROUND, 0) + 1


def _refuse(problem: str) -> None:
    """What was loaded before stays as it is, and the pickers go back to the reading that holds."""
    st.session_state[_PROBLEM] = problem
    if opened := current():
        tab.state()[_OPENED] = replace(opened, edition=uuid4().hex)
    _empty_the_form()


@contextmanager
def _attempt() -> Iterator[None]:
    """Around the reading of files. Draws the page again, with the result or the problem."""
    st.session_state[_PASTING] = False
    try:
        yield
    except PubliusError as error:
        _refuse(str(error))
    else:
        _empty_the_form()
    st.rerun()


def _take(load: Callable[[Files], None], uploads: Sequence[UploadedFile]) -> None:
    if not uploads:
        return
    with _attempt():
        try:
            files = contents(uploads)
            _run_within_limits(partial(load, files), files)
        except PubliusError:  # Not `finally`: a run that a click cuts short needs them again.
            release(uploads)
            raise
        release(uploads)


def _take_pasted(text: str, name: str, author: str) -> None:
    st.session_state[_PASTING] = True
    try:
        _paste(text, name, author)
    except PubliusError as error:
        st.session_state[_PROBLEM] = str(error)  # What was typed stays in its box.
    else:
        _empty_the_form()
    st.rerun()


def read_again(batch: Batch, **options: Sequence[str]) -> None:
    """Read the last upload with these options in place of the earlier ones of their names."""
    with _attempt():
        changed = replace(batch, options={**batch.options, **options})
        _run_within_limits(partial(_read, changed), batch.files)


def show_problem() -> None:
    if problem := st.session_state.pop(_PROBLEM, None):
        kept = " What you had loaded is unchanged." if current() else ""
        st.error(plain(problem) + kept, icon=":material/error:")


def is_still_adding(opened: OpenedStudy) -> bool:
    return len(opened.study.corpus.authors) < 2 or st.session_state.get(_PASTING, False)


def ways_to_add() -> None:
    turn = st.session_state.get(_ROUND, 0)
    files, folder, paste, saved = st.tabs(
        ["Files or zip", "Folder", "Paste", "Saved study or case"],
        default="Paste" if st.session_state.get(_PASTING) else None,
    )
    with files:
        label = "Texts (txt, docx, PDF, EPUB and others), tables (CSV, xlsx and others) or a zip"
        _take(_add, file_picker(label, f"study:files:{turn}", accept_multiple_files=True))
    with folder:
        label = "A folder, with everything inside it"
        _take(_add, file_picker(label, f"study:folder:{turn}", accept_multiple_files="directory"))
    with paste, st.form(f"study:paste:{turn}", border=False):
        text = st.text_area("Text", key=f"study:text:{turn}")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            author = st.text_input("Author", placeholder="Blank if unknown", key=f"study:by:{turn}")
            name = st.text_input("Name", placeholder="Pasted text", key=f"study:name:{turn}")
            if st.form_submit_button("Add this text", type="primary"):
                _take_pasted(text, name, author)
    with saved:
        upload = file_picker(f"A {SUFFIX} or {CASE_SUFFIX} file", f"study:open:{turn}")
        if upload and (not current() or st.button("Open it in place of what is loaded")):
            _take(_open, [upload])
    refuse_too_much_unsent(_refuse)


def save_button(opened: OpenedStudy) -> None:
    download_button(
        "Save study",
        partial(save_study, replace(opened.study, settings=session.own_settings())),
        f"study{SUFFIX}",
        "application/octet-stream",
        help="One file with the texts, labels and settings, to open here another day.",
        icon=":material/save:",
    )


def forget_button() -> None:
    with st.popover("Forget my texts", icon=":material/delete:"):
        st.markdown("This can't be undone. Save the study first to keep your labels.")
        if warning := sharing.forget_warning():
            st.warning(warning)
        st.button("Forget them now", on_click=session.forget, type="primary")
