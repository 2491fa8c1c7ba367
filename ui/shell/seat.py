"""This visitor's part in a live class.

The link's `room` admits a student, who is known again by their device. The host is known by the
secret of their browser tab, which is in no link and on no screen.
"""

import random
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from core.classroom.room import Host, Member, Room, RoomError
from core.classroom.rooms import Rooms, as_code
from ui.shell import patches, session, settings, tab
from ui.shell.cache import forget_own_results

HOST_PAGE, JOIN_PAGE = "pages/host.py", "pages/join.py"
ROOMS = Rooms()

_SEAT, _REFUSAL, _DEVICE = "seat", "seat:refusal", "seat:device"
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


@dataclass(frozen=True)
class Seat:
    room: Room
    member: Member


def hosting() -> Host | None:
    return ROOMS.hosted_by(tab.current().secret)


def current() -> Seat | None:
    return st.session_state.get(_SEAT)


def sealed_ids() -> frozenset[str]:
    """For a teacher, the texts of the corpus in view that the phones may not see."""
    host = hosting()
    return frozenset(host.room.seal.ids if host and host.room.is_sealed else ())


def refusal() -> str:
    """Why the link's `room` gave no seat."""
    return st.session_state.get(_REFUSAL, "")


def _device() -> str:
    if not st.context.url:  # No browser, as in a test or a benchmark.
        return tab.current().secret
    if _DEVICE not in st.session_state:
        script = st.components.v2.component("publius_seat", js=_SCRIPT)
        said = script(key="seat-script", on_device_change=lambda: None).get("device")
        if not said:
            st.stop()
        st.session_state[_DEVICE] = str(said)[:32]
    return st.session_state[_DEVICE]


def take() -> None:
    """Call at the start of a page, to join the room that the link names."""
    host = hosting()
    if host and not host.room.seal.whole.public and session.own_corpus() is None:
        end_room()  # "Forget my texts" goes for the shared copy too.
    code, host, before = as_code(settings.read_text("room")), hosting(), current()
    seat, why_not = None, ""
    if code and not (host and host.room.code == code):
        try:
            room = ROOMS.find(code, _device())
            seat = Seat(room, room.join(_device()))
        except RoomError as error:
            why_not = str(error)
    st.session_state.update({_SEAT: seat, _REFUSAL: why_not})
    if before and before != seat:
        forget_own_results()  # They may hold the texts that the teacher shared.
    if seat:
        settings.replace_all({**settings.everything(), **seat.room.link})
        # A hall of phones should not all ask at the same instant.
        run_again_on_change(seat.room, seat.member.team, seconds=random.uniform(0.3, 2))


def end_room() -> None:
    if host := hosting():
        host.room.unwatch(patches.session_id())
        ROOMS.end(tab.current().secret)
        settings.write("room", None)


def leave() -> None:
    settings.replace_all({})


@st.fragment
def run_again_on_change(room: Room, who: str, seconds: float) -> None:
    """Call before reading the room. Until it changes, the page costs the server nothing."""
    if patches.is_fragment_run():
        st.rerun()
    room.watch(patches.session_id(), who, patches.fragment_waker(seconds))
