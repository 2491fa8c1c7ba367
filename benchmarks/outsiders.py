"""Verdicts among 2 to 10 test authors, with outsiders and nonsense among the texts.

python -m benchmarks.outsiders [--chart docs/reliability.svg]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import altair as alt
import numpy as np
import pandas as pd

from benchmarks.problems import NONSENSE, UNSEEN, draw, nonsense, passage
from core.attribution import attribute
from core.judging import judge

SIZES = (2, 3, 5, 10)
DRAWS = {"blogs": 20, "news": 8, "novels": 8, "fan fiction": 15, UNSEEN: 20}


def trials(corpus: str, test: bool) -> Iterator[pd.DataFrame]:
    random = np.random.default_rng([list(DRAWS).index(corpus), test])
    for size in SIZES * DRAWS[corpus]:
        problem = draw(corpus, test, size, random)
        short = [passage(text, 100, random) for text in problem.asked]
        junk = nonsense(problem, test, random)
        truth = np.concatenate([problem.truth, problem.truth, [NONSENSE] * len(junk)])
        kinds = ["whole"] * len(short) + ["100 words"] * len(short) + ["nonsense"] * len(junk)
        known, asked = problem._replace(asked=problem.asked + short + junk).corpora()
        result = attribute(known, asked)
        verdicts = result.verdicts()
        yield pd.DataFrame(
            {
                "corpus": corpus,
                "size": size,
                "kind": kinds,
                "own": truth >= 0,
                "right": result.found.best == truth,
                "named": [bool(verdict.author) for verdict in verdicts],
                "closed": [bool(each.author) for each in result.verdicts(closed=True)],
                "confidence": [verdict.confidence for verdict in verdicts],
            }
        )


def figures(rows: pd.DataFrame) -> pd.Series:
    own, outsiders = rows[rows.own], rows[~rows.own]
    return pd.Series(
        {
            "own right": (own.named & own.right).mean(),
            "own wrong": (own.named & ~own.right).mean(),
            "outsiders named": outsiders.named.mean(),
            "closed: right": (own.closed & own.right).mean(),
            "closed: wrong": (own.closed & ~own.right).mean(),
        }
    )


def reliability(rows: pd.DataFrame) -> pd.DataFrame:
    """Stated confidence against the share right, with outsiders at the share that is assumed."""
    weights = np.where(rows.own, 1 - judge.OUTSIDERS, judge.OUTSIDERS)
    rows = rows.assign(weight=weights / rows.groupby(["corpus", "own"]).own.transform("size"))
    bands = pd.cut(rows.confidence, [0, 0.2, 0.35, 0.5, 0.65, 0.78, 0.86, 0.93, 1])
    sums = rows[["confidence", "right"]].mul(rows.weight, axis=0).assign(weight=rows.weight)
    sums = sums.groupby([rows.corpus, bands], observed=True).sum()
    return sums[["confidence", "right"]].div(sums.weight, axis=0).droplevel(1).reset_index()


def save_chart(table: pd.DataFrame, path: Path) -> None:
    share = {"scale": alt.Scale(domain=[0, 1]), "axis": alt.Axis(format="%", tickCount=5)}
    place = (
        alt.X("confidence:Q", title="Stated confidence", **share),  # type: ignore[arg-type]
        alt.Y("right:Q", title="Best guesses that are right", **share),  # type: ignore[arg-type]
    )
    ideal = alt.Chart(pd.DataFrame({"confidence": [0, 1], "right": [0, 1]}))
    lines = alt.Chart(table).encode(*place, alt.Color("corpus:N", title=None))
    points = lines.mark_point(filled=True, size=60).encode(alt.Shape("corpus:N", title=None))
    layers = (
        ideal.mark_line(color="gray", strokeDash=[4, 4]).encode(*place),
        lines.mark_line(),
        points,
    )
    alt.layer(*layers).properties(width=360, height=360).save(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--develop", action="store_true", help="use the development authors")
    parser.add_argument("--chart", type=Path)
    parser.add_argument("--out", type=Path, help="a CSV with a row for every text")
    arguments = parser.parse_args()
    parts = [each for corpus in DRAWS for each in trials(corpus, test=not arguments.develop)]
    rows = pd.concat(parts, ignore_index=True)
    if arguments.out:
        rows.to_csv(arguments.out)
    texts, junk = rows[rows.kind != "nonsense"], rows[rows.kind == "nonsense"]
    print(texts.groupby(["kind", "corpus"]).apply(figures).round(3).to_string())
    whole = texts[texts.kind == "whole"]
    print(whole.groupby(["corpus", "size"]).apply(figures).iloc[:, :3].round(3).to_string())
    print("Nonsense named:\n", junk[["named", "closed"]].agg(["sum", "size"]))
    if arguments.chart:
        save_chart(reliability(texts), arguments.chart)


if __name__ == "__main__":
    main()
