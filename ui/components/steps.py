"""The lesson that leads: the link's `step` puts its question, Back and Next over any page."""

from collections.abc import Mapping, Sequence

import streamlit as st

from core.lesson.contest import Contest
from core.lesson.plan import Step
from core.questions import plan_for
from ui.components import lesson
from ui.components.widgets import CURRENT_SCRIPT, UNSUPPORTED, link, script_of
from ui.shell import hosting, seat, session, settings, tab

ABOUT_THE_TEXTS = ("case", "own", "first", "second")
_OUTLAST_THE_LESSON = ("present", "room", "pin", "mine")
_KEPT = (*ABOUT_THE_TEXTS, *_OUTLAST_THE_LESSON)
_BEFORE = "steps:view before"


def afresh(wanted: Mapping[str, object]) -> dict[str, object]:
    """The changes that leave only `wanted`, so that a step looks as its answer says."""
    return {key: None for key in settings.everything() if key not in _KEPT} | dict(wanted)


def _texts_in(values: Mapping[str, Sequence[str]]) -> list[Sequence[str] | None]:
    return [values.get(key) for key in ("case", session.OWN_TEXTS_FLAG)]


def _remember_the_view() -> None:
    tab.state()[_BEFORE] = st.session_state[CURRENT_SCRIPT], settings.everything()


def _way_out() -> tuple[str, dict[str, object]]:
    """The page from before the lesson, and the changes that bring its settings back."""
    script, before = tab.state().get(_BEFORE, ("", {}))
    if not script or _texts_in(before) != _texts_in(settings.everything()):
        return "app.py", afresh({})
    restored = dict.fromkeys(settings.everything()) | before
    return script, {key: value for key, value in restored.items() if key not in _OUTLAST_THE_LESSON}


def _leave() -> None:
    script, changes = _way_out()
    settings.write("step", None, **{key: each for key, each in changes.items() if key != "step"})
    st.switch_page(script, query_params=settings.everything())


def _link_to(steps: tuple[Step, ...], number: int, label: str, icon: str) -> None:
    if number > len(steps):
        script, changes = _way_out()
        link(script, "Finish", ":material/check:", **changes)
        return
    step = steps[number - 1]
    script, wanted = script_of(step.page), step.settings
    if step.activity == "compete" and hosting.current():
        script, wanted = hosting.HOST_PAGE, {"activity": "compete"}
    link(script, label, f":material/{icon}:", **afresh({**wanted, "step": number}))


def is_under_way() -> bool:
    return seat.current() is not None or settings.read_number("step", 0, 999, 0) > 0


def start_link(contest: Contest) -> None:
    if not plan_for(contest).steps:
        return
    _remember_the_view()  # The frame does so too, but a change of words does not run the frame.
    with st.container(key="step-start", width="content"):
        _link_to(plan_for(contest).steps, 1, "Start the lesson", "play_arrow")


def current_step(contest: Contest) -> Step | None:
    steps = plan_for(contest).steps
    number = settings.read_number("step", 0, len(steps), 0)
    return steps[number - 1] if number else None


def bar(script: str) -> None:
    """Drawn by the frame above the page `script`."""
    if not is_under_way():
        _remember_the_view()
        return
    if "app.py" in st.session_state[UNSUPPORTED]:
        return
    steps = plan_for(lesson.current_contest()).steps
    number = settings.read_number("step", 1, len(steps), 1)
    step, host = steps[number - 1], hosting.current()
    with st.container(horizontal=True, vertical_alignment="center", key="step-bar"):
        st.markdown(f":gray[{number}/{len(steps)}] **{step.ask}**", width="stretch")
        if script != script_of(step.page) and not (host and step.activity == "compete"):
            with st.container(key="step-return", width="content"):
                _link_to(steps, number, step.title, "undo")
        with st.popover("Answer", type="tertiary"):
            st.markdown(step.answer)
        if number > 1:
            with st.container(key="step-back", width="content"):
                _link_to(steps, number - 1, "Back", "arrow_back")
        with st.container(key="step-next", width="content"):
            _link_to(steps, number + 1, "Next", "arrow_forward")
        if st.button("Exit", type="tertiary"):
            _leave()
