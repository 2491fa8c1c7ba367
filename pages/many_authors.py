"""One text among hundreds or thousands of candidates, or the recorded run on 10,000 bloggers."""

from functools import partial

import numpy as np
import streamlit as st

from core.attribution import MOST_CANDIDATES, PRECISION, attribute, summary
from core.corpus import Corpus
from core.many import INDEX_METHODS, build_index
from core.many.index import CUT_WARNING, megabytes_to_build
from core.many.record import HIGHEST_PERCENT, LOWEST_PERCENT, METHOD_NAMES, load_record
from ui.components import many_views, report, upload, verdict_views
from ui.components.features import show_answer, text_control, wait_for_guesses
from ui.components.widgets import link, link_to_text, plain, secondary, try_this
from ui.shell import frame, session, settings
from ui.shell.cache import cached

FEWEST_AUTHORS = 20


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


def recorded_run() -> None:
    record = load_record()
    frame.ask(f"Can we find one writer among {record.authors:,}?")
    if settings.read_text("case") and not session.using_own():
        st.markdown(f"{session.case().title} has too few authors, so this page shows bloggers.")
    answer = st.container()
    control, source = st.columns([1, 2], gap="medium", vertical_alignment="center")
    with control:
        precision = precision_control()
    with source:
        st.caption(
            f"**A recorded run** on the Blog Authorship Corpus: {len(record.snippets):,} "
            "snippets of 500 words or more, kept as scores and ranks. To search your own "
            f"candidates, load texts by {FEWEST_AUTHORS} or more authors under Your texts."
        )
    with answer:
        wait_for_guesses("Given 500 words, how often can the right blogger be named?")
        show_answer(many_views.record_answer(record, precision))
    many_views.show_figures(record, precision)
    link("pages/your_texts.py", "Load your own candidates", ":material/upload_file:")


def own_texts(corpus: Corpus) -> None:
    frame.ask(f"Which of {len(corpus.authors):,} authors wrote this?")
    megabytes = megabytes_to_build(corpus)
    with st.container():  # Keeps the controls in place, and open, once the bar is gone.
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

    make_section = partial(many_views.record_section, built.record)
    if document:
        wait_for_guesses(f"Who wrote “{plain(document.name)}”?")
        result = attribute(built, Corpus.of_one(document), method=method)
        [verdict] = result.verdicts(precision)
        show_answer([*many_views.answer(verdict), *summary.cautions(result)])
        if verdict.best_guess:
            many_views.show_match(corpus, verdict, result.clues(0))
            verdict_views.show_cross_examination(result, 0, verdict, can_roll=False)
            make_section = partial(many_views.match_section, corpus, result)
        verdict_views.show_shared_passages(result)
        if not outside:
            link_to_text(document.id)
        st.subheader("How far can it be trusted?", anchor=False)
    show_answer(many_views.record_answer(built.record, precision, method))
    st.caption(
        f"Measured on {len(built.record.snippets):,} snippets held out from your known texts, "
        "which also set the thresholds. Texts on other subjects or from other years will be "
        f"harder.{'' if document else ' Paste or upload a text to look for its author.'}"
    )
    if len(corpus.authors) <= MOST_CANDIDATES:
        link(
            "pages/attribute.py",
            "Among so few, Attribute may answer more",
            ":material/fingerprint:",
        )
    if built.cuts_documents:
        st.warning(CUT_WARNING)
    many_views.show_figures(built.record, precision)
    report.controls(lambda: make_section(precision, method))


frame.page("Many authors")
current = session.corpus()
if session.using_own() and current.has_text and len(current.authors) >= FEWEST_AUTHORS:
    own_texts(current)
else:
    recorded_run()
st.warning(f"**Use it with care.** {many_views.RESPONSIBLE_USE}", icon=":material/balance:")
try_this(
    f"Move the slider from {LOWEST_PERCENT}% to {HIGHEST_PERCENT}%. How many answers does the "
    "last point of precision cost? Which setting would you want if you were the one named?"
)
