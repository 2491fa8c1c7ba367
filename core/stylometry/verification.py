"""Did this author write this text? The corpus's other authors stand in as impostors."""

import zlib
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..attribution import Attribution, Options
from ..attribution.dispatch import MOST_CANDIDATES, Inquiry
from ..attribution.summary import spelling_cautions
from ..corpus import Corpus, Document
from ..errors import NotEnoughDataError, PubliusError
from ..judging.judge import OUTSIDERS
from ..judging.verdict import DONT_KNOW, Verdict
from ..report.wording import counted, listed, percent
from ..runtime.progress import Progress, silent

YES, NO = "Yes", "No"
YES_ABOVE = 0.75
MOST_WORDS = 550_000
"""Of known writing, shared among the authors."""

_NO_AT_ODDS = 1 / 4  # Of the odds that the author had before the text was read.


def no_below(candidates: int) -> float:
    odds = _NO_AT_ODDS / (candidates / (1 - OUTSIDERS) - 1)
    return odds / (1 + odds)


@dataclass(frozen=True)
class Thresholds:
    """Scores from `no_below` to `yes_above` are the gray zone."""

    no_below: float
    yes_above: float


@dataclass(frozen=True, eq=False)
class Verification:
    """`line_up` attributes the text among `author` and the impostors, and serves any of them."""

    author: str
    line_up: Attribution
    copies: tuple[str, ...]

    def about(self, author: str) -> "Verification":
        if author not in self.line_up.candidates:
            raise NotEnoughDataError(
                f"Apart from this text and its copies, {author} has no writing to compare it with."
            )
        return replace(self, author=author)

    @property
    def text(self) -> str:
        return self.line_up.documents[0].name

    @cached_property
    def among_all(self) -> Verdict:
        return self.line_up.verdicts()[0]

    @property
    def score(self) -> float:
        """The chance that the author wrote the text, allowing for an outsider."""
        return float(self.line_up.found.chances[0, self.line_up.candidates.index(self.author)])

    @property
    def impostors(self) -> int:
        return len(self.line_up.candidates) - 1

    @property
    def thresholds(self) -> Thresholds | None:
        """None where the evidence allows no verdict, whatever the score."""
        if self.line_up.found.doubts[0]:
            return None
        # Parts of one work are too alike to show how low a true author can score.
        is_tested = (
            self.line_up.few.tested.writing.works[self.line_up.candidates.index(self.author)] > 1
        )
        return Thresholds(no_below(self.impostors + 1) if is_tested else 0.0, YES_ABOVE)

    @property
    def verdict(self) -> str:
        if not (limits := self.thresholds):
            return DONT_KNOW
        return (
            YES
            if self.score > limits.yes_above
            else NO
            if self.score < limits.no_below
            else DONT_KNOW
        )

    @property
    def reason(self) -> str:
        if not (limits := self.thresholds):
            return f"{self.among_all.reason}."
        low, high = f"{limits.no_below * 100:.2g}%", percent(limits.yes_above)
        return {
            YES: f"A Yes takes over {high}.",
            NO: f"A No takes under {low}.",
            DONT_KNOW: f"That is in the gray zone, from {low} to {high}.",
        }[self.verdict]

    @property
    def summary(self) -> str:
        if not self.thresholds:
            return self.reason
        return (
            f"The chance that {self.author} wrote it is {percent(self.score)}, against "
            f"{counted(self.impostors, 'other author')} and anyone else. {self.reason}"
        )

    @property
    def cautions(self) -> list[str]:
        cautions = [f"Set aside for overlapping this text: {listed(self.copies)}."] * bool(
            self.copies
        )
        if self.thresholds and not self.thresholds.no_below:
            cautions.append(
                f"One work can't show how much {self.author} varies between works, so the answer "
                "is never No."
            )
        return cautions + spelling_cautions(self.line_up.few)

    @property
    def rival(self) -> str | None:
        """The impostor who comes nearest."""
        return next((name for name, _ in self.among_all.candidates if name != self.author), None)


def find_author(corpus: Corpus, typed: str) -> str:
    """The author of that name, in any letter case."""
    alike = [author for author in corpus.authors if author.casefold() == typed.strip().casefold()]
    if typed in corpus.authors or len(alike) == 1:
        return typed if typed in corpus.authors else alike[0]
    raise PubliusError(
        f"No known text is by {typed}. The authors are: {listed(corpus.authors, 12) or 'none'}."
    )


def ask_about(corpus: Corpus, text: int | str | Document | Corpus, authors: set[str]) -> Inquiry:
    """One text, or a row of the corpus, against the other known texts by `authors`."""
    rows = np.flatnonzero([label in authors for label in corpus.labels])
    if isinstance(text, int | np.integer):
        return Inquiry.of(corpus, rows[rows != text], np.array([text]))
    if len(asked := Corpus.of_one(text)) != 1:
        raise PubliusError(f"This takes one text, and was given {len(asked):,}.")
    return Inquiry.of(corpus, rows, asked)


def verify(
    corpus: Corpus,
    text: int | str | Document | Corpus,
    author: str | None,
    options: Options | None = None,
    progress: Progress = silent,
) -> Verification:
    """`text` may be a row of the corpus. Neither it nor a copy of it counts as known writing.

    With no `author`, the result is about the first candidate.
    """
    progress(0.0, "Gathering the known writing")
    author = author and find_author(corpus, author)
    # From a large corpus the impostors are drawn by lot, the same every time.
    by_lot = sorted(corpus.authors, key=lambda name: (name != author, zlib.crc32(name.encode())))
    question = ask_about(corpus, text, set(by_lot[:MOST_CANDIDATES]))
    copies = tuple(corpus.names[row] for row in question.rows[question.copied])
    question = question.among(~question.copied)
    if len(set(corpus.labels[question.rows])) < 2:
        raise NotEnoughDataError(
            "There are too few other authors to compare with: add two or more."
        )
    line_up = Attribution.among_few(
        question, replace(options or Options(), most_words=MOST_WORDS), progress
    )
    return Verification("", line_up, copies).about(author or line_up.candidates[0])
