"""The one step from chances to verdicts, for two candidates or ten thousand."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from ..corpus.shared_passages import Stripped
from . import verdict as reasons
from .verdict import Verdict

_MOST_LISTED = 20

# A half that gives a rival this chance, among the candidates, stops a verdict. At even odds the
# half points away from the best guess, so the value is not tuned.
_RIVAL_IN_A_HALF = 0.5


@dataclass(frozen=True, eq=False)
class Assessment:
    """What an engine found, before anyone has asked for a precision. Each row is a text.

    Attributes
    ----------
    shortlist
        The candidates' numbers. A `Model` lists them all in order, and an index its best few.
    scores
        What ranks the shortlist. Higher is more alike.
    chances
        That each wrote the text, where an outsider may have.
    unlisted
        The chance that a candidate who is not on the shortlist wrote it.
    doubts
        A reason that rules out a verdict at any precision, or "".
    words
        How many words of evidence it holds.
    halves_disagree
        Whether a half of the text points to someone other than the best guess.
    shared
        Each text with the passages that it shares with known ones, or None for counts.
    """

    shortlist: np.ndarray
    scores: np.ndarray
    chances: np.ndarray
    unlisted: np.ndarray
    doubts: np.ndarray
    words: np.ndarray
    halves_disagree: np.ndarray
    shared: np.ndarray

    @classmethod
    def of(
        cls,
        scores: np.ndarray,
        chances: np.ndarray,
        doubts: np.ndarray,
        words: np.ndarray,
        shortlist: np.ndarray | None = None,
        unlisted: np.ndarray | None = None,
    ) -> "Assessment":
        """Of whole texts, before their halves and shared passages are looked at."""
        count, listed = scores.shape
        return cls(
            shortlist=np.tile(np.arange(listed), (count, 1)) if shortlist is None else shortlist,
            scores=scores,
            chances=chances,
            unlisted=np.zeros(count) if unlisted is None else unlisted,
            doubts=doubts.astype(object),
            words=words,
            halves_disagree=np.zeros(count, bool),
            shared=np.full(count, None),
        )

    @classmethod
    def joined(cls, parts: Sequence["Assessment"]) -> "Assessment":
        return cls(*(np.concatenate([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    def rows(self, rows: np.ndarray | slice) -> "Assessment":
        return Assessment(*(column[rows] for column in vars(self).values()))

    def at_best(self, values: np.ndarray) -> np.ndarray:
        """From a table laid out as `shortlist` is, each text's entry for its best guess."""
        return values[np.arange(len(values)), self.scores.argmax(axis=1)]

    @property
    def has_guess(self) -> np.ndarray:
        return np.isfinite(self.scores).any(axis=1)

    @property
    def best(self) -> np.ndarray:
        return self.at_best(self.shortlist)

    @property
    def closed_chances(self) -> np.ndarray:
        """Given that a candidate wrote the text."""
        return self.chances / (self.chances.sum(axis=1) + self.unlisted)[:, None]

    def ranking(self, row: int) -> np.ndarray:
        """One text's places in the shortlist, the best guess first. No evidence ranks no one."""
        order = np.argsort(-self.scores[row], kind="stable")[:_MOST_LISTED]
        return order[np.isfinite(self.scores[row, order])]

    def note_shared(self, stripped: Sequence[Stripped]) -> None:
        """A text that is mostly a copy gets no verdict, whatever is left of it."""
        self.shared[: len(stripped)] = stripped
        self.note_copies(np.flatnonzero([each.is_copy for each in stripped]))

    def note_copies(self, rows: np.ndarray) -> None:
        """Their scores still give a best guess, and their chances say nothing."""
        self.doubts[rows] = reasons.COPY
        self.chances[rows] = 1e-30

    def note_halves(self, rows: np.ndarray, halves: "Assessment") -> None:
        """`halves` has the first halves of these `rows`, and then their second halves."""
        leaders, closed, chances, doubts = (
            column.reshape(2, -1)
            for column in (
                halves.best,
                halves.at_best(halves.closed_chances),
                halves.at_best(halves.chances),
                halves.doubts,
            )
        )
        points = (closed >= _RIVAL_IN_A_HALF) & (doubts == "")
        self.halves_disagree[rows] = (points & (leaders != self.best[rows])).any(axis=0)
        # Halves of a stranger's text disagree too, so say so unasked only if each fits its leader.
        have_writers = ((chances >= _RIVAL_IN_A_HALF) & points).all(axis=0)
        self.doubts[rows[have_writers & (leaders[0] != leaders[1])]] = reasons.MIXED


def _reason(chance: float, closed_chance: float, none: float, needed: float) -> str:
    if np.isinf(needed):
        return reasons.UNCHECKED
    if chance >= needed:
        return ""
    if none >= needed:
        return reasons.FITS_NONE
    return reasons.WEAK_MATCH if closed_chance >= needed else reasons.NOT_SURE


def decide(
    found: Assessment, authors: Sequence[str], needed: np.ndarray | float, closed: bool
) -> list[Verdict]:
    """A verdict, or a reason for none, for each text.

    Parameters
    ----------
    found
        What a `Model` or an index found.
    authors
        The candidates' names, by number.
    needed
        The confidence that a verdict takes, from `TrackRecord.needed`. Infinity allows none.
    closed
        Whether the author is certainly one of the candidates.
    """
    given = found.closed_chances
    chances = given if closed else found.chances
    outsider = 1 - found.chances.sum(axis=1) - found.unlisted
    verdicts = []
    for row, least in enumerate(np.broadcast_to(needed, len(chances)).tolist()):
        doubt, stripped = found.doubts[row], found.shared[row]
        order = found.ranking(row)
        names = (authors[number] for number in found.shortlist[row, order].tolist())
        ranked = tuple(zip(names, chances[row, order].tolist(), strict=True))
        best, second, *_ = *(name for name, _ in ranked), None, None
        none = 0.0 if closed else float(outsider[row])
        if not doubt:
            doubt = _reason(chances[row, order[0]], given[row, order[0]], none, least)
        if not doubt and found.halves_disagree[row]:
            doubt = reasons.MIXED
        verdicts.append(
            Verdict(
                id="",
                author=None if doubt else best,
                best_guess=best,
                confidence=ranked[0][1] if ranked else 0.0,
                runner_up=second,
                reason=doubt,
                needed=min(least, 1.0),
                candidates=ranked,
                none=none if ranked else np.nan,
                shared_words=stripped.shared_words if stripped and stripped.spans else 0,
            )
        )
    return verdicts
