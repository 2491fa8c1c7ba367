"""From a verdict back to the sentences."""

import streamlit as st

from ui.components import guessing, lesson, reader_views
from ui.components.widgets import try_this
from ui.shell import frame, seat, session, settings

SUGGESTIONS = {
    "text": "Find the single word that moves the total most. Would the verdict stand without it?",
    "concordance": "Read five lines from each author. Could another word have stood in this one's "
    "place?",
    guessing.VIEW: "Guess five passages. Do you beat a coin? What did you go by?",
}

frame.page("Read a text")
if len(session.corpus().authors) < 2 and not seat.current():
    frame.ask("What does the text say?")
    reader_views.plain_text(session.corpus_with_text())
    st.stop()

view = settings.read_option("view", list(reader_views.READER_VIEWS), "text")
frame.ask("Whose passage is it?" if view == guessing.VIEW else "Where in the text is the evidence?")
reader_views.READER_VIEWS[view][1](lesson.current_contest(with_text=True))
try_this(SUGGESTIONS[view])
