"""Your texts: load a corpus, check what was read and correct it."""

import streamlit as st

from core.report.study_description import describe_study
from core.runtime import limits
from ui.components import (
    casebook,
    read_view,
    reading_pickers,
    report,
    sharing,
    study_loader,
    study_review,
)
from ui.components.questions import start_from_the_question
from ui.components.widgets import link, stop_on_error, try_this
from ui.shell import frame, session, tab

_WHO_WROTE_WHAT = """
| Say who wrote what with | For example |
| --- | --- |
| One folder an author | `Austen/emma.txt`, `unknown/letter.txt` |
| The file's name | `Austen_Emma.txt`, `unknown_letter.txt` |
| A table of texts | Columns headed `author` and `text` |
| A table beside the files | Columns headed `file` and `author` |
| A table of word counts | stylo's `table_with_frequencies.txt` |

Or load them as they are, such as a Moodle download: where they can be read in several ways, you
pick one, and you can type the authors in afterwards. A case file from your teacher opens here too.
"""

frame.page("Your texts")
opened = study_loader.current()
batch = study_loader.last_batch()
if batch and batch.question:
    frame.ask("Which way should these files be read?")
    study_loader.show_problem()
    reading_pickers.ask(batch, batch.question)
    if opened is None:
        st.stop()
    st.subheader("Already loaded")
elif opened and opened.case:
    frame.ask(opened.case.question)
    study_loader.show_problem()
    st.markdown(casebook.story_of(opened.case))
    link("app.py", "**Start on this case**", ":material/science:", own=True)
else:
    frame.ask(
        "Were your texts read as you meant?" if opened else "Whose texts do you want to compare?"
    )
    study_loader.show_problem()

if opened is None:
    st.markdown("Load texts by two or more known authors, and any whose author you want to find.")
    with stop_on_error():
        study_loader.ways_to_add()
    st.markdown(_WHO_WROTE_WHAT)
    st.subheader("Or open a case", anchor=False)
    casebook.gallery()
else:
    documents = study_review.documents_table(opened)
    study_review.totals(opened, documents)
    study_review.cautions(opened, documents)
    if session.using_own():
        start_from_the_question()
    with st.container(horizontal=True, vertical_alignment="center"):
        if session.own_corpus() is not None and not session.using_own():
            st.button(
                "Use these texts again", on_click=session.switch, args=(True,), type="primary"
            )
        if len(opened.study.corpus.authors) >= 2 and not opened.case:
            link("pages/make_a_case.py", "Make a case", ":material/cases:")
        study_loader.save_button(opened)
        study_loader.forget_button()
    if report.has_sections():
        st.markdown(":orange[A change here empties your report: download it first.]")
    if batch and not batch.question:
        reading_pickers.change_reading(batch, opened)
    with st.expander("Add more texts", study_loader.is_still_adding(opened), icon=":material/add:"):
        study_loader.ways_to_add()
    study_review.editors(opened, documents)
    read_view.show(opened)
    if session.using_own():
        report.controls(describe_study(opened.study, opened.notes, opened.skipped))

st.caption(
    f"Your texts stay in the server's memory, for this browser tab {sharing.who_sees_them()}. "
    f"They outlast a reload, and are dropped {tab.hold_minutes():g} minutes after the tab "
    "closes or goes offline. Project Gutenberg's license is stripped, "
    "and bylines, signatures and the names in your labels are kept out of the evidence. "
    f"Limits: {', '.join(map(str, limits.ALL))}."
)
try_this(
    "Mark a text whose author you know as unknown, and see whether Attribute finds them."
    if opened
    else "Paste two things that you wrote and two by a friend, then a fifth with no author."
)
