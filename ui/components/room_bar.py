"""The class above any page: the teacher's strip, a phone that follows, and the way back in."""

from collections.abc import Mapping

import streamlit as st

from core.classroom.errors import ShutOutError
from core.classroom.host import Host
from core.classroom.room import Room, Scene
from core.lesson.contest import Contest
from ui.components import host_controls, projector, room_views, sharing, steps
from ui.components.room_views import refusal_as_toast
from ui.components.widgets import link, plain, script_of
from ui.shell import hosting, seat, settings, tab

# How often the count of votes is drawn again, which leaves the page under it alone.
_COUNT_SECONDS = 2


def _go(script: str, changes: Mapping[str, object]) -> None:
    spelled = {key: settings.spelled(value) for key, value in changes.items()}
    settings.replace_all(settings.everything() | spelled)
    st.switch_page(script, query_params=settings.everything())


def without_a_seat(title: str, script: str, is_lesson: bool) -> None:
    """For the teacher, and for a visitor who has been in a class. `title` is the page's."""
    if isinstance(seat.refusal(), ShutOutError) and seat.was_a_student():
        room = settings.read_text("room")
        settings.replace_all({"room": [room]})  # The rest may name the teacher's texts.
        if script != seat.JOIN_PAGE:
            _go(seat.JOIN_PAGE, {})
    if host := hosting.current():
        if script != hosting.HOST_PAGE:
            _strip(host, title, script, projector.contest_in_view() if is_lesson else None)
    else:
        for own in hosting.ROOMS.hosted_on(tab.device()):
            host_controls.offer_to_resume(own)
    if is_lesson and (texts := seat.binding_texts()):
        st.caption(
            f"This device has joined a class, which keeps {len(texts.sealed)} of these texts "
            "sealed until its competition ends."
        )


def _strip(host: Host, title: str, script: str, contest: Contest | None) -> None:
    """What the phones show, and on the Lesson's pages the buttons that give them this view."""
    with st.container(horizontal=True, vertical_alignment="center", key="room-strip"):
        status = st.container(width="stretch")
        note = _offer_this_view(host, contest, title, script) if contest else ""
        if host.room.open_vote:
            link(hosting.HOST_PAGE, "Go to the vote", ":material/how_to_vote:", activity=None)
        elif contest is None:
            link(hosting.HOST_PAGE, "Your class", ":material/cast:")
        sharing.notice(host)
    with status:
        every = _COUNT_SECONDS if host.room.open_vote else None
        st.fragment(_say_what_phones_show, run_every=every)(host.room, note)


def _say_what_phones_show(room: Room, note: str) -> None:
    st.caption(f"{room_views.what_phones_show(room)} {note}")


def _offer_this_view(host: Host, contest: Contest, title: str, script: str) -> str:
    """Draws the buttons, and gives what the teacher should know about this view."""
    step = steps.current_step(contest)
    step = step if step and script_of(step.page) == script else None
    scene = projector.scene_in_view(contest, title, script, step.ask if step else "")
    obstacle = projector.why_phones_cannot_show(contest, scene.text_id)
    options = {"size": "small", "disabled": bool(obstacle)}
    if projector.button(host, "Bring the room", icon=":material/cast:", **options):
        with refusal_as_toast():
            projector.take_up(host, contest, scene.text_id)
            host.bring_to(scene)
            st.rerun()
    text_id = scene.text_id or projector.text_to_vote_on(host, contest)
    can_vote = text_id in projector.can_vote_on(contest)
    if not host.room.open_vote:
        kind = "primary" if step and step.activity == "vote" else "secondary"
        options["disabled"] = bool(obstacle) or not can_vote
        if projector.button(host, "Take a vote", type=kind, **options):
            with refusal_as_toast():
                projector.open_vote(host, contest, text_id, scene.passage)
                _go(hosting.HOST_PAGE, {})
    if obstacle:
        return f":orange[{obstacle}]"
    no_vote = "" if can_vote else " This text is by neither author alone, so it can't be voted on."
    return f"{_how_it_compares(host.room.scene, scene)}{no_vote}"


def _how_it_compares(on_phones: Scene, in_view: Scene) -> str:
    if on_phones != in_view:
        return "" if on_phones.activity == "wait" else ":orange[That is not this view.]"
    but = " Each has its own draft." if in_view.script == script_of("forge") else ""
    return f":green[That is this view.]{but}"


def follow_the_room(place: seat.Seat, script: str, is_lesson: bool) -> None:
    """Take a student where the teacher has called them, and show the way back from other pages."""
    outlook, scene = place.outlook, place.outlook.scene
    is_called, has_pages = seat.answer_the_summons(place), outlook.contest() is not None
    if is_called and has_pages and scene.activity == "page":
        _go(scene.script, steps.afresh(scene.settings))
    if script == seat.JOIN_PAGE:
        return
    if is_called or not (is_lesson and has_pages):
        _go(seat.JOIN_PAGE, steps.afresh({}))
    with st.container(horizontal=True, vertical_alignment="center", key="step-bar"):
        if scene.ask and script == scene.script:
            st.markdown(f"**{scene.ask}**", width="stretch")
        link(seat.JOIN_PAGE, f"Back to the class ({place.member.team})", ":material/arrow_back:")
    room_views.say_if_entry_removed(place)
    room_views.ballot_above(place)
    if outlook.texts and outlook.texts.sealed:
        st.caption(
            f"{len(outlook.texts.sealed)} texts are sealed, so your figures may not be the "
            "teacher's."
        )


def link_to_the_scene(scene: Scene) -> None:
    link(
        scene.script, plain(scene.title), ":material/arrow_forward:", **steps.afresh(scene.settings)
    )
