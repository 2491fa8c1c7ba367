"""The chance that each candidate wrote a text, and the chance that is enough for a verdict.

This is the meta-learner of Koppel, Schler, Argamon and Messeri (2006), trained once on simulated
problems of every size. `benchmarks/train_judge.py` makes its weights.
"""

from dataclasses import fields
from functools import cache
from pathlib import Path

import numpy as np

from ..runtime.cores import side_by_side
from .expectations import Expectations, Measurements
from .network import Network

WEIGHTS = Path(__file__).parents[1] / "data" / "judge.npz"
OUTSIDERS = 1 / 3
"""The share of texts that the judge expects to be by none of the candidates."""

# Shares of what is usual, under which a text is in another language or in none.
_LEAST_TRAITS = np.array([0.4, 0.55, 0.5])
_CELLS_AT_ONCE = 10_000


@cache
def networks(path: Path) -> dict[int, Network]:
    """By the number of views: one for text, and one for words alone."""
    with np.load(path, allow_pickle=False) as arrays:
        sizes = {int(name.partition(".")[0]) for name in arrays}
        return {n: Network(*(arrays[f"{n}.{f.name}"] for f in fields(Network))) for n in sizes}


def chances(expected: Expectations, texts: Measurements) -> np.ndarray:
    """Texts x candidates. What a row lacks of 1 is the chance of an outsider."""
    count, size, _, views = texts.values.shape
    network = networks(WEIGHTS)[views]
    batches = np.array_split(np.arange(count), count * size // _CELLS_AT_ONCE + 1)

    def weigh(rows: np.ndarray) -> np.ndarray:
        return network.probabilities(expected.inputs(texts.rows(rows)))

    return np.vstack(list(side_by_side(weigh, batches, len(batches) > 1))).clip(1e-30)


def closed(chances: np.ndarray) -> np.ndarray:
    """The same, given that a candidate wrote the text."""
    return chances / chances.sum(axis=-1, keepdims=True)


def is_foreign(expected: Expectations, texts: Measurements) -> np.ndarray:
    """True for a text that lacks the corpus's commonest words, or only repeats a few."""
    return (expected.usual_traits(texts) / _LEAST_TRAITS).min(axis=1) < 1


def threshold(precision: float) -> float:
    """No answer may carry over three times the risk asked for. Most carry much less.

    It lies where whole percents divide, so that a confidence that falls short also looks it.
    """
    least = max(precision**3, min(precision, 0.5))
    return least if least > 0.99 else round(least, 2) - 0.005 + 1e-9
