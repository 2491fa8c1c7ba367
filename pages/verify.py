"""One author, one text, and a line-up of impostors."""

from dataclasses import replace

import streamlit as st

from core.attribution import MOST_CANDIDATES, summary
from core.attribution.dispatch import megabytes_needed
from core.charts import attribution as charts
from core.charts.base import label_size
from core.stylometry.verification import MOST_WORDS, verify
from ui.components import features as controls
from ui.components import report, upload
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
from ui.shell.charts import show_chart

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
    private=bool(outside or options.left_out),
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
if rival:
    left, right = st.columns(2, gap="medium")
    with left:
        st.markdown("##### Who else could it be?", anchors=False)
        controls.show_chances(corpus, verdict, author)
        st.caption(f"{summary.assumption(closed=False)} {LIKE_WITH_LIKE}")
    with right:
        st.markdown(f"##### {plain(author)} against {plain(rival)}", anchors=False)
        show_chart(*charts.clues(corpus, evidence, author, rival, label_size()))
    with st.expander("The evidence"):
        controls.show_evidence_table(evidence, author, rival)
        if not outside and (corpus.has_text or corpus.public):
            link_to_text(result.line_up.documents[0].id)
report.controls(
    lambda: report.Section(
        f"Did {author} write {result.text}?",
        [*sentences, summary.assumption(closed=False)],
        [report.Table("The evidence", evidence)],
        [report.figure(*charts.chances(corpus, verdict, 12, author))]
        if verdict.is_measured
        else [],
        {"Impostors": result.impostors, **controls.described(options)},
        [*result.cautions, LIKE_WITH_LIKE],
    )
)
try_this("Choose a text whose author is known, and test it against someone else.")
