"""How far apart the texts of a corpus are, whole or in samples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ..corpus import Corpus
from ..errors import NotEnoughDataError, PubliusError, TooLargeError
from ..methods.distances import MEASURES, Measure, unscaled
from ..report import Section
from ..report.chart_names import ChartNames
from ..text.slices import samples
from .features import Features, FeatureTable

if TYPE_CHECKING:
    from ..charts.base import AnyChart

MOST_IN_A_MATRIX = 3_000  # Its CSV then takes about 170 MB.


@dataclass(frozen=True)
class Sampling:
    """Up to `most` samples of `length` words from each text."""

    length: int
    most: int = 3

    def __post_init__(self) -> None:
        if min(self.length, self.most) < 1:
            raise PubliusError("The length and the number of samples must be 1 or more.")


@dataclass(frozen=True, eq=False)
class Counted:
    """Whole texts or samples, with the corpus row of each and the ids of texts too short to use."""

    names: tuple[str, ...]
    rows: np.ndarray
    table: FeatureTable
    too_short: tuple[str, ...]


def count(
    corpus: Corpus,
    features: Features,
    sampling: Sampling | None = None,
    rows: np.ndarray | None = None,
) -> Counted:
    """A map's `rows` go by their names. A whole corpus keeps its ids, as the matrix lists them."""
    rows, called = (np.arange(len(corpus)), corpus.ids) if rows is None else (rows, corpus.names)
    if sampling:
        cut = [
            (f"{called[row]} #{number}", row, text)
            for row in rows
            for number, text in enumerate(
                samples(corpus.texts[row], sampling.length, sampling.most), 1
            )
        ]
        names, sources = [name for name, _, _ in cut], np.array([row for _, row, _ in cut], int)
        table = features.of_texts(text for _, _, text in cut)
    else:
        names, sources = [called[row] for row in rows], rows
        if features.kind == "words":
            table = features.of_counts(corpus.counts.rows(rows))
        else:
            table = features.of_texts(corpus.texts[row] for row in rows)
    kept = np.arange(len(names)) if table.totals is None else np.flatnonzero(table.totals)
    if len(kept) < 2:
        enough = f"{sampling.length:,} words or more" if sampling else "words in them"
        raise NotEnoughDataError(f"Comparing needs at least two texts with {enough}.")
    totals = None if table.totals is None else table.totals[kept]
    return Counted(
        names=tuple(names[at] for at in kept),
        rows=sources[kept],
        table=replace(table, matrix=table.matrix[kept], totals=totals),
        too_short=tuple(called[row] for row in np.setdiff1d(rows, sources[kept])),
    )


def measure_for(name: str, counted: Counted) -> Measure:
    """The distance of that name, if it can say anything about so many texts."""
    if name not in MEASURES:
        raise PubliusError(f"The distance must be one of {', '.join(MEASURES)}.")
    # The z-scores of two values are always +0.707 and -0.707, whatever the values are.
    if len(counted.names) == 2 and MEASURES[name].scaling is not unscaled:
        raise NotEnoughDataError(
            "A Delta says nothing about two texts alone, since it needs others to show what is "
            "usual. Add texts of the same kind by other writers, or use the min-max distance."
        )
    return MEASURES[name]


def distance_table(names: Sequence[str], distances: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(distances, index=list(names), columns=list(names))


@dataclass(frozen=True, eq=False)
class Comparison:
    """What was compared, and how. It is all that a description needs besides the figures.

    `names`, `titles`, `groups`, `known` and `sizes` have an entry for each text or sample, but a
    table of frequencies has no `sizes`. `used` lists the features.
    """

    features: Features
    measure: str
    sampling: Sampling | None
    chart_names: ChartNames
    names: tuple[str, ...]
    titles: tuple[str, ...]
    groups: tuple[str, ...]
    known: np.ndarray
    sizes: np.ndarray | None
    used: tuple[str, ...]
    too_short: tuple[str, ...]

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        counted: Counted,
        measure: str,
        sampling: Sampling | None,
        columns: np.ndarray,
    ) -> "Comparison":
        chart_names = ChartNames.of(corpus)
        titles = [chart_names.titles[row] for row in counted.rows]
        if sampling:
            numbers = [name.rpartition(" #")[2] for name in counted.names]
            titles = [f"{title} #{number}" for title, number in zip(titles, numbers, strict=True)]
        return cls(
            features=counted.table.features,
            measure=measure,
            sampling=sampling,
            chart_names=chart_names,
            names=counted.names,
            titles=tuple(titles),
            groups=tuple(corpus[row].group for row in counted.rows),
            known=corpus.known[counted.rows],
            sizes=counted.table.totals,
            used=counted.table.names(columns),
            too_short=counted.too_short,
        )

    @property
    def unit(self) -> str:
        return "sample" if self.sampling else "text"


class DistanceMatrix(pd.DataFrame):
    """A square DataFrame that can draw itself. Any table made from it is a plain DataFrame."""

    _metadata = ["comparison"]  # noqa: RUF012 - pandas's way to allow an attribute
    comparison: Comparison

    def section(self) -> Section:
        """What other results call `describe`, a name that pandas has taken."""
        from .map_description import describe_matrix

        return describe_matrix(self.comparison, pd.DataFrame(self))

    def chart(self, name: str | None = None) -> "AnyChart":
        """The Altair chart named "tree", which is the default, or "heat-map"."""
        from ..charts.paper import for_notebook

        return for_notebook(self.section().chart(name).build)


def distances(
    corpus: Corpus,
    features: Features = Features(),  # noqa: B008 - frozen
    measure: str = "burrows",
    sampling: Sampling | None = None,
) -> DistanceMatrix:
    """The distance between every two texts.

    Parameters
    ----------
    corpus : Corpus
        Up to 3,000 texts, with or without authors.
    features : Features, optional
        What to count. The default is the 300 commonest words.
    measure : {"burrows", "eder", "argamon", "cosine", "minmax"}, default "burrows"
        Burrows's Delta, or one of its variants. docs/methods.md has their formulas.
    sampling : Sampling, optional
        To compare samples of one length in place of whole texts.

    Returns
    -------
    pandas.DataFrame
        Square, and labelled by id. Its ``attrs`` say how many ``features`` it used, and which
        texts were ``too_short``. Its ``chart()`` draws it.

    References
    ----------
    The figures are those of R's stylo: Eder, Rybicki and Kestemont (2016), The R Journal 8(1).

    Examples
    --------
    >>> from publius.core import Features, distances, get_case
    >>> distances(get_case("federalist").counts, Features(top=100), "cosine").shape
    (85, 85)
    """
    counted = count(corpus, features, sampling)
    method = measure_for(measure, counted)
    if len(counted.names) > MOST_IN_A_MATRIX:
        raise TooLargeError(
            f"The matrix holds up to {MOST_IN_A_MATRIX:,} documents, not {len(counted.names):,}."
        )
    columns = counted.table.choose()
    square = method.square(counted.table.frequencies(columns))
    matrix = DistanceMatrix(distance_table(counted.names, square))
    matrix.comparison = Comparison.of(corpus, counted, measure, sampling, columns)
    matrix.attrs.update(features=len(columns), too_short=counted.too_short)
    return matrix
