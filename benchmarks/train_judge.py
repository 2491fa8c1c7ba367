"""Make core/data/judge.npz again: `python -m benchmarks.train_judge CACHE_FOLDER`.

It simulates problems among the development authors, keeps their measurements in the folder, and
trains on them. `--check` trains on two thirds of the rounds and reports on the rest, for trying
changes on.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from benchmarks.problems import CO_WRITTEN, NONSENSE, OUTSIDER, Random
from benchmarks.simulations import (
    CANDIDATES_BY_ROUND,
    ESSAYS,
    FORMAT,
    MADE_UP,
    MIXED_GENRES,
    THIN,
    Simulated,
    simulated,
)
from core.judging.expectations import Expectations
from core.judging.inputs import named_inputs, stacked
from core.judging.judge import OUTSIDERS, WEIGHTS, fingerprint, threshold
from core.judging.network import Network, fit_network, input_scaling, scaled_inputs
from core.judging.verdict import PRECISION

# What naming an outsider costs, so that each family of problems keeps its limit of outsiders named.
# --check shows their effect. Journalists who share a beat need far more than the rest.
_OUTSIDER_COST = {"blogs": 1.9, "news": 7.0, "novels": 1.5, "fan fiction": 0.5}
_OUTSIDER_COST |= {MIXED_GENRES: 1.4, THIN: 3.0, FORMAT: 1.7, ESSAYS: 1.3}
# These only have to be small beside the rest, as such texts are rare.
_WEIGHT_OF_NONSENSE, _WEIGHT_OF_CO_WRITTEN = 0.03, 0.01
_WEIGHT_OF_FAMILY = {
    MADE_UP: 0.4,
    MIXED_GENRES: 0.6,
    THIN: 0.6,
    FORMAT: 0.5,
    "blogs": 1.5,
    "news": 1.5,
}

_HIDDEN, _MEMBERS, _STEPS, _BATCH = 48, 5, 12_000, 256
_DECAY, _JITTER = 1e-4, 0.1


class Lists(NamedTuple):
    """Texts x candidates x inputs, each text's author, and its weight in training."""

    inputs: np.ndarray
    truth: np.ndarray
    weights: np.ndarray


def _lists(problem: Simulated) -> tuple[str, Lists]:
    """With the fingerprint of the network that reads them."""
    expected = Expectations(problem.trials, problem.authors, problem.writing)
    inputs, kinds = named_inputs(expected, problem.asked), problem.truth.clip(max=0)
    shares = {
        0: 1 - OUTSIDERS,
        OUTSIDER: (OUTSIDERS - _WEIGHT_OF_NONSENSE) * _OUTSIDER_COST.get(problem.family, 1),
        NONSENSE: _WEIGHT_OF_NONSENSE,
        CO_WRITTEN: _WEIGHT_OF_CO_WRITTEN,
    }
    weights = np.array([shares[kind] / (kinds == kind).sum() for kind in kinds])
    weights *= _WEIGHT_OF_FAMILY.get(problem.family, 1)
    lists = Lists(stacked(inputs), problem.truth, weights)
    return fingerprint(problem.writing.recipe, inputs), lists


def _train_one(problems: list[Lists]) -> Network:
    """A batch holds texts with one number of candidates."""
    scaling = input_scaling(np.vstack([each.inputs[:, :2] for each in problems]))
    by_size: dict[int, list[Lists]] = defaultdict(list)
    for each in problems:
        by_size[each.inputs.shape[1]].append(
            each._replace(inputs=scaled_inputs(each.inputs, *scaling))
        )
    groups = [Lists(*map(np.concatenate, zip(*each, strict=True))) for each in by_size.values()]
    totals = [np.cumsum(group.weights) for group in groups]
    shares = np.array([total[-1] for total in totals])

    def draw(random: Random) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        place = random.choice(len(groups), p=shares / shares.sum())
        rows = np.searchsorted(totals[place], shares[place] * random.random(_BATCH))
        inputs, truth, _ = groups[place]
        is_author = truth[rows, None] == np.arange(inputs.shape[1])
        batch = inputs[rows]
        # Jitter keeps the network from knowing a problem again by its exact figures.
        shape = (len(rows), 1, batch.shape[2] - 1)
        batch[..., :-1] += _JITTER * random.standard_normal(shape, np.float32)
        return batch, is_author, np.ones_like(is_author)

    return Network.averaging(
        [
            fit_network(draw, scaling, steps=_STEPS, decay=_DECAY, hidden=_HIDDEN, seed=seed)
            for seed in range(_MEMBERS)
        ]
    )


def train(problems: Iterable[Simulated]) -> dict[str, Network]:
    """By fingerprint: one network for text, and one for words alone."""
    by_key: dict[str, list[Lists]] = defaultdict(list)
    for key, lists in map(_lists, problems):
        by_key[key].append(lists)
    return {key: _train_one(lists) for key, lists in by_key.items()}


def check(networks: dict[str, Network], problems: Iterable[Simulated]) -> pd.DataFrame:
    """The shares named at the default precision, among the texts that were not varied."""
    parts = []
    for problem in problems:
        key, lists = _lists(problem)
        chances = networks[key].probabilities(lists.inputs)
        is_named, truth = chances.max(axis=1) >= threshold(PRECISION), problem.truth
        is_right = chances.argmax(axis=1) == truth
        columns = {
            "own right": np.where(truth >= 0, is_named & is_right, np.nan),
            "own wrong": np.where(truth >= 0, is_named & ~is_right, np.nan),
            "outsiders named": np.where(truth == OUTSIDER, is_named, np.nan),
        }
        table = pd.DataFrame(columns).assign(kind=problem.kind, family=problem.family)
        parts.append(table[problem.is_plain])
    return pd.concat(parts).groupby(["kind", "family"]).mean().round(3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    arguments = parser.parse_args()
    if arguments.check:
        first = 2 * len(CANDIDATES_BY_ROUND) // 3
        networks = train(simulated(arguments.cache, range(first)))
        print(
            check(
                networks, simulated(arguments.cache, range(first, len(CANDIDATES_BY_ROUND)))
            ).to_string()
        )
        return
    arrays = {
        f"{key}.{name}": array
        for key, network in train(simulated(arguments.cache)).items()
        for name, array in vars(network).items()
    }
    np.savez_compressed(arguments.out, allow_pickle=False, **arrays)


if __name__ == "__main__":
    main()
