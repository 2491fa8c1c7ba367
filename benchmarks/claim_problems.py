"""Simulated claims: classes of real students, and line-ups from the other corpora.

The students are divided once, as the other authors are in `problems.py`.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pandas as pd

from benchmarks.problems import CORPORA, OUTSIDER, Problem, Random, data, draw, half, passage

STUDENTS = "students"
_MOST_EARLIER_ESSAYS = 4


@cache
def essays(test: bool) -> pd.DataFrame:
    """An essay `is_new` if it is from its writer's last term. `earlier` counts their others."""
    table = pd.read_parquet(data("corpora/student-essays.parquet"))
    table = table[table.author.isin(half(table.author, test))].sort_values("term", kind="stable")
    is_new = table.term == table.groupby("author").term.transform("max")
    return table.assign(is_new=is_new, earlier=(~is_new).groupby(table.author).transform("sum"))


def draw_class(test: bool, size: int, fewest_earlier: int, random: Random) -> pd.DataFrame:
    """The essays of `size` students: up to four earlier ones each, and one new one."""
    table = essays(test)
    eligible = sorted(set(table.author[table.earlier >= fewest_earlier]))
    table = table[table.author.isin(random.choice(eligible, size, replace=False))]
    earlier = table[~table.is_new].groupby("author").tail(_MOST_EARLIER_ESSAYS)
    new = table[table.is_new].sample(frac=1, random_state=random).groupby("author").head(1)
    return pd.concat([earlier, new]).sort_values("author", kind="stable")


def strangers_essays(test: bool, students: pd.DataFrame, random: Random) -> list[str]:
    """For each new essay, one on the same prompt by a student who is not in the class."""
    others = essays(test)[~essays(test).author.isin(students.author)]
    prompts = students.prompt[students.is_new]
    return [str(random.choice(others.text[others.prompt == each].to_numpy())) for each in prompts]


def _class_problem(test: bool, size: int, fewest_earlier: int, random: Random) -> Problem:
    students = draw_class(test, size, fewest_earlier, random)
    earlier, new = students[~students.is_new], students[students.is_new]
    return Problem(
        list(earlier.text),
        np.unique(earlier.author, return_inverse=True)[1],
        [*new.text, *strangers_essays(test, students, random)],
        np.append(np.arange(size), np.full(size, OUTSIDER)),
    )


def line_ups(test: bool, rounds: int) -> Iterator[tuple[str, Problem]]:
    """Problems of every size and corpus. The asked texts come whole, cut short and joined."""
    random = np.random.default_rng(test)
    for _ in range(rounds):
        for size, fewest_earlier in ((3, 3), (5, 2), (10, 3), (25, 3), (25, 3), (25, 2), (60, 2)):
            yield STUDENTS, _class_problem(test, size, fewest_earlier, random)
        for corpus in CORPORA:
            for size in (2, 3, 5, 25 if corpus == "blogs" else 8):
                problem = draw(corpus, test, size, random, most=16)
                # Keep fewer known texts at times, so that thin candidates are among the cases.
                most = random.choice([2, 4, 8, 20])
                kept = pd.Series(problem.authors).groupby(problem.authors).tail(most).index
                short = [passage(text, 150, random) for text in problem.asked[::2]]
                yield (
                    corpus,
                    Problem(
                        [problem.known[row] for row in kept],
                        problem.authors[kept],
                        [*problem.asked, *short, *(text for _, text in problem.longer)],
                        np.concatenate(
                            [problem.truth, problem.truth[::2], [at for at, _ in problem.longer]]
                        ),
                    ),
                )
