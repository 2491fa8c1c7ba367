"""Calls into core: remembered, kept apart by visitor, and rationed when they are heavy."""

import hashlib
import pickle
import threading
import time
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
from ui.shell import patches, settings

Result = TypeVar("Result")

_JOBS_AT_ONCE, _MOST_SHARED = 2, 512
_TRIFLE_MEGABYTES, _LARGE_MEGABYTES = 1, 30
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
        _shared[key] = _shared.pop(key) if key in _shared else _Slot()
        if len(_shared) > _MOST_SHARED:
            del _shared[next(iter(_shared))]
        return _shared[key]


@st.cache_resource(max_entries=24, ttl=3600, show_spinner=False, scope="session")
def _own_slot(key: str) -> _Slot:
    return _Slot()


def forget_own_results() -> None:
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

    Visitors share results on a public subject, so pass `private=True` when an argument holds
    a visitor's text. With a `job` title it runs as a `heavy_job`, and `function` is also
    given `progress=`. Work that queues elsewhere takes no turn. A `PubliusError` is shown as a
    sentence and ends the page.
    """
    call = (function.__module__, function.__qualname__, subject.key, arguments, options)
    # Streamlit's own hash is slow on tables, and only samples large ones. Nothing is unpickled.
    key = hashlib.sha256(pickle.dumps(call)).hexdigest()
    slot = (_shared_slot if subject.public and not private else _own_slot)(key)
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
    while slot.lock.locked():
        bar.progress(0.0, job)
        time.sleep(0.25)
    bar.empty()


def _make_room(megabytes: float) -> None:
    """Drop what can be had again: the worker, then shared results and other cases' texts."""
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
    if megabytes > free_megabytes():
        _make_room(megabytes)
    free = free_megabytes()
    if megabytes > free:
        raise TooLargeError(
            f"This needs about {megabytes:,.0f} MB of memory and this server has "
            f"{max(free, 0):,.0f} MB free. To run it on your own computer, download Publius "
            "and follow its README: make run on Mac or Linux, or three lines on Windows."
        )


def _take_turn(megabytes: float) -> bool:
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
