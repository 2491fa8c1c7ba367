"""Train the networks that give two texts their chance of having one writer.

    python -m benchmarks.train_group CACHE_FOLDER

It writes core/data/group.npz from the development half of `piles.py`. The cache holds each pile's
likenesses, so empty it after a change to the views or the piles.
"""

import sys
from collections import Counter
from collections.abc import Iterator
from itertools import chain, compress
from pathlib import Path
from typing import NamedTuple

import joblib
import numpy as np

from core.corpus.counts import Counts
from core.corpus.samples import Texts
from core.grouping.inputs import FirstRound, SecondRound, as_table
from core.grouping.likeness import Likeness
from core.grouping.linker import Linker, chances_by, save_linkers
from core.grouping.pile import FEWEST_WORDS, Pile, halves
from core.judging.network import Network, fit_network, input_scaling, scaled_inputs
from core.text.tokens import is_word
from core.text.words import words as words_of

from .piles import WORDS_BY_GENRE, KnownPile, draw_pile, kindred_pile, pan_problems
from .problems import Random

PILES = {
    "blogs": 1_100,
    "news": 400,
    "novels": 300,
    "chapters": 250,
    "fan fiction": 300,
    "essays": 450,
    "mixed": 350,
    "paragraphs": 390,
    "large": 14,
    "pages": 40,
    "middling": 220,
    "kindred": 300,
    "accounts": 80,
    "transcripts": 100,
    "drills": 100,
}
_MOST_WORDS_A_PILE = {"novels": 160_000, "other": 30_000}  # These only bound the time taken.
_MOST_BY_ONE_WRITER = {"novels": 3, "essays": 5, "kindred": 9}

# Chosen on held-out piles of the development half, where half or twice each does about as well.
_HIDDEN_FIRST, _HIDDEN_SECOND, _STEPS, _BATCH, _DECAY = 40, 16, 8_000, 256, 2e-4
_PILE_NOISE = 0.25
_FOLDS = 5
_PAIRS_AN_ITEM = 8

Scaling = tuple[np.ndarray, np.ndarray]


class Example(NamedTuple):
    kind: str
    writers: np.ndarray
    from_text: Likeness
    from_counts: Likeness


def _between(low: float, high: float, random: Random) -> float:
    return low * (high / low) ** random.random()


def _sizes(total: int, random: Random, most_each: int = 1_000) -> list[int]:
    """Texts for each writer. These shares are what the networks expect before reading a pile.

    Sizes keep to what a corpus has of one writer. Cutting them down afterwards would crowd the
    small piles with single writers, and teach that any three novels are one person's.
    """
    shape = random.choice(["one", "all differ", "few links", "groups"], p=[0.12, 0.14, 0.14, 0.6])
    if shape == "one" and total <= most_each:
        return [total]
    if shape == "all differ":
        return [1] * total
    if shape == "few links":
        linked = random.integers(2, 4, 1 + total // 15).tolist()
        return linked + [1] * max(total - sum(linked), 1)
    writers = max(round(total / _between(1.5, min(0.7 * most_each, 10), random)), 2)
    shares = random.dirichlet(np.full(writers, _between(0.7, 20, random)))
    return (1 + random.multinomial(max(total - writers, 1), shares)).tolist()


def _of_one_kind(kind: str, test: bool, random: Random, most: int = 60) -> KnownPile:
    words = _between(*WORDS_BY_GENRE[kind], random)
    if kind == "novels" and random.random() < 0.4:
        words = WORDS_BY_GENRE[kind][1]
    fitting = _MOST_WORDS_A_PILE.get(kind, _MOST_WORDS_A_PILE["other"]) / words
    total = round(_between(3, min(most, fitting), random))
    joined = kind not in ("novels", "chapters") and (words > 800 or random.random() < 0.4)
    unevenness = random.choice([0.0, 0.3, 0.9])
    sizes = _sizes(total, random, _MOST_BY_ONE_WRITER.get(kind, 1_000))
    return draw_pile(kind, test, sizes, words, random, joined=joined, unevenness=unevenness)


def _mixed(test: bool, random: Random) -> KnownPile:
    """Genres or languages side by side, which set texts apart more than writers do."""
    kinds = ["blogs", "news", "chapters", "fan fiction", "essays"]
    first, second = (
        _of_one_kind(kind, test, random, 20) for kind in random.choice(kinds, 2, replace=False)
    )
    if random.random() < 0.3:  # A stray text or two.
        strays = random.permutation(len(second.texts))[: random.integers(1, 3)]
        second = _rows(second, strays)
    return first.beside(second)


def _rows(pile: KnownPile, rows: np.ndarray) -> KnownPile:
    return KnownPile([pile.texts[row] for row in rows], pile.writers[rows])


def _paragraphs(number: int, test: bool, random: Random) -> KnownPile:
    """Each PAN problem whole, and then parts of it."""
    turn, place = divmod(number, len(pan_problems(test)))
    pile = pan_problems(test)[place]
    order = random.permutation(len(pile.texts))
    if turn == 1:
        return _rows(pile, np.flatnonzero(pile.writers == np.bincount(pile.writers).argmax()))
    if turn == 2:
        return _rows(pile, order[np.unique(pile.writers[order], return_index=True)[1]])
    return _rows(pile, order[: random.integers(10, 20)]) if turn else pile


def _large(number: int, test: bool, random: Random) -> KnownPile:
    total = round(80 * (1_000 / 80) ** (number / (PILES["large"] - 1)))
    kind = ("essays", "blogs", "news", "blogs")[number % 4]
    each = 20 if kind == "news" else (1.1, 2, 5)[number % 3]
    sizes = random.geometric(1 / each, round(total / each)).tolist()
    return draw_pile(kind, test, sizes, _between(200, 600, random), random, unevenness=0.3)


def _middling(test: bool, random: Random) -> KnownPile:
    kind = random.choice(["blogs", "news", "essays"], p=[0.6, 0.15, 0.25])
    sizes, words = _sizes(round(_between(25, 130, random)), random), _between(150, 800, random)
    joined = kind == "blogs" and random.random() < 0.7
    unevenness = random.choice([0.0, 0.3])
    return draw_pile(kind, test, sizes, words, random, joined=joined, unevenness=unevenness)


def _transcripts(test: bool, random: Random) -> KnownPile:
    """With no capitals or marks, as speech is often taken down, one view has nothing to say."""
    pile = _of_one_kind(random.choice(["blogs", "news", "essays"]), test, random, 25)
    return pile._replace(texts=[" ".join(words_of(text)) for text in pile.texts])


def _drills(test: bool, random: Random) -> KnownPile:
    """Words drawn by lot from a short list, at each writer's own rates.

    Texts from a small vocabulary are all alike, which must not pass for having one writer.
    """
    source = _transcripts(test, random)
    common = Counter(" ".join(source.texts).split()).most_common(round(_between(50, 1_000, random)))
    vocabulary, uses = zip(*common, strict=True)
    sizes, length = _sizes(round(_between(3, 25, random)), random), _between(100, 2_000, random)
    rates = uses * random.lognormal(0, random.uniform(0.2, 1), (len(sizes), len(uses)))
    rates /= rates.sum(axis=1, keepdims=True)
    writers = np.repeat(np.arange(len(sizes)), sizes)
    texts = [" ".join(random.choice(vocabulary, round(length), p=rates[each])) for each in writers]
    return KnownPile(texts, writers)


def _draw(kind: str, number: int, test: bool, random: Random) -> KnownPile:
    if kind == "kindred":
        total = round(_between(3, 14, random))
        sizes = _sizes(total, random, _MOST_BY_ONE_WRITER[kind])
        return kindred_pile(test, sizes, min(_between(4_000, 60_000, random), 20_000), random)
    if kind == "accounts":  # Pooled labels, some with far more text than others.
        sizes = _sizes(round(_between(3, 15, random)), random)
        return draw_pile("news", test, sizes, _between(2_000, 12_000, random), random, unevenness=1)
    if kind == "transcripts":
        return _transcripts(test, random)
    if kind == "drills":
        return _drills(test, random)
    if kind == "middling":
        return _middling(test, random)
    if kind == "mixed":
        return _mixed(test, random)
    if kind == "pages":  # Many texts from each of a few writers.
        sizes = random.integers(10, 100, random.integers(1, 4)).tolist()
        return draw_pile(
            kind, test, sizes, _between(*WORDS_BY_GENRE[kind], random), random, joined=False
        )
    if kind == "paragraphs":
        return _paragraphs(number, test, random)
    return _large(number, test, random) if kind == "large" else _of_one_kind(kind, test, random)


def _as_table(items: Texts, random: Random) -> Texts:
    """Counts of every token, or as other programs save them: of the commonest words alone."""
    tokens = list(items.counts.tokens)
    if random.random() < 0.3:
        tokens = list(filter(is_word, items.commonest(round(_between(100, 5_000, random)))))
    return Texts.of(Counts(items.counts_of(tokens), tuple(tokens)))


def _examples(kind: str, test: bool, count: int) -> Iterator[Example]:
    for number in range(count):
        random = np.random.default_rng([list(PILES).index(kind), number, test])
        pile = _draw(kind, number, test, random)
        items = Pile.of(pile.corpus(), pool=False).parts
        usable = np.flatnonzero(items.words >= FEWEST_WORDS)
        if len(usable) >= 3:
            items = items.rows(usable)
            found = (Likeness.of(halves(each)) for each in (items, _as_table(items, random)))
            yield Example(kind, pile.writers[usable], *found)


def examples(cache: Path, kind: str, test: bool, count: int) -> list[Example]:
    path = cache / f"{kind}-{'test' if test else 'development'}-{count}.joblib"
    if not path.exists():
        joblib.dump([tuple(each) for each in _examples(kind, test, count)], path)
    return [Example(*each) for each in joblib.load(path)]


class Pairs(NamedTuple):
    """Some pairs of one pile: their inputs, whether one writer wrote each, and their weights."""

    inputs: np.ndarray
    is_linked: np.ndarray
    weights: np.ndarray


def _sampled(inputs: FirstRound | SecondRound, writers: np.ndarray, random: Random) -> Pairs:
    """Close pairs are taken more often. Rank is an input, so this does not bend the chances."""
    first, second = np.triu_indices(inputs.size, 1)
    ranks = inputs.neighbors.log_ranks
    nearness = np.exp(-np.minimum(ranks[first, second], ranks[second, first])).clip(max=1 / 10)
    wanted = _PAIRS_AN_ITEM * inputs.size * nearness / nearness.sum()
    taken = random.random(len(first)) < wanted
    first, second = first[taken], second[taken]
    weights = np.full(len(first), inputs.size**0.5 / len(first))
    return Pairs(as_table(inputs, first, second), writers[first] == writers[second], weights)


def _fitted(piles: list[Pairs], scaling: Scaling, hidden: int, seed: int) -> Network:
    """Inputs that describe a whole pile get noise, or a network would learn the piles by heart."""
    of_pile = np.flatnonzero(np.all([np.ptp(pile.inputs, axis=0) == 0 for pile in piles], axis=0))
    inputs, is_linked, weights = map(np.concatenate, zip(*piles, strict=True))
    scaled, edges = scaled_inputs(inputs, *scaling), weights.cumsum()

    def draw(random: Random) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        rows = edges.searchsorted(random.random(_BATCH) * edges[-1])
        batch = scaled[rows]
        batch[:, of_pile] += random.normal(0, _PILE_NOISE, (_BATCH, len(of_pile)))
        return batch[:, None], is_linked[rows, None], np.ones((_BATCH, 1), bool)

    return fit_network(draw, scaling, steps=_STEPS, decay=_DECAY, hidden=hidden, seed=seed)


def _scaling(piles: list[Pairs]) -> Scaling:
    return input_scaling(np.vstack([pile.inputs[:50] for pile in piles]))


def train(piles: list[tuple[Likeness, np.ndarray]], folds: np.ndarray) -> Linker:
    """The second network learns from chances that a network gave to piles it had not seen."""
    random = np.random.default_rng(0)
    pairs = [_sampled(FirstRound(likeness), writers, random) for likeness, writers in piles]
    scaling = _scaling(pairs)
    members = [
        _fitted(list(compress(pairs, folds != fold)), scaling, _HIDDEN_FIRST, fold)
        for fold in range(_FOLDS)
    ]
    pairs = []
    for (likeness, writers), fold in zip(piles, folds, strict=True):
        held_out = chances_by(members[fold], FirstRound(likeness))
        pairs.append(_sampled(SecondRound(likeness, held_out), writers, random))
    second = _fitted(pairs, _scaling(pairs), _HIDDEN_SECOND, 0)
    return Linker(Network.averaging(members), second)


def main() -> None:
    cache = Path(sys.argv[1])
    cache.mkdir(exist_ok=True)
    by_kind = [examples(cache, kind, False, count) for kind, count in PILES.items()]
    # The 30 PAN problems come round in turn, so the parts of each stay in one fold.
    folds = np.concatenate([np.arange(len(kind)) % _FOLDS for kind in by_kind])
    from_text = [(each.from_text, each.writers) for each in chain(*by_kind)]
    from_counts = [(each.from_counts, each.writers) for each in chain(*by_kind)]
    save_linkers({True: train(from_text, folds), False: train(from_counts, folds)})


if __name__ == "__main__":
    main()
