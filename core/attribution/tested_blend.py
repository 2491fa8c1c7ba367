"""The blend, fitted on the known texts and tested on them: all that the judge goes by."""

from dataclasses import replace

import numpy as np

from ..corpus import samples as sampling
from ..corpus.samples import Texts, mean_by
from ..errors import NotEnoughDataError
from ..judging.expectations import Expectations
from ..judging.measurements import KnownWriting, Measurements
from ..judging.splitters import NEVER, SubjectFolds, cuts_works, familiar_folds
from ..methods.base import Training
from ..methods.blend import Blend
from ..runtime.progress import Progress, silent

_COMMONEST = 100  # Enough words to tell one language from another.


class TestedBlend:
    """`authors` are numbered from 0, and texts that share a group are near copies.

    Attributes
    ----------
    trials
        Each known sample, and then short excerpts of them, measured without its fold.
    authors, folds
        Those of each trial.
    owners
        The known text behind each sample.
    """

    __test__ = False  # The name alone would make pytest collect it.

    def __init__(
        self,
        known: Texts,
        authors: np.ndarray,
        groups: np.ndarray,
        blend: Blend,
        most_words: int = sampling.MOST_KNOWN_WORDS,
        progress: Progress = silent,
    ) -> None:
        self.blend, self.sample_words = blend, sampling.sample_length(known, authors)
        quotas = sampling.quotas(known, authors, self.sample_words, most_words)
        samples = sampling.cut(known, self.sample_words, quotas)
        pieces, self.owners = samples.pieces.on_their_own(), samples.owners
        authors, groups = authors[self.owners], groups[self.owners]
        self.commonest = pieces.commonest(_COMMONEST)
        if not self.commonest:
            raise NotEnoughDataError("The known texts have no words to learn from.")
        folds = SubjectFolds().folds(pieces.counts.matrix, authors, groups)
        familiar = familiar_folds(folds, authors, groups)
        self.training = Training(pieces, authors, folds, sampling.excerpts(pieces), familiar)
        self.authors, self.folds = authors[self.training.sources], folds[self.training.sources]

        both = pieces, self.training.excerpts.pieces
        words = np.concatenate([each.words for each in both])
        self.trials = Measurements(
            blend.fit_views(self.training, progress),
            np.vstack(list(map(self._traits, both))),
            words,
            np.ones(len(words)),
        )
        cells = np.unique(np.stack([authors, folds]), axis=1, return_inverse=True)[1]
        held_with_it = np.bincount(cells)[cells] / np.bincount(authors)[authors]
        learned = np.where(folds == NEVER, 1, 1 - held_with_it)
        self.writing = KnownWriting(
            words=np.bincount(authors, pieces.words).clip(1),
            works=np.bincount(np.unique(np.stack([authors, groups]), axis=1)[0]),
            learned=mean_by(authors, authors.max() + 1) @ learned,
            cuts_works=cuts_works(authors, groups),
            shares=blend.shares,
            recipe=blend.recipe_,
        )

    def _traits(self, samples: Texts) -> np.ndarray:
        rates, distinct = samples.rates_of(self.commonest), np.diff(samples.counts.matrix.indptr)
        variety = distinct / np.maximum(samples.words, 1)
        return np.column_stack([rates.sum(axis=1), np.sqrt((rates > 0).mean(axis=1)), variety])

    def measure(self, texts: Texts) -> Measurements:
        """New texts, cut into samples as long as the known ones."""
        samples = sampling.cut(texts, self.sample_words)
        pieces = samples.pieces
        each = self.blend.measure(pieces), self._traits(pieces), pieces.words
        return Measurements(*each, np.ones(len(pieces))).averaged(samples.owners)

    def samples_on_familiar_subjects(self) -> Measurements:
        """Each known sample, measured without its fold among the training's `familiar_folds`."""
        samples = self.trials.rows(np.arange(len(self.owners)))
        return replace(samples, values=self.blend.on_familiar_subjects())

    def expectations(
        self, without_trials: np.ndarray | None = None, without_candidate: int | None = None
    ) -> Expectations | None:
        """What the trials lead one to expect, or None if they hold under two authors' texts."""
        is_used = (self.folds != NEVER) & (self.authors != without_candidate)
        if without_trials is not None:
            is_used &= ~without_trials
        if len(np.unique(self.authors[is_used])) < 2:
            return None
        trials, authors, writing = self.trials.rows(is_used), self.authors[is_used], self.writing
        if without_candidate is None:
            return Expectations(trials, authors, writing)
        kept = np.delete(np.arange(len(writing.words)), without_candidate)
        return Expectations(trials.among(kept), kept.searchsorted(authors), writing.among(kept))
