"""The seven models' fits on the built-in lessons' own word sets, made ahead of time.

Fitting takes about half a second of a core, so a class that opened Models together would queue.
`python -m benchmarks.fit_ahead` writes the file. A fit is filed under a digest of its counts and
labels, so that a change to a case's texts or words can only make it miss.
"""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from ..runtime.files import replacing
from ..runtime.parallel import Workers
from ..runtime.progress import Progress, silent
from .choosers import Selection
from .classifiers import Fits, ModelResult, fit_models, score_fits
from .contest import Contest

FILE = Path(__file__).parents[1] / "data" / "seven-models.npz"


def _digest(contest: Contest, selection: Selection) -> str:
    # A procedure chooses its words again in each fold, from the whole vocabulary.
    words = contest.vocabulary if selection.chooser else ()
    digest = hashlib.sha256(repr(selection).encode())
    counts = contest.counts.of([*selection.fixed, *words])
    for table in (counts, contest.sides, contest.corpus.fold_groups[contest.rows]):
        digest.update(table.astype("<f8").tobytes())
    return digest.hexdigest()[:20]


@cache
def _stored() -> dict[str, np.ndarray]:
    with np.load(FILE) as arrays:
        return dict(arrays)


def recall(contest: Contest, selection: Selection) -> Fits | None:
    """The fits that were made ahead for these texts and words, if there are any."""
    if not contest.public:
        return None
    name = _digest(contest, selection)
    if f"{name}.folds" not in _stored():
        return None
    return Fits(_stored()[f"{name}.folds"], _stored()[f"{name}.verdicts"])


def recall_or_compare(
    contest: Contest, selection: Selection, workers: Workers, progress: Progress = silent
) -> list[ModelResult]:
    """What `classifiers.compare_models` gives, with no fitting where that was done ahead."""
    fits = recall(contest, selection) or fit_models(contest, selection, 0, workers, progress)
    return score_fits(contest, fits)


def write(word_sets: Iterable[tuple[Contest, Selection]]) -> None:
    """Fit the models on each of these, and replace the file."""
    arrays: dict[str, np.ndarray] = {}
    for contest, selection in word_sets:
        name, fits = _digest(contest, selection), fit_models(contest, selection)
        arrays |= {f"{name}.folds": fits.folds, f"{name}.verdicts": fits.verdicts}
    with replacing(FILE) as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
