"""Reading 26 novels and computing Burrows's Delta: against a peer, and at ten times the size.

    python -m benchmarks.delta_speed

Every run has a fresh process. Imports are left out of both the time and the memory.
"""

import os
import random
import resource
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import psutil
from faststylometry import Corpus, calculate_burrows_delta, tokenise_remove_pronouns_en

from core.methods.distances import MEASURES
from core.reading import read_path
from core.stylometry.distances import count
from core.stylometry.features import Features

TOP = 300
REPEATS = 3

Job = Callable[[Path], tuple[int, ...]]


def _novels(path: Path) -> Iterator[tuple[str, str]]:
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if name.endswith(".txt"):
                yield Path(name).stem, archive.read(name).decode(errors="replace")


def publius(path: Path) -> tuple[int, ...]:
    table = count(read_path(path).corpus, Features(top=TOP)).table
    return MEASURES["burrows"].square(table.frequencies(table.choose())).shape


def peer(path: Path) -> tuple[int, ...]:
    corpus = Corpus()
    for name, text in _novels(path):
        corpus.add_book(name, name, text)  # An author for each novel gives the same square.
    corpus.tokenise(tokenise_remove_pronouns_en)
    return calculate_burrows_delta(corpus, corpus, vocab_size=TOP).shape


def _write_tenfold(source: Path, target: Path) -> None:
    """Ten of each novel, each with its lines in another order."""
    chance = random.Random(0)
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in _novels(source):
            lines = text.splitlines()
            for copy in range(10):
                chance.shuffle(lines)
                archive.writestr(f"{name}{copy}.txt", "\n".join(lines))


def _measure(job: Job, path: Path, documents: int) -> tuple[float, float]:
    before, start = psutil.Process().memory_info().rss, time.perf_counter()
    shape = job(path)
    seconds = time.perf_counter() - start
    if shape != (documents, documents):
        raise RuntimeError(f"{job.__name__} gave a {shape} matrix for {documents} documents.")
    return seconds, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 - before) / 1e6


def main() -> None:
    usual = Path(os.environ["PUBLIUS_DATA"], "corpora", "british-fiction.zip")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool,
    ):
        tenfold = Path(folder, "tenfold.zip")
        pool.submit(_write_tenfold, usual, tenfold).result()
        jobs = {
            "faststylometry": (peer, usual, 26),
            "Publius": (publius, usual, 26),
            "Publius, 260 novels": (publius, tenfold, 260),
        }
        runs = [
            [pool.submit(_measure, *job).result() for job in jobs.values()] for _ in range(REPEATS)
        ]
    theirs, ours, larger = medians = np.median(runs, axis=0)
    for name, (seconds, megabytes) in zip(jobs, medians, strict=True):
        print(f"{name:20} {seconds:6.2f} s {megabytes:6.0f} MB")
    print(f"Faster than faststylometry: {theirs[0] / ours[0]:.1f}x (target 6x)")
    print(
        "Ten times the corpus: {:.1f}x the time, {:.1f}x the memory (target 12x)".format(
            *larger / ours
        )
    )


if __name__ == "__main__":
    main()
