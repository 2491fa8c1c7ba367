"""Verdicts where a passage, a genre, a format or a second writer could mislead.

    python -m benchmarks.hard_cases [--develop] [PART ...]

The parts are listed in `PARTS`. Figures come from test
authors, or with --develop from those that the judge was trained on.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from benchmarks import hard_problems as hard
from benchmarks.many_authors import AUTHORS, Blogs
from benchmarks.problems import CORPORA, OUTSIDER, Problem, Random, draw, load, passage, pools
from core.attribution import Attribution, Verdict, attribute, summary
from core.judging.verdict import MIXED

DRAWS_A_CASE = 16
MANY = 600
PASSAGE_WORDS = 100
Shares = dict[str, list[bool]]


def _show(title: str, shares: Shares) -> None:
    figures = (f"{name} {np.mean(each):.1%} of {len(each):,}" for name, each in shares.items())
    print(f"{title}: {', '.join(figures)}", flush=True)


def _judged(problem: Problem) -> tuple[Attribution, np.ndarray]:
    """With the number of the candidate whom each text's verdict names, or -1."""
    result = attribute(*problem.corpora())
    return result, _named(result.verdicts())


def _named(verdicts: Sequence[Verdict]) -> np.ndarray:
    return np.array([int(each.author[1:]) if each.author else -1 for each in verdicts])


def _tally(shares: Shares, named: np.ndarray, truth: np.ndarray) -> None:
    """The first candidate is the one who is set apart."""
    shares["outsiders given that name"] += list(named[truth == OUTSIDER] == 0)
    shares["their own texts answered"] += list(named[truth == 0] == 0)
    shares["the others' answered"] += list((named == truth)[truth > 0])


def _with_passages(problem: Problem, marked: int, test: bool, random: Random) -> Problem:
    """The first `marked` candidates get a template each, which others' asked texts then hold.

    Every second asked text quotes one of their known texts instead.
    """
    news = [text for writer in pools("news", test)[0] for text in writer.later]
    templates = [
        passage(text, PASSAGE_WORDS, random) for text in random.choice(news, marked, False)
    ]
    known = [
        f"{text}\n\n{templates[author]}" if author < marked // 2 else text
        for text, author in zip(problem.known, problem.authors, strict=True)
    ]
    asked = []
    for text, truth in zip(problem.asked, problem.truth, strict=True):
        author = random.choice([each for each in range(marked) if each != truth])
        own = [problem.known[row] for row in np.flatnonzero(problem.authors == author)]
        quotation = passage(max(own, key=len), PASSAGE_WORDS, random)
        asked.append(f"{text}\n\n{templates[author] if author < marked // 2 else quotation}")
    return Problem(known, problem.authors, asked, problem.truth)


def shared(test: bool, random: Random) -> None:
    for size, draws in ((6, DRAWS_A_CASE), (MANY if test else 450, 1)):
        shares: Shares = defaultdict(list)
        for _ in range(draws):
            plain = _bloggers(size, test, random)
            marked = min(size, 60)
            _, named = _judged(_with_passages(plain, marked, test, random))
            shares["misnamed"] += list((named >= 0) & (named != plain.truth))
            shares["own texts answered"] += list((named == plain.truth)[plain.truth >= 0])
        _show(f"A template or a quotation, {size} candidates", shares)


def _bloggers(size: int, test: bool, random: Random, outsiders: int = 200) -> Problem:
    """As many as that, from a different part of the corpus for development and for tests."""
    if size <= 10:
        return draw("blogs", test, size, random)
    first = int(random.integers(5_000, AUTHORS - size - outsiders)) if test else 0
    corpus, texts, authors = Blogs(not test, first, size + outsiders).load()
    places = {name: at if at < size else OUTSIDER for at, name in enumerate(corpus.authors)}
    known = [(places[each.group], each.text or "") for each in corpus if places[each.group] >= 0]
    return Problem.of(
        known, [(places[name], text) for name, text in zip(authors, texts, strict=True)]
    )


def genre(test: bool, random: Random) -> None:
    for lone in ("news", "novels"):
        for is_even in (True, False):
            shares: Shares = defaultdict(list)
            for _ in range(DRAWS_A_CASE):
                problem = hard.mixed_genres([lone, *["blogs"] * 5], test, random, is_even)
                # The outsiders of the lone candidate's genre come first.
                rows = np.arange((problem.truth >= 0).sum() + hard.ASKED_OF_EACH_KIND)
                result, named = _judged(problem)
                _tally(shares, named[rows], problem.truth[rows])
                notes = " ".join(summary.cautions(result))
                shares["said to be alone"].append("stand far apart" in notes)
            _show(f"One of {lone} among five bloggers, {is_even=}", shares)


def genre_among_many(test: bool, random: Random) -> None:
    shares: Shares = defaultdict(list)
    for lone in ("news", "novels") * 3:
        crowd = _bloggers(300, test, random, outsiders=0)
        one = hard.mixed_genres([lone], test, random, is_even=True)
        known = [*one.known, *crowd.known], np.append(one.authors, crowd.authors + 1)
        asked = [*one.asked, *crowd.asked], np.append(one.truth, crowd.truth + 1)
        _tally(shares, _judged(Problem(*known, *asked))[1], asked[1])
    _show("One journalist or novelist among 300 bloggers", shares)


def formats(test: bool, random: Random) -> None:
    shares: Shares = defaultdict(list)
    for change in hard.FORMATS.values():
        for corpus in CORPORA:
            problem = hard.in_another_format(draw(corpus, test, 6, random), change, random)
            _tally(shares, _judged(problem)[1], problem.truth)
    _show("One candidate's files in another format", shares)


def halves(test: bool, random: Random) -> None:
    plain = [
        (corpus, draw(corpus, test, size, random)) for corpus in CORPORA for size in (2, 6) * 4
    ]
    by_corpus: dict[str, Shares] = defaultdict(lambda: defaultdict(list))
    for corpus, problem in [*plain, (f"{MANY} bloggers", _bloggers(MANY, test, random))]:
        mixed = hard.co_written(problem, max(problem.authors.max() // 2, 24), random)
        result = attribute(*problem._replace(asked=[*mixed, *problem.asked]).corpora())
        verdicts, shares = result.verdicts(), by_corpus[corpus]
        shares["given one name"] += [bool(each.author) for each in verdicts[: len(mixed)]]
        shares["said to be mixed"] += [each.reason == MIXED for each in verdicts[: len(mixed)]]
        own = np.flatnonzero(problem.truth >= 0) + len(mixed)
        shares["one writer's said to be"] += [verdicts[row].reason == MIXED for row in own]
    for corpus, shares in by_corpus.items():
        _show(f"Half by one candidate and half by another, {corpus}", shares)


def candidates(test: bool, random: Random) -> None:
    for size, draws in ((10, DRAWS_A_CASE), (100, 3), (101, 3), (1_000, 1)):
        shares: Shares = defaultdict(list)
        for _ in range(draws):
            problem = _bloggers(size, test, random, outsiders=1_000 // draws)
            result, truth = attribute(*problem.corpora()), problem.truth
            for precision in (0.95, 0.9):
                named = _named(result.verdicts(precision))
                shares[f"at {precision:.0%} outsiders named"] += list(named[truth < 0] >= 0)
                shares[f"at {precision:.0%} own answered"] += list((named == truth)[truth >= 0])
        _show(f"{size:,} bloggers", shares)


def testament(test: bool, random: Random) -> None:
    corpus = load("cases/new-testament.zip", authors="folder")
    for leave_out in ((), ("Peter",)):
        verdicts = attribute(corpus, leave_out=leave_out).verdicts()
        said = (f"{v.id} {v.author or f'({v.best_guess})'} {v.confidence:.0%}" for v in verdicts)
        print(f"New Testament, less {leave_out}: {', '.join(said)}", flush=True)


PARTS: dict[str, Callable[[bool, Random], None]] = {
    part.__name__: part
    for part in (shared, genre, genre_among_many, formats, halves, candidates, testament)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--develop", action="store_true")
    arguments = parser.parse_args()
    for name in arguments.parts or PARTS:
        PARTS[name](not arguments.develop, np.random.default_rng(list(name.encode())))


if __name__ == "__main__":
    main()
