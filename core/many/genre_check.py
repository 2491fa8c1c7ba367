"""Whether a text matches a candidate in kind, and not in person.

Any news story looks like the one journalist among a thousand bloggers, and no snippet of the known
texts can teach the reranker so. Such a match has a pattern of its own: the broad views agree far
more than the candidate's own words do. `benchmarks/train_genre_check.py` learns that pattern, and
each index sets its limit, so that few of its true matches are lost whatever the corpus.
"""

from functools import cache
from pathlib import Path

import numpy as np

from .evidence import Evidence

GENRE_WEIGHTS = Path(__file__).parents[1] / "data" / "genre-check.npy"
TRUE_MATCHES_LOST = 0.02
"""The price in answers that the check may cost."""


@cache
def _weights() -> np.ndarray:
    return np.load(GENRE_WEIGHTS, allow_pickle=False)


def suspicion(inputs: np.ndarray) -> np.ndarray:
    """For each row of the reranker's inputs. Higher is more like a match of genre."""
    return (inputs * _weights()).sum(axis=-1)


def fit_limit(evidence: Evidence, chances: np.ndarray) -> float:
    """The suspicion that few of the held-out snippets' true and likely matches pass."""
    is_match = (evidence.candidates == evidence.authors[:, None]) & (chances > 0.5)
    if not is_match.any():
        return np.inf
    found = suspicion(evidence.inputs[is_match])
    return float(np.quantile(found, 1 - TRUE_MATCHES_LOST, method="higher"))
