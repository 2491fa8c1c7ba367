"""Which known texts are held out together, and the one loop that holds them out.

A splitter gives each row a fold. Rows that share a group, such as near copies, share a fold.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    from scipy.sparse import csr_array

NEVER = -1
"""The fold of rows that are always learned from."""


def out_of_fold(folds: np.ndarray, predict: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
    """Each row's result from a model that did not see its fold, and zeros where that is `NEVER`.

    `predict(held)` learns from the rows outside the mask, and answers for those inside it.
    """
    results = None
    for fold in np.unique(folds[folds != NEVER]):
        found = np.asarray(predict(held := folds == fold))
        if results is None:
            results = np.zeros((len(folds), *found.shape[1:]), found.dtype)
        results[held] = found
    return np.zeros(len(folds)) if results is None else results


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
        turns = np.argsort(np.lexsort([key[firsts] for key in order or [groups]]))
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
        from scipy.cluster.hierarchy import cut_tree, linkage
        from scipy.sparse import csr_array

        _, firsts, groups = np.unique(groups, return_index=True, return_inverse=True)
        works = csr_array((np.ones(len(groups)), (groups, np.arange(len(groups))))) @ counts
        spread = np.bincount(works.indices, minlength=works.shape[1])
        works.data = np.sqrt(works.data) * np.log((1 + len(firsts)) / spread[works.indices])
        by_work = np.zeros(len(firsts), int)
        for author in np.unique(authors):
            own = np.flatnonzero(authors[firsts] == author)
            subjects = np.arange(len(own))
            if len(own) > self.count:
                products = (works[own] @ works[own].T).toarray()
                lengths = np.sqrt(products.diagonal()) + 1e-9
                apart = 1 - (products / lengths / lengths[:, None])[np.triu_indices(len(own), 1)]
                subjects = cut_tree(linkage(np.sqrt(apart.clip(0)), "ward"), self.count).ravel()
            by_work[own] = subjects
        folds, cuts = by_work[groups], cuts_works(authors, groups)
        for author in np.unique(authors):
            rows = np.flatnonzero(authors == author)
            if cuts and len(np.unique(groups[rows])) == 1:
                folds[rows] = np.arange(len(rows)) * min(self.count, len(rows)) // len(rows)
            if len(np.unique(folds[rows])) == 1:
                folds[np.isin(groups, groups[rows])] = NEVER
        # Always naming the one author who is held out would look perfect.
        return folds if len(np.unique(authors[folds != NEVER])) > 1 else np.full_like(folds, NEVER)


def familiar_folds(
    by_subject: np.ndarray, authors: np.ndarray, groups: np.ndarray
) -> np.ndarray | None:
    """Folds that spread each subject's works out. None where a subject has only one."""
    works = np.unique(np.stack([authors, by_subject, groups]), axis=1)
    if np.unique(works[:2], axis=1).shape == works[:2].shape:
        return None
    folds = GroupFolds().folds(groups, by_subject, authors)
    # An author must keep something to be learned from.
    is_spread = np.bincount(np.unique(np.stack([authors, folds]), axis=1)[0]) > 1
    folds[np.isin(groups, groups[(by_subject == NEVER) | ~is_spread[authors]])] = NEVER
    return folds


def cuts_works(authors: np.ndarray, groups: np.ndarray) -> bool:
    """Whether too few authors have a second work for whole works to be held out."""
    works = np.bincount(np.unique(np.stack([authors, groups]), axis=1)[0])
    return bool((works > 1).sum() < max(2, len(works) / 2))
