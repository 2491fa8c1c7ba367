"""Write a text, and watch the model judge it: style can be imitated."""

import numpy as np
import streamlit as st

from core.charts.lab import forgery_chart, forgery_table
from core.lesson import passages
from core.lesson.scoring import sides_of
from core.questions import plan_for
from ui.components import drafts, lesson, word_list
from ui.components.passages import key_html, text_html
from ui.components.scorecard import no_verdict
from ui.components.widgets import plain, try_this
from ui.shell import frame
from ui.shell.charts import show_cached_chart

frame.page("Forge a paper")
contest = lesson.current_contest()
frame.ask(f"Can you pass for {lesson.pair(contest, 'or')}?")
chosen = word_list.word_bar(contest)
word_list.stop_without_words(chosen)

desk, verdict = st.columns(2, gap="medium")
with desk:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        drafts.start_from(contest)
        model = lesson.pick_model(contest)
    draft = drafts.editor(contest)

known = lesson.result_of(contest, chosen.selection, model)
marked = passages.mark_draft(contest, chosen.words, model, draft)
side = int(sides_of(np.array(marked.total)))
with verdict:
    with st.container(horizontal=True, key="answer"):
        if not known.score.separates:
            st.markdown(no_verdict(contest, known.score, "these words"))
        elif side:
            st.markdown(
                f"Your text leans **{abs(marked.total):.1f} toward {plain(contest.name(side))}**."
            )
        else:
            st.markdown("**No evidence:** use some of the words above.")
    show_cached_chart(
        forgery_chart,
        contest,
        live_rows=forgery_table(contest, known.evidence, marked.total),
        alt_text="Your text among the two authors' known texts.",
    )
    if draft:
        with st.container(height=215):
            st.html(text_html(contest, marked, 0, len(draft)))
            st.html(f"<small>{key_html(contest)}</small>")

st.markdown(
    "A person or a chatbot can imitate a style, once they know what is counted. "
    "**Publius does not detect AI text.**"
)
st.caption(
    "Evidence adds up with each use, so a short text stays near the line. The model knows only "
    "these two authors, and will lean to one of them whoever wrote the text. Your text is not "
    "in the link, and nobody else sees it."
)
try_this(plan_for(contest).suggestions["forge"])
