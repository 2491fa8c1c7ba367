"""An attribution as tables and as sections of the report."""

from collections.abc import Sequence

import pandas as pd

from core.attribution import Attribution, Verdict, summary
from core.charts import attribution as charts
from core.corpus import Corpus
from core.judging.verdict import NONE_OF_THESE, full_table
from core.methods.base import WORD
from ui.components.features import described
from ui.components.report import Section, Table, figure

_LABEL_SIZE = 12
_MOST_EXPLAINED = 20


def _deciding_words(result: Attribution, verdicts: Sequence[Verdict]) -> Table:
    rows = []
    for row, verdict in enumerate(verdicts[:_MOST_EXPLAINED]):
        clues = result.clues(row)
        words = clues[clues["Kind"] == WORD]
        sides = (words["Weight"] > 0, words["Weight"] < 0)
        listed = [", ".join(f"“{word}”" for word in words["Feature"][side]) for side in sides]
        rows.append((verdict.name, *listed))
    first = f", for the first {_MOST_EXPLAINED} texts" if len(verdicts) > _MOST_EXPLAINED else ""
    return Table(
        f"The words that weigh most, by being used or by being avoided{first}",
        pd.DataFrame(rows, columns=["Text", "For the best guess", "For the runner-up"]),
    )


def sections(
    corpus: Corpus, result: Attribution, precision: float, closed: bool = False
) -> list[Section]:
    verdicts, methods, needed = (
        result.verdicts(precision, closed),
        result.methods(),
        min(result.few.needed(precision, closed), 1),
    )
    confusion = charts.confusion(result.confusion(), result.candidates, _LABEL_SIZE)
    checks = Section(
        "How far can the attribution be trusted?",
        [summary.track_record(result, precision, closed), *summary.how_it_works(result.few)],
        [
            Table(
                "Balanced accuracy alone, and weight in the blend",
                methods,
                dict.fromkeys(methods.columns[1:], ".0%"),
            )
        ],
        [figure(*confusion)] if len(result.held_out) else [],
        {
            "Method": result.few.method.title,
            "Candidates": ", ".join(result.candidates),
            "Precision asked for": f"{precision * 100:g}%",
            "Confidence that a verdict needs": f"{needed:.1%}",
            **described(result.few.options),
        },
        [*summary.cautions(result), summary.assumption(closed)],
    )
    if not verdicts:
        return [checks]
    shown = full_table(verdicts)
    answers = Section(
        "Who wrote the unknown texts?",
        [*filter(None, [summary.outcome(verdicts, result.groups), summary.best_guesses(verdicts)])],
        [
            Table("Verdicts", shown, dict.fromkeys(["Confidence", NONE_OF_THESE], ".1%")),
            _deciding_words(result, verdicts),
        ],
        [figure(*charts.verdicts(corpus, shown, needed, _LABEL_SIZE))],
    )
    return [answers, checks]
