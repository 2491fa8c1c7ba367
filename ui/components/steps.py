"""The lesson that leads: the link's `step` puts its question, Back and Next over any page."""

from collections.abc import Callable, Mapping

import streamlit as st

from core.cases import lesson_for
from core.lesson.contest import Contest
from core.lesson.plan import Step
from ui.components import lesson
from ui.components.widgets import link, script_of
from ui.shell import seat, session, settings

ABOUT_THE_TEXTS = ("case", "own", "first", "second")
_KEPT = (*ABOUT_THE_TEXTS, "present", "room", "pin", "mine")


def afresh(wanted: Mapping[str, object]) -> dict[str, object]:
    """The changes that leave only `wanted`, so that a step looks as its answer says."""
    return {key: None for key in settings.everything() if key not in _KEPT} | dict(wanted)


def _link_to(steps: tuple[Step, ...], number: int, label: str, icon: str) -> None:
    if number > len(steps):
        link("app.py", "Finish", ":material/check:", **afresh({}))
        return
    step = steps[number - 1]
    script, wanted = script_of(step.page), step.settings
    if step.activity == "compete" and seat.hosting():
        script, wanted = seat.HOST_PAGE, {"activity": "compete"}
    link(script, label, f":material/{icon}:", **afresh({**wanted, "step": number}))


def is_under_way() -> bool:
    return seat.current() is not None or settings.read_number("step", 0, 999, 0) > 0


def start_link(contest: Contest) -> None:
    with st.container(key="step-start", width="content"):
        _link_to(lesson_for(contest).steps, 1, "Start the lesson", "play_arrow")


def bar(script: str, class_buttons: Callable[[Step, str], None]) -> None:
    """Drawn by the frame above the page `script`, with a place for a teacher's buttons."""
    if not is_under_way() or len(session.corpus().authors) < 2:
        return
    steps = lesson_for(lesson.current_contest()).steps
    number = settings.read_number("step", 1, len(steps), 1)
    step, host = steps[number - 1], seat.hosting()
    with st.container(horizontal=True, vertical_alignment="center", key="step-bar"):
        st.markdown(f":gray[{number}/{len(steps)}] **{step.ask}**", width="stretch")
        if script != script_of(step.page) and not (host and step.activity == "compete"):
            with st.container(key="step-return", width="content"):
                _link_to(steps, number, step.title, "undo")
        class_buttons(step, script)
        with st.popover("Answer", type="tertiary"):
            st.markdown(step.answer)
        if number > 1:
            with st.container(key="step-back", width="content"):
                _link_to(steps, number - 1, "Back", "arrow_back")
        with st.container(key="step-next", width="content"):
            _link_to(steps, number + 1, "Next", "arrow_forward")
        st.button("Exit", type="tertiary", on_click=settings.write, args=("step", None))
