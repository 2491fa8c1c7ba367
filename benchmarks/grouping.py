"""Group's accuracy and cost, on writers and problems that its training did not see.

    python -m benchmarks.grouping [accuracy] [brontes] [cost]

BCubed F (Amigó et al. 2009) scores the best guess. A link is a pair of texts, and a sure link is
a pair in one sure group.
"""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from core.cases import get_case
from core.grouping import group, megabytes_needed

from .piles import KnownPile, draw_pile, pan_problems

# Linux's `getrusage` would give a child process the peak of its parent.
_MEASURED_COMMAND = """
import time
from core.cli import main
main()
peak = next(int(line.split()[1]) for line in open("/proc/self/status") if "VmHWM" in line)
print(f"{time.process_time():.1f} s of CPU, and a peak of {peak * 1024 / 1e6:.0f} MB")
"""
_PILES_A_ROW = 20
_MIXED_SIZES = [1, 2, 3, 4, 5]


def _together(names: Iterable[object]) -> np.ndarray:
    """Texts x texts. A text with no name is with itself alone."""
    numbers = pd.factorize(pd.Series(list(names)))[0]
    return ((numbers[:, None] == numbers) & (numbers >= 0)) | np.eye(len(numbers), dtype=bool)


def bcubed_f(guessed: Iterable[object], writers: Iterable[object]) -> float:
    in_guess, in_truth = _together(guessed), _together(writers)
    in_both = (in_guess & in_truth).sum(axis=1)
    precision, recall = ((in_both / each.sum(axis=1)).mean() for each in (in_guess, in_truth))
    return float(2 * precision * recall / (precision + recall))


def measured(piles: Iterable[KnownPile]) -> dict[str, float]:
    rows = []
    for pile in piles:
        result = group(pile.corpus())
        table, writers = result.table(), len(set(pile.writers))
        sure, true = (np.triu(_together(each), 1) for each in (table["group"], pile.writers))
        stated = result.plausible_writers
        rows.append(
            {
                "BCubed F": bcubed_f(table["best_guess"], pile.writers),
                "writers": writers,
                "guessed": result.writers,
                "range given": stated is not None,
                "in range": float(stated[0] <= writers <= stated[1]) if stated else np.nan,
                "sure": sure.sum(),
                "true": true.sum(),
                "both": (sure & true).sum(),
            }
        )
    found = pd.DataFrame(rows)
    sure, true, both = found[["sure", "true", "both"]].sum()
    means = found[["BCubed F", "writers", "guessed", "range given", "in range"]].mean()
    return means.to_dict() | {
        "sure links": sure,
        "right": both / sure if sure else np.nan,
        "found": both / true if true else np.nan,
    }


def _drawn(kind: str, sizes: Sequence[int], words: int, joined: bool = False) -> list[KnownPile]:
    random = np.random.default_rng(0)
    return [draw_pile(kind, True, sizes, words, random, joined=joined) for _ in range(_PILES_A_ROW)]


def accuracy() -> None:
    piles = {
        "PAN 2017, test half": pan_problems(test=True),
        "5 bloggers x 4": _drawn("blogs", [4] * 5, 500, joined=True),
        "10 bloggers x 3": _drawn("blogs", [3] * 10, 500, joined=True),
        "20 bloggers x 1 to 5": _drawn("blogs", _MIXED_SIZES * 4, 500, joined=True),
        "1 blogger x 8": _drawn("blogs", [8], 500, joined=True),
        "20 bloggers x 1": _drawn("blogs", [1] * 20, 500, joined=True),
        "10 journalists x 1 to 5": _drawn("news", _MIXED_SIZES * 2, 500),
        "1 journalist x 20": _drawn("news", [20], 500),
        "20 journalists x 1": _drawn("news", [1] * 20, 500),
        "10 students x 3": _drawn("essays", [3] * 10, 500),
        "25 students x 1": _drawn("essays", [1] * 25, 500),
        "5 novelists x 3": _drawn("novels", [3] * 5, 5_000),
    }
    print(
        pd.DataFrame({name: measured(each) for name, each in piles.items()}).T.round(3).to_string()
    )


def brontes() -> None:
    case = get_case("brontes")
    for read, corpus in (("counts", case.evidence), ("text", case.with_text())):
        sisters = corpus.select(np.flatnonzero(np.isin(corpus.labels, case.distinct)))
        for name, pile in (("16 novels", corpus), ("the sisters' 6", sisters)):
            for pool in (False, True):
                result = group(pile, pool=pool)
                theirs = result.items[result.items["label"].isin(case.distinct)]
                groups = theirs.groupby("best_guess")["title"].agg(", ".join)
                print(f"{name}, {read}, {'pooled' if pool else 'hidden'}: {' | '.join(groups)}")
                print(f"    {result.describe().sentences[0]} Sure: {list(theirs['group'])}")


def _cost_of(texts: int, words: int) -> str:
    """Through the command, in a process of its own."""
    each = 2_000 // words
    pile = draw_pile("blogs", True, [each] * (texts // each), words, np.random.default_rng(0))
    with tempfile.TemporaryDirectory() as folder:
        source, out = Path(folder, "texts.csv"), Path(folder, "groups.csv")
        pile.corpus().to_frame()[["id", "text"]].to_csv(source, index=False)
        command = [sys.executable, "-c", _MEASURED_COMMAND, "group", str(source), "--out", str(out)]
        said = subprocess.run(command, check=True, capture_output=True, text=True).stdout
        guessed = pd.read_csv(out)["best_guess"]
    estimate = megabytes_needed(pile.corpus(), pool=False)
    return (
        f"{len(guessed):,} texts of {words:,} words by {len(set(pile.writers))} bloggers\n{said}"
        f"Estimated for the job: {estimate:.0f} MB. BCubed F {bcubed_f(guessed, pile.writers):.3f}"
    )


def cost() -> None:
    for texts, words in ((1_000, 500), (473, 2_000), (1_892, 500)):  # There are 473 bloggers.
        print(_cost_of(texts, words), end="\n\n")


PARTS: dict[str, Callable[[], None]] = {"accuracy": accuracy, "brontes": brontes, "cost": cost}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
