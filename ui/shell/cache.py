"""Calls into core: remembered, kept apart by visitor, and rationed when they are heavy."""

import hashlib
import pickle
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.cases import DEFAULT, all_cases
from core.errors import TooLargeError
from core.runtime import background
from core.runtime.memory import free_megabytes, give_back
from core.runtime.progress import Progress
from ui.components.widgets import plain, stop_on_error
from ui.shell import patches, queueing, settings

Result = TypeVar("Result")

# None of these is critical. docs/deploy.md states the first three.
_JOBS_AT_ONCE = 2  # A second keeps a long job from holding up a short one. More only share the CPU.
_MOST_SHARED = 512  # A few hundred word sets, which is what a class tries in a lesson.
_MOST_OWN, _OWN_SECONDS = 24, 3600
_TRIFLE_MEGABYTES = 1  # A job under this takes no turn.
_LARGE_MEGABYTES = 30  # Dropping a result frees little unless its job needed this much.
# A big job may outgrow its estimate by a few percent, so room is made for more. A class's small
# jobs get none to spare, or they would keep dropping the results that the class shares.
_BIG_JOB_MEGABYTES, _SHARE_TO_SPARE = 100, 0.3

_shared: dict[str, "_Slot"] = {}
_shared_lock = threading.Lock()
_turns = threading.Condition()
_reserved_megabytes: list[float] = []


class Subject(Protocol):
    """A `Corpus`, or something made from one."""

    @property
    def key(self) -> str: ...
    @property
    def public(self) -> bool: ...


@dataclass
class _Slot:
    """Filled outside Streamlit's cache, in which a job could not move a progress bar."""

    lock: threading.Lock = field(default_factory=threading.Lock)
    results: list[Any] = field(default_factory=list)
    megabytes: float = 0


def _shared_slot(key: str) -> _Slot:
    """Not `st.cache_resource`, whose look-ups were a twentieth of a click in the Word lab."""
    with _shared_lock:
        # A dict keeps its order, so moving each key to the end leaves the least used first.
        _shared[key] = _shared.pop(key) if key in _shared else _Slot()
        if len(_shared) > _MOST_SHARED:
            del _shared[next(iter(_shared))]
        return _shared[key]


@st.cache_resource(max_entries=_MOST_OWN, ttl=_OWN_SECONDS, show_spinner=False, scope="session")
def _own_slot(key: str) -> _Slot:
    return _Slot()


def forget_own_results() -> None:
    """Drop what `cached` holds for this visitor alone."""
    _own_slot.clear()


def cached(
    function: Callable[..., Result],
    subject: Subject,
    *arguments: Any,
    private: bool = False,
    job: str | None = None,
    megabytes: float = 0,
    takes_turn: bool = True,
    **options: Any,
) -> Result:
    """`function(subject, *arguments, **options)`, computed once. Don't change the result.

    A `PubliusError` is shown as a sentence, and ends the page.

    Parameters
    ----------
    function : callable
        From `core`. It is known by its name, so it must not depend on variables around it.
    subject : Subject
        A corpus, or something made from one. Visitors share results on a public subject.
    *arguments, **options
        Passed on. They must be picklable.
    private : bool, default=False
        True when an argument holds a visitor's text, so that the result is not shared.
    job : str, optional
        The title of a progress bar. The call is then a `heavy_job`, and `function` is also given
        `progress=`.
    megabytes : float, default=0
        The job's estimate, from `core.runtime.memory.megabytes_needed`.
    takes_turn : bool, default=True
        False for a job that queues elsewhere, as for the background process.
    """
    call = (function.__module__, function.__qualname__, subject.key, arguments, options)
    # Streamlit's own hash is slow on tables, and only samples large ones. Nothing is unpickled.
    key = hashlib.sha256(pickle.dumps(call)).hexdigest()
    may_be_shared = subject.public and not private
    slot = _shared_slot(key) if may_be_shared else _own_slot(key)
    # The bar's place is taken even with no work to do. Otherwise all that follows would move up
    # on the next run, and the browser would draw it afresh, with its expanders closed.
    bar = st.empty() if job else None
    if slot.results:
        return slot.results[0]
    if job and bar is not None and slot.lock.locked():
        _wait_for(slot, job, bar)
    with stop_on_error(), slot.lock:
        if not slot.results and job:
            with heavy_job(job, megabytes, takes_turn, bar) as progress:
                slot.results.append(function(subject, *arguments, **options, progress=progress))
            slot.megabytes = megabytes
        elif not slot.results:
            slot.results.append(function(subject, *arguments, **options))
    return slot.results[0]


def _wait_for(slot: _Slot, job: str, bar: DeltaGenerator) -> None:
    """While another visitor works out the same result, this one sees that it is coming."""
    queueing.step_aside()
    bar.progress(0.0, job)
    while not slot.lock.acquire(timeout=0.25):
        bar.progress(0.0, job)  # Drawing lets Streamlit end this run if the visitor has moved on.
    slot.lock.release()
    bar.empty()


def make_room(megabytes: float) -> None:
    """Until so much is free, drop the background process, shared results and other cases' texts."""
    if megabytes <= free_megabytes():
        return
    background.release()
    if megabytes <= free_megabytes():
        return
    with _shared_lock:
        for key, slot in list(_shared.items()):
            if max(slot.megabytes, megabytes) > _LARGE_MEGABYTES:
                del _shared[key]
    for case in all_cases().values():
        if case.name != settings.read_text("case", DEFAULT):
            case.release_text()
    patches.release_downloads()
    give_back()


def require_memory(megabytes: float) -> None:
    """Raise `TooLargeError` unless this much is free, or can be made free."""
    spare = _SHARE_TO_SPARE * megabytes if megabytes > _BIG_JOB_MEGABYTES else 0
    make_room(megabytes + spare)
    free = free_megabytes()
    if megabytes > free:
        raise TooLargeError(
            f"This needs about {megabytes:,.0f} MB of memory and this server has "
            f"{max(free, 0):,.0f} MB free. To run it on your own computer, download Publius "
            "and follow its README: make run on Mac or Linux, or three lines on Windows."
        )


def _take_turn(megabytes: float) -> bool:
    """Reserve memory for a job. False if no turn came within half a second."""

    def has_room() -> bool:
        return not _reserved_megabytes or (
            len(_reserved_megabytes) < _JOBS_AT_ONCE
            and megabytes + sum(_reserved_megabytes) <= free_megabytes()
        )

    with _turns:
        if not _turns.wait_for(has_room, timeout=0.5):
            return False
        require_memory(megabytes)
        _reserved_megabytes.append(megabytes)
        return True


@contextmanager
def heavy_job(
    title: str, megabytes: float, takes_turn: bool = True, place: DeltaGenerator | None = None
) -> Iterator[Progress]:
    """Run long work under a progress bar, a few at a time so that light pages stay quick.

    Raises `TooLargeError` before starting if `megabytes` more would not fit. The bar is drawn in
    `place`, an `st.empty()`, if one is given.
    """
    bar = st.empty() if place is None else place
    bar.progress(0.0, title)

    def report(share: float, message: str) -> None:
        bar.progress(min(max(share, 0.0), 1.0), plain(message or title))

    if not takes_turn:
        queueing.step_aside()
    try:
        if not takes_turn or megabytes < _TRIFLE_MEGABYTES:
            require_memory(megabytes)
            yield report
            return
        while not _take_turn(megabytes):
            # Drawing also lets Streamlit end this run if the visitor has moved on.
            bar.progress(0.0, "Waiting for another visitor's job to finish")
        try:
            yield report
        finally:
            with _turns:
                _reserved_megabytes.remove(megabytes)
                _turns.notify_all()
    finally:
        bar.empty()
