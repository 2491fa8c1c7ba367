"""Make core/data/judge.npz again: `python -m benchmarks.train_judge CACHE_FOLDER`.

It simulates problems among the development authors, keeps their measured in the folder, and
trains on them. `--without CORPUS --out FILE` gives a judge that never saw that corpus.
"""

import argparse
import pickle
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.problems import (
    CORPORA,
    NONSENSE,
    OUTSIDER,
    Problem,
    Random,
    draw,
    nonsense,
    novels,
    passage,
    pools,
)
from core.attribution.tested_blend import TestedBlend
from core.corpus import samples as sampling
from core.corpus.samples import Texts
from core.judging.expectations import Expectations, KnownWriting, Measurements
from core.judging.judge import OUTSIDERS, WEIGHTS
from core.judging.network import Network, fit_network, input_scaling, scaled_inputs
from core.judging.splitters import NEVER
from core.methods.blend import Blend
from core.text.slices import pieces

MADE_UP = "made up"
# What naming an outsider costs. Cross-validation among the development problems chose these, so
# that each corpus stays just under 5% of outsiders named. A calibrated judge names up to 8%.
_OUTSIDER_COST = {"blogs": 2.1, "news": 2.0, "novels": 1.5, "fan fiction": 0.8}
_NONSENSE = 0.1  # Of the outsiders.
# The number of candidates in each round.
SIZES: tuple[int, ...] = (2, 2, 2, 3, 3, 3, 4, 5, 5, 7, 10, 2, 3, 8, 2, 3, 4, 6, 10, 20) * 8
SIZES += (2, 3, 23, 2, 5, 14, 3, 2) * 5


class Simulated(NamedTuple):
    corpus: str
    kind: str
    trials: Measurements
    authors: np.ndarray
    writing: KnownWriting
    asked: Measurements
    truth: np.ndarray
    is_plain: np.ndarray


def _joined(texts: list[str], authors: np.ndarray, count: int) -> tuple[list[str], np.ndarray]:
    """Longer works, from so many of an author's texts each."""
    works = [
        (author, "\n\n".join(texts[row] for row in rows))
        for author in np.unique(authors)
        for own in [np.flatnonzero(authors == author)]
        for rows in np.array_split(own, max(len(own) // count, 1))
    ]
    return [text for _, text in works], np.array([author for author, _ in works])


def _varied(problem: Problem, style: int, random: Random) -> Problem:
    """Users' known texts are often fewer, longer, shorter or less even than a benchmark's."""
    known, authors = problem.known, problem.authors
    sizes = np.bincount(authors)
    if style == 1:  # Uneven.
        kept = np.ceil(sizes * np.append(1, 0.1 ** random.random(len(sizes) - 1)))
    elif style == 2:  # Few.
        kept = np.minimum(sizes, random.integers(1, 6))
    else:
        kept = sizes
    rows = np.concatenate([np.flatnonzero(authors == a)[-int(n) :] for a, n in enumerate(kept)])
    known, authors = [known[row] for row in rows], authors[rows]
    if style == 3:
        known, authors = _joined(known, authors, int(random.choice([3, 4, 5, 100])))
    if style == 4 or (style == 2 and random.random() < 0.3):
        words = np.median([text.count(" ") for text in known]) * 0.1 ** random.random()
        known = [passage(text, max(words, 80), random) for text in known]
    return problem._replace(known=known, authors=authors)


def _more_asked(problem: Problem, random: Random) -> Problem:
    """Shorter and longer texts, and nonsense."""
    asked, truth = list(problem.asked), list(problem.truth)
    for text, author in zip(problem.asked, problem.truth, strict=True):
        if random.random() < 0.6:
            asked.append(passage(text, 25 * (text.count(" ") / 25) ** random.random(), random))
            truth.append(author)
    asked += [text for _, text in problem.longer]
    truth += [author for author, _ in problem.longer]
    junk = nonsense(problem, False, random)
    return problem._replace(asked=asked + junk, truth=np.array(truth + [NONSENSE] * len(junk)))


def _twinned(problem: Problem, random: Random) -> Problem:
    """The first author's texts go under two names by lot, so no evidence can tell those apart."""
    rows = np.flatnonzero(problem.authors == 0)
    if len(rows) < 4:
        return problem
    authors = problem.authors.copy()
    authors[random.permutation(rows)[: len(rows) // 2]] = 1
    kept = np.flatnonzero(problem.authors != 1)
    truth = np.where(problem.truth == 1, OUTSIDER, problem.truth)
    truth[truth == 0] = random.integers(2, size=(truth == 0).sum())
    return Problem([problem.known[row] for row in kept], authors[kept], problem.asked, truth)


def _made_up(size: int, random: Random) -> Problem:
    """Writers who only draw words at rates of their own, from all alike to far apart.

    Real corpora lack both extremes, and the judge must not be at a loss there.
    """
    letters = list("abcdefghilmnoprstu")
    spellings = (
        random.choice(letters, random.integers(2, 7))
        for _ in range(random.choice([150, 400, 1_500]))
    )
    words = np.array(["".join(each) for each in spellings])
    accent, drift = (
        1.4 * random.random() ** 1.3 * (random.random() > 0.1),
        0.4 * random.random() ** 3,
    )
    habits = random.normal(0, accent, (size + 12, len(words))) - np.log(np.arange(len(words)) + 4)
    works, length = int(2 * 12 ** random.random()), int(150 * 15 ** random.random())
    works = max(min(works, 40_000 // (size * length)), 1)

    def write(author: int, length: int) -> str:
        rates = np.exp(habits[author] + random.normal(0, drift, len(words)))
        return " ".join(random.choice(words, length, p=rates / rates.sum()))

    authors, asked = (
        np.arange(size).repeat(works),
        np.append(np.arange(18) % size, size + np.arange(12)),
    )
    return Problem(
        [write(author, length) for author in authors.tolist()],
        authors,
        [write(author, int(150 * 12 ** random.random())) for author in asked.tolist()],
        np.where(asked < size, asked, OUTSIDER),
    )


def _essays(corpus: str, size: int, random: Random) -> Problem:
    """Many long works an author, with the asked ones drawn from among them by lot.

    In the other problems the asked texts are later or on other subjects. A class's essays and a
    series of pamphlets are not.
    """
    pool = pools(corpus, False)[0]
    length, size = random.integers(1_000, 2_500), min(size, 5)
    known, asked = [], []
    for at, place in enumerate(random.permutation(len(pool))[: size + 5]):
        texts = (
            list(novels(False).values())[place]
            if corpus == "novels"
            else [*pool[place].known, *pool[place].later]
        )
        whole = " ".join(texts)
        works = pieces(whole, int(whole.count(" ") // length))
        works = [
            passage(works[n], length * random.uniform(0.55, 1.2), random)
            for n in random.permutation(len(works))
        ]
        asked += [(at if at < size else OUTSIDER, text) for text in works[:4]]
        known += [
            (at, text)
            for text in works[4 : 4 + (50 if at == 0 else random.integers(5, 25))]
            if at < size
        ]
    return Problem(
        [text for _, text in known],
        np.array([at for at, _ in known]),
        [text for _, text in asked],
        np.array([at for at, _ in asked]),
    )


def simulate(number: int, places: range = range(7)) -> Iterator[Simulated]:
    """One problem from each corpus, read as text, by its words alone, and as a table."""
    for place, corpus in enumerate((*CORPORA, MADE_UP, MADE_UP, CORPORA[1 + number % 2])):
        if place not in places:
            continue
        random = np.random.default_rng([number, place])
        size = SIZES[number]
        if corpus == "blogs" and number % 10 == 9:
            size = int(random.choice([20, 30, 50, 100]))
        style = 0 if number % 3 == 0 else int(random.integers(1, 5))
        if corpus == MADE_UP:
            drawn, style = _made_up(size, random), style % 2
        elif place > len(CORPORA):
            drawn, style = _essays(corpus, size, random), 5
            corpus += " as essays"
        else:
            drawn = draw(corpus, False, size, random, max(24, size))
        if random.random() < 0.05:
            drawn, style = _twinned(drawn, random), 5
        plain = _varied(drawn, style, random)
        problem = _more_asked(plain, random)
        is_plain = (np.arange(len(problem.truth)) < len(plain.truth)) & (style == 0)
        as_typed = corpus == "fan fiction" and number % 4 == 1
        known, asked = (Texts.of(each, as_typed) for each in (problem.known, problem.asked))
        tables = Texts(known.counts, known.words), Texts(asked.counts, asked.words)
        for kind, texts, blend in (
            ("text", (known, asked), Blend("", as_typed=as_typed)),
            ("words", (known, asked), Blend("", words_only=True)),
            ("table", tables, Blend("")),
        ):
            tested = TestedBlend(texts[0], problem.authors, np.arange(len(known)), blend)
            sources = tested.training.sources
            held = tested.training.folds[sources] != NEVER
            if held.any():
                yield Simulated(
                    corpus,
                    kind,
                    tested.trials.rows(held),
                    tested.training.authors[sources][held],
                    tested.writing,
                    tested.read(sampling.cut(texts[1], tested.sample_words)),
                    problem.truth,
                    is_plain,
                )


def simulated(cache: Path, rounds: int = len(SIZES)) -> Iterator[Simulated]:
    cache.mkdir(exist_ok=True)
    for number in range(rounds):
        if not (path := cache / f"{number}.pickle").exists():
            path.write_bytes(pickle.dumps(list(map(tuple, simulate(number)))))
        yield from (Simulated(*each) for each in pickle.loads(path.read_bytes()))


class Lists(NamedTuple):
    """Texts x candidates x inputs, each text's author, and its weight in training."""

    inputs: np.ndarray
    truth: np.ndarray
    weights: np.ndarray


def _lists(problem: Simulated) -> Lists:
    expected, truth = Expectations(problem.trials, problem.authors, problem.writing), problem.truth
    shares = {OUTSIDER: OUTSIDERS * (1 - _NONSENSE), NONSENSE: OUTSIDERS * _NONSENSE}
    shares[OUTSIDER] *= _OUTSIDER_COST.get(problem.corpus, 1)
    kinds = truth.clip(max=0)
    weights = np.array([shares.get(kind, 1 - OUTSIDERS) / (kinds == kind).sum() for kind in kinds])
    return Lists(
        expected.inputs(problem.asked), truth, weights * (0.4 if problem.corpus == MADE_UP else 1)
    )


def train(
    problems: list[Lists],
    hidden: int = 24,
    decay: float = 1e-3,
    members: int = 5,
    jitter: float = 0.1,
) -> Network:
    """A batch holds texts with one number of candidates."""
    scaling = input_scaling(np.vstack([each.inputs[:, :2] for each in problems]))
    by_size: dict[int, list[Lists]] = defaultdict(list)
    for each in problems:
        by_size[each.inputs.shape[1]].append(
            each._replace(inputs=scaled_inputs(each.inputs, *scaling))
        )
    groups = [Lists(*map(np.concatenate, zip(*each, strict=True))) for each in by_size.values()]
    totals = [np.cumsum(group.weights) for group in groups]
    shares = np.array([total[-1] for total in totals])

    def draw(random: Random) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        place = random.choice(len(groups), p=shares / shares.sum())
        rows = np.searchsorted(totals[place], shares[place] * random.random(256))
        inputs, truth, _ = groups[place]
        is_author = truth[rows, None] == np.arange(inputs.shape[1])
        batch = inputs[rows]
        # Jitter keeps the network from knowing a problem again by its exact figures.
        batch[..., :-1] += jitter * random.standard_normal(
            (len(rows), 1, batch.shape[2] - 1), np.float32
        )
        return batch, is_author, np.ones_like(is_author)

    return Network.averaging(
        [
            fit_network(draw, scaling, steps=3_500, decay=decay, hidden=hidden, seed=seed)
            for seed in range(members)
        ]
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--without", choices=CORPORA)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--rounds", type=int, default=len(SIZES))
    arguments = parser.parse_args()
    by_views: dict[int, list[Lists]] = defaultdict(list)
    for problem in simulated(arguments.cache, arguments.rounds):
        if problem.corpus.removesuffix(" as essays") != arguments.without:
            by_views[problem.asked.values.shape[-1]].append(_lists(problem))
    arrays = {
        f"{views}.{name}": array
        for views, problems in by_views.items()
        for name, array in vars(train(problems)).items()
    }
    np.savez_compressed(arguments.out, allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
