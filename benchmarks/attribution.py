"""Attribution on the test corpora: `python -m benchmarks.attribution [PART ...] [--judge FILE]`."""

import argparse
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import f1_score

from benchmarks.problems import data, load
from core.attribution import Verdict, attribute, summary
from core.cases import get_case
from core.corpus import Corpus
from core.judging import judge
from core.methods import METHODS
from core.stylometry.verification import verify


def tally(verdicts: Sequence[Verdict]) -> str:
    guesses = dict(Counter(verdict.best_guess for verdict in verdicts))
    answers = dict(Counter(verdict.author or verdict.reason for verdict in verdicts))
    return (
        f"best guesses {guesses}, verdicts {answers}, {[round(v.confidence, 2) for v in verdicts]}"
    )


def papers() -> None:
    for name, corpus in (("counts", get_case().counts), ("text", get_case().with_text())):
        for leave_out in ((), ("Jay",)):
            result = attribute(corpus, leave_out=leave_out)
            print(f"Federalist {name}, less {leave_out}. {summary.track_record(result)}")
            pairs = list(zip(result.groups, result.verdicts(), strict=True))
            for kind in dict.fromkeys(result.groups):
                print(f"  {kind}: {tally([verdict for group, verdict in pairs if group == kind])}")
        disputed = [row for row, paper in enumerate(corpus) if paper.group == "Disputed"]
        line_ups = [verify(corpus, row, None) for row in disputed]
        for author in ("Madison", "Hamilton"):
            print(f"  Verify {author}: {dict(Counter(v.about(author).verdict for v in line_ups))}")
    for name in ("classroom-table.csv", "classroom-folder.zip"):
        print(f"{name}: {tally(attribute(load(f'federalist/{name}')).verdicts())}")


def cases() -> None:
    galbraith = load("cases/galbraith.txt")
    print("Cuckoo:", {m: attribute(galbraith, method=m).verdicts()[0].best_guess for m in METHODS})
    start = time.process_time()
    print(
        "Oz:",
        tally(attribute(load("cases/oz.zip")).verdicts()),
        f"{time.process_time() - start:.0f} s",
    )


def c50(methods: Sequence[str] = ("auto",)) -> None:
    train, test = load("corpora/c50-train.zip"), load("corpora/c50-test.zip")
    for method in methods:
        start = time.process_time()
        result = attribute(train, test, method=method)
        print(f"C50, {method}: {time.process_time() - start:.1f} s of CPU")
        print(f"  {summary.track_record(result)}")
        for precision, closed in ((0.95, False), (0.9, False), (0.99, False), (0.95, True)):
            score = summary.score(
                result.verdicts(precision, closed), list(test.labels), train.authors
            )
            setting = f"{precision}, closed" if closed else precision
            print(f"  {setting}: {score}", flush=True)


def c50_distances() -> None:
    c50(list(METHODS)[1:])


def c50_speed() -> None:
    """Each is a process of its own, from its imports to its guesses."""
    files = [data(f"corpora/c50-{half}.zip") for half in ("train", "test")]
    with tempfile.TemporaryDirectory() as folder:
        ours = [Path(sys.executable).with_name("publius"), "attribute", *files, "--out", "out.csv"]
        peer = [sys.executable, Path(__file__).with_name("stock_svm.py"), *files]
        commands = ours, peer
        # They take turns, so that a change in the machine's load falls on both.
        seconds, said = np.zeros((3, len(commands))), b""
        for turn, side in np.ndindex(seconds.shape):
            start = time.perf_counter()
            command = list(map(str, commands[side]))
            said = subprocess.run(command, cwd=folder, capture_output=True, check=True).stdout
            seconds[turn, side] = time.perf_counter() - start
    own, theirs = np.median(seconds, axis=0)
    print(f"C50: {own:.1f} s against {theirs:.1f} s, {theirs / own:.2f}x. {said.decode()}")


def fan_fiction() -> None:
    table = pd.read_parquet(data("corpora/fan-fiction.parquet"))
    for as_typed in (False, True):
        scores = []
        for _, rows in table.groupby("problem"):
            known, asked = (Corpus.from_frame(rows[rows.part == p]) for p in ("known", "asked"))
            guesses = [v.best_guess for v in attribute(known, asked, as_typed=as_typed).verdicts()]
            scores.append(f1_score(asked.labels, guesses, average="macro", labels=asked.authors))
        print(f"Fan fiction, {as_typed=}: macro-F1 {np.mean(scores):.3f}", flush=True)


def novels() -> None:
    corpus = load("corpora/british-fiction.zip")
    sizes = Counter(corpus.labels)
    last = list({novel.author: row for row, novel in enumerate(corpus)}.values())
    asked = corpus.select(last)
    result = attribute(corpus.select(np.setdiff1d(range(len(corpus)), last)), asked)
    score = summary.score(result.verdicts(), list(asked.labels), result.candidates)
    print(f"Each author's last novel. {score}")
    verdicts = attribute(corpus, leave_out={a for a, size in sizes.items() if size < 3}).verdicts()
    print(f"Novels by no candidate: {tally(verdicts)}")


PARTS = {
    part.__name__: part
    for part in (papers, cases, c50, c50_distances, c50_speed, fan_fiction, novels)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--judge", type=Path, default=judge.WEIGHTS)
    arguments = parser.parse_args()
    judge.WEIGHTS = arguments.judge
    for chosen in arguments.parts:
        PARTS[chosen]()
