"""Attribute: a verdict for each unknown text, and how far it can be trusted.

The page is at the foot of this file. Its parts come first, in the order that it shows them.
"""

from dataclasses import replace
from typing import NamedTuple

import streamlit as st

from core.attribution import PRECISION, Attribution, Options, attribute
from core.attribution.description import describe_verdicts, with_evidence
from core.attribution.dispatch import suits_index
from core.attribution.memory_needed import megabytes_needed
from core.attribution.options import DELTA_WORDS
from core.cases import scholars
from core.charts.attribution import MOST_NUMBERED
from core.corpus import Corpus
from core.judging.verdict import MIXED, Verdict, verdict_table
from core.many import Index
from core.many.index import megabytes_to_build
from core.methods import METHODS
from core.methods.base import WORD
from core.report import CAVEAT, Section
from core.report.wording import percent
from ui.components import casebook, report, results, true_authors, verdict_views
from ui.components import features as controls
from ui.components.widgets import (
    csv_button,
    link,
    link_to_text,
    link_to_word,
    plain,
    results_hidden,
    secondary,
    try_this,
)
from ui.shell import frame, session, settings
from ui.shell.cache import cached


class PageChoices(NamedTuple):
    options: Options
    without: list[str]
    precision: float
    closed: bool


def is_crowd(corpus: Corpus) -> bool:
    """Whether the candidates are searched through an index, which has no choice of words."""
    return suits_index(corpus, len(corpus.authors), None, None)


def choose_method() -> tuple[str, int]:
    method = settings.select(
        "Method", "method", list(METHODS), format_func=lambda name: METHODS[name].title
    )
    words = METHODS[method].words
    if METHODS[method].takes_words:
        words = settings.slider("Commonest words", "compare", 10, 2_000, words, step=10)
    return method, words


def choose(corpus: Corpus) -> PageChoices:
    with secondary():
        method, words = (None, DELTA_WORDS) if is_crowd(corpus) else choose_method()
        precision = settings.slider(
            "Precision (%)",
            "precision",
            50,
            99,
            round(PRECISION * 100),
            help="The share of verdicts that should be right. Ask for more, and more texts get "
            "“Don't know”.",
        )
        without = settings.several(
            "Leave out of the candidates",
            "without",
            corpus.authors,
            help="Their texts are then judged as unknown, and should get “Don't know”.",
        )
        options = (
            Options() if is_crowd(corpus) else controls.model_controls("attribute", corpus.has_text)
        )
    controls.full_text_control()
    # With an author left out, a case's candidates are no longer certain.
    is_certain = not session.using_own() and session.case().closed and not without
    closed = controls.closed_control(default=is_certain)
    return PageChoices(
        replace(options, method=method, words=words), without, precision / 100, closed
    )


def judge(corpus: Corpus, options: Options, without: list[str]) -> Attribution:
    return cached(
        attribute,
        corpus,
        method=options.method,
        words=options.words,
        culling=options.culling,
        without_words=sorted(options.left_out),
        only_words=sorted(options.only_words),
        as_typed=options.as_typed,
        leave_out=tuple(sorted(without)),
        private=bool(options.left_out or options.only_words),
        job="Learning the candidates",
        megabytes=megabytes_to_build(corpus)
        if is_crowd(corpus)
        else megabytes_needed(corpus, options),
    )


def show_answer(section: Section, is_hidden: bool) -> None:
    headline, *rest = section.sentences
    st.subheader("Make your guess, then reveal." if is_hidden else plain(headline), anchor=False)
    if not is_hidden:
        st.markdown(plain(" ".join(rest)))
    results.show_limits(section)


def offer_the_full_text(corpus: Corpus, verdicts: list[Verdict]) -> None:
    is_undecided = bool(verdicts) and not any(verdict.author for verdict in verdicts)
    if is_undecided and not corpus.has_text and session.has_text():
        st.markdown("Word counts alone are not enough here. Try **Read the full text**.")


def pick_text(
    corpus: Corpus, result: Attribution, verdicts: list[Verdict]
) -> tuple[int, str | None]:
    """The text to open, and the rival to weigh its best guess against if there is a choice."""
    rows = [row for row, text in enumerate(corpus) if text.author in (None, *result.without)]
    row = result.row_of(corpus.ids[controls.text_control(corpus, rows)])
    rivals = [name for name, _ in verdicts[row].candidates[1:]]
    if len(rivals) < 2:
        return row, None
    of_the_case = () if session.using_own() else session.case().rivals
    return row, settings.select(
        "Against",
        "against",
        rivals,
        next((name for name in rivals if name in of_the_case), None),
        format_func="against {}".format,
        label_visibility="collapsed",
        width=180,
    )


def show_evidence(corpus: Corpus, evidence: Section, verdict: Verdict) -> None:
    st.markdown("  \n".join(map(plain, evidence.sentences)))
    for chart in evidence.charts:
        results.show_chart(chart, titled=False)
    results.show_limits(evidence)
    if not corpus.has_text and not corpus.public:
        return
    with st.container(horizontal=True):
        link_to_text(verdict.id)
        for clues in (table.rows for table in evidence.tables if "Feature" in table.rows):
            favoring = clues["Feature"][(clues["Kind"] == WORD) & (clues["Weight"] > 0)]
            if len(favoring):
                link_to_word(favoring.iloc[0])


def show_verdicts(
    corpus: Corpus, result: Attribution, verdicts: list[Verdict], section: Section
) -> Section:
    """Every verdict beside one text's evidence. Gives the section with that evidence in it."""
    left, right = st.columns(2, gap="medium")
    with right, st.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            row, against = pick_text(corpus, result, verdicts)
        section = with_evidence(section, result, row, verdicts[row], against)
        evidence = section.part("text")
        show_evidence(corpus, evidence, verdicts[row])
    with left:
        for chart in section.charts:
            results.show_chart(chart, titled=False)
        verdict_views.show_cross_examination(evidence, verdicts[row].name)
        if verdicts[row].reason == MIXED and corpus.has_text:
            label, text = "See who wrote which part", verdicts[row].id
            link("pages/rolling.py", label, ":material/timeline:", text=text)
    own_tables = [each for each in section.tables if each.name != "shared-passages"]
    tables = [*own_tables[:1], *evidence.tables, *own_tables[1:]]
    if not tables:
        return section
    for tab, table in zip(st.tabs([plain(each.title) for each in tables]), tables, strict=True):
        with tab:
            results.show_table(table, titled=False)
    return section


def show_index_record(record: Section) -> None:
    results.show_limits(record)
    for chart in record.charts:
        results.show_chart(chart)
    with st.expander("The numbers"):
        for table in record.tables:
            results.show_table(table)
    link("pages/many_authors.py", "Compare with Koppel's method", ":material/groups:")


def introduce(record: Section) -> None:
    st.header(record.title, anchor=False)
    st.markdown(plain(" ".join(record.sentences)))


def show_record(result: Attribution, record: Section) -> None:
    if isinstance(result.model, Index):
        introduce(record)
        show_index_record(record)
        return
    if not len(held_out := result.held_out):
        introduce(record)
        return
    # With no unknown text the matrix is the answer, so it starts level with the heading.
    left, right = st.columns(2, gap="medium")
    with left:
        introduce(record)
        with st.container(horizontal=True):
            for label, share, meaning in (
                ("Held-out", held_out.accuracy, "Known texts named rightly while hidden."),
                ("Balanced", held_out.balanced_accuracy, "With every author counting equally."),
                ("Baseline", held_out.baseline, "Always naming the commonest author."),
            ):
                st.metric(label, percent(share), help=meaning)
        results.show_table(record.table("methods"))
    with right if len(result.candidates) <= MOST_NUMBERED else st.container():
        results.show_chart(record.chart("confusion"))
    with st.expander(record.table("confusion").title):
        results.show_table(record.table("confusion"), titled=False)


frame.page("Attribute", "Who wrote the unknown texts?")
corpus = controls.evidence()

answer = st.container(gap="xxsmall")  # It stands above the controls that it depends on.
with st.container(horizontal=True, vertical_alignment="center"):
    choices = choose(corpus)
    with answer:
        result = judge(corpus, choices.options, choices.without)
        section = describe_verdicts(result, choices.precision, choices.closed)
        verdicts = result.verdicts(choices.precision, choices.closed)
        is_hidden = bool(verdicts) and results_hidden()
        show_answer(section, is_hidden)
        if not is_hidden:
            offer_the_full_text(corpus, verdicts)
    if verdicts:
        true_authors.reveal_button(corpus)
    if verdicts and not is_hidden:
        csv_button(verdict_table(verdicts), "verdicts", "Download verdicts")
    elif not verdicts and session.using_own():
        link("pages/your_texts.py", "Add a text, or mark one unknown", ":material/upload_file:")

ours = {verdict.id: verdict.author for verdict in verdicts}
true_authors.compare(corpus, ours)
if verdicts and not is_hidden:
    section = show_verdicts(corpus, result, verdicts, section)
verdict_views.show_shared_passages(section)
casebook.conclusion(lambda case: scholars.on_verdicts(case, ours))

show_record(result, section.part("trust"))
st.markdown(CAVEAT)
if not is_hidden:
    report.controls(section)
if is_crowd(corpus):
    try_this("Under Settings, ask for 99% precision. Which verdicts are left?")
elif len(result.candidates) > 2 and not choices.without:
    try_this(
        f"Under Settings, leave {plain(corpus.authors_by_size[-1])} out of the candidates. How "
        "many of those texts get “Don't know”, as they should?"
    )
else:
    try_this("Under Settings, choose another method. Do the best guesses hold?")
