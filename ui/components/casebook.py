"""The cases on a page: choosing one, its story, and what scholars conclude."""

from collections.abc import Callable, Sequence
from pathlib import Path

import streamlit as st

from core.cases import Case, all_cases, broken_cases
from ui.components.widgets import link, plain, results_hidden, script_of
from ui.shell import session, settings

GALLERY_PAGE = "pages/cases.py"


def _link_to(case: Case, label: str, icon: str | None = None) -> None:
    afresh = dict.fromkeys(settings.everything()) | session.settings_for(case)
    link(script_of(case.page), label, icon, **afresh)


def picker() -> None:
    """For the sidebar. Its links are drawn only while it is open, as every click would pay."""
    corpus = session.corpus()
    menu = st.popover(
        plain(corpus.name), type="tertiary", key=f"cases:{corpus.key}", on_change="rerun"
    )
    if menu.open:
        with menu, st.container(key="case-menu", gap="xsmall"):
            for case in all_cases().values():
                is_open = case is session.case() and not session.using_own()
                _link_to(case, case.title, f":material/{'check' if is_open else 'folder'}:")
            link(GALLERY_PAGE, "About the cases", ":material/collections_bookmark:")


def gallery() -> None:
    cases = list(all_cases().values())
    for row in range(0, len(cases), 2):
        for column, case in zip(st.columns(2), cases[row : row + 2], strict=False):
            with column.container(border=True, height="stretch", gap="xsmall"):
                st.markdown(f"##### {case.question}", anchors=False)
                st.markdown(case.story)
                _link_to(case, f"**Open {case.title}**", ":material/folder_open:")
    for name, reason in broken_cases():
        st.warning(f"Skipped **{plain(name)}** among this host's cases. {plain(reason)}")


def story_of(case: Case) -> str:
    """With the work's name first, unless the question or the story has it."""
    is_named = case.title in f"{case.question} {case.story}"
    return case.story if is_named else f"**{case.title}.** {case.story}"


def opening_on(script: str) -> Case | None:
    """The case in view, if `script` is its first page. The Word lab tells its own story."""
    case = session.case()
    is_first_page = bool(case.page) and script == script_of(case.page)
    return case if is_first_page and not session.using_own() else None


def point_to_the_start() -> None:
    """On the landing page, for a case that opens on another."""
    case = session.case()
    if session.using_own() or not case.page:
        return
    st.markdown(story_of(case))
    link(script_of(case.page), f"**{case.question}**", ":material/arrow_forward:")


def say_if_mistyped() -> None:
    wanted = settings.read_text("case")
    if not wanted or wanted.lower() in all_cases() or session.using_own():
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        broken = (why for name, why in broken_cases() if Path(name).stem.lower() == wanted.lower())
        reason = next((f" Its file was skipped. {plain(why)}" for why in broken), "")
        shown = session.case().title
        st.warning(f"There is no case “{plain(wanted[:40])}”, so this is {shown}.{reason}")
        link(GALLERY_PAGE, "Choose a case", ":material/collections_bookmark:", case=None)


def answer(find: Callable[[Case], Sequence[str]]) -> None:
    """The answer to a case's own question, where `find` has one, with its main sentence first."""
    if not session.using_own() and (sentences := find(session.case())):
        first, *rest = map(plain, sentences)
        st.markdown(" ".join([f"**{first}**", *rest]))


def conclusion(compare: Callable[[Case], str]) -> None:
    """What scholars conclude, where `compare` has a sentence on how this page's result stands."""
    case = session.case()
    if session.using_own() or results_hidden() or not (ours := compare(case)):
        return
    st.markdown(
        f"**What scholars conclude.** {case.conclusion} {plain(ours)}  \n"
        f":small[:gray[{case.citation} {case.credit}]]"
    )
