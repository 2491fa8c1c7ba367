"""One claim, for a page, a report or a command."""

from functools import partial

import numpy as np
import pandas as pd

from ..attribution.evidence_description import clues_chart, clues_table
from ..attribution.method_description import model_methods, model_references
from ..attribution.summary import model_cautions
from ..charts import claims as charts
from ..judging.verdict import MIXED
from ..report import Chart, Command, Section, Table
from ..report.origin import outside_checksum
from ..report.shared_passages import shared_sentence, shared_tables
from ..report.word_choices import WordChoices
from ..report.wording import counted, percent
from ..text.slices import spread
from . import claim_wording as wording
from .claim_rules import NO, NOT_BACKED, YES
from .verification import Verification

LIKE_WITH_LIKE = "The other authors should share the text's genre, period and language."
_MOST_MARKS = 150


def reason(result: Verification) -> str:
    """Why the score got its verdict."""
    claim = result.claim
    if claim.doubt == NOT_BACKED and result.rules.line_up.is_mixed[0]:
        return f"{MIXED}: Rolling can show where."
    if claim.doubt or not claim.thresholds:
        return f"{claim.doubt}."
    low, high = (f"{each * 100:.2g}%" for each in vars(claim.thresholds).values())
    reasons = {YES: f"A Yes takes over {high}.", NO: f"A No takes under {low}."}
    return reasons.get(claim.verdict, f"That is in the gray zone, from {low} to {high}.")


def _answer(result: Verification) -> list[str]:
    if not result.thresholds:
        return [f"{result.verdict}.", reason(result)]
    author, prior = result.author, wording.starting_from(result.rules.prior)
    return [
        f"{result.verdict}.",
        f"The chance that {author} wrote it is {percent(result.score)}, {prior}.",
        reason(result),
        wording.times_likelier(result.ratio, f"from {author}", "from someone else"),
        wording.how_strong(result.ratio),
    ]


def _among_known(result: Verification, at: int) -> Chart:
    held_out, rules = result.rules.line_up.held_out, result.rules
    rows = []
    for writer, is_own in ((result.author, True), ("Other authors", False)):
        ratios = np.sort(held_out.ratios[(held_out.authors == at) == is_own, at])
        shown = ratios[spread(len(ratios), min(len(ratios), _MOST_MARKS))]
        rows += [(writer, float(f"{ratio:.3g}"), is_own) for ratio in shown]
    known = pd.DataFrame(rows, columns=["Writer", "Ratio", "is_own"])
    limits = rules.ratio_for_no if rules.can_reject(result.author) else 0.0, rules.ratio_for_yes
    return Chart(
        "This text among the known ones",
        f"Each dot is a known text, held out and claimed for {result.author}. The gray band gets "
        "“Don't know”.",
        partial(charts.among_known, result.ratio, known, limits),
        "scale",
    )


def _habits(result: Verification, at: int) -> Table:
    headings = {
        "token": "Word or mark",
        "text": "In this text",
        "author": f"By {result.author}",
        "other_authors": "By the others",
    }
    rows = result.rules.line_up.habits.departures(0, at)[list(headings)].rename(columns=headings)
    return Table(
        f"Where it differs most from {result.author}",
        rows.round(1),
        dict.fromkeys(rows.columns[1:], ".1f"),
        "habits",
        "Uses in 1,000 words. Every text differs somewhere, even from its own writer's.",
    )


def describe_verification(result: Verification, name_rival: bool) -> Section:
    model, rules, line_up = result.model, result.rules, result.rules.line_up
    author, document, at = result.author, result.document, model.authors.index(result.author)
    figures, tables = [], []
    if result.thresholds:
        figures, tables = [_among_known(result, at)], [_habits(result, at)]
        if name_rival:
            figures.append(clues_chart(result.names, result.clues, author, result.rival))
            tables.append(clues_table(result.clues, author, result.rival))
    shared = shared_sentence(line_up.shared, model.known_shared, "this text")
    words = WordChoices.of(model.options)
    flags = {
        "--text": result.is_in_corpus and document.id,
        "--author": author,
        "--name-rival": name_rival,
        **wording.claim_flags(rules),
        **words.options(),
    }
    return Section(
        f"Did {author} write {document.name}?",
        _answer(result),
        [*tables, *shared_tables([document.name], line_up.shared, model.known_shared)],
        figures,
        {
            "Compared with": counted(result.impostors, "other author"),
            **wording.claim_settings(rules),
            **words.settings(),
            **({} if result.is_in_corpus else outside_checksum(document)),
        },
        limits=[
            *wording.set_aside(line_up.set_aside),
            *filter(None, [shared]),
            *model_cautions(model),
            LIKE_WITH_LIKE,
        ],
        checks=[
            f"A No is set to be a false alarm for at most {wording.rate(rules.false_alarms)} of "
            "true claims.",
            *wording.held_out_check([rules], "a No"),
        ],
        methods=[*model_methods(model), *wording.claim_methods(rules)],
        references=[*model_references(model), *wording.CLAIM_REFERENCES],
        command=Command(
            "verify",
            flags,
            files=[] if result.is_in_corpus else ["TEXT.txt"],
            on_counts=model.table is not None,
        ),
    )
