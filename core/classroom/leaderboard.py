"""Word sets in order of merit, for one person's pins and for a room's teams."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from ..lesson.choosers import Selection
from ..lesson.contest import Contest
from ..lesson.lab import run_lab
from ..lesson.scoring import Score
from ..lesson.word_models import WordModel
from ..runtime.progress import Progress, silent


@dataclass(frozen=True)
class ScoredEntry:
    """`name` is a team's or a pin's. `sealed` counts sealed texts right, once they are unsealed."""

    name: str
    words: tuple[str, ...]
    score: Score
    sealed: int | None = None


@dataclass(frozen=True)
class Standing:
    """`before` is the rank by held-out score, which unsealing may have changed."""

    entry: ScoredEntry
    rank: int
    before: int


def enter(
    contest: Contest, name: str, words: Iterable[str], model: WordModel, progress: Progress = silent
) -> ScoredEntry:
    """The score depends on the set alone, and not on its order or on how it was found."""
    in_order = tuple(sorted(set(words)))
    return ScoredEntry(name, in_order, run_lab(contest, Selection(in_order), model, progress).score)


def _ranks(merits: list[tuple[int, int]]) -> list[int]:
    """One more than the number of merits that are greater."""
    rising = sorted(merits)
    return [1 + len(rising) - bisect_right(rising, merit) for merit in merits]


def standings(entries: Sequence[ScoredEntry]) -> list[Standing]:
    """Most texts right first, then fewest words. Equals share a rank."""
    before = [(each.score.held_out.right, -len(each.words)) for each in entries]
    now = [
        merit if each.sealed is None else (each.sealed, merit[1])
        for each, merit in zip(entries, before, strict=True)
    ]
    ranked = map(Standing, entries, _ranks(now), _ranks(before))
    return sorted(ranked, key=lambda each: (each.rank, each.before))


def standings_table(ranked: Sequence[Standing], model: WordModel) -> pd.DataFrame:
    rows = [
        {
            "Rank": each.rank,
            "Entry": each.entry.name,
            "Words": " ".join(each.entry.words),
            "Model": model.title,
            "Training": each.entry.score.training.right,
            "Held-out": each.entry.score.held_out.right,
            "Of": each.entry.score.held_out.total,
            **({} if each.entry.sealed is None else {"Sealed": each.entry.sealed}),
        }
        for each in ranked
    ]
    return pd.DataFrame(rows)
