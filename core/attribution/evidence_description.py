"""One text's chances and evidence, as charts and a table. Attribute and Verify share them."""

from functools import partial

import numpy as np
import pandas as pd

from ..charts import attribution as charts
from ..charts.styles import HasAuthors
from ..judging.verdict import NONE_OF_THESE, Verdict
from ..methods.base import HABIT, IN_BEST, IN_RUNNER_UP, IN_TEXT, WORD
from ..report import Chart, Table
from ..report.wording import percent

# As many bars as fit beside the answer on a projector.
_MOST_CANDIDATES, _MOST_HABITS = 5, 10


def _use(clues: pd.DataFrame) -> np.ndarray:
    """How the text uses each feature. A word can favor an author by being avoided."""
    between_the_two = (clues[IN_BEST] + clues[IN_RUNNER_UP]) / 2
    return np.select(
        [clues[IN_TEXT] == 0, clues[IN_TEXT] > between_the_two], ["never", "often"], "seldom"
    )


def telling_words(clues: pd.DataFrame) -> pd.DataFrame:
    """The rows for single words, and only habits if there are any.

    The column `Word` names each with its use, such as “upon” never.
    """
    words = clues[clues["Kind"] == WORD]
    if "Shows" in words and (words["Shows"] == HABIT).any():
        words = words[words["Shows"] == HABIT].head(_MOST_HABITS)
    named = zip(words["Feature"], _use(words), strict=True)
    return words.assign(Word=[f"“{word}” {use}" for word, use in named])


def chances_chart(authors: HasAuthors, verdict: Verdict) -> Chart:
    """The leading candidates and none of them, for a verdict that `is_measured`."""
    table = verdict.chances()
    table = table[(table.index < _MOST_CANDIDATES) | (table["Candidate"] == NONE_OF_THESE)]
    return Chart(
        "The leading candidates",
        "Each bar is a candidate's chance of having written the text.",
        partial(charts.chances, authors, table.assign(label=table["Chance"].map(percent))),
        "chances",
    )


def clues_chart(authors: HasAuthors, clues: pd.DataFrame, author: str, rival: str) -> Chart:
    """`clues` are those for `author` against `rival`."""
    words = telling_words(clues).sort_values("Weight", ascending=False)
    table = words[["Word", "Weight", IN_TEXT, IN_BEST, IN_RUNNER_UP]]
    return Chart(
        f"{author} against {rival}",
        f"Bars to the right favor {author}, and to the left {rival}. Beside each word is how "
        "often this text uses it.",
        partial(charts.clues, authors, table, author, rival),
        "evidence",
    )


def clues_table(clues: pd.DataFrame, author: str, rival: str, title: str = "The evidence") -> Table:
    """`clues` are those for `author` against `rival`, whose names head their rates."""
    rows = clues.rename(columns={IN_BEST: f"By {author}", IN_RUNNER_UP: f"By {rival}"})
    rows.insert(2, "Used", _use(clues))
    rates = dict.fromkeys([IN_TEXT, f"By {author}", f"By {rival}"], ".2f")
    note = (
        f"A positive weight favors {author}, and a negative one {rival}. Rates are uses in 1,000 "
        "words. Many lighter features also count."
    )
    return Table(title, rows, {"Weight": ".3f", **rates}, "evidence", note)
