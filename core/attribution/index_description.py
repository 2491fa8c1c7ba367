"""An index of many authors: its record on held-out snippets, and what one text shares."""

from dataclasses import replace
from functools import partial

import pandas as pd

from ..charts import many as charts
from ..charts.styles import HasAuthors
from ..judging.verdict import Verdict
from ..many import Index
from ..many.index import CUT_WARNING
from ..many.record import METHOD_NAMES, Record
from ..many.trials import IndexMethod
from ..report import Chart, Section, Table
from ..report.references import KOPPEL_2006, cited
from ..report.wording import listed, percent
from .evidence_description import chances_chart, clues_table
from .method_description import SHARED_PASSAGES

RESPONSIBLE_USE = (
    "Naming an anonymous writer can cost them their job, their freedom or their safety. A match "
    "is a lead, not proof: it can come from a shared topic, and the true author may not be "
    "among the candidates. Check it against other evidence before anyone is named."
)
_KINDS = {"Word": "Rare words", "Word pair": "Rare pairs", "Habit": "Habits"}
_MOST_OF_A_KIND = 8
_CALLED: dict[IndexMethod, str] = {
    "rerank": "our reranker",
    "koppel": "the method of Koppel et al. (2006)",
}
_BOTH_METHODS = (
    f"The paper's method ({cited(KOPPEL_2006)}) ranks the authors by cosine in three ways: "
    "TF-IDF of content words, binary IDF of content words, and TF-IDF of function words and "
    "marks. For each ranking, a linear SVM learns when to trust the top author.",
    "The reranker adds runs of letters, word pairs and habits of capitals and spacing, marks down "
    "authors who resemble everyone, and weighs a shortlist against each other and against none.",
    "Both learned when to answer from snippets that were held out from the known texts.",
)


def answer(verdict: Verdict) -> list[str]:
    """For a search of one text."""
    name, sure = f"“{verdict.name}”", percent(verdict.confidence)
    if verdict.author:
        return [f"{verdict.author} is the likeliest author of {name}.", f"Confidence: {sure}."]
    sentences = [f"Don't know who wrote {name}.", f"{verdict.reason}."]
    if not verdict.best_guess:
        return sentences
    nearest = f"The nearest is {verdict.best_guess}"
    if not verdict.is_measured:
        return [*sentences, f"{nearest}."]
    if verdict.doubt == "weak":
        return [*sentences, f"{nearest}, at {sure}, and an answer needs {percent(verdict.needed)}."]
    return [*sentences, f"{nearest}, at {sure}."]


def match(authors: HasAuthors, verdict: Verdict, clues: pd.DataFrame, rival: str) -> Section:
    """What a text shares with its best guess."""
    sentences = [
        f"{title}: {' · '.join(features)}"
        for kind, title in _KINDS.items()
        if (features := list(clues["Feature"][clues["Kind"] == kind].head(_MOST_OF_A_KIND)))
    ]
    if not verdict.author:
        sentences.append("Any two writers share a few rare words. These were not enough.")
    leaders = []
    if verdict.is_measured:
        leaders.append(chances_chart(authors, verdict))
    else:
        sentences.append(f"In order of likeness: {listed([n for n, _ in verdict.candidates])}.")
    chances = verdict.chances()
    formats = dict.fromkeys(chances.columns[1:], ".1%")
    tables = [
        Table("Candidates", chances, formats, "candidates"),
        clues_table(clues, str(verdict.best_guess), rival),
    ]
    title = f"What “{verdict.name}” shares with {verdict.best_guess}"
    return Section(title, sentences, tables, leaders, name="text")


def _record_answer(
    record: Record, precision: float, method: IndexMethod, closed: bool
) -> list[str]:
    """How `method` does, and then the other."""
    sentences = []
    for each in sorted(_CALLED, key=lambda each: each != method):
        outcome = record.outcome(each, precision, closed)
        sentences.append(
            f"{_CALLED[each]} names an author for {outcome.answered:.0%} of snippets, and "
            f"{outcome.precision:.0%} of those names are right."
            if outcome.answered
            else f"{_CALLED[each]} gives no answer when asked for {precision:.0%}, since it never "
            "reached that on its own test snippets of this length."
        )
    return [
        f"Among {record.authors:,} candidates, {sentences[0]}",
        f"By comparison, {sentences[1]}",
    ]


def _shares(title: str, rows: pd.DataFrame, name: str) -> Table:
    formats = dict.fromkeys(rows.select_dtypes(float).columns, ".1%")
    return Table(title, rows, formats, name, folded=name != "outcomes")


def _about_outsiders(record: Record, precision: float, closed: bool) -> str:
    if closed:  # The trials keep no outsider's chance under that assumption.
        return "The reranker rules out outsiders here, so a stranger's text may get a name."
    return (
        "With the true author taken out of the candidates, the reranker still names someone for "
        f"{record.outsiders_named(precision):.1%}."
    )


def _figures(record: Record, precision: float, method: IndexMethod, closed: bool) -> Section:
    outcomes, ranks = record.outcome_table(precision, closed), record.rank_table()
    trade = record.closed_trade_table if closed else record.trade_table
    return Section(
        "How far can it be trusted?",
        _record_answer(record, precision, method, closed),
        [
            _shares("Outcomes", outcomes, "outcomes"),
            _shares("Answers against precision", trade, "precision"),
            _shares("The true author's rank", ranks, "ranks"),
        ],
        [
            Chart(
                "Right, wrong or don't know",
                "Each bar runs from right answers, through wrong ones, to none, as in the paper's "
                f"Figure 2. {_about_outsiders(record, precision, closed)}",
                partial(charts.outcome_chart, outcomes),
                "outcomes",
            ),
            Chart(
                "More answers, more mistakes",
                f"A mark is at the {precision:.0%} that was asked for, if the method then answers. "
                "Up and to the right is better.",
                partial(charts.trade_chart, trade, precision),
                "precision",
            ),
            Chart(
                "Where does the true author rank?",
                f"The paper's Figure 1. Guessing at random is right 1 time in {record.authors:,}.",
                partial(charts.rank_chart, ranks),
                "ranks",
            ),
        ],
        name="trust",
    )


def record_of(index: Index, precision: float, closed: bool) -> Section:
    """The part on how far an index of the user's own can be trusted."""
    figures = _figures(index.record, precision, index.method, closed)
    limits = [
        f"Measured on {len(index.record.snippets):,} snippets held out from your known texts, "
        "which also set the thresholds. Texts on other subjects or from other years will be harder."
    ]
    if index.cuts_documents:
        limits.append(CUT_WARNING)
    return replace(figures, limits=limits)


def index_methods(index: Index) -> list[str]:
    return [
        f"Each text was compared with an index of {len(index.authors):,} authors, and judged by "
        f"{_CALLED[index.method]}.",
        *([SHARED_PASSAGES] if len(index.runs.hashes) else []),
        *_BOTH_METHODS,
        f"The record is that of the {len(index.record.snippets):,} full-length snippets, each "
        "judged by learners that were fitted without it.",
    ]


def describe_recorded_run(record: Record, precision: float) -> Section:
    """The run on bloggers that ships with Publius. It has no texts, so no command repeats it."""
    return replace(
        _figures(record, precision, "rerank", closed=False),
        title=f"Can we find one writer among {record.authors:,}? (A recorded run)",
        limits=[
            f"A recorded run on the Blog Authorship Corpus: {len(record.snippets):,} snippets of "
            "500 words or more, kept as scores and ranks. It is not about your texts or any case."
        ],
        settings={"Precision asked for": f"{precision:.0%}", "Method": METHOD_NAMES["rerank"]},
        methods=_BOTH_METHODS,
        references=[KOPPEL_2006],
    )
