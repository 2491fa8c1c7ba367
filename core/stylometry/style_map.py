"""A corpus laid out by style: distances, two flat maps and a tree."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..corpus import Corpus
from ..errors import NotEnoughDataError, TooLargeError
from ..judging.verdict import NO_EVIDENCE
from ..methods.distances import MEASURES, z_scores
from ..runtime import memory
from ..runtime.progress import Progress, silent
from .distances import Sampling, count
from .features import Features
from .neighbors import Stability, edge_list, stability

MOST_TEXTS = 500
_STABILITY_UP_TO = 1000
_LOADINGS = 30


@dataclass(frozen=True, eq=False)
class StyleMap:
    """Tables have a row for each of `names`. `tree` is SciPy's linkage matrix.

    `loadings` has the features that weigh most on the two components of `pca`.
    """

    unit: str
    names: tuple[str, ...]
    rows: np.ndarray
    groups: tuple[str, ...]
    too_short: tuple[str, ...]
    top: int
    distances: np.ndarray
    pca: np.ndarray
    explained: np.ndarray
    loadings: pd.DataFrame
    mds: np.ndarray
    tree: np.ndarray
    stability: Stability | None
    edges: pd.DataFrame

    def neighbors(self, name: str) -> pd.DataFrame:
        place = self.names.index(name)
        table = pd.DataFrame(
            {"Text": self.names, "Author": self.groups, "Distance": self.distances[place]}
        )
        return table.drop(index=place).sort_values(["Distance", "Text"])

    def stability_table(self) -> pd.DataFrame:
        """A column for each number of features. Unknown texts come first, then the unsteady."""
        assert self.stability
        found = self.stability
        table = pd.DataFrame(found.nearest, columns=list(map(str, found.tops))).fillna(NO_EVIDENCE)
        table.insert(0, "Text", self.names)
        table.insert(1, "Group", self.groups)
        is_known = np.array([label is not None for label in found.labels])
        return table.iloc[np.lexsort([is_known & (found.steady == found.labels), is_known])]

    def stability_tally(self) -> pd.DataFrame:
        """The same in one column, narrow enough for a printed page."""
        table = self.stability_table()
        tallies = [
            ", ".join(
                f"{name} at {steps} of {len(row)}" for name, steps in Counter(row).most_common()
            )
            for row in table.iloc[:, 2:].to_numpy()
        ]
        return table.iloc[:, :2].assign(**{"Nearest author, at how many settings": tallies})


def megabytes_needed(corpus: Corpus, features: Features) -> float:
    """Peak memory for counting. Runs of letters or words take more than single words do."""
    times_words = {"words": 1, "word-3": 3}.get(features.kind, 2)
    return memory.megabytes_needed(characters=times_words * corpus.characters)


def groups_that_fit(corpus: Corpus, sampling: Sampling | None = None) -> list[str]:
    """The unknown texts' groups and then the largest authors, as many as one map holds."""
    sizes = Counter(document.group for document in corpus.documents)
    room, fitting = MOST_TEXTS // (sampling.most if sampling else 1), []
    for group in (*sorted(sizes.keys() - set(corpus.authors)), *corpus.authors_by_size):
        if sizes[group] <= room:
            room -= sizes[group]
            fitting.append(group)
    return fitting


def _flat(coordinates: np.ndarray) -> np.ndarray:
    """Two columns, with rounding noise made zero so that a chart doesn't magnify it."""
    padded = np.pad(np.nan_to_num(coordinates), ((0, 0), (0, 2 - coordinates.shape[1])))
    return np.where(np.abs(padded) > 1e-6 * np.abs(padded).max(), padded, 0.0)


def _principal_components(
    frequencies: np.ndarray, names: Sequence[str]
) -> tuple[np.ndarray, np.ndarray, pd.DataFrame]:
    from sklearn.decomposition import PCA

    scaled = z_scores(frequencies)(frequencies)
    if not scaled.any():
        raise NotEnoughDataError("These texts don't differ in any feature that is counted.")
    pca = PCA(min(2, len(scaled) - 1, len(names)), svd_solver="full").fit(scaled)
    weights = _flat(pca.components_.T * np.sqrt(pca.explained_variance_))
    heaviest = np.argsort(-np.hypot(*weights.T).round(9), kind="stable")[:_LOADINGS]
    loadings = pd.DataFrame(weights[heaviest], columns=["PC1", "PC2"])
    loadings.insert(0, "Feature", [names[at] for at in heaviest])
    return _flat(pca.transform(scaled)), _flat(pca.explained_variance_ratio_[None])[0], loadings


def style_map(
    corpus: Corpus,
    features: Features = Features(),  # noqa: B008 - frozen
    measure: str = "cosine",
    sampling: Sampling | None = None,
    groups: Sequence[str] = (),
    progress: Progress = silent,
) -> StyleMap:
    """Map the texts in `groups`, or all. As in stylo, the maps are scaled by every text shown."""
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import squareform
    from sklearn.manifold import ClassicalMDS

    rows = np.flatnonzero([not groups or each.group in groups for each in corpus.documents])
    too_many = TooLargeError(
        f"A map holds up to {MOST_TEXTS} texts or samples: choose fewer authors under Settings."
    )
    if len(rows) > MOST_TEXTS:
        raise too_many
    progress(0.0, "Counting")
    counted, method = count(corpus, features, sampling, rows), MEASURES[measure]
    if len(counted.names) > MOST_TEXTS:
        raise too_many

    progress(0.6, "Measuring")
    most = max(features.top, _STABILITY_UP_TO)
    columns = counted.table.choose(top=most)
    widest = counted.table.frequencies(columns)
    frequencies = widest[:, : features.top]
    distances = method.square(frequencies)
    pca, explained, loadings = _principal_components(
        frequencies, counted.table.names(columns[: features.top])
    )
    with np.errstate(invalid="ignore"):  # Texts that lie on a line leave no second axis.
        mds = ClassicalMDS(metric="precomputed").fit_transform(distances)
    labels, works = corpus.labels[counted.rows], corpus.fold_groups[counted.rows]
    return StyleMap(
        unit="sample" if sampling else "text",
        names=counted.names,
        rows=counted.rows,
        groups=tuple(corpus.documents[row].group for row in counted.rows),
        too_short=counted.too_short,
        top=frequencies.shape[1],
        distances=distances,
        pca=pca,
        explained=explained,
        loadings=loadings,
        mds=_flat(mds),
        tree=linkage(squareform(distances), "ward", optimal_ordering=True),
        stability=stability(counted.table, method, labels, works, most),
        edges=edge_list(widest, method, counted.names),
    )
