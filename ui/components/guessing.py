"""A passage without its label. Its author is known, so the guess can be checked.

The link only numbers the passage, since a text's name may give its author away.
"""

from html import escape
from itertools import count, islice

import streamlit as st

from core.lesson import passages
from core.lesson.contest import Contest
from ui.components import lesson
from ui.components.widgets import link_to_text, plain
from ui.shell import seat, settings

VIEW = "passage"
_NUMBER, _GUESSED = "passage", "guessed"
_LAST_NUMBER, _MOST_SKIPPED = 9_999, 100


def _mystery(contest: Contest) -> tuple[int, str]:
    """The passage's number and its text's id. A teacher skips what the class can't see."""
    wanted, sealed = settings.read_number(_NUMBER, 1, _LAST_NUMBER, 1), seat.sealed_ids()
    for number in islice(count(wanted), _MOST_SKIPPED):
        if (name := passages.mystery(contest, number)) not in sealed:
            break
    return number, name


def text_in_view(contest: Contest) -> str | None:
    """The id of the text whose passage the link asks for, if it asks for one."""
    return _mystery(contest)[1] if settings.read_text("view") == VIEW else None


def _heading(text: str) -> None:
    st.subheader(text, anchor=False, width="content")


def _ask(contest: Contest) -> None:
    _heading(f"{lesson.pair(contest, 'or')}?")
    with st.container(horizontal=True, width="content"):
        for place, author in enumerate((contest.first, contest.second)):
            guess = (_GUESSED, author)
            st.button(plain(author), key=f"guess:{place}", on_click=settings.write, args=guess)
        no_guess, icon = (_GUESSED, ""), ":material/visibility:"
        st.button("Reveal", icon=icon, type="tertiary", on_click=settings.write, args=no_guess)


def _tell(contest: Contest, number: int, name: str, guessed: str) -> None:
    author = contest.documents[contest.ids.index(name)].author
    answer = f"{plain(author)} wrote it."
    _heading(f"{'Right' if guessed == author else 'No'}: {answer}" if guessed else answer)
    changes = {_GUESSED: None, _NUMBER: number % _LAST_NUMBER + 1}
    with st.container(horizontal=True, vertical_alignment="center", width="content"):
        st.button("Another passage", on_click=lambda: settings.write("view", VIEW, **changes))
        link_to_text(name)


def passage(contest: Contest) -> None:
    number, name = _mystery(contest)
    with st.container(horizontal=True, vertical_alignment="center"):
        if settings.read_list(_GUESSED) is None:
            _ask(contest)
        else:
            _tell(contest, number, name, settings.read_text(_GUESSED))
    with st.container(border=True):
        excerpt = escape(passages.excerpt(contest, name))
        st.html(f'<div class="passage" dir="auto">{excerpt}</div>')
