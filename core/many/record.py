"""Results on snippets of known authorship, as the page shows them: scores and ranks, no text."""

from dataclasses import dataclass, field, fields
from functools import cache, cached_property
from pathlib import Path
from uuid import uuid4

import numpy as np
import pandas as pd

from ..errors import UnreadableError
from ..judging.track_record import Outcome
from .scorer import REPRESENTATIONS
from .trials import INDEX_METHODS, IndexMethod, Trials

RECORDED_FILE = Path(__file__).parents[1] / "data" / "many-authors-benchmark.npz"
METHOD_NAMES: dict[IndexMethod, str] = {"rerank": "Reranker", "koppel": "Koppel et al."}
RANKINGS = (*REPRESENTATIONS, METHOD_NAMES["rerank"])
LOWEST_PERCENT, HIGHEST_PERCENT = 80, 99

_VERSION = 1
_DEEPEST_RANK = 10


@dataclass(frozen=True, eq=False)
class Record:
    """`snippets` are judged by thresholds from `calibration`, among so many `authors`."""

    calibration: Trials = field(repr=False)
    snippets: Trials = field(repr=False)
    authors: int
    public: bool = False
    key: str = field(init=False, default_factory=lambda: uuid4().hex)

    def outcome(
        self, method: IndexMethod, precision: float | None = None, closed: bool = False
    ) -> Outcome:
        calibration, snippets = self.calibration, self.snippets
        if method == "koppel":
            return snippets.koppel_outcome(calibration.koppel_margins(precision, snippets.words))
        needed = calibration.needed(precision, snippets.words, closed)
        return snippets.track_record(calibration).outcome(needed, closed)

    def outsiders_named(self, precision: float | None = None) -> float:
        """How often the reranker names someone when the true author is left out, as one may be."""
        needed = self.calibration.needed(precision, self.snippets.words, closed=False)
        return float((self.snippets.outsider >= needed).mean())

    @property
    def first_ranked(self) -> dict[str, float]:
        """The share of snippets whose true author comes first, under each ranking."""
        return dict(zip(RANKINGS, (self.snippets.ranks == 1).mean(axis=0).tolist(), strict=True))

    def rank_table(self) -> pd.DataFrame:
        """The paper's Figure 1: the share of snippets whose author has this rank or a better."""
        rows = [
            (ranking, rank, (ranks <= rank).mean())
            for ranking, ranks in zip(RANKINGS, self.snippets.ranks.T, strict=True)
            for rank in range(1, min(_DEEPEST_RANK, self.authors) + 1)
        ]
        return pd.DataFrame(rows, columns=["Ranking", "Rank", "Snippets"])

    def outcome_table(self, precision: float, closed: bool = False) -> pd.DataFrame:
        """The paper's Figure 2, for both methods at `precision` and for the paper's own rule."""
        outcomes = {
            METHOD_NAMES[method]: self.outcome(method, precision, closed)
            for method in INDEX_METHODS
        }
        outcomes[f"{METHOD_NAMES['koppel']}, own rule"] = self.outcome("koppel")
        rows = [
            (name, *(count / len(self.snippets) for count in outcome), outcome.precision)
            for name, outcome in outcomes.items()
        ]
        return pd.DataFrame(rows, columns=["Method", "Right", "Wrong", "Don't know", "Precision"])

    @cached_property
    def trade_table(self) -> pd.DataFrame:
        """What each precision that can be asked for delivers."""
        return self._trade_table(closed=False)

    @cached_property
    def closed_trade_table(self) -> pd.DataFrame:
        """The same where the author is certainly a candidate."""
        return self._trade_table(closed=True)

    def _trade_table(self, closed: bool) -> pd.DataFrame:
        rows = [
            (METHOD_NAMES[method], percent / 100, outcome.answered, outcome.precision)
            for method in INDEX_METHODS
            for percent in range(LOWEST_PERCENT, HIGHEST_PERCENT + 1)
            if (outcome := self.outcome(method, percent / 100, closed)).answered
        ]
        return pd.DataFrame(rows, columns=["Method", "Asked for", "Answered", "Precision"])


def save_record(record: Record, path: Path = RECORDED_FILE) -> None:
    arrays = {
        f"{part}.{name}": values.astype(np.float32) if values.dtype == float else values
        for part in ("calibration", "snippets")
        for name, values in vars(getattr(record, part)).items()
    }
    np.savez_compressed(
        path, allow_pickle=False, version=_VERSION, authors=record.authors, **arrays
    )


@cache
def load_record(path: Path = RECORDED_FILE) -> Record:
    """The benchmark run that ships with Publius."""
    with np.load(path, allow_pickle=False) as arrays:
        if arrays["version"] > _VERSION:
            raise UnreadableError(f"{path.name} was recorded by a newer Publius.")
        calibration, snippets = (
            Trials(*(arrays[f"{part}.{column.name}"] for column in fields(Trials)))
            for part in ("calibration", "snippets")
        )
        return Record(calibration, snippets, int(arrays["authors"]), public=True)
