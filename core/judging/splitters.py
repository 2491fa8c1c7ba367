"""Which known texts are held out together, and the one loop that holds them out.

A splitter gives each row a fold. Rows that share a group, such as near copies, share a fold.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..runtime.parallel import Workers

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NEVER = -1
"""The fold of rows that are always learned from."""

_ONE_BY_ONE = Workers(is_worthwhile=False)


def out_of_fold(
    folds: np.ndarray, predict: Callable[[np.ndarray], np.ndarray], workers: Workers = _ONE_BY_ONE
) -> np.ndarray:
    """Each row's result from a model that did not see its fold, and zeros where that is `NEVER`.

    `predict(held)` learns from the rows outside the mask, and answers for those inside it.
    """
    tested = np.unique(folds[folds != NEVER])
    if not len(tested):
        return np.zeros(len(folds))
    found = workers.map(lambda fold: np.asarray(predict(folds == fold)), list(tested))
    results = np.zeros((len(folds), *found[0].shape[1:]), found[0].dtype)
    for fold, answers in zip(tested, found, strict=True):
        results[folds == fold] = answers
    return results


@dataclass(frozen=True)
class GroupFolds:
    """One fold for each group or, with over `most_alone` groups, `count` folds in all."""

    count: int = 10
    most_alone: int = 0

    def folds(self, groups: np.ndarray, *order: np.ndarray) -> np.ndarray:
        """Groups take the folds in turn, sorted by the keys in `order`, the last key first.

        With the author as last key, every fold has the authors in proportion.
        """
        _, firsts, places = np.unique(groups, return_index=True, return_inverse=True)
        if len(firsts) <= self.most_alone:
            return places
        keys = [key[firsts] for key in order or [groups]]
        turns = np.argsort(np.lexsort(keys))  # Each group's rank
        return turns[places] % self.count


@dataclass(frozen=True)
class SubjectFolds:
    """Each fold holds out one subject of each author, as a new text is seldom on an old one."""

    count: int = 10

    def folds(self, counts: "csr_array", authors: np.ndarray, groups: np.ndarray) -> np.ndarray:
        """One entry a sample, with the samples of a text in order.

        Where most authors have a single work, its parts are held out in turn. Otherwise an
        author's single work is never held out.
        """
        _, firsts, groups = np.unique(groups, return_index=True, return_inverse=True)
        works = _weighted_works(counts, groups)
        subjects = np.zeros(len(firsts), int)
        for author in np.unique(authors):
            own = np.flatnonzero(authors[firsts] == author)
            if len(own) > self.count:
                subjects[own] = _clusters(works[own], self.count)
            else:  # Each work is a subject of its own.
                subjects[own] = np.arange(len(own))
        folds, cuts = subjects[groups], cuts_works(authors, groups)
        for author in np.unique(authors):
            rows = np.flatnonzero(authors == author)
            if cuts and len(np.unique(groups[rows])) == 1:
                # Consecutive samples stay together, as neighbors in a book share a subject.
                folds[rows] = np.arange(len(rows)) * min(self.count, len(rows)) // len(rows)
            if len(np.unique(folds[rows])) == 1:  # Nothing would be left to learn them from.
                folds[np.isin(groups, groups[rows])] = NEVER
        # Always naming the one author who is held out would look perfect.
        return folds if len(np.unique(authors[folds != NEVER])) > 1 else np.full_like(folds, NEVER)


def _weighted_works(counts: "csr_array", groups: np.ndarray) -> "csr_array":
    """Works x words. Rare words weigh most, as they are the ones that tell of a subject."""
    from scipy.sparse import csr_array

    membership = csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))))
    works = membership @ counts
    spread = np.bincount(works.indices, minlength=works.shape[1])
    works.data = np.sqrt(works.data) * np.log((1 + works.shape[0]) / spread[works.indices])
    return works


def _clusters(works: "csr_array", count: int) -> np.ndarray:
    """Each work's cluster, by Ward's method on the directions of their vectors."""
    from scipy.cluster.hierarchy import cut_tree, linkage

    products = (works @ works.T).toarray()
    lengths = np.sqrt(products.diagonal()) + 1e-9
    cosines = (products / lengths / lengths[:, None])[np.triu_indices(len(products), 1)]
    # Ward's method needs Euclidean distances. Between unit vectors, this is in proportion to them.
    apart = np.sqrt((1 - cosines).clip(0))
    return cut_tree(linkage(apart, "ward"), count).ravel()


def _distinct_by_author(authors: np.ndarray, values: np.ndarray) -> np.ndarray:
    """How many different `values` each author has."""
    pairs = np.unique(np.stack([authors, values]), axis=1)
    return np.bincount(pairs[0])


def familiar_folds(
    by_subject: np.ndarray, authors: np.ndarray, groups: np.ndarray
) -> np.ndarray | None:
    """Folds that spread each subject's works out. None if no subject has more than one."""
    works = np.unique(np.stack([authors, by_subject, groups]), axis=1)
    subjects = np.unique(works[:2], axis=1)
    if subjects.shape[1] == works.shape[1]:
        return None
    folds = GroupFolds().folds(groups, by_subject, authors)
    # An author must keep something to be learned from.
    is_spread = _distinct_by_author(authors, folds) > 1
    folds[np.isin(groups, groups[(by_subject == NEVER) | ~is_spread[authors]])] = NEVER
    return folds


def cuts_works(authors: np.ndarray, groups: np.ndarray) -> bool:
    """Whether too few authors have a second work for whole works to be held out."""
    works = _distinct_by_author(authors, groups)
    return bool((works > 1).sum() < max(2, len(works) / 2))
