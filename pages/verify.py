"""One author, one text, and a line-up of impostors."""

from dataclasses import replace

import streamlit as st

from core.attribution import MOST_CANDIDATES, summary
from core.attribution.dispatch import megabytes_needed
from core.attribution.evidence_description import chances_chart, clues_chart, clues_table
from core.stylometry.verification import MOST_WORDS, verify
from ui.components import features as controls
from ui.components import report, results, upload
from ui.components.widgets import (
    link_to_text,
    offer_another_case,
    plain,
    secondary,
    stop_on_error,
    try_this,
)
from ui.shell import frame, settings
from ui.shell.cache import cached

LIKE_WITH_LIKE = "The other authors should share the text's genre, period and language."

frame.page("Verify", "Did this author write this text?")
corpus = controls.evidence()
if not corpus.authors:
    st.info("This needs texts whose author is known. Label or load some under Your texts.")
    offer_another_case()
    st.stop()

with st.container(horizontal=True, vertical_alignment="center"):
    author = settings.select(
        "Author", "verify.author", corpus.authors_by_size, label_visibility="collapsed", width=200
    )
    picker = st.container(width="content")
    with st.popover("Another text", icon=":material/content_paste:"):
        outside = upload.one_text("A text that is not in the corpus", "verify")
    with secondary():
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
    author if len(corpus.authors) > MOST_CANDIDATES else None,
    options,
    private=bool(outside or options.left_out or options.only_words),
    job="Calling the impostors",
    megabytes=megabytes_needed(corpus, replace(options, most_words=MOST_WORDS)),
)
with stop_on_error():
    result = result.about(author)
controls.wait_for_guesses(f"Did {plain(author)} write {plain(result.text)}?")

sentences = [f"{result.verdict}.", result.summary]
controls.show_answer([*sentences, *result.cautions])
verdict, rival = result.among_all, result.rival
evidence = result.line_up.clues(0, *([author, rival] if rival else []))
charts, tables = [], []
if rival:
    if verdict.is_measured:
        note = f"{summary.assumption(closed=False)} {LIKE_WITH_LIKE}"
        charts.append(chances_chart(corpus, verdict, "Who else could it be?", author, note))
    charts.append(clues_chart(corpus, evidence, author, rival))
    tables.append(clues_table(evidence, author, rival))
    for column, chart in zip(st.columns(2, gap="medium"), charts, strict=False):
        with column:
            results.show_chart(chart)
    with st.expander("The evidence"):
        results.show_table(tables[0], titled=False)
        if not outside and (corpus.has_text or corpus.public):
            link_to_text(result.line_up.documents[0].id)
report.controls(
    lambda: report.Section(
        f"Did {author} write {result.text}?",
        [*sentences, summary.assumption(closed=False)],
        tables,
        charts,
        {"Impostors": result.impostors, **controls.described(options)},
        [*result.cautions, LIKE_WITH_LIKE],
    )
)
try_this("Choose a text whose author is known, and test it against someone else.")
