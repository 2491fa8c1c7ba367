"""What turns evidence into guesses, learned from snippets of the known texts."""

from dataclasses import dataclass

import numpy as np

from ..judging.network import Network, fit_network, input_scaling, scaled_inputs
from ..judging.splitters import GroupFolds, out_of_fold
from ..runtime.parallel import Workers
from ..runtime.progress import Progress
from .evidence import Evidence
from .genre_check import fit_limit
from .koppel import MetaLearners, combine, fit_meta_learners
from .trials import RERANKER_OUTSIDERS, SHORTLIST, Trials

_FOLDS = 4  # Each gives one member of the reranker.
# Repeating one snippet in this many makes outsiders their share of all that is learned from.
_OUTSIDER_EVERY = round(1 / RERANKER_OUTSIDERS) - 1
# The network's size and training were set by hand on development data.
_HIDDEN, _EPOCHS, _BATCH = 32, 20, 96
_FEWEST_STEPS, _MOST_STEPS = 400, 1200
_DECAY_SNIPPETS = 8.0  # Weight decay is this over the number of snippets.


def _trials(
    evidence: Evidence, probabilities: np.ndarray, outsider: np.ndarray, margins: np.ndarray
) -> Trials:
    is_author = evidence.candidates == evidence.authors[:, None]
    authors_chance = np.where(is_author, probabilities, 0).sum(axis=1, keepdims=True)
    ahead = (probabilities >= authors_chance).sum(axis=1)  # A tie counts against the author.
    rank = np.where(is_author.any(axis=1), ahead, SHORTLIST + 1)
    best, papers = combine(margins, evidence.tops)
    # Where there are two columns, the first is the reranker's and the second is Koppel's method's.
    return Trials(
        words=evidence.words,
        ranks=np.column_stack([evidence.ranks, rank]).clip(max=SHORTLIST + 1).astype(np.uint8),
        strength=np.column_stack([probabilities.max(axis=1), papers.strength]),
        rival=np.column_stack([np.full(len(rank), -np.inf), papers.rival]),
        right=np.column_stack([rank == 1, best == evidence.authors]),
        outsider=outsider.max(axis=1),
        listed=probabilities.sum(axis=1),
    )


@dataclass(frozen=True, eq=False)
class Learners:
    """`calibration` holds their out-of-fold results, which check the confidence that is stated."""

    reranker: Network
    meta_learners: MetaLearners
    calibration: Trials
    genre_limit: float

    def trials(self, evidence: Evidence) -> Trials:
        return _trials(
            evidence,
            self.reranker.probabilities(evidence.inputs),
            self.reranker.probabilities(evidence.outsider_inputs),
            self.meta_learners.margins(evidence.meta, evidence.words),
        )


def _fit_without(evidence: Evidence, scaling: tuple[np.ndarray, np.ndarray], fold: int) -> Network:
    rows = np.flatnonzero(_folds(evidence) != fold)
    # Some snippets come again without their author, so that "none" is learned at any accuracy.
    again = evidence.outsider_inputs[rows[fold % _OUTSIDER_EVERY :: _OUTSIDER_EVERY]]
    length = evidence.inputs.shape[1]
    padded = np.pad(again, ((0, 0), (0, length - again.shape[1]), (0, 0)))
    inputs = np.concatenate([evidence.inputs[rows], padded])
    is_author, is_real = np.zeros(inputs.shape[:2], bool), np.ones(inputs.shape[:2], bool)
    is_author[: len(rows)] = evidence.candidates[rows] == evidence.authors[rows, None]
    is_real[len(rows) :, again.shape[1] :] = False
    scaled, size = scaled_inputs(inputs, *scaling), len(inputs)

    def draw(random: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        batch = random.integers(size, size=_BATCH)
        return scaled[batch], is_author[batch], is_real[batch]

    steps = min(max(_EPOCHS * size // _BATCH, _FEWEST_STEPS), _MOST_STEPS) if size else 0
    decay = _DECAY_SNIPPETS / max(size, 1)
    return fit_network(draw, scaling, steps=steps, decay=decay, hidden=_HIDDEN, seed=fold)


def _folds(evidence: Evidence) -> np.ndarray:
    """An author's snippets overlap, so they share a fold."""
    return GroupFolds(_FOLDS).folds(evidence.authors)


def fit_learners(evidence: Evidence, progress: Progress) -> Learners:
    folds = _folds(evidence)
    members = Workers().map(
        _fit_without,
        range(folds.max() + 1),
        evidence,
        input_scaling(evidence.inputs),
        progress=progress,
        message="Learning when to answer",
    )

    def held_out(inputs: np.ndarray) -> np.ndarray:
        return out_of_fold(folds, lambda held: members[folds[held][0]].probabilities(inputs[held]))

    probabilities, outsider = held_out(evidence.inputs), held_out(evidence.outsider_inputs)
    successful = evidence.tops == evidence.authors[:, None]
    learners, margins = fit_meta_learners(evidence.meta, successful, evidence.words, folds)
    calibration = _trials(evidence, probabilities, outsider, margins)
    return Learners(
        Network.averaging(members), learners, calibration, fit_limit(evidence, probabilities)
    )
