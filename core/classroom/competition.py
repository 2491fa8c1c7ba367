"""Teams' words, scored on the open texts and at the end on the sealed ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import pandas as pd

from ..lesson.word_models import WordModel
from ..report.wording import counted
from . import leaderboard
from .class_texts import Topic
from .errors import RoomError
from .leaderboard import ScoredEntry, Standing
from .sealing import Seal

MOST_ENTRY_WORDS = 20
"""The most that a teacher may allow. More would not fit on a row of the leaderboard."""


@dataclass(frozen=True)
class CompetitionRules:
    model: WordModel
    most_words: int


@dataclass(frozen=True)
class Competition:
    """Once it is over it has no `seal`, and so keeps its results without keeping any text.

    `sealed_ids` and `sealed_baseline` then say what the sealed scores are out of.
    """

    topic: Topic
    rules: CompetitionRules
    seal: Seal | None
    entries: Mapping[str, ScoredEntry] = field(default_factory=dict)
    sealed_ids: tuple[str, ...] = ()
    sealed_baseline: int = 0

    def _running_seal(self) -> Seal:
        if self.seal is None:
            raise RoomError("The competition is not open.")
        return self.seal

    def with_entry(self, team: str, typed: Sequence[str]) -> "Competition":
        """A team has one entry, which its next replaces."""
        contest = self._running_seal().open
        words, missing = contest.find_words(typed)
        if missing or not 0 < len(words) <= self.rules.most_words:
            most = counted(self.rules.most_words, "word")
            raise RoomError(f"Submit up to {most} that the texts have.")
        entry = leaderboard.enter(contest, team, words, self.rules.model)
        return replace(self, entries={**self.entries, team: entry})

    def without_entry(self, team: str) -> "Competition":
        return replace(self, entries={name: e for name, e in self.entries.items() if name != team})

    def rescored(self, topic: Topic, seal: Seal) -> "Competition":
        """On changed texts. An entry keeps a word that is no longer in them, to no effect."""

        def scored(entry: ScoredEntry) -> ScoredEntry:
            usable, _ = seal.open.find_words(entry.words)
            score = leaderboard.enter(seal.open, entry.name, usable, self.rules.model).score
            return replace(entry, score=score)

        entries = {team: scored(entry) for team, entry in self.entries.items()}
        return replace(self, topic=topic, seal=seal, entries=entries)

    def finished(self) -> "Competition":
        """No sealed score exists before this."""
        seal = self._running_seal()

        def tested(entry: ScoredEntry) -> ScoredEntry:
            usable, _ = seal.open.find_words(entry.words)
            return replace(entry, sealed=seal.right(usable, self.rules.model))

        entries = {team: tested(entry) for team, entry in self.entries.items()}
        return Competition(self.topic, self.rules, None, entries, tuple(seal.ids), seal.baseline)

    def standings(self) -> list[Standing]:
        return list(self._standings)

    @cached_property
    def _standings(self) -> list[Standing]:
        """Worked out once for all the phones."""
        return leaderboard.standings(list(self.entries.values()))

    def table(self) -> pd.DataFrame:
        """A row for each entry, the best first."""
        table = leaderboard.standings_table(self.standings(), self.rules.model)
        if self.seal is None:
            table["Sealed texts"] = len(self.sealed_ids)
        return table.rename(columns={"Entry": "Team"})
