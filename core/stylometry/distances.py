"""How far apart the texts of a corpus are, whole or in samples."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..corpus import Corpus
from ..errors import NotEnoughDataError, PubliusError, TooLargeError
from ..methods.distances import MEASURES
from ..text.slices import samples
from .features import Features, FeatureTable

MOST_IN_A_MATRIX = 3_000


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


def distance_table(names: Sequence[str], distances: np.ndarray) -> pd.DataFrame:
    return pd.DataFrame(distances, index=list(names), columns=list(names))


def distances(
    corpus: Corpus,
    features: Features = Features(),  # noqa: B008 - frozen
    measure: str = "burrows",
    sampling: Sampling | None = None,
) -> pd.DataFrame:
    """The square matrix. Its `attrs` say how many `features` it used, and what was `too_short`."""
    counted = count(corpus, features, sampling)
    if len(counted.names) > MOST_IN_A_MATRIX:
        raise TooLargeError(
            f"The matrix holds up to {MOST_IN_A_MATRIX:,} documents, not {len(counted.names):,}."
        )
    columns = counted.table.choose()
    table = distance_table(
        counted.names, MEASURES[measure].square(counted.table.frequencies(columns))
    )
    table.attrs.update(features=len(columns), too_short=counted.too_short)
    return table
