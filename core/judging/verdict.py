"""The answer for one text, whichever method gave it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pandas as pd

from ..errors import PubliusError

PRECISION = 0.95
DONT_KNOW = "Don't know"
NONE_OF_THESE = "None of these"

NO_EVIDENCE = "No evidence"
TOO_SHORT = "Too short to judge"
FITS_NONE = "Fits none of the candidates"
UNCHECKED = "The known texts can't bear out an answer"
SPELLING = "The candidates' spelling differs as editions do"
RIVALS = "More than one candidate fits"
WEAK_MATCH = "Could be by someone else"
NOT_SURE = "Not sure enough"
GENRE = "The match may be one of genre"
COPY = "Mostly a copy of known writing"
MIXED = "Parts point to different writers"

_DOUBTS = {
    NO_EVIDENCE: "short",
    TOO_SHORT: "short",
    UNCHECKED: "unproven",
    RIVALS: "rival",
    MIXED: "rival",
    COPY: "copy",
}


def check_precision(precision: float | None) -> None:
    if precision is not None and not 0 < precision < 1:
        raise PubliusError("The precision must be above 0 and below 1, such as 0.95.")


@dataclass(frozen=True)
class Verdict:
    """The answer for one text.

    Attributes
    ----------
    id, title, name
        The text's id and title, and what to call it on a page.
    author
        None for "Don't know", and `reason` then says why.
    best_guess, runner_up
        The two likeliest candidates, however doubtful. None where there is no evidence.
    confidence
        The chance that `best_guess` wrote the text. A verdict takes `needed`.
    candidates
        The leading names, each with its chance.
    none
        The chance that none of the candidates wrote it.
    shared_words
        How many of its words also stand in known texts, and so were left out.
    distance
        From the best guess, where a named distance was the method.

    Examples
    --------
    >>> for verdict in attribute(known, unknown).verdicts():
    ...     print(verdict.id, verdict.author or verdict.reason)
    """

    id: str
    author: str | None
    best_guess: str | None
    confidence: float
    runner_up: str | None
    reason: str = ""
    needed: float = 1.0
    candidates: tuple[tuple[str, float], ...] = field(default=(), compare=False, repr=False)
    none: float = field(default=float("nan"), compare=False)
    title: str = ""
    name: str = ""
    shared_words: int = 0
    distance: float | None = None

    @property
    def is_copy(self) -> bool:
        """Whether most of the text repeats known writing."""
        return self.reason == COPY

    @property
    def doubt(self) -> str | None:
        """The reason in a word: "short", "unproven", "rival", "copy" or "weak"."""
        return _DOUBTS.get(self.reason, "weak") if self.reason else None

    @property
    def is_measured(self) -> bool:
        """Whether the known texts back any confidence for this text."""
        return self.doubt not in ("short", "unproven", "copy")

    def chances(self) -> pd.DataFrame:
        rest = [(NONE_OF_THESE, self.none)] if self.none > 0 else []
        table = pd.DataFrame([*self.candidates, *rest], columns=["Candidate", "Chance"])
        return table if self.is_measured else table[["Candidate"]][: len(self.candidates)]


def verdict_table(verdicts: Sequence[Verdict]) -> pd.DataFrame:
    """As `publius attribute` writes it. The last three columns are there only where needed."""
    rows = [(v.id, v.author or "", v.best_guess or "", round(v.confidence, 4)) for v in verdicts]
    table = pd.DataFrame(rows, columns=["id", "author", "best_guess", "confidence"])
    if any(verdict.name not in ("", verdict.id) for verdict in verdicts):
        table["title"] = [verdict.title for verdict in verdicts]
    if any(verdict.distance is not None for verdict in verdicts):
        table["distance"] = pd.Series([verdict.distance for verdict in verdicts]).round(6)
    if any(verdict.is_copy for verdict in verdicts):
        table["note"] = [COPY if verdict.is_copy else "" for verdict in verdicts]
    return table


def full_table(verdicts: Sequence[Verdict]) -> pd.DataFrame:
    """As the page and the report show it."""
    rows = [
        (v.name, v.author or DONT_KNOW, v.best_guess, v.confidence, v.none, v.runner_up, v.reason)
        for v in verdicts
    ]
    columns = ["Text", "Verdict", "Best guess", "Confidence", NONE_OF_THESE, "Runner-up"]
    table = pd.DataFrame(rows, columns=[*columns, "Why no verdict"])
    if any(verdict.distance is not None for verdict in verdicts):
        table.insert(3, "Distance", pd.Series([verdict.distance for verdict in verdicts]))
    if any(verdict.shared_words for verdict in verdicts):
        table["Shared words left out"] = [verdict.shared_words for verdict in verdicts]
    return table
