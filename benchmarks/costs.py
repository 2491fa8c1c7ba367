"""The time and memory that a piece of work takes, and tables of them."""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from typing import Any, NamedTuple, TypeVar

import pandas as pd

Result = TypeVar("Result")


class Cost(NamedTuple):
    wall: float
    cpu: float
    peak_megabytes: float


def timed(work: Callable[[], Result]) -> tuple[Result, Cost]:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    import resource  # Windows has none, and the tests import this module.

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
    return result, Cost(time.perf_counter() - wall, time.process_time() - cpu, megabytes)


def apart(function: Callable[..., Result], *arguments: Any) -> Result:
    """In a process of its own, so that its peak memory is its own."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def show(title: str, rows: list[dict[str, Any]]) -> None:
    print(f"\n{title}\n{pd.DataFrame(rows).fillna('').to_string(index=False)}", flush=True)


def costs(cost: Cost) -> dict[str, str]:
    return {
        "Wall": f"{cost.wall:.0f} s",
        "CPU": f"{cost.cpu:.0f} s",
        "Peak": f"{cost.peak_megabytes:,.0f} MB",
    }
