"""An attribution as a `Section`: the verdicts, a part on one text, and a part on the record.

It is made in two steps, as a page draws the verdicts before it asks which text to open.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from ..charts import attribution as charts
from ..corpus.counts import Counts
from ..errors import PubliusError
from ..judging.verdict import NONE_OF_THESE, PRECISION, Verdict, full_table
from ..many import Index
from ..many.record import METHOD_NAMES
from ..methods import AUTO
from ..report import Chart, Command, Section, Table
from ..report.origin import outside_checksum
from ..report.references import KOPPEL_2006
from ..report.shared_passages import shared_tables
from ..report.word_choices import WordChoices
from ..report.wording import listed
from . import index_description, summary
from .evidence_description import clues_chart, clues_table, telling_words
from .method_description import model_methods, model_references
from .model import Model
from .result import Attribution

_MOST_ROWS = 24  # More texts than fit on a projector are tallied by verdict.
# Explaining a text takes about as long as judging it, so only the first few are explained unasked.
_MOST_EXPLAINED, _MOST_EXPLAINED_CHARACTERS = 20, 500_000
_MOST_CHECKSUMS = 50


def _said(*sentences: str) -> list[str]:
    return [sentence for sentence in sentences if sentence]


def _verdicts_chart(result: Attribution, verdicts: Sequence[Verdict]) -> Chart:
    names, table = result.chart_names, full_table(verdicts)
    if len(table) > _MOST_ROWS:
        counts = table["Verdict"].value_counts().head(_MOST_ROWS).rename("Texts").reset_index()
        caption = f"How many unknown texts got each of the {len(counts)} commonest verdicts."
        return Chart("Verdicts", caption, partial(charts.tally, names, counts), "verdicts")
    # An index asks more of a shorter text, and then no one line is right for them all.
    thresholds = {verdict.needed for verdict in verdicts}
    needed = thresholds.pop() if len(thresholds) == 1 else np.inf
    sentences = ["Each mark is a text's best guess."]
    if any(verdict.best_guess and not verdict.author for verdict in verdicts):
        sentences.append("A hollow one is “Don't know”.")
    if np.isfinite(needed):
        sentences.append(f"A verdict needs {needed:.0%}, the dashed line.")
    build = partial(charts.verdicts, names, table.assign(Text=names.titles), needed)
    return Chart("Verdicts", " ".join(sentences), build, "verdicts")


def _deciding_words(result: Attribution) -> pd.DataFrame:
    texts = result.documents[:_MOST_EXPLAINED]
    if not isinstance(result.asked, Counts):
        so_far = np.cumsum([len(document.text or "") for document in texts])
        texts = texts[: (so_far <= _MOST_EXPLAINED_CHARACTERS).sum()]
    rows = []
    for row, verdict in enumerate(result.verdicts()[: len(texts)]):
        if verdict.best_guess and verdict.runner_up:
            words = telling_words(result.clues(row))
            won, lost = (", ".join(words["Word"][sign * words["Weight"] > 0]) for sign in (1, -1))
            rows.append(
                (verdict.name, f"{verdict.best_guess}: {won}", f"{verdict.runner_up}: {lost}")
            )
    return pd.DataFrame(rows, columns=["Text", "For the best guess", "For the runner-up"])


def _verdict_tables(result: Attribution, verdicts: Sequence[Verdict], closed: bool) -> list[Table]:
    model = result.model
    assumed = summary.assumption(closed)
    if isinstance(model, Index):
        assumed = summary.assumption(closed, model.outsiders)
    table = full_table(verdicts).dropna(axis="columns", how="all")
    if closed and not any(verdict.none > 0 for verdict in verdicts):
        table = table.drop(columns=NONE_OF_THESE, errors="ignore")
    formats = {name: ".1%" for name in ("Confidence", NONE_OF_THESE) if name in table}
    tables = [Table("Every verdict", table, formats, "verdicts-in-full", assumed)]
    if len(verdicts) > 1 and isinstance(model, Model):
        words = result.remembered("words", partial(_deciding_words, result))
        note = "The words that weigh most, with how often the text uses them."
        if len(words) < len(verdicts):
            note += f" This has {len(words):,} of the {len(verdicts):,} texts."
        if len(words):
            tables.append(Table("What decided each", words, name="words", note=note, folded=True))
    return tables


def _shared_passages(result: Attribution) -> list[Table]:
    names = (document.name for document in result.documents)
    tables = partial(shared_tables, names, result.found.shared, result.model.known_shared)
    return result.remembered("passages", tables)


def _held_out_record(result: Attribution, precision: float, closed: bool) -> Section:
    sentences = [summary.track_record(result, precision, closed)]
    part = Section("How far can it be trusted?", sentences, name="trust")
    if not len(result.held_out):
        return part
    methods, cells = result.methods(), result.confusion()
    views = Table(
        "Each view of style",
        methods,
        dict.fromkeys(methods.columns[1:], ".0%"),
        "methods",
        "Its balanced accuracy alone, and its weight in the blend.",
    )
    matrix = Chart(
        "Who is taken for whom?",
        "The held-out known texts, on new subjects. Right answers lie on the diagonal, and a "
        "darker cell is a larger share of its row.",
        partial(charts.confusion, cells, result.candidates),
        "confusion",
    )
    counts = Table("The confusion matrix as a table", cells, name="confusion", folded=True)
    return replace(part, tables=[views, counts], charts=[matrix])


def _command(result: Attribution, precision: float | None, closed: bool) -> Command:
    model = result.model
    options: dict[str, object]
    if isinstance(model, Index):
        options = {"--method": model.method}
        if len(result.documents) == 1 and not result.is_outside:
            options["--text"] = result.documents[0].id
    else:
        options = {
            "--method": model.options.method or AUTO,
            "--words": model.options.words if model.method.takes_words else None,
            **WordChoices.of(model.options).options(),
        }
    options |= {"--precision": precision, "--closed": closed, "--without": result.without}
    files = ["UNKNOWN"] if result.is_outside and result.documents else []
    return Command("attribute", options, files, isinstance(model, Model) and bool(model.table))


def _settings(result: Attribution, precision: float | None, closed: bool) -> dict[str, object]:
    model = result.model
    settings: dict[str, object] = {
        "Method": METHOD_NAMES[model.method] if isinstance(model, Index) else model.method.title,
        "Candidates": listed(result.candidates, 100) + ("" if closed else ", or none of them"),
        "Precision asked for": f"{(precision or PRECISION) * 100:g}%",
    }
    if isinstance(model, Index) and model.method == "koppel" and precision is None:
        settings["Precision asked for"] = "none, so the paper's own rule decides"
    if isinstance(model, Model):
        settings |= WordChoices.of(model.options).settings()
    if result.is_outside and 0 < len(result.documents) <= _MOST_CHECKSUMS:
        for document in (each for each in result.documents if each.text is not None):
            settings |= outside_checksum(document)
    return settings


def _ruled_out(verdicts: Sequence[Verdict]) -> str:
    """For a closed question. A model may still have had to allow for an outsider."""
    if not verdicts or any(verdict.none > 0 for verdict in verdicts):
        return ""
    return f"This assumes that a candidate wrote {'it' if len(verdicts) == 1 else 'each'}."


def describe_verdicts(result: Attribution, precision: float | None, closed: bool) -> Section:
    """All but the evidence for one text, which `with_evidence` adds."""
    verdicts, model = result.verdicts(precision, closed), result.model
    outcome = summary.outcome(verdicts, result.groups)
    if not verdicts:
        outcome = "No text is unknown, so here is the test on the known ones."
    assumed = _ruled_out(verdicts) if closed else ""
    section = Section(
        "Who wrote the unknown texts?",
        _said(outcome, assumed, summary.best_guesses(verdicts)),
        settings=_settings(result, precision, closed),
        limits=summary.cautions(result),
        command=_command(result, precision, closed),
    )
    if isinstance(model, Index):
        section = replace(
            section,
            title=f"Which of {len(model.authors):,} authors wrote this?",
            limits=[*section.limits, index_description.RESPONSIBLE_USE],
            methods=index_description.index_methods(model),
            references=[KOPPEL_2006],
            parts=[index_description.record_of(model, precision or PRECISION, closed)],
        )
        if len(verdicts) == 1:  # A chart or a table of one verdict would add nothing.
            answer = _said(*index_description.answer(verdicts[0]), assumed)
            return replace(section, sentences=answer, tables=_shared_passages(result))
    else:
        section = replace(
            section,
            sentences=_said(
                outcome, assumed, summary.accuracy(model), summary.best_guesses(verdicts)
            ),
            limits=_said(summary.overruled(model, precision, closed), *section.limits),
            methods=[*model_methods(model), _threshold(model, precision, closed)],
            references=model_references(model),
            parts=[_held_out_record(result, precision or PRECISION, closed)],
        )
    if not verdicts:
        return replace(section, tables=_shared_passages(result))
    return replace(
        section,
        charts=[_verdicts_chart(result, verdicts)],
        tables=[*_verdict_tables(result, verdicts, closed), *_shared_passages(result)],
    )


def _threshold(model: Model, precision: float | None, closed: bool) -> str:
    asked, needed = f"{(precision or PRECISION) * 100:g}%", model.needed(precision, closed)
    if np.isinf(needed):
        return f"No confidence gave a precision of {asked} on the held-out texts."
    return f"For a precision of {asked}, a verdict took a confidence of {needed:.1%}."


def _habits(result: Attribution, verdict: Verdict, clues: pd.DataFrame, rival: str) -> Section:
    best = str(verdict.best_guess)
    chart = clues_chart(result.chart_names, clues, best, rival)
    return Section(
        f"What decided {verdict.name}?",
        _said(summary.chances(verdict, rival)),
        [clues_table(clues, best, rival, f"Evidence for {verdict.name}")],
        [chart] if len(telling_words(clues)) else [],
        limits=_said(summary.subject_words(clues)),
        name="text",
    )


def with_evidence(
    section: Section, result: Attribution, row: int, verdict: Verdict, against: str | None = None
) -> Section:
    """`section` with a part named "text": what decided the text in `row`, and whether it holds."""
    rivals = [name for name, _ in verdict.candidates[1:]]
    if against and (against not in result.candidates or against == verdict.best_guess):
        raise PubliusError(f"Weigh {verdict.name} against another candidate: {listed(rivals)}.")
    if not verdict.best_guess:
        part = Section(f"What decided {verdict.name}?", [summary.chances(verdict)], name="text")
    else:
        # Koppel's three rankings may all name one author, who is then weighed against another.
        others = (name for name in (*rivals, *result.candidates) if name != verdict.best_guess)
        pair = verdict.best_guess, against or next(others)
        clues = result.remembered((row, pair), partial(result.clues, row, *pair))
        if isinstance(result.model, Index):
            part = index_description.match(result.chart_names, verdict, clues, pair[1])
        else:
            part = _habits(result, verdict, clues, pair[1])
        part = replace(part, checks=result.remembered(row, partial(result.cross_examination, row)))
    assert section.command
    opened = {"--explain": verdict.id if len(result.documents) > 1 else None, "--against": against}
    command = replace(section.command, options={**section.command.options, **opened})
    return replace(section, parts=[part, *section.parts], command=command)
