"""The parts of the Many authors page: one text's verdict, and the figures on known snippets."""

from collections.abc import Callable
from typing import NamedTuple

import pandas as pd
import streamlit as st

from core.attribution import Attribution, summary
from core.charts.attribution import chances
from core.charts.base import AnyChart
from core.charts.many import outcome_chart, rank_chart, trade_chart
from core.corpus import Corpus
from core.judging.verdict import Verdict
from core.many.record import METHOD_NAMES, Record
from core.many.trials import IndexMethod
from core.report.wording import percent
from ui.components import features as controls
from ui.components import report
from ui.components.widgets import plain, show_table
from ui.shell.charts import show_cached_chart

RESPONSIBLE_USE = (
    "Naming an anonymous writer can cost them their job, their freedom or their safety. A match "
    "is a lead, not proof: it can come from a shared topic, and the true author may not be "
    "among the candidates. Check it against other evidence before anyone is named."
)
_KINDS = {"Word": "Rare words", "Word pair": "Rare pairs", "Habit": "Habits"}
_CALLED: dict[IndexMethod, str] = {
    "rerank": "our reranker",
    "koppel": "the method of Koppel et al. (2006)",
}


class Figure(NamedTuple):
    title: str
    build: Callable[..., AnyChart]
    arguments: tuple[float, ...]
    alt_text: str
    caption: str


def record_answer(record: Record, precision: float, method: IndexMethod = "rerank") -> list[str]:
    """How `method` does, and then the other."""
    sentences = []
    for each in sorted(_CALLED, key=lambda each: each != method):
        outcome = record.outcome(each, precision)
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


def figures(record: Record, precision: float) -> list[Figure]:
    firsts = ", ".join(f"{name} {share:.0%}" for name, share in record.first_ranked.items())
    return [
        Figure(
            "Right, wrong or don't know",
            outcome_chart,
            (precision,),
            " ".join(record_answer(record, precision)),
            "The paper's Figure 2. With the true author taken out of the candidates, the "
            f"reranker still names someone for {record.outsiders_named(precision):.1%}.",
        ),
        Figure(
            "More answers, more mistakes",
            trade_chart,
            (precision,),
            "For each method, the share of answers that are right against the share of snippets "
            f"answered, marked at {precision:.0%} asked for.",
            "The marks follow the slider. Up and to the right is better.",
        ),
        Figure(
            "Where does the true author rank?",
            rank_chart,
            (),
            f"Share of snippets by the true author's rank. Ranked first: {firsts}.",
            f"The paper's Figure 1. Guessing at random is right 1 time in {record.authors:,}.",
        ),
    ]


def show_figures(record: Record, precision: float) -> None:
    outcomes, trade, ranks = figures(record, precision)
    tables = record.outcome_table(precision), record.trade_table, record.rank_table()
    cells = [*st.columns(2, gap="medium"), *st.columns(2, gap="medium")]
    for cell, figure in zip(cells, (outcomes, trade, ranks), strict=False):
        with cell:
            st.markdown(f"##### {figure.title}", anchors=False)
            show_cached_chart(figure.build, record, *figure.arguments, alt_text=figure.alt_text)
            st.caption(figure.caption)
    with cells[-1]:
        _explain_terms()
    with st.expander("The numbers"):
        for name, table in zip(("outcomes", "precision", "ranks"), tables, strict=True):
            shares = table.select_dtypes(float).columns
            formats = dict.fromkeys(shares, st.column_config.NumberColumn(format="percent"))
            show_table(table, name, alt=f"The {name} behind the charts", column_config=formats)


def _explain_terms() -> None:
    st.markdown("##### How do the two methods work?", anchors=False)
    st.markdown(
        "**Koppel et al.** rank the authors three ways. *Content TF-IDF* counts shared words, "
        "and rare ones count for more. *Binary IDF* asks only whether a word is there. *Style* "
        "uses function words, such as “of”, and punctuation. For each ranking a classifier "
        "learns when to trust the top author. Their *own rule* answers when the trusted "
        "rankings name exactly one.\n\n"
        "**The reranker** adds letter sequences, word pairs and habits of capitals and spacing, "
        "and marks down authors who resemble everyone. It then weighs the best 20 against each "
        "other and against “none of these”.\n\n"
        "Both learn when to answer from snippets held out from the known texts."
    )


def answer(verdict: Verdict) -> list[str]:
    name, sure = f"“{verdict.name}”", percent(verdict.confidence)
    if verdict.author:
        return [f"{verdict.author} is the likeliest author of {name}.", f"Confidence: {sure}."]
    sentences = [f"Don't know who wrote {name}.", f"{verdict.reason}."]
    if verdict.best_guess:
        needed = f", and an answer needs {percent(verdict.needed)}" * (verdict.doubt == "weak")
        sentences.append(
            f"The nearest is {verdict.best_guess}{f', at {sure}{needed}' * verdict.is_measured}."
        )
    return sentences


def show_match(corpus: Corpus, verdict: Verdict, evidence: pd.DataFrame) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        st.markdown("##### The leading candidates", anchors=False)
        controls.show_chances(corpus, verdict)
    with right:
        st.markdown(f"##### Shared with {plain(verdict.best_guess)}", anchors=False)
        for kind, title in _KINDS.items():
            controls.show_features(title, evidence["Feature"][evidence["Kind"] == kind][:8])
        if not verdict.author:
            st.caption("Any two writers share a few rare words. These were not enough.")
    with st.expander("The evidence"):
        formats = {"Chance": st.column_config.NumberColumn(format="percent")}
        show_table(verdict.chances(), "candidates", alt="Candidates", column_config=formats)
        controls.show_evidence_table(evidence, *(name for name, _ in verdict.candidates[:2]))


def match_section(
    corpus: Corpus, result: Attribution, precision: float, method: IndexMethod
) -> report.Section:
    [verdict] = result.verdicts(precision)
    return report.Section(
        f"Which of {len(result.candidates):,} authors wrote “{verdict.name}”?",
        [*answer(verdict), summary.track_record(result, precision)],
        [
            report.Table("Candidates", verdict.chances(), {"Chance": ".1%"}),
            report.Table("What the text shares with the first", result.clues(0)),
        ],
        [report.figure(*chances(corpus, verdict, 12))] if verdict.is_measured else [],
        {"Method": METHOD_NAMES[method], "Precision asked for": f"{precision:.0%}"},
        [*summary.cautions(result), RESPONSIBLE_USE],
    )


def record_section(record: Record, precision: float, method: IndexMethod) -> report.Section:
    return report.Section(
        f"How well can {record.authors:,} authors be told apart?",
        record_answer(record, precision, method),
        charts=[
            report.figure(figure.build(record, *figure.arguments), figure.alt_text)
            for figure in figures(record, precision)
        ],
        settings={"Held-out snippets": len(record.snippets), "Asked for": f"{precision:.0%}"},
        limits=[RESPONSIBLE_USE],
    )
