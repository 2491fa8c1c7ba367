"""The class on the lesson's pages: the teacher's buttons, and a phone that follows them."""

from collections.abc import Mapping

import streamlit as st

from core.classroom.room import RoomError
from core.lesson.plan import Step
from ui.components import steps
from ui.components.widgets import link, plain, script_of
from ui.shell import seat, settings


def _go(script: str, changes: Mapping[str, object]) -> None:
    spelled = {key: settings.spelled(value) for key, value in changes.items()}
    settings.replace_all(settings.everything() | spelled)
    st.switch_page(script, query_params=settings.everything())


def host_buttons(step: Step, script: str) -> None:
    host = seat.hosting()
    if host is None or script == seat.HOST_PAGE:
        return
    if st.button("Bring the room", icon=":material/cast:"):
        host.bring_to(step)
        st.toast("The phones are coming to this step.")
    if step.activity == "vote" and st.button("Take a vote", type="primary"):
        texts = host.room.texts_to_vote_on()
        earlier = host.room.votes[-1].text if host.room.votes else texts[0]
        try:
            host.open_vote(text := settings.read_option("text", texts, earlier))
        except RoomError as error:
            st.toast(str(error))
        else:
            _go(seat.HOST_PAGE, {"activity": None, "text": text})


def follow_the_room(place: seat.Seat, script: str, may_stay: bool) -> None:
    """Take a student where the teacher has called them, and show the way back from other pages."""
    room, member = place.room, place.member
    is_called, member.summons = member.summons != room.summons, room.summons
    if is_called and room.step and not room.activity:
        _go(script_of(room.step.page), steps.afresh(room.step.settings))
    if script == seat.JOIN_PAGE:
        return
    if is_called or not may_stay:
        _go(seat.JOIN_PAGE, steps.afresh({}))
    with st.container(horizontal=True, vertical_alignment="center", key="step-bar"):
        if room.step and script == script_of(room.step.page):
            st.markdown(f"**{room.step.ask}**", width="stretch")
        link(seat.JOIN_PAGE, f"Back to the class ({member.team})", ":material/arrow_back:")
    if room.is_sealed:
        st.caption(
            f"{len(room.seal.ids)} texts are sealed, so your figures may not be the teacher's."
        )


def link_to_the_rooms_step(step: Step) -> None:
    link(
        script_of(step.page),
        plain(step.title),
        ":material/arrow_forward:",
        **steps.afresh(step.settings),
    )
