"""A second process of low priority, for work in pure Python that would hold up a whole server.

A server's threads share one interpreter, so a second of fitting there is a second lost to every
visitor. The process is loky's: the standard library's pools would run Streamlit's page again in it.
"""

import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from ..errors import PubliusError
from .memory import free_megabytes
from .parallel import Workers

# The process and loky's trackers take about 205 once it has imported scikit-learn. The rest is
# room for the server to grow while it runs.
_MEGABYTES = 250
# Long enough for a pause in a lesson. A new process takes a second or two to start.
_IDLE_SECONDS = 900


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then ends this.
    if hasattr(os, "nice"):  # Windows has none.
        os.nice(10)


def _process() -> Executor:
    from loky import get_reusable_executor

    return get_reusable_executor(
        max_workers=1,
        timeout=_IDLE_SECONDS,
        initializer=_prepare_process,
        env={"OPENBLAS_NUM_THREADS": "1"},
    )


class _Queue(ThreadPoolExecutor):
    """Hands calls to the process one at a time, so that any still waiting can be cancelled.

    loky keeps a process for each thread that asks, and replaces one that has died. So only this
    queue's one thread ever asks.
    """

    def __init__(self) -> None:
        super().__init__(1, "background")
        self._has_process = False

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **named: Any) -> Future:
        return super().submit(self._call, partial(function, *arguments, **named))

    def release(self) -> None:
        if self._has_process:
            super().submit(self._end_process).result()

    def _call(self, work: Callable[[], Any]) -> Any:
        if not self._has_process and free_megabytes() < _MEGABYTES:
            return work()
        self._has_process = True
        for _ in range(2):  # Once more, since the process may have died just before the call.
            with suppress(BrokenExecutor):
                return _process().submit(work).result()
        raise PubliusError("The system stopped this work, as it does when memory runs out.")

    def _end_process(self) -> None:
        _process().shutdown()
        self._has_process = False


_queue = _Queue()


class Background(Workers):
    """`Workers` that use the one background process, first come, first served.

    Where the process would not fit in memory, a thread does the work.
    """

    @contextmanager
    def _executor(self, tasks: int) -> Iterator[Executor]:
        yield _queue


def release() -> None:
    """Give the process's memory back, once the calls now waiting are done."""
    _queue.release()
