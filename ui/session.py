"""The corpus that this visitor is working on. Their own never leaves their session."""

from collections.abc import Mapping, Sequence

import streamlit as st

from core import federalist, federalist_text
from core.corpus import Corpus
from core.errors import NoTextError
from ui import settings
from ui.cache import forget_own_results
from ui.widgets import plain, stop_on_error

OWN_TEXTS_FLAG = "own"
"""Marks a link as made on texts that don't travel with it."""

_OWN, _SET_ASIDE, _UPLOADED_FEDERALIST = "corpus:own", "corpus:set aside", "corpus:federalist"
_OTHER_SETTINGS = "corpus:other settings"
_ABOUT_THE_ROOM = ("present", "guess")


def own_corpus() -> Corpus | None:
    """The visitor's texts, even while they look at the Federalist."""
    return st.session_state.get(_OWN)


def using_own() -> bool:
    return own_corpus() is not None and not st.session_state.get(_SET_ASIDE)


def own_settings() -> Mapping[str, Sequence[str]]:
    """Those made for the visitor's texts, even while they look at the Federalist."""
    return settings.everything() if using_own() else st.session_state.get(_OTHER_SETTINGS, {})


def corpus() -> Corpus:
    """The current corpus. The Federalist comes without its text: see `corpus_with_text`."""
    return st.session_state[_OWN] if using_own() else federalist.load_counts()


def use(own: Corpus | None, saved_settings: Mapping[str, Sequence[str]] | None = None) -> None:
    """Make `own` current, or with None drop the visitor's texts. An edit keeps the settings."""
    is_edit = own_corpus() is not None and own is not None
    if is_edit and not using_own():
        switch(to_own=True)
    st.session_state[_OWN], st.session_state[_SET_ASIDE] = own, False
    forget_own_results()
    if saved_settings is not None or not is_edit:
        st.session_state.pop(_OTHER_SETTINGS, None)
        _start_afresh(saved_settings or {})


def switch(to_own: bool) -> None:
    """Go to the Federalist and back, losing neither the texts nor either's settings."""
    returning_to = st.session_state.get(_OTHER_SETTINGS, {})
    if to_own == using_own():
        returning_to = {}
    else:
        st.session_state[_OTHER_SETTINGS] = settings.everything()
    st.session_state[_SET_ASIDE] = not to_own
    _start_afresh(returning_to)


def _start_afresh(saved: Mapping[str, Sequence[str]]) -> None:
    """Words and authors chosen for one corpus mean nothing in another."""
    room = {key: value for key, value in settings.everything().items() if key in _ABOUT_THE_ROOM}
    not_restored = (*_ABOUT_THE_ROOM, OWN_TEXTS_FLAG)
    kept = {key: value for key, value in saved.items() if key not in not_restored}
    settings.replace_all({**kept, **room, **({OWN_TEXTS_FLAG: ["true"]} if using_own() else {})})


def corpus_with_text() -> Corpus:
    """The current corpus with its text. Where there is none, says so and ends the page."""
    if using_own():
        with stop_on_error():
            corpus().texts  # noqa: B018 - raises for a corpus of counts
        return corpus()
    if _UPLOADED_FEDERALIST in st.session_state:
        return st.session_state[_UPLOADED_FEDERALIST]
    try:
        with st.spinner("Fetching the text of the papers"):
            return federalist.load_text()
    except NoTextError as error:
        st.warning(
            f"{plain(error)} This page needs it. On a computer that is online, save "
            f"[Project Gutenberg's eBook 1404]({federalist_text.URL}), then add it here."
        )
    from ui.upload import file_picker  # It brings the readers, which the Word lab never needs.

    if upload := file_picker("The Federalist Papers as plain text", "federalist", 5, type="txt"):
        with stop_on_error():
            st.session_state[_UPLOADED_FEDERALIST] = federalist.from_upload(upload.getvalue())
        st.rerun()
    st.stop()
