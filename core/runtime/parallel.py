"""The one way to do work in parallel: `Workers().map(function, items)`.

Work goes to an executor from `concurrent.futures`, so the loop that reports progress and drops
unwanted work is written once. `Workers` uses threads. Its subclasses in `background.py` and
`cluster.py` change only the executor, to a second process or to a Dask cluster.
"""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from .memory import free_megabytes
from .progress import Progress, silent

Item = TypeVar("Item")
Result = TypeVar("Result")

# Past this, threads wait for the interpreter lock and only add memory.
_MOST_THREADS = 16
# Each thread has working arrays of its own, which `memory.megabytes_needed` leaves out. The largest
# task, one view of the blend, takes about half of this.
_MEGABYTES_A_THREAD = 1_000
# How often a waiting caller's `progress` is called. A page uses that call to stop the work.
_REPORT_SECONDS = 0.5
_THREAD_NAME = "publius-worker"


def chunked(items: Sequence[Item], size: int) -> list[Sequence[Item]]:
    """`items` in pieces of `size`, the last of which may be shorter."""
    return [items[start : start + size] for start in range(0, len(items), size)]


def thread_count() -> int:
    """How many threads the cores and the free memory allow. `OMP_NUM_THREADS=1` makes it one."""
    from loky import cpu_count  # Unlike `os.cpu_count`, it knows a container's share.

    if os.environ.get("OMP_NUM_THREADS") == "1":
        return 1
    that_fit = int(free_megabytes() // _MEGABYTES_A_THREAD)
    return max(min(cpu_count(), _MOST_THREADS, that_fit), 1)


@dataclass(frozen=True)
class Workers:
    """Threads, which share the caller's memory and write no text to disk.

    They gain time on work that NumPy, SciPy or Arrow does, since those release the interpreter.
    A call that asks for workers of its own does that work itself, as the cores are taken.

    Parameters
    ----------
    is_worthwhile : bool, default=True
        False for work so small that threads would cost more than they save. It is then done one
        item after another, in the caller's thread.
    """

    is_worthwhile: bool = True

    def map(
        self,
        function: Callable[..., Result],
        items: Sequence[Any],
        *shared: Any,
        progress: Progress = silent,
        message: str = "",
    ) -> list[Result]:
        """Call `function(*shared, item)` for each item.

        Parameters
        ----------
        function : callable
            What it raises is raised here.
        items : sequence
            The last argument of each call.
        *shared
            The arguments that every call has in common. A cluster is sent them only once.
        progress : Progress
            Told the share of the items that is done, and `message`. If it raises, the calls that
            have not begun are dropped.

        Returns
        -------
        list
            The results, in the order of `items`.
        """
        results: list[Result] = []

        def report() -> None:
            progress(len(results) / max(len(items), 1), message)

        report()
        with self._executor(len(items)) as executor:
            if executor is None:
                for item in items:
                    results.append(function(*shared, item))
                    report()
                return results
            shared = self._share(shared)
            futures: list[Future] = [executor.submit(function, *shared, item) for item in items]
            try:
                for future in futures:
                    while not wait([future], _REPORT_SECONDS).done:
                        report()
                    results.append(future.result())
                    report()
            finally:
                for future in futures:
                    future.cancel()
        return results

    @contextmanager
    def _executor(self, tasks: int) -> Iterator[Executor | None]:
        """Where to run this many tasks, or None for the caller's own thread."""
        is_nested = threading.current_thread().name.startswith(_THREAD_NAME)
        is_wanted = self.is_worthwhile and tasks > 1 and not is_nested
        threads = min(thread_count(), tasks) if is_wanted else 1
        if threads == 1:
            yield None
            return
        from threadpoolctl import threadpool_limits

        # BLAS threads that outnumber the cores spin while they wait for each other.
        with threadpool_limits(1), ThreadPoolExecutor(threads, _THREAD_NAME) as pool:
            yield pool

    def _share(self, shared: tuple[Any, ...]) -> tuple[Any, ...]:
        """The shared arguments, in the form that the executor takes them."""
        return shared
