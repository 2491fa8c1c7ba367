"""The weight of the evidence for a claim: how much likelier a text is if the claim is true.

The alternative is another writer like those in the corpus, who may or may not be one of them. A
logistic model, trained on as many true claims as false ones, turns the blend's scores into the log
of that likelihood ratio. Unlike a candidate's chance, it does not fall as authors are added.
"""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..attribution.tested_blend import TestedBlend
from ..judging.expectations import Expectations, margins
from ..judging.measurements import Measurements
from ..judging.splitters import NEVER

WEIGHTS_FILE = Path(__file__).parents[1] / "data" / "claim-weights.json"
"""Made by `python -m benchmarks.claims train`, from the development half of each corpus."""
GREATEST_RATIO = 1_000
"""The training claims are too few to bear out a greater one, for or against."""


@cache
def _weights() -> dict[str, dict[str, float]]:
    """By the recipe of the views that they were trained on, which changed views won't match."""
    return json.loads(WEIGHTS_FILE.read_text("utf-8"))


def inputs(
    expected: Expectations, texts: Measurements, above: np.ndarray, distinctness: np.ndarray
) -> dict[str, np.ndarray]:
    """Each as texts x authors. `arcsinh` keeps any one extreme figure from ruling.

    `above` and `distinctness` are as `expected` gives them, unless the texts are held-out ones.
    """
    lead, noise, own_noise = (
        curve(texts.words)[:, None] for curve in (expected.lead, expected.noise, expected.own_noise)
    )
    authors, views, scores = above.shape[1], len(expected.writing.shares), expected.blended(above)
    to_others = (above.sum(axis=1, keepdims=True) - above) / (authors - 1)
    midway = np.arcsinh((scores - expected.blended(lead) / 2) / expected.blended(noise + own_noise))
    # Between two authors, the margin says nothing that the score has not said.
    margin = np.arcsinh(margins(scores) / expected.blended(noise)) * (1 - 2 / authors)
    shortfall = np.arcsinh(((above - lead) / (noise + own_noise))[..., views:].mean(axis=2))
    view_scores = np.arcsinh((above / noise)[..., :views] / 2)
    view_likenesses = np.arcsinh(((above - to_others) / noise)[..., views:] / 2)
    columns = {
        "constant": 1.0,
        # How far the score lies past the middle between others' texts and an author's own.
        "past midway": midway,
        "past midway in a long text": midway * np.log(texts.samples)[:, None],
        # How far it is ahead of the nearest other author's, or behind it.
        "ahead": np.maximum(margin, 0),
        "behind": np.minimum(margin, 0),
        # Among many, someone else will come near by chance, so a small margin is worth more.
        "authors": np.log(authors),
        # Among few, a stranger's text must lean to someone, but is less like them than their own.
        "shortfall among few": shortfall / authors,
        # More is expected of an author whose own texts stand out more.
        "distinctness": np.log(distinctness).mean(axis=-1),
        # Each view's score, and how much more like this author's texts it is than like the rest.
        **{f"score {view}": view_scores[..., view] for view in range(views)},
        **{f"likeness {view}": view_likenesses[..., view] for view in range(views)},
    }
    return {name: np.broadcast_to(values, scores.shape) for name, values in columns.items()}


def _weighed(expected: Expectations, named: dict[str, np.ndarray]) -> np.ndarray:
    weights = _weights()[expected.writing.recipe]
    logs = np.sum([weights[name] * values for name, values in named.items()], axis=0)
    return np.exp(logs).clip(1 / GREATEST_RATIO, GREATEST_RATIO)


def ratios(expected: Expectations, texts: Measurements) -> np.ndarray:
    """Texts x authors: the likelihood ratio for the claim that the author wrote the text."""
    above = expected.above_floors(texts)
    return _weighed(expected, inputs(expected, texts, above, expected.distinctness))


class HeldOutRatios(NamedTuple):
    """For each known text that could be held out: its author, and its ratio for every author."""

    authors: np.ndarray
    ratios: np.ndarray

    @property
    def true_claims(self) -> np.ndarray:
        return self.ratios[np.arange(len(self.authors)), self.authors]

    @property
    def false_claims(self) -> np.ndarray:
        return self.ratios[self.authors[:, None] != np.arange(self.ratios.shape[1])]


def held_out_ratios(tested: TestedBlend, expected: Expectations | None) -> HeldOutRatios:
    """The samples that a known text has in one fold are taken together."""
    rows = np.flatnonzero(tested.folds[: len(tested.owners)] != NEVER)
    if expected is None:
        return HeldOutRatios(rows[:0], np.empty((0, len(tested.writing.works))))
    cells = np.stack([tested.owners[rows], tested.folds[rows]])
    _, firsts, owners = np.unique(cells, axis=1, return_index=True, return_inverse=True)
    authors = tested.authors[rows[firsts]]
    texts = tested.trials.rows(rows).averaged(owners)
    above, views = expected.above_floors(texts), len(tested.writing.shares)
    # A score grows with what was learned, and a new text is measured against all of it.
    above[np.arange(len(above)), authors, :views] /= np.sqrt(tested.writing.learned[authors, None])
    # An author's distinctness rests on their few texts, so it is learned again without the fold.
    folds = tested.folds[rows[firsts]]
    without = {fold: tested.expectations(tested.folds == fold) or expected for fold in set(folds)}
    distinctness = np.stack([without[fold].distinctness for fold in folds])
    return HeldOutRatios(authors, _weighed(expected, inputs(expected, texts, above, distinctness)))
