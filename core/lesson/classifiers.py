"""Cross-validate the seven models on the chosen words."""

from dataclasses import dataclass

import numpy as np

from ..errors import NotEnoughDataError
from ..judging.splitters import NEVER, out_of_fold
from ..runtime.parallel import Workers
from ..runtime.progress import Progress, silent
from .choosers import Selection
from .contest import FIRST, SECOND, Contest
from .scoring import Score
from .seven_models import NAMES, all_verdicts

_FOLDS = 5  # As in Breitzman (2023).
FEWEST_TEXTS = 6
"""Nearest neighbors needs a few texts left to learn from in each fold."""
# On tables this small scikit-learn runs mostly Python, which threads would not speed up.
_ONE_BY_ONE = Workers(is_worthwhile=False)


@dataclass(frozen=True)
class ModelResult:
    """`verdicts` has a side for each text, from the model trained on all the known ones."""

    name: str
    fold_accuracies: tuple[float, ...]
    score: Score
    verdicts: np.ndarray


@dataclass(frozen=True)
class Fits:
    """`folds` has each text's fold, and `verdicts` is fits x texts x models.

    There is a fit without each fold, and then one on all the known texts.
    """

    folds: np.ndarray
    verdicts: np.ndarray


def _folds(contest: Contest) -> np.ndarray:
    """scikit-learn's own, as in the paper."""
    from sklearn.model_selection import StratifiedGroupKFold, StratifiedKFold

    rows = np.flatnonzero(contest.known)
    sides, copies = contest.sides[rows], contest.corpus.fold_groups[contest.rows][rows]
    fewest = min(len(set(copies[sides == side])) for side in (FIRST, SECOND))
    if fewest < 2 or len(rows) < FEWEST_TEXTS:
        raise NotEnoughDataError(
            f"These models need {FEWEST_TEXTS} known texts, and two or more by each author."
        )
    count = min(_FOLDS, fewest)
    if len(set(copies)) == len(rows):
        splits = StratifiedKFold(count).split(rows, sides)
    else:
        splits = StratifiedGroupKFold(count).split(rows, sides, copies)
    folds = np.full(len(contest.rows), NEVER)
    for fold, test in enumerate(test for _, test in splits if len(test)):
        folds[rows[test]] = fold
    return folds


def compare_models(
    contest: Contest,
    selection: Selection,
    seed: int = 0,
    workers: Workers = _ONE_BY_ONE,
    progress: Progress = silent,
) -> list[ModelResult]:
    """Cross-validate each model, with TF-IDF and any choice of words redone in each fold."""
    return score_fits(contest, fit_models(contest, selection, seed, workers, progress))


def fit_models(
    contest: Contest,
    selection: Selection,
    seed: int = 0,
    workers: Workers = _ONE_BY_ONE,
    progress: Progress = silent,
) -> Fits:
    """The slow half of `compare_models`."""
    folds = _folds(contest)
    labellings = [np.where(folds == fold, 0, contest.sides) for fold in range(folds.max() + 1)]
    tables = [
        (contest.counts.of(selection.words(contest, sides)), sides)
        for sides in (*labellings, contest.sides)
    ]
    return Fits(folds, np.array(workers.map(all_verdicts, tables, seed, progress=progress)))


def score_fits(contest: Contest, fits: Fits) -> list[ModelResult]:
    """Each model's accuracy in each fold, and its verdicts."""
    folds, count = fits.folds, fits.folds.max() + 1
    *by_fold, trained = fits.verdicts
    held_out = out_of_fold(folds, lambda held: by_fold[folds[held.argmax()]][held])

    results = []
    for name, seen, unseen in zip(NAMES, trained.T, held_out.T, strict=True):
        right = unseen == contest.sides
        accuracies = tuple(float(right[folds == fold].mean()) for fold in range(count))
        results.append(ModelResult(name, accuracies, Score.of(contest, seen, unseen), seen))
    return results
