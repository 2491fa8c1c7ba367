"""What the views measure in a text, and how much known writing they had to go by."""

from dataclasses import dataclass

import numpy as np

from ..corpus.samples import mean_by

SCORE, LIKENESS = 0, 1
"""A score sets a candidate against the others, and likeness compares with that candidate alone."""


@dataclass(frozen=True, eq=False)
class Measurements:
    """One row a text, averaged over the samples that it was cut into.

    Attributes
    ----------
    values
        Texts x candidates x (`SCORE`, `LIKENESS`) x views.
    traits
        Texts x 3: the share of its words that are among the corpus's commonest, how many of those
        it uses, and how varied its words are.
    words
        The length of one sample.
    samples
        How many samples there were.
    """

    values: np.ndarray
    traits: np.ndarray
    words: np.ndarray
    samples: np.ndarray

    def rows(self, rows: np.ndarray) -> "Measurements":
        return Measurements(*(column[rows] for column in vars(self).values()))

    def among(self, candidates: np.ndarray) -> "Measurements":
        return Measurements(self.values[:, candidates], self.traits, self.words, self.samples)

    def averaged(self, owners: np.ndarray) -> "Measurements":
        """One row for the samples of each owner."""
        mean = mean_by(owners, owners.max() + 1)
        values = (mean @ self.values.reshape(len(owners), -1)).reshape(-1, *self.values.shape[1:])
        return Measurements(values, mean @ self.traits, mean @ self.words, np.bincount(owners))


@dataclass(frozen=True, eq=False)
class KnownWriting:
    """What the views learned from.

    Attributes
    ----------
    words, works
        Each candidate's number of known words, and of separate texts.
    learned
        The share of each candidate's samples that is left to learn from when a fold is held out.
    cuts_works
        Whether parts of a work were held out, for want of a second one.
    shares
        Each view's share of the blend.
    recipe
        The views and their settings, by which the judge knows that its weights fit them.
    """

    words: np.ndarray
    works: np.ndarray
    learned: np.ndarray
    cuts_works: bool
    shares: np.ndarray
    recipe: str

    def among(self, candidates: np.ndarray) -> "KnownWriting":
        kept = (each[candidates] for each in (self.words, self.works, self.learned))
        words, works, learned = kept
        return KnownWriting(words, works, learned, self.cuts_works, self.shares, self.recipe)
