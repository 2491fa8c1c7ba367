"""What does an index cost, from 1,000 candidates to 100,000?

    python -m benchmarks.index_size               # every size, in about 20 minutes
    python -m benchmarks.index_size 3000 20000

Past the 10,000 bloggers, the candidates are made up by `benchmarks/rivals.py`. So this measures
cost, and says nothing of accuracy.
"""

import argparse
import os
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from benchmarks.costs import apart, costs, show, timed
from benchmarks.many_authors import AUTHORS, Blogs
from benchmarks.rivals import rivals
from core.corpus import Corpus
from core.many import build_index, load_index, save_index
from core.runtime.memory import give_back

SIZES = (1000, 3000, 10_000, 100_000)
_ONE_AT_A_TIME, _ALL_AT_ONCE = 10, 1000


def _build(size: int, path: Path) -> tuple[dict[str, str], list[str]]:
    corpus, snippets, _ = Blogs(develop=False, count=min(size, AUTHORS)).load()
    if size > AUTHORS:
        corpus = Corpus((*corpus, *rivals(corpus, size - AUTHORS)))
        give_back()  # The phrases that the rivals were made from
    _, cost = timed(lambda: save_index(build_index(corpus), path))
    figures = {
        "Text": f"{corpus.characters / 1e6:,.0f} MB",
        **costs(cost),
        "File": f"{path.stat().st_size / 1e6:,.0f} MB",
    }
    return figures, snippets[:_ALL_AT_ONCE]


def _answer(path: Path, snippets: list[str]) -> dict[str, str]:
    index, opening = timed(lambda: load_index(path))
    singly = [timed(partial(index.attribute, [each]))[1] for each in snippets[:_ONE_AT_A_TIME]]
    _, together = timed(lambda: index.attribute(snippets))
    return {
        "Opening": f"{opening.wall:.2f} s",
        "One text, median": f"{np.median([cost.wall for cost in singly]):.2f} s",
        "Peak after the first": f"{singly[0].peak_megabytes:,.0f} MB",
        f"{_ALL_AT_ONCE:,} texts": f"{together.wall:.1f} s",
        "Peak": f"{together.peak_megabytes:,.0f} MB",
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sizes", nargs="*", type=int, default=SIZES)
    sizes = parser.parse_args().sizes
    if "PUBLIUS_DATA" not in os.environ:
        parser.error("set PUBLIUS_DATA to the folder that holds blogs/")
    building, answering = [], []
    for size in sizes:
        with TemporaryDirectory() as folder:
            figures, snippets = apart(_build, size, path := Path(folder) / "crowd.index")
            building.append({"Authors": f"{size:,}", **figures})
            answering.append({"Authors": f"{size:,}", **apart(_answer, path, snippets)})
    show("Building and saving the index, with the texts in memory", building)
    show("Answering from the file, in a new process", answering)


if __name__ == "__main__":
    main()
