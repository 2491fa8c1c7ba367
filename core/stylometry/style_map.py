"""A corpus laid out by style: distances, two flat maps and two trees."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..corpus import Corpus
from ..errors import NotEnoughDataError, PubliusError, TooLargeError
from ..judging.verdict import NO_EVIDENCE
from ..methods.distances import z_scores
from ..report import Described, Section
from ..report.wording import listed
from ..runtime import memory
from ..runtime.progress import Progress, silent
from .distances import Comparison, Sampling, count, distance_table, measure_for
from .features import Features
from .neighbors import Stability, edge_list, feature_counts, stability
from .trees import consensus, joins_table, ward

if TYPE_CHECKING:
    from ..charts.base import AnyChart

MOST_TEXTS = 500  # More marks than this can't be told apart on a screen.
_RANGE_UP_TO = 1000  # Where stylo's users usually end their range of word counts.
_LOADINGS = 30  # As many as can be labelled on one chart.


@dataclass(frozen=True, eq=False, repr=False)
class StyleMap(Described):
    """Texts laid out by style. The tables are labelled by `names`.

    Attributes
    ----------
    distances : pandas.DataFrame
        The square matrix.
    pca, mds : pandas.DataFrame
        Each text's two coordinates.
    explained : numpy.ndarray
        The share of the variation on each of the two components.
    loadings : pandas.DataFrame
        The features that weigh most on those components.
    tree : pandas.DataFrame
        Ward's tree, with a row for each join: its Left and Right, their Distance, and its Size.
    linkage : numpy.ndarray
        The same tree as SciPy takes it.
    consensus : pandas.DataFrame
        The branches that most of the trees have, over the numbers of features in `tops`: each
        one's Support, Size, Texts, and the branch that it lies Within.
    edges : pandas.DataFrame
        A network of nearest texts over the same range, for Gephi.
    stability : Stability or None
        Each text's nearest author over that range. It needs two known authors.
    rows : numpy.ndarray
        Each text's row in the corpus.
    """

    comparison: Comparison
    rows: np.ndarray
    works: np.ndarray
    groups_in_corpus: int
    distances: pd.DataFrame
    pca: pd.DataFrame
    explained: np.ndarray
    loadings: pd.DataFrame
    mds: pd.DataFrame
    linkage: np.ndarray
    tops: tuple[int, ...]
    consensus: pd.DataFrame
    stability: Stability | None
    edges: pd.DataFrame

    @property
    def names(self) -> tuple[str, ...]:
        return self.comparison.names

    @property
    def groups(self) -> tuple[str, ...]:
        """Each text's author, or its kind of unknown, such as "Disputed"."""
        return self.comparison.groups

    @property
    def tree(self) -> pd.DataFrame:
        return joins_table(self.linkage, self.names)

    def describe(self, view: str = "pca") -> Section:
        """As the page shows it: "pca", "mds", "tree", "consensus", "heat-map" or "stability"."""
        from .map_description import describe_map

        return describe_map(self, view)

    def chart(self, name: str | None = None, **shown: Any) -> "AnyChart":
        """The Altair chart of any view that `describe` takes, or the "loadings"."""
        if name and name != "loadings":
            return super().chart(view=name)
        return super().chart(name, **shown)

    def neighbors(self, name: str) -> pd.DataFrame:
        """The other texts, nearest first."""
        place = self.names.index(name)
        apart = self.distances.to_numpy()[place]
        table = pd.DataFrame({"Text": self.names, "Author": self.groups, "Distance": apart})
        return table.drop(index=place).sort_values(["Distance", "Text"])

    def stability_table(self) -> pd.DataFrame:
        """A column for each number of features. Unknown texts come first, then the unsteady."""
        if not (found := self.stability):
            raise NotEnoughDataError("Stability needs known texts by two or more authors.")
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
    characters = corpus.characters or corpus.counts.matrix.nnz
    return memory.megabytes_needed(characters=times_words * characters)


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
    """Lay texts out by style. As in stylo, the maps are scaled by every text that they show.

    Parameters
    ----------
    corpus : Corpus
        Texts or counts, with or without authors.
    features : Features, optional
        What to count. The default is the 300 commonest words.
    measure : {"cosine", "burrows", "eder", "argamon", "minmax"}, default "cosine"
        The distance between two texts, as for `distances`.
    sampling : Sampling, optional
        To compare samples of one length in place of whole texts.
    groups : sequence of str, optional
        The authors, and the kinds of unknown text, to show. A map holds 500 texts or samples.
    progress : callable, optional
        Is called with the share done and a message.

    Returns
    -------
    StyleMap
        Two flat maps, two trees, and each text's nearest author as more features are counted.

    References
    ----------
    Eder, Rybicki and Kestemont (2016), The R Journal 8(1), for the maps and the consensus tree.

    Examples
    --------
    >>> from publius.core import get_case, style_map
    >>> layout = style_map(get_case("federalist").counts)
    >>> list(layout.pca.columns)
    ['PC1', 'PC2']
    >>> chart = layout.chart("consensus")
    """
    from sklearn.manifold import ClassicalMDS

    every_group = {document.group for document in corpus.documents}
    if strangers := sorted(set(groups) - every_group):
        raise PubliusError(f"No text is by {listed(strangers)}.")
    rows = np.flatnonzero([not groups or each.group in groups for each in corpus.documents])
    too_many = TooLargeError(
        f"A map holds up to {MOST_TEXTS} texts or samples: choose fewer authors."
    )
    if len(rows) > MOST_TEXTS:
        raise too_many
    progress(0.0, "Counting")
    counted = count(corpus, features, sampling, rows)
    method = measure_for(measure, counted)
    if len(counted.names) > MOST_TEXTS:
        raise too_many

    progress(0.6, "Measuring")
    most = max(features.wanted, _RANGE_UP_TO)
    columns = counted.table.choose(top=most)
    comparison = Comparison.of(corpus, counted, measure, sampling, columns[: features.wanted])
    widest = counted.table.frequencies(columns)
    frequencies = widest[:, : features.wanted]
    distances = method.square(frequencies)
    pca, explained, loadings = _principal_components(frequencies, comparison.used)
    with np.errstate(invalid="ignore"):  # Texts that lie on a line leave no second axis.
        mds = ClassicalMDS(metric="precomputed").fit_transform(distances)

    tops = feature_counts(len(columns), features)
    over_the_range = [method.square(widest[:, :top]) for top in tops]
    labels, works = corpus.labels[counted.rows], corpus.fold_groups[counted.rows]
    texts = pd.Index(counted.names, name="Text")
    return StyleMap(
        comparison=comparison,
        rows=counted.rows,
        works=works,
        groups_in_corpus=len(every_group),
        distances=distance_table(counted.names, distances),
        pca=pd.DataFrame(pca, index=texts, columns=["PC1", "PC2"]),
        explained=explained,
        loadings=loadings,
        mds=pd.DataFrame(_flat(mds), index=texts, columns=["MDS1", "MDS2"]),
        linkage=ward(distances, ordered=True),
        tops=tops,
        consensus=consensus(over_the_range, counted.names),
        stability=stability(counted.table, method, labels, works, most),
        edges=edge_list(over_the_range, counted.names),
    )
