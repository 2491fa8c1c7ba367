"""The chance that two items of a pile have one writer.

One network reads the views. A second reads the first one's chances for the whole pile, so that a
pair gains from the partners that it has in common. `benchmarks/train_group.py` makes the weights.
"""

from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import squareform
from scipy.special import expit

from ..judging.network import Network
from .inputs import FirstRound, PairInputs, SecondRound, as_table
from .likeness import Likeness
from .pile import LONG_WORDS

LINKER_WEIGHTS = Path(__file__).parents[1] / "data" / "group.npz"
FULL_LINE_UP = 10
_IN_DOUBT = 0.25  # Too low for the best guess, and too high to rule a link out.
_PAIRS_AT_ONCE = 10_000
_SUREST = 0.999  # No pile could check a higher chance.


def chances_by(network: Network, inputs: PairInputs) -> np.ndarray:
    """Items x items, with 0 on the diagonal."""
    first, second = np.triu_indices(inputs.size, 1)
    batches = (slice(at, at + _PAIRS_AT_ONCE) for at in range(0, len(first), _PAIRS_AT_ONCE))
    tables = (as_table(inputs, first[batch], second[batch]) for batch in batches)
    scores = np.concatenate([network.scores(table) for table in tables], dtype=np.float32)
    return squareform(expit(scores).clip(max=_SUREST))


class Linker(NamedTuple):
    first: Network
    second: Network

    def chances(self, likeness: Likeness) -> np.ndarray:
        """Items x items, with 0 on the diagonal."""
        at_first = chances_by(self.first, FirstRound(likeness))
        return chances_by(self.second, SecondRound(likeness, at_first))


def lacks_a_line_up(words: np.ndarray) -> bool:
    """Whether a pile has a pair of long texts, and few others to hold them against."""
    return 2 <= int(np.count_nonzero(words >= LONG_WORDS)) < FULL_LINE_UP


def tempered(chances: np.ndarray, words: np.ndarray) -> np.ndarray:
    """Draw the chances between a few long texts toward doubt, the more so the fewer they are.

    Two sisters' novels can lie closer than two by one writer, so nearness alone says little, and
    the networks know long texts from a dozen novelists. This is a caution, and is not fitted.
    """
    if not lacks_a_line_up(words):
        return chances
    is_long = words >= LONG_WORDS
    trust = np.float32(is_long.sum() / FULL_LINE_UP)
    return np.where(is_long[:, None] & is_long, _IN_DOUBT + trust * (chances - _IN_DOUBT), chances)


def _key(has_text: bool, round_name: str, weight: str) -> str:
    return f"{'text' if has_text else 'counts'}.{round_name}.{weight}"


@cache
def shipped_linker(has_text: bool) -> Linker:
    with np.load(LINKER_WEIGHTS, allow_pickle=False) as arrays:
        return Linker._make(
            Network(*(arrays[_key(has_text, name, weight.name)] for weight in fields(Network)))
            for name in Linker._fields
        )


def save_linkers(by_has_text: dict[bool, Linker]) -> None:
    arrays = {
        _key(has_text, name, weight.name): getattr(network, weight.name)
        for has_text, linker in by_has_text.items()
        for name, network in linker._asdict().items()
        for weight in fields(Network)
    }
    np.savez_compressed(LINKER_WEIGHTS, **arrays)
