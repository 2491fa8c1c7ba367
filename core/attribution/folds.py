"""Which known samples are held out together."""

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from .features import Words
from .products import inner_products
from .samples import Samples, mean_by

FOLDS = 10
_TEXTS_A_SUBJECT = 4
NEVER = -1
"""The fold of samples that an author can't be learned without."""


def _topics(samples: Samples) -> sparse.csr_array:
    """TF-IDF, in which the words of a subject outweigh those of a style."""
    words = Words()
    words.fit(samples.pieces)
    vectors = words.measure(samples.pieces).vectors
    spread = np.bincount(vectors.indices, minlength=vectors.shape[1])
    return vectors @ sparse.diags_array(
        np.log((1 + vectors.shape[0]) / (1 + spread), dtype=np.float32)
    )


def _subjects(topics: sparse.csr_array) -> np.ndarray:
    """Small clusters of texts on one subject, whoever wrote them."""
    if topics.shape[0] < 2:
        return np.zeros(topics.shape[0], dtype=int)
    lengths = np.sqrt((topics * topics).sum(axis=1)) + 1e-12
    units = sparse.csr_array(sparse.diags_array(1 / lengths) @ topics, dtype=np.float32)
    apart = np.sqrt(np.maximum(1 - squareform(inner_products(units, units), checks=False), 0))
    clusters = max(topics.shape[0] // _TEXTS_A_SUBJECT, 1)
    return fcluster(linkage(apart, "ward"), clusters, "maxclust")


def _deal(subjects: np.ndarray, authors: np.ndarray) -> np.ndarray:
    """Keep each subject in one fold, as far as every author stays spread over the folds."""
    sizes = np.bincount(authors)
    folds, filled = np.zeros(len(authors), dtype=int), np.zeros((FOLDS, len(sizes)))
    room = np.maximum(1, 2 * sizes // FOLDS)
    for subject in np.argsort(-np.bincount(subjects), kind="stable"):
        rows = np.flatnonzero(subjects == subject)
        earlier = np.tril(authors[rows, None] == authors[rows], -1).sum(axis=1)
        rounds = earlier // room[authors[rows]]
        for turn in np.unique(rounds):
            hand = rows[rounds == turn]
            crowding = (filled[:, authors[hand]] / sizes[authors[hand]]).sum(axis=1)
            folds[hand] = fold = np.lexsort((filled.sum(axis=1), crowding))[0]
            np.add.at(filled[fold], authors[hand], 1)
    return folds


def assign_folds(
    samples: Samples, authors: np.ndarray, groups: np.ndarray
) -> tuple[np.ndarray, bool]:
    """Each sample's fold, and whether texts had to be split to have any.

    Texts on one subject go out together, since an unknown text is seldom on a
    subject already seen. `authors` and `groups` (near copies) have one entry a sample.
    """
    groups = np.unique(groups, return_inverse=True)[1]
    topics = mean_by(groups, groups.max() + 1).astype(np.float32) @ _topics(samples)
    own_groups = [np.unique(groups[authors == author]) for author in range(authors.max() + 1)]
    with_several = sum(len(own) > 1 for own in own_groups)
    first_rows = np.unique(groups, return_index=True)[1]
    folds = _deal(_subjects(topics), authors[first_rows])[groups]
    splits_texts = with_several < max(2, len(own_groups) / 2) and samples.pieces.texts is not None
    for author, own in enumerate(own_groups):
        rows = np.flatnonzero(authors == author)
        if splits_texts and len(own) == 1:
            # By place in the text, so that the same stretch of two copies goes out together.
            for text in np.unique(samples.owners[rows]):
                parts = rows[samples.owners[rows] == text]
                folds[parts] = (np.arange(len(parts)) * FOLDS // len(parts) + author) % FOLDS
    for author, own in enumerate(own_groups):
        if len(np.unique(folds[authors == author])) == 1:
            folds[np.isin(groups, own)] = NEVER
    if len(np.unique(authors[folds != NEVER])) < 2:  # Always naming that one would look perfect.
        folds[:] = NEVER
    return folds, splits_texts
