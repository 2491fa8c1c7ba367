"""What attribution gives back: verdicts at any precision, and the tables behind them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..corpus import Document
from ..errors import PubliusError
from .features import WORD
from .held_out import HeldOut
from .leads import weakest_share
from .model import Guess, Model
from .samples import Texts

PRECISION = 0.95
DONT_KNOW = "Don't know"
NOT_SURE = "Not sure enough"
WEAK_MATCH = "Could be by someone else"
IN_TEXT, IN_BEST, IN_RUNNER_UP = "In this text", "In best guess", "In runner-up"
_CLUES = {WORD: 12}
_CLUES_OF_OTHER_KINDS = 5


def check_precision(precision: float) -> None:
    if not 0 < precision < 1:
        raise PubliusError("The precision must be above 0 and below 1, such as 0.95.")


@dataclass(frozen=True)
class Verdict:
    """`author` is None for "Don't know", and `reason` then says why.

    `confidence` is the chance that `best_guess` is right, if a candidate wrote the text.
    """

    id: str
    author: str | None
    best_guess: str | None
    confidence: float
    runner_up: str | None
    reason: str = ""


def verdict_table(verdicts: Sequence[Verdict]) -> pd.DataFrame:
    """As `publius attribute` writes it."""
    rows = [(v.id, v.author or "", v.best_guess or "", round(v.confidence, 4)) for v in verdicts]
    return pd.DataFrame(rows, columns=["id", "author", "best_guess", "confidence"])


@dataclass(frozen=True, eq=False)
class Attribution:
    """One guess for each of `documents`. `copies` marks those that repeat a known text."""

    candidates: tuple[str, ...]
    documents: tuple[Document, ...]
    guesses: Sequence[Guess]
    copies: np.ndarray
    model: Model
    texts: Texts
    known_words: float

    @property
    def held_out(self) -> HeldOut:
        return self.model.held_out_

    @property
    def groups(self) -> list[str]:
        """What kind of unknown each text is, such as "Disputed", or its left-out author."""
        return [document.group for document in self.documents]

    @property
    def true_authors(self) -> list[str | None]:
        """The labels to score against. A copy of a known text is no test, so it has none."""
        pairs = zip(self.documents, self.copies, strict=True)
        return [None if is_copy else document.author for document, is_copy in pairs]

    def verdicts(self, precision: float = PRECISION) -> list[Verdict]:
        """`precision` is the share of the answers given that should be right."""
        check_precision(precision)
        enough = self.held_out.threshold(precision)
        verdicts = []
        for document, guess in zip(self.documents, self.guesses, strict=True):
            best, second = (
                None if place is None else self.candidates[place]
                for place in (guess.best, guess.runner_up)
            )
            # The threshold was set on longer texts, so a short one must earn the precision alone.
            needed = max(enough, precision) if guess.is_short else enough
            reason = guess.doubt or (NOT_SURE if guess.confidence < needed else "")
            if not reason and guess.strength < weakest_share(precision):
                reason = WEAK_MATCH
            author = None if reason else best
            verdicts.append(Verdict(document.id, author, best, guess.confidence, second, reason))
        return verdicts

    def clues(self, row: int) -> pd.DataFrame:
        """The features that weigh most between one text's best guess and its runner-up.

        "Weight" is in log odds, positive for the best guess. Rates are per 1,000 words.
        """
        guess, found = self.guesses[row], []
        if guess.best is not None and guess.runner_up is not None:
            text = self.texts.rows(np.array([row]))
            found = list(self.model.clues(text, guess.best, guess.runner_up))
        rates = [IN_TEXT, IN_BEST, IN_RUNNER_UP]
        table = pd.DataFrame(found, columns=["Kind", "Feature", "Weight", *rates])
        table = table.astype(dict.fromkeys(["Weight", *rates], float))
        table[rates] *= 1000
        room = [_CLUES.get(kind, _CLUES_OF_OTHER_KINDS) for kind in table["Kind"]]
        return table[table.groupby("Kind").cumcount() < room].reset_index(drop=True)

    def confusion(self) -> pd.DataFrame:
        """Held-out texts counted by true author and best guess, without the empty cells."""
        names, held_out = np.array(self.candidates, dtype=object), self.held_out
        pairs = pd.DataFrame(
            {"Author": names[held_out.authors], "Best guess": names[held_out.guesses]}
        )
        return pairs.value_counts().sort_index().rename("Texts").reset_index()

    def methods(self) -> pd.DataFrame:
        """Each method's held-out balanced accuracy on its own, and its share of the blend."""
        columns = ["Method", "Balanced", "Weight"]
        return pd.DataFrame(self.held_out.methods, columns=columns)
