"""What surrounds every page: title, navigation and the classroom's switches."""

from collections.abc import Mapping
from pathlib import Path

import streamlit as st

from ui.components import casebook, questions, room_bar, steps
from ui.components.widgets import CURRENT_SCRIPT, UNSUPPORTED, link, offer_another_case, script_of
from ui.shell import hosting, housekeeping, seat, session, settings, tab
from ui.shell.share import share_dialog

SECTIONS = {
    "Lesson": {
        "Word lab": ("app.py", "science"),
        "Sentence length": ("pages/sentence_length.py", "straighten"),
        "Favorite words": ("pages/favorite_words.py", "favorite"),
        "Rate thresholds": ("pages/rate_thresholds.py", "account_tree"),
        "Models": ("pages/models.py", "grid_view"),
        "Read a text": ("pages/read_a_text.py", "menu_book"),
        "Forge a paper": ("pages/forge.py", "history_edu"),
    },
    "Class": {
        "Host a class": (hosting.HOST_PAGE, "cast"),
        "Join a class": (seat.JOIN_PAGE, "smartphone"),
    },
    "Workbench": {
        "Your texts": ("pages/your_texts.py", "upload_file"),
        "Attribute": ("pages/attribute.py", "fingerprint"),
        "Group": ("pages/group.py", "hub"),
        "Style map": ("pages/style_map.py", "scatter_plot"),
        "Rolling": ("pages/rolling.py", "timeline"),
        "Verify": ("pages/verify.py", "verified"),
        "Many authors": ("pages/many_authors.py", "groups"),
    },
}

_SCRIPTS = {name: script for pages in SECTIONS.values() for name, (script, _) in pages.items()}
_SCRIPTS |= {
    "Cases": casebook.GALLERY_PAGE,
    "Make a case": "pages/make_a_case.py",
    "Compete": "pages/compete.py",
}
_SCRIPT, _STYLE = (
    Path(__file__).with_suffix(suffix).read_text(encoding="utf-8") for suffix in (".js", ".css")
)
# A Material icon would be fetched from the internet, and for a plain emoji Streamlit would first
# load its whole catalog of them.
_FEATHER = '<svg viewBox="0 0 100 100"><text y=".9em" font-size="90">&#x1FAB6;</text></svg>'
# A table is drawn on a canvas, which takes no notice of the type's size.
_LARGER_TYPE = """
html { font-size: 19px !important; }
.stDataFrame { zoom: 1.3; max-width: 100%; }
[data-testid=stDataFrameResizable] { max-width: 100% !important; min-width: 0 !important; }
"""


def page(name: str, question: str | None = None) -> None:
    """Call first on every page. `question` is its heading, in Markdown."""
    housekeeping.start()
    settings.follow_the_link()
    presenting = settings.presenting()
    st.set_page_config(
        page_title=f"{name} · Publius",
        page_icon=_FEATHER,
        layout="wide",
        initial_sidebar_state="collapsed" if presenting else 220,
    )
    st.html(f"<style>{_STYLE}{_LARGER_TYPE if presenting else ''}</style>")
    st.components.v2.component("publius_frame", js=_SCRIPT)(key="frame-script")
    script = st.session_state[CURRENT_SCRIPT] = _SCRIPTS[name]
    is_on_own_texts = settings.read_flag(session.OWN_TEXTS_FLAG)
    tab.connect(must_know=is_on_own_texts or seat.must_know_the_visitor(script))
    seat.take(script)
    is_lesson = name in SECTIONS["Lesson"]
    if place := seat.current():
        st.session_state[UNSUPPORTED] = {}  # The teacher's texts decide.
        room_bar.follow_the_room(place, script, is_lesson)
    else:
        session.remember_settings()
        unsupported = questions.note_unsupported()
        if hosting.current():  # Whatever case is open, the class must stay within reach.
            unsupported.pop(hosting.HOST_PAGE, None)
        _sidebar(unsupported)
        room_bar.without_a_seat(name, script, is_lesson)
        if script in unsupported and not session.using_own():
            _turn_away(name, unsupported[script])
        steps.bar(script)
    if question:
        ask(question)


def _turn_away(name: str, need: str) -> None:
    """An address can name a page that its case can't support. A bare one opens the case."""
    case = session.case()
    if st.session_state[CURRENT_SCRIPT] == "app.py" and case.page:
        st.switch_page(script_of(case.page), query_params=settings.everything())
    st.title(case.title, anchor=False)
    casebook.point_to_the_start()
    st.info(f"{name} needs {need}, which this case lacks.")
    offer_another_case()
    st.stop()


def _sidebar(unsupported: Mapping[str, str]) -> None:
    with st.sidebar, st.container(gap="small"):
        _corpus_switch()
        _navigation(unsupported)
        with st.container(gap="xxsmall"):
            settings.toggle("Presenter mode", "present")
            settings.toggle("Guess first", "guess")
            share = st.button("Share this view", icon=":material/qr_code_2:", size="small")
    if share:
        share_dialog()


def ask(question: str) -> None:
    """The heading, for a page that can only word its question after calling `page`."""
    script = st.session_state[CURRENT_SCRIPT]
    case = casebook.opening_on(script)
    st.title(case.question if case else question, anchor=False)
    if seat.current():
        return
    if case:
        st.markdown(casebook.story_of(case))
    elif script == "app.py" and not steps.is_under_way():
        casebook.point_to_the_start()
    casebook.say_if_mistyped()
    if seat.refusal():
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(str(seat.refusal()))
            st.button("Dismiss", key="dismiss-room", on_click=settings.write, args=("room", None))
    is_awaited = settings.read_flag(session.OWN_TEXTS_FLAG) and not session.using_own()
    if is_awaited or tab.lost_its_texts():
        why = (
            "The server no longer holds your texts: it has restarted, or you were away too long."
            if tab.lost_its_texts()
            else "This link was made on other texts, which don't travel with it."
        )
        shown = session.case().title.replace("The ", "the ", 1)
        then = ", and this view will come back" if is_awaited else ""
        with st.container(horizontal=True, vertical_alignment="center"):
            st.warning(
                f"You are seeing {shown}. {why} Load them, or a saved study, under Your "
                f"texts{then}."
            )
            st.button("Dismiss", on_click=_dismiss)


def _dismiss() -> None:
    tab.accept_the_loss()
    session.switch(to_own=False)


def _corpus_switch() -> None:
    with st.container(gap=None, key="corpus-name"):
        st.markdown("**Publius**")
        casebook.picker()
    if session.own_corpus() is not None:
        to_own = not session.using_own()
        label = "Back to your texts" if to_own else "Back to the Federalist"
        st.button(label, on_click=session.switch, args=(to_own,))


def _navigation(unsupported: Mapping[str, str]) -> None:
    """A case lists only its own pages. On a visitor's texts, the others say what they need."""
    for section, pages in SECTIONS.items():
        with st.container(gap="xsmall"):
            st.markdown(f":small[:gray[{section}]]")
            for name, (script, icon) in pages.items():
                if script not in unsupported:
                    link(script, name, f":material/{icon}:")
                elif session.using_own():
                    need = f"Needs {unsupported[script]}."
                    st.page_link(
                        script, label=name, icon=f":material/{icon}:", help=need, disabled=True
                    )
