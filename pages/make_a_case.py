"""Make a case: from a teacher's own texts to one file that lasts."""

import streamlit as st

from core.cases import making
from core.errors import PubliusError
from core.runtime.memory import megabytes_needed
from ui.components import case_form, case_preview
from ui.components.widgets import link, plain
from ui.shell import frame, session
from ui.shell.cache import cached

frame.page("Make a case", "What mystery will your class solve?")
corpus = session.own_corpus()
if corpus is None or len(corpus.authors) < 2:
    st.info("A case is made from your own texts, by two known authors or more.")
    link("pages/your_texts.py", "Load them under Your texts", ":material/upload_file:")
    st.stop()

form = case_form.current()
questions, preview = st.columns(2, gap="large")
preview.subheader("What students will see", anchor=False)
try:
    with questions, st.container(gap="xsmall"):
        case_form.ask_for_the_story(form)
        rivals = case_form.ask_for_the_rivals(form, corpus)
        case_form.ask_about_the_text(form, corpus)
        hidden = case_form.ask_what_to_hide(form, corpus, rivals)

    with preview:
        hiding = making.Hiding(tuple(hidden), form.counts_only, form.seed)
        megabytes = megabytes_needed(characters=corpus.characters)
        case = cached(making.hide, corpus, rivals, hiding, job="Hiding", megabytes=megabytes)
        words: tuple[str, ...] = ()
        if form.words.strip():
            typed = case.corpus, rivals, form.words
            words = cached(making.starting_words, *typed, job="Counting", megabytes=megabytes)
        case = making.tell(case, form.title.strip() or "Untitled", form.question, form.story, words)
        case_preview.what_students_see(case)
        case_preview.who_can_read_what(case)
        if form.title.strip():
            case_preview.save_button(case)
        else:
            st.info("Give the case a title, and you can save it.")
        case_preview.answer_key(corpus, making.new_names(corpus, hiding))
except PubliusError as error:
    preview.warning(plain(error), icon=":material/info:")
