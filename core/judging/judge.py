"""The chance that each candidate wrote a text.

This is the meta-learner of Koppel, Schler, Argamon and Messeri (2006), trained once on simulated
problems of every size and kind. `benchmarks/train_judge.py` makes its weights.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import fields
from functools import cache
from pathlib import Path

import numpy as np

from ..runtime.parallel import Workers
from .expectations import Expectations
from .inputs import named_inputs, stacked
from .measurements import Measurements
from .network import Network

WEIGHTS = Path(__file__).parents[1] / "data" / "judge.npz"
OUTSIDERS = 1 / 3
"""The share of texts that the judge expects to be by none of the candidates."""

# Shares of what is usual, under which a text is in another language or in none. Real texts are
# far above these and foreign ones far below, so the values are not critical.
_LEAST_TRAITS = np.array([0.4, 0.55, 0.5])
_CELLS_AT_ONCE = 10_000


def fingerprint(recipe: str, input_names: Iterable[str]) -> str:
    """Weights are stored under this, so that changed views or inputs can't meet old weights."""
    return hashlib.sha256("\n".join([recipe, *input_names]).encode()).hexdigest()[:16]


@cache
def _network(path: Path, key: str) -> Network:
    with np.load(path, allow_pickle=False) as arrays:
        if f"{key}.center" not in arrays:
            raise RuntimeError(
                "The judge was trained on other views or inputs than these. Train it again with "
                "python -m benchmarks.train_judge."
            )
        return Network(*(arrays[f"{key}.{field.name}"] for field in fields(Network)))


def chances(expected: Expectations, texts: Measurements) -> np.ndarray:
    """Texts x candidates. What a row lacks of 1 is the chance of an outsider."""
    count, candidates = texts.values.shape[:2]
    batches = np.array_split(np.arange(count), count * candidates // _CELLS_AT_ONCE + 1)

    def weigh(rows: np.ndarray) -> np.ndarray:
        inputs = named_inputs(expected, texts.rows(rows))
        network = _network(WEIGHTS, fingerprint(expected.writing.recipe, inputs))
        return network.probabilities(stacked(inputs))

    return np.vstack(Workers().map(weigh, batches)).clip(1e-30)


def closed(chances: np.ndarray) -> np.ndarray:
    """The same, given that a candidate wrote the text."""
    return chances / chances.sum(axis=-1, keepdims=True)


def is_foreign(expected: Expectations, texts: Measurements) -> np.ndarray:
    """True for a text that lacks the corpus's commonest words, or only repeats a few."""
    return (expected.usual_traits(texts) / _LEAST_TRAITS).min(axis=1) < 1


def threshold(precision: float) -> float:
    """The confidence that a verdict needs, for `precision` of all verdicts to be right.

    No answer may carry over three times the risk asked for, and most carry much less. The
    threshold lies where whole percents divide, so that a confidence that falls short also looks it.
    """
    least = max(precision**3, min(precision, 0.5))
    return least if least > 0.99 else round(least, 2) - 0.005 + 1e-9
