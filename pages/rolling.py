"""Along one text: who leads where or, with no candidates, where its style breaks."""

from dataclasses import replace

import numpy as np
import streamlit as st

from core.attribution import MOST_CANDIDATES
from core.attribution.dispatch import megabytes_needed
from core.cases import scholars
from core.charts.rolling import PICK, breaks_chart, rolling_chart
from core.corpus import Corpus
from core.methods.base import IN_BEST, IN_RUNNER_UP, IN_TEXT, WORD
from core.report.wording import percent
from core.runtime import memory
from core.stylometry import wording
from core.stylometry.breaks import find_breaks
from core.stylometry.rolling import MOST_WORDS, SURE, WINDOWS, Rolling, prepare, slide
from core.stylometry.stretches import clearest
from ui.components import casebook, report
from ui.components import features as controls
from ui.components.widgets import link, plain, secondary, show_table, try_this
from ui.shell import frame, session, settings
from ui.shell.cache import cached
from ui.shell.charts import show_chart

LESSER = "Dotted lines are lesser breaks, found by searching each side of it alone."
QUESTIONS = {"who": "Who wrote which part?", "hands": "Is it by one hand?"}


def one_hand(corpus: Corpus) -> None:
    with heading:
        frame.ask("Is this by one hand?")
    with bar:
        is_book = len(corpus) > 1 and settings.toggle(
            "All texts, as chapters", "rolling.whole", not corpus.authors
        )
        row = None if is_book else controls.text_control(corpus, prefer=-1)
        with secondary():
            left_out = controls.left_out_control()
    corpus, name = (
        (corpus, corpus.name) if row is None else (session.corpus_with_text(), corpus.names[row])
    )
    result = cached(
        find_breaks,
        corpus,
        left_out,
        row,
        private=bool(left_out),
        job="Looking for breaks",
        megabytes=memory.megabytes_needed(characters=3 * corpus.characters),
    )
    controls.wait_for_guesses(f"Is {plain(name)} the work of one hand, or of more?")
    sentences = wording.breaks_answer(result)
    controls.show_answer(sentences)
    chart, alt_text = breaks_chart(result), f"The strength of a break along {name}. {sentences[0]}"
    along, words = st.columns([3, 2], gap="medium")
    with along:
        show_chart(chart, alt_text)
        st.caption(
            "Each point compares the commonest words and marks before it with those after it. A "
            f"peak over the dashed line is a break. {LESSER if result.changes[1:] else ''}"
        )
    with words:
        st.markdown("##### What differs most at the peak", anchors=False)
        rates = result.evidence[["Feature", "Before", "After"]].round(1)
        show_table(rates, "evidence", alt="Uses in 1,000 words, before and after", height=320)
        st.caption("Uses in 1,000 words.")
    if row is None:
        ends = [change.chapter or "" for change in result.changes]
        casebook.conclusion(lambda case: scholars.on_breaks(case, ends))
    with st.expander("Every point"):
        show_table(result.table(), "breaks", alt="The strength of a break at each point")
    report.controls(
        lambda: report.Section(
            f"Is {name} by one hand?",
            sentences,
            [report.Table("Uses in 1,000 words on either side of the peak", rates)],
            [report.figure(chart, alt_text)],
            {"Words left out": ", ".join(sorted(left_out)) or "none"},
        )
    )
    try_this("Do the words that differ belong to a writer's habits, or to the story?")


def show_passage(result: Rolling, opened: int) -> None:
    start, chances = result.starts[opened], result.probabilities[opened]
    heading = f"**Words {start + 1:,} to {start + result.window:,}.**"
    st.markdown(f"{heading} {plain(wording.window_answer(result, opened))}")
    if chances.max() > 0.01:
        pair = (result.authors[at] for at in np.argsort(-chances)[:2])
        clues = result.model.evidence([result.passage(opened)], *pair)
        clues = clues[(clues["Kind"] == WORD) & (clues["Weight"] > 0)]
        often = clues[IN_TEXT] > (clues[IN_BEST] + clues[IN_RUNNER_UP]) / 2
        controls.show_features("Frequent here", clues["Feature"][often])
        controls.show_features("Scarce here", clues["Feature"][~often])
    with st.container(border=True, height=250):
        st.text(" ".join(result.passage(opened).split()))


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
    name, among = corpus.names[row], set(candidates or corpus.authors)
    read = corpus.select([row, *(at for at, text in enumerate(corpus) if text.author in among)])
    is_private = bool(options.left_out or options.only_words)
    prepared = cached(
        prepare,
        corpus,
        row,
        sorted(candidates),
        options,
        private=is_private,
        job="Learning the candidates",
        megabytes=megabytes_needed(read, replace(options, most_words=MOST_WORDS)),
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
    controls.wait_for_guesses(f"Is {plain(name)} the work of one hand, or of more?")
    sentences, cautions = wording.rolling_answer(result), wording.rolling_cautions(result)
    controls.show_answer(sentences)

    # Each text has a reading position of its own.
    at = "rolling.at" if not settings.read_text("text") else f"rolling.at.{corpus.ids[row]}"
    change, (first, last) = clearest(result.changes), result.centers[[0, -1]].tolist()
    usual = change.word if change else first
    opened = int(np.abs(result.centers - settings.read_number(at, first, last, usual)).argmin())
    alt_text = f"Each candidate's chance along {name}. {' '.join(sentences)}"
    along, passage = st.columns([3, 2], gap="medium")
    with along:
        clicks = settings.clicked("rolling:chart", PICK, "Word", at)
        show_chart(rolling_chart(corpus, result, opened), alt_text, **clicks)
        st.caption(
            f"Each point judges the {result.window:,} words around it. The bar judges each stretch "
            f"as a whole, and is gray under {percent(SURE)}. Dashes mark a change. Click to read."
        )
    with passage, st.container(gap="xsmall"):
        show_passage(result, opened)
        settings.slider("Read around word", at, first, last, usual)

    record = wording.rolling_check(result)
    st.markdown(f"**How far to trust it.** {plain(' '.join([record, *cautions]))}")
    to_verify = {"text": corpus.ids[row], "verify.outside": None}
    link(
        "pages/verify.py", "Verify this text against one author", ":material/verified:", **to_verify
    )
    with st.expander("Every stretch and window"):
        show_table(result.stretch_table(), "stretches", alt="Who leads in each stretch")
        show_table(result.window_table(), "windows", alt="Each candidate's chance in each window")
    report.controls(
        lambda: report.Section(
            f"Who wrote which part of {name}?",
            [*sentences, record],
            [report.Table("Stretches", result.stretch_table())],
            [report.figure(rolling_chart(corpus, result), alt_text)],
            {
                "Window": f"{result.window:,} words",
                "Candidates": ", ".join(result.authors) + ("" if closed else ", or none of them"),
                **controls.described(options),
            },
            cautions,
        )
    )
    try_this("Choose a text whose author is known. How much of it comes out uncertain, or wrong?")


frame.page("Rolling")
current = session.corpus()
heading, bar = st.container(), st.container(horizontal=True, vertical_alignment="center")
with bar:
    question = len(current.authors) > 1 and settings.segments(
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
