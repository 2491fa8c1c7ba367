"""Simulated problems with outsiders, for training the judge and for measuring it.

Each corpus's authors are divided once, by a hash of their names. The judge is trained on the
development half, and every reported figure comes from the test half.
"""

import os
import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from core.corpus import Corpus, Document
from core.corpus.names import mask_names
from core.reading import read_path
from core.text.slices import stretch

CORPORA = ("blogs", "news", "novels", "fan fiction")
UNSEEN = "students"
"""A corpus that plays no part in making the judge."""
OUTSIDER, NONSENSE, CO_WRITTEN = -1, -2, -3
Random = np.random.Generator


def data(name: str) -> Path:
    return Path(os.environ["PUBLIUS_DATA"], name)


def load(name: str, **options: Any) -> Corpus:
    return read_path(data(name), **options).corpus


class Writer(NamedTuple):
    """`later` are on other days or subjects than the `known` texts."""

    known: Sequence[str]
    later: Sequence[str]


class Problem(NamedTuple):
    """`truth` is each asked text's place among the candidates, or else one of the kinds above.

    `longer` holds all the later writing of a few candidates and outsiders, each as one text.
    """

    known: list[str]
    authors: np.ndarray
    asked: list[str]
    truth: np.ndarray
    longer: Sequence[tuple[int, str]] = ()

    @classmethod
    def of(cls, known: Sequence[tuple[int, str]], asked: Sequence[tuple[int, str]]) -> "Problem":
        """From texts that each come with their author."""
        authors, truth = (np.array([at for at, _ in each]) for each in (known, asked))
        return cls([text for _, text in known], authors, [text for _, text in asked], truth)

    def corpora(self) -> tuple[Corpus, Corpus]:
        names = (f"W{author:03}" for author in self.authors)
        known = map(Document, map(str, range(len(self.known))), names, self.known)
        asked = (Document(str(row), text=text) for row, text in enumerate(self.asked))
        return Corpus(tuple(known)), Corpus(tuple(asked))


def half(names: Iterable[str], test: bool) -> list[str]:
    ordered = sorted(set(names), key=lambda name: zlib.crc32(name.encode()))
    return sorted(
        ordered[(len(ordered) + 1) // 2 :] if test else ordered[: (len(ordered) + 1) // 2]
    )


def passage(text: str, words: float, random: Random) -> str:
    share = min(words / (text.count(" ") + 1), 1)
    start = random.random() * (1 - share)
    return stretch(text, start, start + share)


@cache
def novels(test: bool) -> dict[str, list[str]]:
    """Three for each novelist. Charlotte Brontë is in a case, so she is a test author."""
    table = pd.read_parquet(data("corpora/english-novels.parquet"))
    names = half(set(table.author) - {"cbronte"}, test)
    if test:
        names = [*names, "cbronte"]
    return {name: mask_names(table.text[table.author == name], [name]) for name in names}


def _bloggers(test: bool) -> list[Writer]:
    """Those with 2,500 words before their last 1,500, which are asked about in three parts."""
    low, high = ("blogger-05000", "blogger-06500") if test else ("blogger-00000", "blogger-02000")
    wanted = [("author", ">=", low), ("author", "<", high)]
    writers = []
    for _, rows in pd.read_parquet(data("blogs/known.parquet"), filters=wanted).groupby("author"):
        posts = list(rows.text)
        words = np.cumsum([post.count(" ") + 1 for post in posts])
        early = int(np.searchsorted(words, words[-1] - 1_500, "right"))
        if early >= 5 and words[early - 1] >= 2_500:
            last = " ".join(posts[early:])
            parts = [stretch(last, part / 3, (part + 1) / 3) for part in range(3)]
            writers.append(
                Writer(posts[:early], [passage(p, 500, np.random.default_rng(0)) for p in parts])
            )
    return writers


def _students() -> list[Writer]:
    """Those with three essays or more before their last term, whose essays are asked about."""
    table = pd.read_parquet(data("corpora/student-essays.parquet"))
    is_last = table.term == table.groupby("author").term.transform("max")
    writers = (
        Writer(list(rows.text[~is_last[rows.index]]), list(rows.text[is_last[rows.index]]))
        for _, rows in table.groupby("author")
    )
    return [writer for writer in writers if len(writer.known) >= 3]


@cache
def pools(corpus: str, test: bool) -> list[list[Writer]]:
    """Sets of writers who may meet in one problem."""
    if corpus == UNSEEN:
        return [_students()]
    if corpus == "blogs":
        return [_bloggers(test)]
    if corpus == "news":
        news = load("corpora/c50-train.zip")
        own = [
            np.array(news.texts, object)[news.labels == name] for name in half(news.authors, test)
        ]
        return [[Writer(list(texts[:30]), list(texts[30:])) for texts in own]]
    if corpus == "novels":
        random = np.random.default_rng(0)
        return [
            [
                Writer(
                    [*works[:asked], *works[asked + 1 :]],
                    [passage(works[asked], 2_000, random) for _ in range(8)],
                )
                for works in novels(test).values()
            ]
            for asked in range(3)
        ]
    table = pd.read_parquet(data("corpora/fan-fiction.parquet"))
    # The even problems repeat five authors of the odd ones.
    table = table[table.problem % 2 == 1].assign(author=table.language + table.author)
    return [
        [
            Writer(
                *(
                    list(rows.text[(rows.author == name) & (rows.part == part)])
                    for part in ("known", "asked")
                )
            )
            for name in half(rows.author, test)
        ]
        for _, rows in table.groupby("problem")
    ]


def draw(corpus: str, test: bool, size: int, random: Random, most: int = 30) -> Problem:
    """`size` candidates, or all but two of a smaller pool, and up to `most` texts of each kind."""
    pool = pools(corpus, test)[random.integers(len(pools(corpus, test)))]
    order = random.permutation(len(pool))
    size = min(size, len(pool) - 2)
    known = [(at, text) for at in range(size) for text in pool[order[at]].known]
    asked = [
        (at if at < size else OUTSIDER, text)
        for at, writer in enumerate(order[: size + 30])
        for text in pool[writer].later
    ]
    asked = [asked[row] for row in random.permutation(len(asked))]
    own, others = ([each for each in asked if (each[0] >= 0) == side] for side in (True, False))
    asked = own[:most] + others[:most]
    longer = [
        (at if at < size else OUTSIDER, "\n\n".join(later[: random.integers(3, 9)]))
        for at in range(max(size - 3, 0), min(size + 3, len(pool)))
        if (later := pool[order[at]].later)
    ]
    return Problem.of(known, asked)._replace(longer=longer)


def nonsense(problem: Problem, test: bool, random: Random) -> list[str]:
    """Other languages, and texts that no one wrote, from 25 words up."""
    words = " ".join(problem.known[:: max(len(problem.known) // 8, 1)])[:300_000].split()
    sentence = passage(" ".join(words), int(random.integers(3, 12)), random).split() or words[:3]
    letters = list("".join(words[:200]))
    sources = [
        [random.choice(words)],
        sentence,
        random.choice(sorted(set(words)), 1_000).tolist(),
        "".join(random.choice(letters + [" "] * (len(letters) // 4), 5_000)).split(),
    ]
    common = set(pd.Series(words).str.lower().value_counts().index[:8])
    for pool in pools("fan fiction", test):
        foreign = pool[random.integers(len(pool))].known[int(random.integers(7))].split()
        if np.mean([word.lower() in common for word in foreign]) < 0.1:
            sources.append(foreign[random.integers(300) :])
    lengths = (26 * 30 ** random.random(len(sources))).astype(int)
    return [
        " ".join((each * length)[:length]) for each, length in zip(sources, lengths, strict=True)
    ]
