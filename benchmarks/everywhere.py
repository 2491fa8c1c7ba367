"""Every page, command and Python call, on each case and two uploads, as a Markdown table.

    python -m benchmarks.everywhere [--only SUBJECT ...] [--parts PART ...] [--cpu]

A page gives its first result / its commonest click, without the browser's time. Commands are
timed from start to finish, and the rest without imports. "!" marks a wait of over a second with
no progress bar, or of over two for a command, whose imports come before any bar.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import active_children, get_context
from pathlib import Path
from typing import TYPE_CHECKING
from unittest.mock import patch

import pandas as pd
import psutil

import core
from benchmarks.serving import PUBLIUS
from core.cases import DEFAULT, all_cases
from core.corpus import Corpus
from core.corpus.shared_passages import strip_shared
from core.report import render
from core.runtime import background

if TYPE_CHECKING:
    from streamlit.testing.v1 import AppTest

ROOT = Path(__file__).parents[1]
UPLOADS = {"small": (5, 1), "tenfold": (25, 2)}
"""Authors, and texts from each of their three novels."""

WORDS_A_TEXT = 3_000
Cells = Iterator[tuple[str, str]]
Clock = Callable[[], float]


def clicks(corpus: Corpus) -> dict[str, dict[str, str | list[str]]]:
    """The setting that each page's commonest click changes. Pages with none are drawn again."""
    words = [token for token in corpus.counts.tokens[:60] if token.isalpha()][-3:]
    return {
        "Word lab": {"words": words},
        "Sentence length": {"unit": "word"},
        "Favorite words": {"bars": "20"},
        "Rate thresholds": {"words": words},
        "Models": {"words": words},
        "Read a text": {"text": corpus.ids[1]},
        "Attribute": {"precision": "80"},
        "Style map": {"map.view": "Tree"},
        "Rolling": {"rolling.at": "900"},
        "Verify": {"verify.author": corpus.authors_by_size[1] if corpus.authors[1:] else ""},
        "Group": {"group.compare": "Each text"},
        "Many authors": {"many.precision": "80"},
    }


def _slices(novels: pd.DataFrame, numbers: range) -> list[tuple[str, str]]:
    """Each novel's author beside each of these slices of it."""
    return [
        (author, " ".join(words[number * WORDS_A_TEXT : (number + 1) * WORDS_A_TEXT]))
        for author, words in zip(novels.author, map(str.split, novels.text), strict=True)
        for number in numbers
    ]


def _write_by_author(texts: list[tuple[str, str]], folder: Path) -> None:
    for number, (author, text) in enumerate(texts):
        (folder / author).mkdir(parents=True, exist_ok=True)
        (folder / author / f"{folder.name}{number}.txt").write_text(text, encoding="utf-8")


def write_upload(subject: str, folder: Path) -> None:
    """`known/` with one unknown text, that text alone, and `new.zip` as a class's later work."""
    authors, parts = UPLOADS[subject]
    novels = pd.read_parquet(Path(os.environ["PUBLIUS_DATA"], "corpora", "english-novels.parquet"))
    novels = novels[novels.author.isin(novels.author.unique()[:authors])]
    *known, (_, unknown) = _slices(novels, range(parts))
    _write_by_author([*known, ("unknown", unknown)], folder / "known")
    (folder / "text.txt").write_text(unknown, encoding="utf-8")
    later = _slices(novels.drop_duplicates("author"), range(parts, 2 * parts))
    _write_by_author(later, folder / "new")
    shutil.make_archive(str(folder / "new"), "zip", folder / "new")


def load(subject: str, folder: Path) -> Corpus:
    if subject in UPLOADS:
        return core.read_path(folder / "known").corpus
    return core.get_case(subject).evidence


def cpu_seconds() -> float:
    workers = (psutil.Process(child.pid).cpu_times() for child in active_children())
    return sum(os.times()[:4]) + sum(each.user + each.system for each in workers)


def timed(work: Callable[[], object], clock: Clock) -> float:
    start = clock()
    work()
    return clock() - start


def _cell(seconds: float, is_silent: bool) -> str:
    """A time, with "!" where the user waited without a sign of progress."""
    return f"{seconds:.2f}!" if is_silent else f"{seconds:.2f}"


def page_test(script: str, case: str, own: Corpus | None) -> "AppTest":
    """A page that is ready to run, on one's `own` texts or else on the case."""
    from streamlit.testing.v1 import AppTest

    from ui.shell.tab import Tab

    app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=600)
    if script != "app.py":
        app.switch_page(script)
    app.session_state["tab"] = Tab({"corpus:own": own})
    app.query_params.update({"own": "true"} if own else {"case": case})
    return app


def pages(subject: str, folder: Path, clock: Clock) -> Cells:
    from streamlit.delta_generator import DeltaGenerator

    from ui.shell.frame import SECTIONS

    corpus = load(subject, folder)
    changes, own = clicks(load(subject, folder)), corpus if subject in UPLOADS else None
    scripts = {name: page[0] for section in SECTIONS.values() for name, page in section.items()}

    def run(app: "AppTest") -> str:
        with patch.object(DeltaGenerator, "progress") as bar:
            seconds = timed(app.run, clock)
        if app.exception:
            raise RuntimeError(app.exception[0].stack_trace)
        return _cell(seconds, is_silent=seconds > 1 and not bar.called)

    page_test("app.py", DEFAULT, None).run()  # The server's first page.
    for name, script in {**scripts, "Cases": "pages/cases.py"}.items():
        app = page_test(script, subject, own)
        first = run(app)
        app.query_params.update(changes.get(name, {}))
        yield name, f"{first} / {run(app)}"
    if own:
        app = page_test(scripts["Verify"], subject, own)
        app.query_params["verify.ask"] = "class"
        upload = ("new.zip", (folder / "new.zip").read_bytes(), "application/zip")
        app.run().file_uploader[0].set_value([upload])
        first = run(app)
        app.query_params["verify.open"] = core.read_path(folder / "new.zip").corpus.ids[0]
        yield "Verify, a whole class", f"{first} / {run(app)}"


def commands(subject: str, folder: Path, clock: Clock) -> Cells:
    corpus, case, out = load(subject, folder), ["--case", subject], ["--out", "out"]
    known, text = (["known"], ["text.txt"]) if subject in UPLOADS else (case, [])
    calls = {"distances": known, "map": known, "group": [*known, *out]}
    if subject in UPLOADS:
        calls |= {"inspect": known, "index": [*known, *out]}
        calls["verify --out"] = ["out", *known, "new.zip"]
    else:
        calls["plan"] = case
        if core.get_case(subject).rivals:
            calls["lab"] = [*case, "--words", ",".join(clicks(corpus)["Models"]["words"])]
    if corpus.known.all():
        text = [corpus.ids[-1]]
    elif corpus.authors[1:]:
        calls["attribute"] = [*known, *out]
        calls["attribute --report"] = ["report.html", *known, *out]
    if corpus.authors[1:]:
        calls["verify"] = [*known, *text, "--author", corpus.authors_by_size[0]]
    calls["rolling"] = [*text, "--known", *known] if subject in UPLOADS else [*text, *case]
    for name, arguments in calls.items():
        for earlier in ("out", "report.html"):
            (folder / earlier).unlink(missing_ok=True)
        start = clock()
        done = subprocess.run(
            [PUBLIUS, *name.split(), *arguments],
            cwd=folder,
            capture_output=True,
            check=False,
        )
        seconds = clock() - start
        if done.returncode:
            raise RuntimeError(f"{name} on {subject}: {done.stderr.decode()}")
        is_silent = seconds > 2 and b"% " not in done.stderr
        yield f"`publius {name}`", _cell(seconds, is_silent)


def python(subject: str, folder: Path, clock: Clock) -> Cells:
    """A case is given as its counts."""
    corpus = load(subject, folder)
    calls = {"distances": partial(core.distances, corpus, core.Features())}
    calls["style_map"] = partial(core.style_map, corpus, core.Features())
    calls["find_breaks"] = partial(core.find_breaks, corpus)
    calls["group"] = partial(core.group, corpus)
    if corpus.authors[1:]:
        row, author = int(corpus.known.argmin()), corpus.authors_by_size[0]
        calls["attribute"] = partial(core.attribute, corpus)
        calls["verify"] = partial(core.verify, corpus, row, author)
    if subject in UPLOADS:
        calls["read_path"] = partial(core.read_path, folder / "known")
        calls["roll"] = partial(core.roll, corpus, row)
        calls["build_index"] = partial(core.build_index, corpus)
        new_texts = core.read_path(folder / "new.zip").corpus
        calls["verify_claims"] = partial(core.verify_claims, corpus, new_texts)
        calls["strip_shared"] = partial(strip_shared, corpus.texts, corpus.labels.astype(str))
        calls["render"] = partial(render, corpus, [core.attribute(corpus).describe()])
    for name, call in calls.items():
        yield f"`{name}()`", f"{timed(call, clock):.2f}"


PARTS = {part.__name__: part for part in (pages, commands, python)}


def column(subject: str, part: str, clock: Clock) -> dict[str, str]:
    cells = {}
    with tempfile.TemporaryDirectory() as folder:
        if subject in UPLOADS:
            write_upload(subject, Path(folder))
        try:
            for name, cell in PARTS[part](subject, Path(folder), clock):
                print(subject, name, cell, file=sys.stderr)
                cells[name] = cell
        finally:
            background.release()  # The Models page's process, which would idle for minutes.
    return cells


def main() -> None:
    subjects = [*all_cases(), *UPLOADS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=subjects, default=subjects)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--cpu", action="store_true", help="CPU time, for a busy machine")
    arguments = parser.parse_args()
    clock = cpu_seconds if arguments.cpu else time.perf_counter
    print("| Seconds |", " | ".join(arguments.only), "|\n|", " --- |" * (len(arguments.only) + 1))
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for part in arguments.parts:
            columns = [pool.submit(column, each, part, clock).result() for each in arguments.only]
            for name, cells in pd.DataFrame(columns).fillna("").items():
                print(f"| {name} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
