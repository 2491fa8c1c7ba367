"""One author and one text or, for a class, each new text and the writer whose name is on it."""

from dataclasses import replace

import streamlit as st

from core.attribution import MOST_CANDIDATES, Options
from core.attribution.memory_needed import megabytes_needed
from core.corpus import Corpus
from core.runtime import memory
from core.stylometry.claim_rules import EVEN_ODDS, FALSE_ALARMS
from core.stylometry.line_up import MOST_VERIFIED_WORDS
from core.stylometry.verification import verify
from ui.components import class_claims, report, results, upload
from ui.components import features as controls
from ui.components.verdict_views import show_shared_passages
from ui.components.widgets import (
    link_to_text,
    offer_another_case,
    plain,
    secondary,
    stop_on_error,
    try_this,
)
from ui.shell import frame, session, settings
from ui.shell.cache import cached

QUESTIONS = {"one": "One text", "class": "A whole class"}
FALSE_ALARM_PERCENTS = (0.5, 1, 2, 5, 10)


def rate_controls() -> tuple[float, float]:
    prior = settings.slider(
        "Chance before reading",
        "verify.prior",
        1,
        99,
        round(100 * EVEN_ODDS),
        format="%d%%",
        help="How likely a claim is on other grounds. It changes the score, and not the ratio.",
    )
    false_alarms = settings.select(
        "False alarms, at most",
        "verify.alarms",
        [f"{each:g}" for each in FALSE_ALARM_PERCENTS],
        f"{100 * FALSE_ALARMS:g}",
        format_func=lambda each: f"{each}% of true claims",
        help="Allow more, and more false claims are caught, but more true ones are doubted.",
    )
    return prior / 100, float(false_alarms) / 100


def megabytes_to_learn(corpus: Corpus, options: Options) -> float:
    options = replace(options, most_words=MOST_VERIFIED_WORDS)
    return megabytes_needed(corpus, options, MOST_CANDIDATES)


def whole_class(corpus: Corpus) -> None:
    with heading:
        frame.ask("Is each new text like its writer's earlier work?")
    with bar:
        class_claims.change_button(corpus)
        with secondary():
            rates, options = rate_controls(), controls.model_controls("verify", corpus.has_text)
    texts = class_claims.new_texts(corpus)
    result = cached(
        class_claims.check,
        class_claims.Submission(corpus, texts),
        options,
        job="Learning the earlier work",
        megabytes=megabytes_to_learn(corpus, options) + memory.megabytes_needed(texts.characters),
    )
    section = class_claims.show(result.at(*rates))
    show_shared_passages(section)
    report.controls(section)
    try_this("Ask the writer to talk you through the text, and to show their notes or drafts.")


def one_claim() -> None:
    with heading:
        frame.ask("Did this author write this text?")
    corpus = controls.evidence()
    with bar:
        authors = corpus.authors_by_size
        author = settings.select(
            "Author", "verify.author", authors, label_visibility="collapsed", width=170
        )
        picker = st.container(width="content")
        with st.popover("Another text", icon=":material/content_paste:"):
            outside = upload.one_text("A text that is not in the corpus", "verify")
        with secondary():
            rates = rate_controls()
            name_rival = settings.toggle(
                "Name the nearest other author",
                "verify.rival",
                not session.using_own(),
                help="Someone is always nearest. That is no sign that they wrote it.",
            )
            options = controls.model_controls("verify", corpus.has_text)
        controls.full_text_control()
    with picker:
        if outside:
            st.markdown(f"Your text, {plain(outside.id)}")
        text = outside or controls.text_control(corpus)

    # One line-up serves every author in it, unless the corpus is so large that it is drawn by lot.
    result = cached(
        verify,
        corpus,
        text,
        author if len(authors) > MOST_CANDIDATES else None,
        options,
        private=bool(outside or options.left_out or options.only_words),
        job="Learning the authors",
        megabytes=megabytes_to_learn(corpus, options),
    )
    with stop_on_error():
        result = result.about(author, *rates)
    controls.wait_for_guesses(f"Did {plain(author)} write {plain(result.document.name)}?")

    section = result.describe(name_rival)
    results.show_answer(section)
    if section.charts:
        left, right = st.columns(2, gap="medium")
        with left:
            results.show_chart(section.chart("scale"))
        with right:
            if name_rival:
                results.show_chart(section.chart("evidence"))
            else:
                results.show_table(section.table("habits"))
    results.show_checks(section)
    results.show_limits(section)
    if section.charts and name_rival:
        with st.expander("The evidence"):
            results.show_table(section.table("evidence"), titled=False)
            results.show_table(section.table("habits"))
    show_shared_passages(section)
    if not outside and (corpus.has_text or corpus.public):
        link_to_text(result.document.id)
    report.controls(section)
    try_this("Choose a text whose author is known, and test it against someone else.")


frame.page("Verify")
heading, bar = st.container(), st.container(horizontal=True, vertical_alignment="center")
if not session.corpus().authors:
    with heading:
        frame.ask("Did this author write this text?")
    st.info("This needs texts whose author is known. Label or load some under Your texts.")
    offer_another_case()
    st.stop()
with bar:
    question = session.using_own() and settings.segments(
        "Question",
        "verify.ask",
        list(QUESTIONS),
        format_func=QUESTIONS.get,
        label_visibility="collapsed",
    )
if question == "class":
    whole_class(session.corpus())
else:
    one_claim()
