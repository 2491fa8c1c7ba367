"""The text that a visitor forges. It is theirs, so it stays with their tab and out of the link."""

import streamlit as st

from core.lesson import passages
from core.lesson.contest import FIRST, SECOND, Contest
from core.questions import plan_for
from ui.components import lesson
from ui.components.widgets import plain
from ui.shell import seat, session, settings, tab
from ui.shell.cache import cached

# In characters. A draft is marked again at every pause in the typing, so it must be quick.
_LONGEST = 50_000


def _place() -> str:
    """Each case, and the visitor's own texts, have a draft of their own.

    So have a class's texts, and a draft that began as one of them goes when they are withdrawn.
    """
    if (place := seat.current()) and place.outlook.texts:
        return f"forge:draft:class:{place.outlook.texts.source.key}"
    return f"forge:draft:{None if session.using_own() else session.case().name}"


def _keep(draft: str) -> None:
    tab.state()[_place()] = draft


def _example(contest: Contest) -> str:
    if (place := seat.current()) and place.outlook.texts:  # Less its sealed texts, it is no case.
        contest = cached(Contest, place.outlook.texts.corpus, contest.first, contest.second)
    return plan_for(contest).draft


def _first_draft(contest: Contest) -> str:
    if _example(contest) or not contest.corpus.has_text:
        return _example(contest)
    return passages.to_forge_from(contest, FIRST)


def start_from(contest: Contest) -> None:
    sides = (FIRST, SECOND) if contest.corpus.has_text or session.has_text() else ()
    authors = {f"A passage by {plain(contest.name(side))}": side for side in sides}
    ready = {"The example": _example(contest)} if _example(contest) else {}
    ready["A blank page"] = ""
    choice = st.menu_button("Start from", [*authors, *ready])
    if choice in authors:
        _keep(passages.to_forge_from(lesson.current_contest(with_text=True), authors[choice]))
    elif choice:
        _keep(ready[choice])


def editor(contest: Contest) -> str:
    draft = tab.state().get(_place(), _first_draft(contest))
    with st.container(key="live"):  # See frame.js.
        st.text_area(
            "Your text",
            draft,
            height=300,
            placeholder="Type or paste a text",
            label_visibility="collapsed",
            **settings.control("draft", draft, _keep),
        )
    if len(draft) > _LONGEST:
        st.info(f"Only the first {_LONGEST:,} characters are judged.")
    return draft[:_LONGEST]
