"""The known texts, learned in every view and tried on themselves: all that the judge goes by."""

import numpy as np

from ..corpus import samples as sampling
from ..corpus.samples import Texts, mean_by
from ..errors import NotEnoughDataError
from ..judging.expectations import KnownWriting, Measurements
from ..judging.splitters import NEVER, SubjectFolds, cuts_works
from ..methods.base import Training
from ..methods.blend import Blend
from ..runtime.progress import Progress, silent

_COMMONEST = 100


class TestedBlend:
    """`authors` are numbered from 0, and texts that share a group are near copies."""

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
        pieces, self.owners = samples.pieces, samples.owners
        authors, groups = authors[self.owners], groups[self.owners]
        self.commonest = pieces.commonest(_COMMONEST)
        if not self.commonest:
            raise NotEnoughDataError("The known texts have no words to learn from.")
        folds = SubjectFolds().folds(pieces.counts.matrix, authors, groups)
        self.training = Training(pieces, authors, folds, sampling.excerpts(pieces))

        both = pieces, self.training.excerpts.pieces
        words = np.concatenate([each.words for each in both])
        self.trials = Measurements(
            blend.fit_views(self.training, progress),
            np.vstack(list(map(self._traits, both))),
            words,
            np.ones(len(words)),
        )
        cells = np.unique(np.stack([authors, folds]), axis=1, return_inverse=True)[1]
        learned = 1 - np.bincount(cells)[cells] / np.bincount(authors)[authors] * (folds != NEVER)
        self.writing = KnownWriting(
            words=np.bincount(authors, pieces.words).clip(1),
            works=np.bincount(np.unique(np.stack([authors, groups]), axis=1)[0]),
            learned=mean_by(authors, authors.max() + 1) @ learned,
            cuts_works=cuts_works(authors, groups),
            shares=blend.shares,
        )

    def _traits(self, samples: Texts) -> np.ndarray:
        rates, distinct = samples.rates_of(self.commonest), np.diff(samples.counts.matrix.indptr)
        variety = distinct / np.maximum(samples.words, 1)
        return np.column_stack([rates.sum(axis=1), np.sqrt((rates > 0).mean(axis=1)), variety])

    def read(self, samples: sampling.Samples) -> Measurements:
        pieces = samples.pieces
        each = self.blend.measure(pieces), self._traits(pieces), pieces.words
        return averaged(Measurements(*each, np.ones(len(pieces))), samples.owners)


def averaged(samples: Measurements, owners: np.ndarray) -> Measurements:
    """One row for the samples of each owner."""
    mean, values = mean_by(owners, owners.max() + 1), samples.values
    values = (mean @ values.reshape(len(owners), -1)).reshape(-1, *values.shape[1:])
    return Measurements(values, mean @ samples.traits, mean @ samples.words, np.bincount(owners))
