"""The problems on which the judge is trained, among the development authors only."""

import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import hard_problems as hard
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
from core.corpus.shared_passages import strip_shared
from core.judging.measurements import KnownWriting, Measurements
from core.judging.splitters import NEVER
from core.methods.blend import Blend
from core.text.slices import pieces

MADE_UP, ESSAYS = "made up", "essays"
MIXED_GENRES, THIN, FORMAT = "mixed genres", "thin candidates", "another format"
FAMILIES = (*CORPORA, MADE_UP, MADE_UP, ESSAYS, MIXED_GENRES, MIXED_GENRES, THIN, FORMAT)
"""Each round has one problem of each."""

# The number of candidates in each round.
CANDIDATES_BY_ROUND: tuple[int, ...] = (
    2,
    2,
    2,
    3,
    3,
    3,
    4,
    5,
    5,
    7,
    10,
    2,
    3,
    8,
    2,
    3,
    4,
    6,
    10,
    20,
) * 8
CANDIDATES_BY_ROUND += (2, 3, 23, 2, 5, 14, 3, 2) * 5

_AS_DRAWN, _UNEVEN, _FEW, _LONGER, _SHORTER = range(5)


class Simulated(NamedTuple):
    """A problem as the views measured it. `is_plain` marks the texts that were not varied."""

    family: str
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
    if style == _UNEVEN:
        kept = np.ceil(sizes * np.append(1, 0.1 ** random.random(len(sizes) - 1)))
    elif style == _FEW:
        kept = np.minimum(sizes, random.integers(1, 6))
    else:
        kept = sizes
    rows = np.concatenate([np.flatnonzero(authors == a)[-int(n) :] for a, n in enumerate(kept)])
    known, authors = [known[row] for row in rows], authors[rows]
    if style == _LONGER:
        known, authors = _joined(known, authors, int(random.choice([3, 4, 5, 100])))
    if style == _SHORTER or (style == _FEW and random.random() < 0.3):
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
    # The ranges below were set by hand, to reach well past real corpora on both sides.
    accent = 1.4 * random.random() ** 1.3  # How far the writers' rates are from each other's
    if random.random() <= 0.1:  # One problem in ten has writers who don't differ at all.
        accent = 0.0
    drift = 0.4 * random.random() ** 3  # How far one writer's rates move from text to text
    # Log rates on a Zipf curve, for the candidates and for twelve outsiders.
    habits = random.normal(0, accent, (size + 12, len(words))) - np.log(np.arange(len(words)) + 4)
    works, length = int(2 * 12 ** random.random()), int(150 * 15 ** random.random())
    works = max(min(works, 40_000 // (size * length)), 1)

    def write(author: int, length: int) -> str:
        rates = np.exp(habits[author] + random.normal(0, drift, len(words)))
        return " ".join(random.choice(words, length, p=rates / rates.sum()))

    authors = np.arange(size).repeat(works)
    asked = np.append(np.arange(18) % size, size + np.arange(12))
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
    return Problem.of(known, asked)


def _draw(family: str, number: int, style: int, random: Random) -> Problem:
    size, corpus = CANDIDATES_BY_ROUND[number], CORPORA[number % len(CORPORA)]
    if family == MADE_UP:
        return _varied(_made_up(size, random), style % 2, random)
    if family == ESSAYS:
        return _essays(CORPORA[1 + number % 2], size, random)
    if family == MIXED_GENRES:
        genres = hard.draw_genres(size + int(random.integers(4)), random)
        return _varied(
            hard.mixed_genres(genres, False, random, random.random() < 0.6), style, random
        )
    if family == THIN:
        # A thin candidate is often alone in a genre too, as with one letter among books.
        size = min(size + int(random.integers(4)), 10)
        drawn = (
            hard.mixed_genres(hard.draw_genres(size, random), False, random, is_even=False)
            if random.random() < 0.5
            else draw(corpus, False, size, random, 24)
        )
        return hard.with_thin_candidates(_varied(drawn, style, random), random)
    if family == FORMAT:
        change = hard.FORMATS[random.choice(list(hard.FORMATS))]
        drawn = _varied(draw(corpus, False, min(size, 8), random, 24), style, random)
        return hard.in_another_format(drawn, change, random)
    if family == "blogs" and number % 10 == 9:
        size = int(random.choice([20, 30, 50, 100]))
    return _varied(draw(family, False, size, random, max(24, size)), style, random)


def measured(problem: Problem, family: str, plain: int, as_typed: bool) -> Iterator[Simulated]:
    """Read as text, by its words alone, and as a table. The first `plain` texts are as drawn."""
    stripped, runs = strip_shared(problem.known, problem.authors)
    known = Texts.of([each.text for each in stripped], as_typed)
    rows = sampling.usable_rows(known, stripped)
    known, authors = known.rows(rows), problem.authors[rows]
    if len(np.unique(authors)) <= problem.authors.max():
        return
    own_words = runs.strip(problem.asked)
    rows = np.flatnonzero([not each.is_copy for each in own_words])
    asked = Texts.of([own_words[row].text for row in rows], as_typed)
    tables = Texts(known.counts, known.words), Texts(asked.counts, asked.words)
    for kind, (learned, judged), blend in (
        ("text", (known, asked), Blend("", as_typed=as_typed)),
        ("words", (known, asked), Blend("", words_only=True)),
        ("table", tables, Blend("")),
    ):
        tested = TestedBlend(learned, authors, np.arange(len(known)), blend)
        held = tested.folds != NEVER
        if held.any():
            trials = tested.trials.rows(held), tested.authors[held], tested.writing
            found = tested.measure(judged)
            yield Simulated(family, kind, *trials, found, problem.truth[rows], rows < plain)


def simulate(number: int) -> Iterator[Simulated]:
    """One round."""
    for place, family in enumerate(FAMILIES):
        random = np.random.default_rng([number, place])
        is_plain = number % 3 == 0 or (family == MIXED_GENRES and random.random() < 0.4)
        style = _AS_DRAWN if is_plain else int(random.integers(_UNEVEN, _SHORTER + 1))
        problem = _draw(family, number, style, random)
        if random.random() < 0.05:
            problem, is_plain = _twinned(problem, random), False
        plain = len(problem.truth) if is_plain else 0
        problem = hard.with_co_written(_more_asked(problem, random), random)
        yield from measured(problem, family, plain, family == "fan fiction" and number % 4 == 1)


def simulated(cache: Path, rounds: range = range(len(CANDIDATES_BY_ROUND))) -> Iterator[Simulated]:
    """Each round is kept in the folder `cache`, as measuring takes far longer than training."""
    cache.mkdir(exist_ok=True)
    for number in rounds:
        if not (path := cache / f"{number}.pickle").exists():
            path.write_bytes(pickle.dumps(list(simulate(number))))
        yield from pickle.loads(path.read_bytes())
