"""One text among hundreds or thousands of candidates, or the recorded run on 10,000 bloggers."""

from dataclasses import replace

import numpy as np
import streamlit as st

from core.attribution import MOST_CANDIDATES, PRECISION, attribute
from core.attribution.index_description import RESPONSIBLE_USE, describe_recorded_run
from core.corpus import Corpus
from core.many import INDEX_METHODS, build_index
from core.many.index import megabytes_to_build
from core.many.record import HIGHEST_PERCENT, LOWEST_PERCENT, METHOD_NAMES, Record, load_record
from core.report import Section
from ui.components import report, results, upload, verdict_views
from ui.components.features import text_control, wait_for_guesses
from ui.components.widgets import link, link_to_text, plain, secondary, try_this
from ui.shell import frame, session, settings
from ui.shell.cache import cached

FEWEST_AUTHORS = 20
THE_TWO_METHODS = """
**Koppel et al.** rank the authors three ways. *Content TF-IDF* counts shared words, and rare ones
count for more. *Binary IDF* asks only whether a word is there. *Style* uses function words, such
as “of”, and punctuation. For each ranking a classifier learns when to trust the top author. Their
*own rule* answers when the trusted rankings name exactly one.

**The reranker** adds letter sequences, word pairs and habits of capitals and spacing, and marks
down authors who resemble everyone. It then weighs the best 20 against each other and against
“none of these”.

Both learn when to answer from snippets held out from the known texts.
"""


def precision_control() -> float:
    percent = settings.slider(
        "Answers that should be right",
        "many.precision",
        LOWEST_PERCENT,
        HIGHEST_PERCENT,
        round(100 * PRECISION),
        format="%d%%",
        width=320,
        help="The precision. The higher you set it, the more often the answer is “Don't know”.",
    )
    return percent / 100


def show_figures(figures: Section, record: Record, precision: float) -> None:
    cells = [*st.columns(2, gap="medium"), *st.columns(2, gap="medium")]
    for cell, chart in zip(cells, figures.charts, strict=False):
        with cell:
            results.show_chart(chart, made_from=(record, precision))
    with cells[-1]:
        st.markdown("##### How do the two methods work?", anchors=False)
        st.markdown(THE_TWO_METHODS)
    with st.expander("The numbers"):
        for table in figures.tables:
            results.show_table(table)


def show_match(match: Section) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        for chart in match.charts:
            results.show_chart(chart)
    with right if match.charts else left:
        st.markdown(f"##### {plain(match.title)}", anchors=False)
        for sentence in match.sentences:
            st.markdown(plain(sentence))
    if match.tables:
        with st.expander("The evidence"):
            for table in match.tables:
                results.show_table(table)
    verdict_views.show_cross_examination(match, "this text")


def recorded_run() -> None:
    record = load_record()
    frame.ask(f"Can we find one writer among {record.authors:,}?")
    if settings.read_text("case") and not session.using_own():
        st.markdown(f"{session.case().title} has too few authors, so this page shows bloggers.")
    answer = st.container()  # It stands above the slider that it depends on.
    control, source = st.columns([1, 2], gap="medium", vertical_alignment="center")
    with control:
        precision = precision_control()
    section = cached(describe_recorded_run, record, precision)
    with source:
        results.show_limits(section)
    with answer:
        wait_for_guesses("Given 500 words, how often can the right blogger be named?")
        results.show_answer(section)
    show_figures(section, record, precision)
    label = f"To search your own candidates, load texts by {FEWEST_AUTHORS} or more authors"
    link("pages/your_texts.py", label, ":material/upload_file:")
    report.controls(replace(section, limits=[*section.limits, RESPONSIBLE_USE]))


def own_texts(corpus: Corpus) -> None:
    frame.ask(f"Which of {len(corpus.authors):,} authors wrote this?")
    megabytes = megabytes_to_build(corpus)
    built = cached(build_index, corpus, job="Indexing the authors", megabytes=megabytes)
    with st.container(horizontal=True, vertical_alignment="center"):
        picker = st.container(width="content")
        with st.popover("Paste or upload", icon=":material/content_paste:"):
            outside = upload.one_text("A text by an unknown author", "many")
        precision = precision_control()
        with secondary():
            method = settings.segments(
                "Method", "many.method", INDEX_METHODS, format_func=METHOD_NAMES.get
            )
    # Known texts are in the index, and would only match themselves.
    document, unknown = outside, np.flatnonzero(~corpus.known).tolist()
    if unknown and not outside:
        with picker:
            document = corpus[text_control(corpus, unknown)]
    if document:
        wait_for_guesses(f"Who wrote “{plain(document.name)}”?")

    result = attribute(built, Corpus((document,) if document else ()), method=method)
    result = replace(result, authors_by_size=corpus.authors_by_size, is_outside=bool(outside))
    section = result.describe(precision)
    results.show_answer(section)
    # The warning on naming people ends the page, in a box of its own.
    cautions = [limit for limit in section.limits if limit != RESPONSIBLE_USE]
    results.show_limits(replace(section, limits=cautions))
    if document:
        show_match(section.part("text"))
    else:
        st.markdown("Paste or upload a text to look for its author.")
    verdict_views.show_shared_passages(section)
    if document and not outside:
        link_to_text(document.id)

    figures = section.part("trust")
    st.subheader(figures.title, anchor=False)
    results.show_answer(figures)
    results.show_limits(figures)
    if len(corpus.authors) <= MOST_CANDIDATES:
        label = "Among so few, Attribute may answer more"
        link("pages/attribute.py", label, ":material/fingerprint:")
    show_figures(figures, built.record, precision)
    report.controls(section)


frame.page("Many authors")
current = session.corpus()
if session.using_own() and current.has_text and len(current.authors) >= FEWEST_AUTHORS:
    own_texts(current)
else:
    recorded_run()
st.warning(f"**Use it with care.** {RESPONSIBLE_USE}", icon=":material/balance:")
try_this(
    f"Move the slider from {LOWEST_PERCENT}% to {HIGHEST_PERCENT}%. How many answers does the "
    "last point of precision cost? Which setting would you want if you were the one named?"
)
