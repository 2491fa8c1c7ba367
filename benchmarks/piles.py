"""Simulated piles of texts with known writers, for training Group and for measuring it.

Writers are divided as in `problems.py`, and the PAN problems into odd and even. Training sees the
development half, and every reported figure comes from the test half.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.corpus import Corpus, Document
from core.text.slices import pieces

from .problems import Random, data, half, novels, passage, pools

Works = Sequence[str]
"""One writer's texts."""

WORDS_BY_GENRE = {
    "blogs": (30, 2_000),
    "news": (60, 3_000),
    "novels": (300, 20_000),
    "chapters": (200, 4_000),
    "pages": (200, 600),
    "fan fiction": (100, 2_000),
    "essays": (120, 800),
}
"""The kinds of text, with the fewest and the most words that a pile's texts are cut to."""

_PIECES_A_NOVEL = {"chapters": 5, "pages": 35}
_WORDS_A_SCRAP = 100
_MOST_KINDRED = 6  # The other novelists supply the common stock.


class KnownPile(NamedTuple):
    texts: list[str]
    writers: np.ndarray

    def corpus(self) -> Corpus:
        """With the writers hidden."""
        return Corpus(tuple(Document(str(row), text=text) for row, text in enumerate(self.texts)))

    def beside(self, other: "KnownPile") -> "KnownPile":
        others = other.writers + self.writers.max() + 1
        return KnownPile(self.texts + other.texts, np.append(self.writers, others))


@cache
def communities(kind: str, test: bool) -> list[list[Works]]:
    """Sets of writers who share a language and a genre."""
    if kind == "novels":
        return [list(novels(test).values())]
    if kind in _PIECES_A_NOVEL:
        count = _PIECES_A_NOVEL[kind]
        cut: list[Works] = [
            [piece for novel in works for piece in pieces(novel, count)]
            for works in novels(test).values()
        ]
        from_one_novel: list[Works] = [works[:count] for works in cut]
        return [cut, cut, from_one_novel]
    if kind == "essays":
        table = pd.read_parquet(data("corpora/student-essays.parquet"))
        table = table[table.author.isin(half(table.author, test))]
        return [[list(texts) for _, texts in table.groupby("author").text]]
    return [[[*each.known, *each.later] for each in pool] for pool in pools(kind, test)]


@cache
def pan_problems(test: bool) -> list[KnownPile]:
    """Half of the PAN 2017 clustering problems, with every language and genre in each half."""
    problems = pd.read_parquet(data("corpora/clustering.parquet")).groupby("problem")
    piles = [KnownPile(list(rows.text), pd.factorize(rows.author)[0]) for _, rows in problems]
    return piles[1::2] if test else piles[::2]


def _texts(works: Works, lengths: np.ndarray, joined: bool, random: Random) -> list[str]:
    """No two come from one work. `joined` texts run on through several, as a pooled label does."""
    if joined:
        shares = np.array_split(np.arange(len(works)), len(lengths))
        sources = ["\n\n".join(works[at] for at in share) for share in shares]
    else:
        sources = [works[at] for at in random.permutation(len(works))]
    return [passage(source, words, random) for source, words in zip(sources, lengths, strict=False)]


def draw_pile(
    kind: str,
    test: bool,
    sizes: Sequence[int],
    words: float,
    random: Random,
    *,
    joined: bool = True,
    unevenness: float = 0.0,
) -> KnownPile:
    """A writer for each of `sizes`, with that many texts, as far as the corpus has them.

    `unevenness` is the standard deviation of the logarithm of the texts' lengths.
    """
    community = communities(kind, test)[random.integers(len(communities(kind, test)))]
    waiting = [community[at] for at in random.permutation(len(community))]
    texts, writers = [], []
    for writer, size in enumerate(sorted(sizes, reverse=True)[: len(community)]):
        works = waiting.pop(next((at for at, each in enumerate(waiting) if len(each) >= size), 0))
        lengths = words * random.lognormal(0, unevenness, min(size, len(works)))
        texts += _texts(works, lengths.clip(WORDS_BY_GENRE[kind][0]), joined, random)
        writers += [writer] * len(lengths)
    return KnownPile(texts, np.array(writers))


@cache
def _scraps(test: bool) -> list[list[list[str]]]:
    """Novelists x novels x passages of about `_WORDS_A_SCRAP` words."""
    return [
        [pieces(novel, novel.count(" ") // _WORDS_A_SCRAP) for novel in works]
        for works in novels(test).values()
    ]


def _in_parts(works: Sequence[Works], wanted: int) -> list[Works]:
    """As few parts of each novel as make up the number `wanted`, the novels taking turns."""
    parts = math.ceil(wanted / len(works))
    return [
        scraps[part * len(scraps) // parts : (part + 1) * len(scraps) // parts]
        for part in range(parts)
        for scraps in works
    ]


def kindred_pile(test: bool, sizes: Sequence[int], words: float, random: Random) -> KnownPile:
    """Long texts by writers who are much alike, as sisters or the authors of one series are.

    A whole novel, or a pooled label, evens out its subjects, and so lies near any other. Here each
    text is scraps from all over its writer's work, thinned with scraps from a family's common
    stock. Without such piles, a network takes all long texts that are near for one writer's.
    """
    novelists = [_scraps(test)[at] for at in random.permutation(len(_scraps(test)))]
    writing, others = novelists[: min(len(sizes), _MOST_KINDRED)], novelists[_MOST_KINDRED:]

    def shuffled(works: Iterable[Works]) -> Iterator[str]:
        scraps = list(chain(*works))
        return (scraps[at] for at in random.permutation(len(scraps)))

    families = random.integers(1, 4)
    stocks = [shuffled(chain(*others[family::families])) for family in range(families)]
    own_share, unevenness = random.uniform(0.3, 1), random.choice([0, 0, 1])
    is_pooled = random.random() < 0.3
    texts, writers = [], []
    for writer, (size, works) in enumerate(zip(sizes, writing, strict=False)):
        stock, pooled = stocks[random.integers(families)], shuffled(works)
        for work in _in_parts(works, size)[:size]:
            wanted = max(words * min(random.lognormal(0, unevenness), 1) / _WORDS_A_SCRAP, 10)
            own = islice(pooled if is_pooled else shuffled([work]), round(own_share * wanted))
            common = islice(stock, round((1 - own_share) * wanted))
            texts.append(" ".join(shuffled([[*own, *common]])))
            writers.append(writer)
    return KnownPile(texts, np.array(writers))
