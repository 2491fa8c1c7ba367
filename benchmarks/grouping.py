"""Group's accuracy and cost, on writers and problems that its training did not see.

    python -m benchmarks.grouping [accuracy] [brontes] [cost]

BCubed F (Amigó et al. 2009) scores the best guess. A link is a pair of texts, and a sure link is
a pair in one sure group.
"""

import resource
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
        fewest, most = result.plausible_writers
        rows.append(
            {
                "BCubed F": bcubed_f(table["best_guess"], pile.writers),
                "writers": writers,
                "guessed": result.writers,
                "in range": fewest <= writers <= most,
                "sure": sure.sum(),
                "true": true.sum(),
                "both": (sure & true).sum(),
            }
        )
    found = pd.DataFrame(rows)
    sure, true, both = found[["sure", "true", "both"]].sum()
    return found[["BCubed F", "writers", "guessed", "in range"]].mean().to_dict() | {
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


def cost(texts: int = 1_000) -> None:
    """Through the command, in a process of its own."""
    pile = draw_pile("blogs", True, [4] * (texts // 4), 500, np.random.default_rng(0))
    with tempfile.TemporaryDirectory() as folder:
        source, out = Path(folder, "texts.csv"), Path(folder, "groups.csv")
        pile.corpus().to_frame()[["id", "text"]].to_csv(source, index=False)
        command = "import sys; from core.cli import main; sys.exit(main())"
        subprocess.run([sys.executable, "-c", command, "group", source, "--out", out], check=True)
        guessed = pd.read_csv(out)["best_guess"]
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"{texts:,} texts: {used.ru_utime + used.ru_stime:.1f} s of CPU, a peak of "
        f"{used.ru_maxrss / 1_000:.0f} MB, of which the job was estimated at "
        f"{megabytes_needed(pile.corpus(), pool=False):.0f}. "
        f"BCubed F {bcubed_f(guessed, pile.writers):.3f}."
    )


PARTS: dict[str, Callable[[], None]] = {"accuracy": accuracy, "brontes": brontes, "cost": cost}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
