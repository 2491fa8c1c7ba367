"""Each heavy job's estimate of its memory, beside the growth that is measured as it runs.

python -m benchmarks.memory [SUBJECT ...]

A subject is a case, or a file in the data folder. Each page is opened in a fresh process and on
one thread, as on a small host. The first job's figure includes the libraries that it imports.
"""

import os
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from typing import Any
from unittest.mock import patch

import psutil

from benchmarks.everywhere import page_test
from benchmarks.problems import load
from core.cases import all_cases
from core.runtime.memory import MEGABYTE, give_back
from ui.shell import cache
from ui.shell.frame import SECTIONS

_FILES = ("c50-train.zip", "british-fiction.zip", "student-essays.parquet")
SUBJECTS = (*all_cases(), *(f"corpora/{name}" for name in _FILES))
_heavy_job = cache.heavy_job


@contextmanager
def weighed_job(title: str, megabytes: float, *more: Any) -> Iterator[Any]:
    give_back()
    process, has_ended = psutil.Process(), threading.Event()
    sizes = [process.memory_info().rss]

    def watch() -> None:
        while not has_ended.wait(0.005):
            sizes.append(process.memory_info().rss)

    threading.Thread(target=watch).start()
    try:
        with _heavy_job(title, megabytes, *more) as progress:
            yield progress
    finally:
        has_ended.set()
    growth = (max(sizes) - sizes[0]) / MEGABYTE
    print(f"  {title:44} {growth:5.0f} MB, estimated {megabytes:5.0f}", flush=True)


def open_page(script: str, subject: str) -> None:
    is_case = subject in all_cases()
    app = page_test(script, subject, None if is_case else load(subject))
    with patch.object(cache, "heavy_job", weighed_job):
        app.run()


def main() -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for subject in sys.argv[1:] or SUBJECTS:
            print(subject, flush=True)
            for script, _ in SECTIONS["Workbench"].values():
                pool.submit(open_page, script, subject).result()


if __name__ == "__main__":
    main()
