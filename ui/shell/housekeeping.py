"""Keeps one small server responsive, and gives memory back when visitors have left."""

import logging
import os
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import streamlit as st
from threadpoolctl import threadpool_limits

from core.runtime import limits, memory
from ui.shell import interpreter, libraries, patches, queueing, tab

SWEEP_SECONDS = 20
"""A sweep stops all visitors for a moment. docs/deploy.md promises its privacy times by this."""
_starting = threading.Lock()

CHORES: list[Callable[[], None]] = [
    tab.drop_the_long_absent,
    patches.release_what_is_unused,
    memory.give_back,
]


def sweep() -> None:
    """A chore that fails must not end the others, or texts would outstay their stated time."""
    for chore in CHORES:
        try:
            chore()
        except Exception:
            logging.getLogger(__name__).exception("Housekeeping failed, and will try again.")


def _sweep_forever() -> None:
    while True:
        time.sleep(SWEEP_SECONDS)
        sweep()


def keep_blas_to_one_thread() -> None:
    """For a BLAS that was loaded too early to read what `interpreter.tune` asks for."""
    if os.environ[interpreter.BLAS_THREADS] == "1":
        threadpool_limits(1, "blas")


def follow_streamlits_upload_limit() -> None:
    """Where a host has set that lower than ours, pages must state and check the lower one."""
    if (theirs := st.get_option("server.maxUploadSize")) < limits.UPLOAD.value:
        os.environ[limits.UPLOAD.variable] = str(theirs)


def start() -> None:
    """Call first on every page. It returns when this run's turn has come."""
    queueing.wait_for_turn()
    with _starting:  # A class that arrives together would start a sweeper each.
        _start_once()
    libraries.load_for_a_class(patches.session_id())


@cache
def _start_once() -> None:
    """Sweeping replaces `runner.postScriptGC`, which config.toml turns off."""
    interpreter.tune()  # The first page to be opened may be any.
    patches.apply()
    follow_streamlits_upload_limit()
    # All visitors share one interpreter. Shorter turns let a click through during a heavy job.
    sys.setswitchinterval(0.002)
    memory.give_back_promptly()
    # threadpoolctl remembers the thread that set a limit, and a page's thread holds its texts.
    with ThreadPoolExecutor(1) as apart:
        apart.submit(keep_blas_to_one_thread).result()
    threading.Thread(target=_sweep_forever, name="housekeeping", daemon=True).start()
