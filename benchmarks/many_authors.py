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
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from benchmarks.costs import Cost, apart, costs, show, timed
from core.corpus import Corpus, Document
from core.judging.track_record import Outcome
from core.many import Index, build_index
from core.many.record import RANKINGS, Record, save_record
from core.runtime.memory import give_back
from core.runtime.parallel import chunked, thread_count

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

    def _load(self) -> tuple[Corpus, list[str], list[str]]:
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

    def load(self) -> tuple[Corpus, list[str], list[str]]:
        """The known posts, the snippets and their authors."""
        loaded = self._load()
        give_back()  # Arrow would keep the memory of the tables, which is no part of any run.
        return loaded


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


def accuracy(blogs: Blogs, keep_record: bool) -> None:
    corpus, texts, authors = blogs.load()
    index = build_index(corpus)
    record = _record(index, texts, authors)
    if keep_record:
        save_record(record)
    shares = record.first_ranked
    show("Top guess right", [{name: f"{shares[name]:.1%}" for name in RANKINGS}])
    rows = [
        {
            "Asking": f"{precision:.0%}" if precision else "default",
            "Reranker": _answers(record.outcome("rerank", precision)),
            "Named with the author left out": f"{record.outsiders_named(precision):.1%}",
            "Koppel": _answers(record.outcome("koppel", precision)),
        }
        for precision in (None, *PRECISIONS)
    ]
    show(f"Answers given for {len(texts):,} snippets", rows)
    rows = []
    for length in LENGTHS:
        short = _record(index, [" ".join(text.split()[:length]) for text in texts], authors)
        rows.append(
            {"Words": str(length), **_row(short), "Left out": f"{short.outsiders_named():.1%}"}
        )
    show("By the snippet's length", [*rows, {"Words": "all", **_row(record)}])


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
            apart(
                _try_sample,
                Blogs(blogs.develop, number * size, size),
                Blogs(blogs.develop, AUTHORS - OUTSIDE_BLOGGERS + number * share, share),
            )
            for number in range(count)
        ]
        named = np.concatenate([sample.outsiders_named for sample in samples]).mean()
        figures = _row(*(sample.record for sample in samples))
        rows.append({"Candidates": f"{size:,} x {count}", **figures, "Outsiders": f"{named:.1%}"})
    show("By the number of candidates", rows)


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
    guesses, cost = timed(lambda: _plain_guesses(corpus, texts))
    return float(np.mean(np.array(guesses) == authors)), cost


def _run_ours(blogs: Blogs) -> tuple[float, Cost]:
    corpus, texts, authors = blogs.load()
    matches, cost = timed(lambda: build_index(corpus).attribute(texts))
    return float(np.mean(np.array([match.best_guess for match in matches]) == authors)), cost


def speed(blogs: Blogs) -> None:
    """Both start from texts in memory and end with a guess for every snippet."""
    our_share, ours = apart(_run_ours, blogs)
    plain_share, plain = apart(_run_plain, blogs)
    ratios = {"Wall": f"{plain.wall / ours.wall:.1f}x", "CPU": f"{plain.cpu / ours.cpu:.1f}x"}
    rows = [
        {"Run": "Publius", **costs(ours), "Top guess": f"{our_share:.1%}"},
        {"Run": "Plain recipe", **costs(plain), "Top guess": f"{plain_share:.1%}"},
        {"Run": "Ratio", **ratios},
    ]
    show("The whole run", rows)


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
        "accuracy": lambda: apart(accuracy, blogs, arguments.record),
        "candidates": lambda: candidates(blogs),
        "speed": lambda: speed(blogs),
    }
    print(f"{platform.machine()}, {thread_count()} threads, Python {platform.python_version()}")
    for name in [arguments.part] if arguments.part else parts:
        print(f"\n({name} took {timed(parts[name])[1].wall:.0f} s)", flush=True)


if __name__ == "__main__":
    main()
