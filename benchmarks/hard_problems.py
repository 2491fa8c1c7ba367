"""Simulated problems in which something other than the writer sets a candidate apart."""

import re
import textwrap
from collections.abc import Callable, Sequence

import numpy as np

from benchmarks.problems import CO_WRITTEN, OUTSIDER, Problem, Random, Writer, passage, pools
from core.text.slices import pieces

GENRES = ("blogs", "news", "novels", "fan fiction")
ASKED_OF_EACH_KIND = 24


def words_in(text: str) -> int:
    return text.count(" ") + 1


def _english_writers(genre: str, test: bool, random: Random) -> list[Writer]:
    """In an order drawn by lot. The first pool of fan fiction is the English one."""
    choices = pools(genre, test)
    pool = choices[0 if genre == "fan fiction" else random.integers(len(choices))]
    return [pool[place] for place in random.permutation(len(pool))[:40]]


def _cut_down(texts: Sequence[str], words: float, random: Random) -> list[str]:
    """About so many `words` in all: fewer texts, or passages of them if they are long."""
    if words_in(texts[0]) > 10_000:
        each = int(random.integers(1, 5))
        parts = [part for text in texts for part in pieces(text, each)]
        return [passage(part, words / len(parts), random) for part in parts]
    from_the_end = np.cumsum([words_in(text) for text in reversed(texts)])
    return list(texts[-max(int(from_the_end.searchsorted(words)), 2) :])


def mixed_genres(genres: Sequence[str], test: bool, random: Random, is_even: bool) -> Problem:
    """One candidate for each of `genres`, and outsiders who write in the first candidate's.

    With `is_even`, all candidates have about as many known words.
    """
    writers = {genre: _english_writers(genre, test, random) for genre in dict.fromkeys(genres)}
    candidates = [writers[genre].pop() for genre in genres]
    words = random.uniform(2_500, 6_000)
    known = [
        (at, text)
        for at, writer in enumerate(candidates)
        for text in (_cut_down(writer.known, words, random) if is_even else writer.known)
    ]

    def some(texts: Sequence[str], count: int) -> list[str]:
        return [texts[row] for row in random.permutation(len(texts))[:count]]

    def by_outsiders(genre: str, count: int) -> list[tuple[int, str]]:
        later = [text for writer in writers[genre] for text in writer.later]
        return [(OUTSIDER, text) for text in some(later, count)]

    each = max(ASKED_OF_EACH_KIND // len(candidates), 2)
    asked = [(at, text) for at, one in enumerate(candidates) for text in some(one.later, each)]
    asked += by_outsiders(genres[0], ASKED_OF_EACH_KIND)
    for genre in dict.fromkeys(genres):
        if genre != genres[0]:
            asked += by_outsiders(genre, ASKED_OF_EACH_KIND // 4)
    return Problem.of(known, asked)


def draw_genres(size: int, random: Random) -> list[str]:
    """Mostly one candidate alone in a genre. Otherwise two of them, or any mix."""
    rare, usual = random.choice(GENRES, 2, replace=False, p=[0.35, 0.3, 0.25, 0.1]).tolist()
    size = min(size, 6 if "fan fiction" in (rare, usual) or "novels" in (rare, usual) else 20)
    lot = random.random()
    if lot < 0.15:
        return random.choice(GENRES, min(size, 6)).tolist()
    few = 2 if lot < 0.3 and size > 3 else 1
    return [rare] * few + [usual] * (size - few)


def with_thin_candidates(problem: Problem, random: Random) -> Problem:
    """The first candidate, and perhaps a few more, are known from one short text each."""
    size = problem.authors.max() + 1
    is_thin = (np.arange(size) == 0) | (random.random(size) < random.choice([0, 0, 0.5]))
    is_thin[-1] = False
    known = []
    for author in range(size):
        texts = [problem.known[row] for row in np.flatnonzero(problem.authors == author)]
        if is_thin[author]:
            start = random.integers(len(texts))
            joined = "\n\n".join([*texts[start:], *texts[:start]][:4])
            texts = [passage(joined, 200 * 12 ** random.random(), random)]
        known += [(author, text) for text in texts]
    return Problem.of(known, list(zip(problem.truth.tolist(), problem.asked, strict=True)))


def _numbered_lines(text: str) -> str:
    return "\n".join(f"{at} {line}" for at, line in enumerate(textwrap.wrap(text, 70), 1))


def _hyphenated(text: str) -> str:
    return re.sub(r"(.{50,60}?[a-z]{2})([a-z]{3})", r"\1- \2", text)


FORMATS: dict[str, Callable[[str], str]] = {
    "numbered lines": _numbered_lines,
    "mail encoding": lambda text: "=20\n".join(textwrap.wrap(text.replace("'", "=92"), 72)),
    "quoted lines": lambda text: "\n".join(f"> {line}" for line in textwrap.wrap(text, 60)),
    "hyphenated": _hyphenated,
    "lower case": str.lower,
    "spaced marks": lambda text: re.sub(r"([,.;:!?])", r" \1", text),
    "transcript": lambda text: re.sub(r"[^\w\s']", " ", text),
    "lost ligatures": lambda text: re.sub("f[fil]|t[it]", "", text),
    "note marks": lambda text: re.sub(r"\. ", lambda stop: f".[{stop.start() % 40}] ", text),
}


def in_another_format(problem: Problem, change: Callable[[str], str], random: Random) -> Problem:
    """The first candidate's files show how they were saved, and so do most outsiders'."""
    chances = np.select([problem.truth == 0, problem.truth == OUTSIDER], [0.8, 0.7], 0.2)
    is_changed = random.random(len(chances)) < chances

    def changed(texts: Sequence[str], chosen: np.ndarray) -> list[str]:
        return [change(text) if flag else text for text, flag in zip(texts, chosen, strict=True)]

    known, asked = changed(problem.known, problem.authors == 0), changed(problem.asked, is_changed)
    return Problem(known, problem.authors, asked, problem.truth)


def co_written(problem: Problem, count: int, random: Random, turns: int = 1) -> list[str]:
    """Texts in which two candidates each write half, taking so many `turns` each."""
    own = np.flatnonzero(problem.truth >= 0)
    texts = []
    for first in random.choice(own, count) if len(own) else ():
        if len(others := own[problem.truth[own] != problem.truth[first]]):
            pair = problem.asked[first], problem.asked[random.choice(others)]
            words = min(map(words_in, pair)) * random.choice([0.5, 1])
            halves = [pieces(passage(text, words, random), turns) for text in pair]
            texts.append("\n\n".join(part for turn in zip(*halves, strict=True) for part in turn))
    return texts


def with_co_written(problem: Problem, random: Random) -> Problem:
    texts = [*co_written(problem, 4, random), *co_written(problem, 2, random, turns=4)]
    truth = np.append(problem.truth, [CO_WRITTEN] * len(texts)).astype(int)
    return problem._replace(asked=[*problem.asked, *texts], truth=truth)
