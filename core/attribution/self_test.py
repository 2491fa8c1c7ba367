"""The known texts, judged as unknown ones are, each by a model that did not see it."""

from dataclasses import replace

import numpy as np

from ..corpus.samples import mean_by
from ..judging.held_out import HeldOut, balanced_accuracy
from ..judging.measurements import SCORE, Measurements
from ..judging.splitters import NEVER, out_of_fold
from ..methods.base import Method
from ..runtime.parallel import Workers
from .tested_blend import TestedBlend
from .weighing import Weigher

_CELLS_FOR_TWO_CORES = 20_000  # Trials x candidates. It changes only the speed.


def on_new_subjects(tested: TestedBlend, method: Method, own_scores: np.ndarray | None) -> HeldOut:
    """`own_scores` are a named distance's, from `Method.fit_held_out`."""
    return _judged(tested, method, tested.training.folds, tested.trials, own_scores)


def on_familiar_subjects(tested: TestedBlend, method: Method) -> HeldOut | None:
    folds, own_scores = tested.training.familiar_folds, None
    if folds is None or (folds == NEVER).all():
        return None
    if method is not tested.blend:
        own_scores = replace(method).fit_held_out(replace(tested.training, folds=folds))
    return _judged(tested, method, folds, tested.samples_on_familiar_subjects(), own_scores)


def _judged(
    tested: TestedBlend,
    method: Method,
    sample_folds: np.ndarray,
    samples: Measurements,
    own_scores: np.ndarray | None,
) -> HeldOut:
    """A text's samples in one fold are judged together."""
    rows, writing = np.flatnonzero(sample_folds != NEVER), tested.writing
    if len(np.unique(tested.authors[rows])) < 2:
        return HeldOut(rows[:0], rows[:0], np.empty((0, len(writing.words))), False, [])
    cells = np.stack([tested.owners[rows], sample_folds[rows]])
    _, firsts, owners = np.unique(cells, axis=1, return_index=True, return_inverse=True)
    texts = samples.rows(rows).averaged(owners)
    folds, authors = sample_folds[rows][firsts], tested.authors[rows][firsts]
    by_text = None if own_scores is None else mean_by(owners, len(firsts)) @ own_scores[rows]

    def predict(held: np.ndarray) -> np.ndarray:
        # What is usual was learned with the labels, so it is learned again without the fold.
        hidden = sample_folds[tested.training.sources] == folds[held][0]
        weigher = Weigher.of(tested, own_scores, hidden)
        found = weigher.weigh(texts.rows(held), None if by_text is None else by_text[held])
        return np.stack(found, axis=2)

    workers = Workers(is_worthwhile=len(tested.authors) * len(writing.words) > _CELLS_FOR_TWO_CORES)
    scores, chances = out_of_fold(folds, predict, workers).transpose(2, 0, 1)
    guesses = scores.argmax(axis=1)
    if by_text is None:
        alone = texts.values[:, :, SCORE].argmax(axis=1).T
        methods = [
            (view.title, balanced_accuracy(authors, own_guesses), float(share))
            for view, own_guesses, share in zip(
                tested.blend.parts_, alone, writing.shares, strict=True
            )
        ]
    else:
        words = f", {method.words:,} commonest words" if method.takes_words else ""
        methods = [(method.title + words, balanced_accuracy(authors, guesses), 1.0)]
    return HeldOut(authors, guesses, chances, writing.cuts_works, methods)
