"""Which of 10,000 bloggers wrote this snippet?

    python -m benchmarks.many_authors               # every part
    python -m benchmarks.many_authors accuracy      # also: candidates, speed
    python -m benchmarks.many_authors accuracy --record   # and rewrite what the page shows
    python -m benchmarks.many_authors --develop     # for trying changes on

With --develop the snippets are cut from the end of the known posts, and the test snippets are
never read. Each index is built in a process of its own, so that its peak memory is its own.
"""

import argparse
import os
import platform
import sys
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from core.corpus import Corpus, Document
from core.judging.track_record import Outcome
from core.many import Index, build_index, load_index, save_index
from core.many.record import RANKINGS, Record, save_record
from core.runtime.parallel import chunked, thread_count

Result = TypeVar("Result")

AUTHORS = 10_000
PRECISIONS = (0.90, 0.95, 0.99)
LENGTHS = (50, 100, 200, 300, 500)
# Candidates, and how many separate samples of that size are pooled.
REPEATS_BY_SIZE = {100: 10, 300: 4, 1000: 1, 3000: 1, 8000: 1}
OUTSIDE_BLOGGERS = 2000


@dataclass(frozen=True)
class Blogs:
    """So many bloggers from the `first` on. Their numbering is arbitrary."""

    develop: bool
    first: int = 0
    count: int = AUTHORS

    def _read(self, name: str) -> pd.DataFrame:
        path = Path(os.environ["PUBLIUS_DATA"]) / "blogs" / f"{name}.parquet"
        low, high = (f"blogger-{number:05}" for number in (self.first, self.first + self.count))
        wanted = (pc.field("author") >= low) & (pc.field("author") < high)
        # In batches, or reading the whole file would be the peak memory of a small index.
        batches = [batch.filter(wanted) for batch in pq.ParquetFile(path).iter_batches(2000)]
        return pa.Table.from_batches(batches).to_pandas()

    def load(self) -> tuple[Corpus, list[str], list[str]]:
        """The known posts, the snippets and their authors."""
        posts = self._read("known")
        if self.develop:
            words = posts["text"].str.count(" ") + 1
            by_author = words.groupby(posts["author"])
            is_last = by_author.transform("sum") - by_author.cumsum() < 500
            left = words.where(~is_last, 0).groupby(posts["author"]).transform("sum")
            cut = is_last & (left >= 200)
            snippets = posts[cut].groupby("author", as_index=False)["text"].agg(" ".join)
            posts = posts[~cut]
        else:
            snippets = self._read("snippets")
        documents = map(Document, map(str, posts.index), posts["author"], posts["text"])
        return Corpus(tuple(documents)), list(snippets["text"]), list(snippets["author"])


class Cost(NamedTuple):
    wall: float
    cpu: float
    peak_megabytes: float


def _timed(work: Callable[[], Result]) -> tuple[Result, Cost]:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    import resource  # Windows has none, and the tests import this module.

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak * (1 if sys.platform == "darwin" else 1024) / 1e6
    return result, Cost(time.perf_counter() - wall, time.process_time() - cpu, megabytes)


def _apart(function: Callable[..., Result], *arguments: Any) -> Result:
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def _show(title: str, rows: list[dict[str, Any]]) -> None:
    print(f"\n{title}\n{pd.DataFrame(rows).fillna('').to_string(index=False)}", flush=True)


def _answers(*outcomes: Outcome) -> str:
    pooled = Outcome(*np.sum(outcomes, axis=0))
    return f"{pooled.answered:.1%}, {pooled.precision:.1%} right" if pooled.answered else "none"


def _row(*records: Record) -> dict[str, str]:
    top = np.concatenate([record.snippets.right[:, 0] for record in records])
    return {
        "Top guess": f"{top.mean():.1%}",
        **{
            f"Asking {precision:.0%}": _answers(*(r.outcome("rerank", precision) for r in records))
            for precision in PRECISIONS
        },
        "Koppel": _answers(*(record.outcome("koppel") for record in records)),
    }


def _record(index: Index, texts: list[str], authors: list[str]) -> Record:
    return Record(index.learners.calibration, index.trials(texts, authors), len(index.authors))


def _file_figures(index: Index, texts: list[str]) -> dict[str, str]:
    with TemporaryDirectory() as folder:
        save_index(index, path := Path(folder) / "blogs.index")
        loaded, loading = _timed(lambda: load_index(path))
        size = path.stat().st_size
    each = []
    for text in texts[:100]:
        started = time.perf_counter()
        loaded.attribute([text])
        each.append(time.perf_counter() - started)
    return {
        "File": f"{size / 1e6:,.0f} MB",
        "Loading": f"{loading.wall:.1f} s",
        "One text, median": f"{1000 * np.median(each):.0f} ms",
    }


def accuracy(blogs: Blogs, keep_record: bool) -> None:
    corpus, texts, authors = blogs.load()
    index = build_index(corpus)
    record = _record(index, texts, authors)
    if keep_record:
        save_record(record)
    shares = record.first_ranked
    _show("Top guess right", [{name: f"{shares[name]:.1%}" for name in RANKINGS}])
    rows = [
        {
            "Asking": f"{precision:.0%}" if precision else "default",
            "Reranker": _answers(record.outcome("rerank", precision)),
            "Named with the author left out": f"{record.outsiders_named(precision):.1%}",
            "Koppel": _answers(record.outcome("koppel", precision)),
        }
        for precision in (None, *PRECISIONS)
    ]
    _show(f"Answers given for {len(texts):,} snippets", rows)
    rows = []
    for length in LENGTHS:
        short = _record(index, [" ".join(text.split()[:length]) for text in texts], authors)
        rows.append(
            {"Words": str(length), **_row(short), "Left out": f"{short.outsiders_named():.1%}"}
        )
    _show("By the snippet's length", [*rows, {"Words": "all", **_row(record)}])
    _show("The saved index", [_file_figures(index, texts)])


class Attempt(NamedTuple):
    record: Record
    outsiders_named: list[bool]


def _try_sample(blogs: Blogs, outsiders: Blogs) -> Attempt:
    corpus, texts, authors = blogs.load()
    index = build_index(corpus)
    named = [match.author is not None for match in index.attribute(outsiders.load()[1])]
    return Attempt(_record(index, texts, authors), named)


def candidates(blogs: Blogs) -> None:
    """The last bloggers are in none of these indexes, so any name for their snippets is wrong."""
    rows = []
    for size, count in REPEATS_BY_SIZE.items():
        share = OUTSIDE_BLOGGERS // count
        samples = [
            _apart(
                _try_sample,
                Blogs(blogs.develop, number * size, size),
                Blogs(blogs.develop, AUTHORS - OUTSIDE_BLOGGERS + number * share, share),
            )
            for number in range(count)
        ]
        named = np.concatenate([sample.outsiders_named for sample in samples]).mean()
        figures = _row(*(sample.record for sample in samples))
        rows.append({"Candidates": f"{size:,} x {count}", **figures, "Outsiders": f"{named:.1%}"})
    _show("By the number of candidates", rows)


def _plain_guesses(corpus: Corpus, texts: list[str]) -> list[str | None]:
    from sklearn.feature_extraction.text import TfidfVectorizer

    posts: dict[str, list[str]] = {author: [] for author in corpus.authors}
    for document in corpus.documents:
        posts[document.group].append(document.text or "")
    vectorizer = TfidfVectorizer(
        analyzer="char", ngram_range=(4, 4), sublinear_tf=True, dtype=np.float32
    )
    known = vectorizer.fit_transform(map(" ".join, posts.values())).T.tocsr()
    tops = [
        (vectorizer.transform(chunk) @ known).toarray().argmax(1) for chunk in chunked(texts, 500)
    ]
    return [corpus.authors[top] for top in np.concatenate(tops)]


def _run_plain(blogs: Blogs) -> tuple[float, Cost]:
    corpus, texts, authors = blogs.load()
    guesses, cost = _timed(lambda: _plain_guesses(corpus, texts))
    return float(np.mean(np.array(guesses) == authors)), cost


def _run_ours(blogs: Blogs) -> tuple[float, Cost, dict[str, str]]:
    corpus, texts, authors = blogs.load()
    index, building = _timed(lambda: build_index(corpus))
    matches, answering = _timed(lambda: index.attribute(texts))
    right = np.mean(np.array([match.best_guess for match in matches]) == authors)
    whole = Cost(
        building.wall + answering.wall, building.cpu + answering.cpu, answering.peak_megabytes
    )
    with TemporaryDirectory() as folder:
        save_index(index, path := Path(folder) / "blogs.index")
        size = path.stat().st_size
    scale = {
        "Authors": f"{blogs.count:,}",
        "Text": f"{sum(map(len, corpus.texts)) / 1e6:.0f} MB",
        **_costs(building),
        "File": f"{size / 1e6:,.0f} MB",
        "CPU a snippet": f"{1000 * answering.cpu / len(texts):.1f} ms",
    }
    return float(right), whole, scale


def _costs(cost: Cost) -> dict[str, str]:
    return {
        "Wall": f"{cost.wall:.0f} s",
        "CPU": f"{cost.cpu:.0f} s",
        "Peak": f"{cost.peak_megabytes:,.0f} MB",
    }


def speed(blogs: Blogs) -> None:
    """Both start from texts in memory and end with a guess for every snippet."""
    smaller = [_apart(_run_ours, Blogs(blogs.develop, 0, size))[2] for size in (1000, 3000, 6000)]
    our_share, ours, scale = _apart(_run_ours, blogs)
    _show("Building the index, calibration included", [*smaller, scale])
    plain_share, plain = _apart(_run_plain, blogs)
    ratios = {"Wall": f"{plain.wall / ours.wall:.1f}x", "CPU": f"{plain.cpu / ours.cpu:.1f}x"}
    rows = [
        {"Run": "Publius", **_costs(ours), "Top guess": f"{our_share:.1%}"},
        {"Run": "Plain recipe", **_costs(plain), "Top guess": f"{plain_share:.1%}"},
        {"Run": "Ratio", **ratios},
    ]
    _show("The whole run", rows)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("part", nargs="?", choices=("accuracy", "candidates", "speed"))
    data = parser.add_mutually_exclusive_group()
    data.add_argument("--develop", action="store_true")
    data.add_argument("--record", action="store_true")
    arguments = parser.parse_args()
    if "PUBLIUS_DATA" not in os.environ:
        parser.error("set PUBLIUS_DATA to the folder that holds blogs/")
    blogs = Blogs(arguments.develop)
    parts = {
        "accuracy": lambda: _apart(accuracy, blogs, arguments.record),
        "candidates": lambda: candidates(blogs),
        "speed": lambda: speed(blogs),
    }
    print(f"{platform.machine()}, {thread_count()} threads, Python {platform.python_version()}")
    for name in [arguments.part] if arguments.part else parts:
        print(f"\n({name} took {_timed(parts[name])[1].wall:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
