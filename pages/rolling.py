"""Along one text: who leads where or, with no candidates, where its style breaks."""

from dataclasses import replace

import numpy as np
import streamlit as st

from core.attribution import MOST_CANDIDATES
from core.attribution.memory_needed import megabytes_needed
from core.cases import scholars
from core.corpus import Corpus
from core.runtime import memory
from core.stylometry.breaks import find_breaks
from core.stylometry.rolling import MOST_ROLLED_WORDS, WINDOWS, prepare, slide
from ui.components import casebook, report, results, rolling_views
from ui.components import features as controls
from ui.components.verdict_views import show_shared_passages
from ui.components.widgets import link, plain, secondary, try_this
from ui.shell import frame, session, settings
from ui.shell.cache import cached

QUESTIONS = {"who": "Who wrote which part?", "hands": "Is it by one hand?"}


def one_hand(corpus: Corpus) -> None:
    with heading:
        frame.ask("Is this by one hand?")
    with bar:
        is_book = not session.has_text()
        if is_book:
            st.caption("These are only counts, so all the texts are read as chapters of one.")
        elif len(corpus) > 1:
            is_book = settings.toggle("All texts, as chapters", "rolling.whole", not corpus.authors)
        row = None if is_book else controls.text_control(corpus, prefer=-1)
        with secondary():
            left_out, only_words = controls.left_out_control(), controls.own_words_control()
    if row is not None:
        corpus = session.corpus_with_text()
    result = cached(
        find_breaks,
        corpus,
        left_out,
        row,
        only_words=only_words,
        private=bool(left_out or only_words),
        job="Looking for breaks",
        megabytes=memory.megabytes_needed(characters=corpus.characters),
    )
    name = result.manuscript.name
    controls.wait_for_guesses(f"Is {plain(name)} the work of one hand, or of more?")
    section = result.describe()
    results.show_answer(section)
    rolling_views.show_breaks(result, section)
    if row is None:
        ends = [change.chapter or "" for change in result.changes]
        casebook.conclusion(lambda case: scholars.on_breaks(case, ends))
    with st.expander("Every break and point"):
        for table in section.tables[:0:-1]:
            results.show_table(table)
    report.controls(section)
    try_this("Do the words that differ belong to a writer's habits, or to the story?")


def who_wrote_which() -> None:
    with heading:
        frame.ask("Who wrote which part of this text?")
    corpus = session.corpus_with_text()
    with bar:
        row = controls.text_control(corpus, prefer=-1)
        with secondary():
            window = settings.select(
                "Window",
                "rolling.window",
                [0, *WINDOWS],
                format_func=lambda words: f"{words:,} words" if words else "To suit the text",
                help="The passage judged at each step. Longer is surer, but blurs insertions.",
            )
            candidates = settings.several(
                "Candidates",
                "rolling.authors",
                corpus.authors,
                () if session.using_own() else session.case().distinct,
                max_selections=MOST_CANDIDATES,
                placeholder="All authors",
            )
            closed, options = controls.closed_control(), controls.model_controls("rolling", True)
    known_rows = np.flatnonzero(np.isin(corpus.labels, candidates or corpus.authors))
    is_private = bool(options.left_out or options.only_words)
    prepared = cached(
        prepare,
        corpus,
        row,
        sorted(candidates),
        options,
        private=is_private,
        job="Learning the candidates",
        megabytes=megabytes_needed(
            corpus.select([row, *known_rows]), replace(options, most_words=MOST_ROLLED_WORDS)
        ),
    )
    result = cached(
        slide,
        prepared,
        window,
        closed,
        private=is_private,
        job="Sliding the window",
        megabytes=prepared.megabytes_to_slide,
    )
    controls.wait_for_guesses(f"Is {plain(corpus.names[row])} the work of one hand, or of more?")
    section = result.describe()
    results.show_answer(section)
    rolling_views.show_hands(result, section)
    results.show_checks(section)
    results.show_limits(section)
    to_verify = {"text": corpus.ids[row], "verify.outside": None, "verify.ask": None}
    link(
        "pages/verify.py", "Verify this text against one author", ":material/verified:", **to_verify
    )
    with st.expander("Every stretch and window"):
        results.show_table(section.table("stretches"))
        results.show_table(section.table("windows"))
    show_shared_passages(section)
    report.controls(section)
    try_this("Choose a text whose author is known. How much of it comes out uncertain, or wrong?")


frame.page("Rolling")
current = session.corpus()
heading, bar = st.container(), st.container(horizontal=True, vertical_alignment="center")
with bar:
    has_candidates = len(current.authors) > 1 and session.has_text()
    question = has_candidates and settings.segments(
        "Question",
        "rolling.ask",
        list(QUESTIONS),
        format_func=QUESTIONS.get,
        label_visibility="collapsed",
    )
if question == "who":
    who_wrote_which()
else:
    one_hand(current)
