"""This visitor's part in a live class.

The link's `room` admits a student. They are known again by their device, all of whose tabs follow.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

from core.classroom.class_texts import ClassTexts, Topic
from core.classroom.codes import as_code
from core.classroom.errors import RoomError, ShutOutError
from core.classroom.host import Host
from core.classroom.room import Outlook, Room
from core.classroom.roster import HOST, HOST_ELSEWHERE, Member
from core.corpus import Corpus
from core.lesson.contest import Contest
from ui.components.widgets import ANSWER_IS_KEPT
from ui.shell import hosting, patches, session, settings, tab
from ui.shell.cache import forget_own_results
from ui.shell.hosting import HOST_PAGE, ROOMS

JOIN_PAGE = "pages/join.py"

_SEAT, _REFUSAL, _FOLLOWED = "seat", "seat:refusal", "seat:followed"
_ATTENDED = "seat:attended"  # The room where this tab sits, or waits to be let back in.
_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
# How soon a screen is drawn again after a change. A hall of phones should not all ask at once.
_HOST_SECONDS, _PHONE_SECONDS = 0.7, (0.3, 2)


@dataclass(frozen=True)
class Seat:
    """`outlook` is the room as this run of the page found it."""

    room: Room
    member: Member
    outlook: Outlook


def current() -> Seat | None:
    return st.session_state.get(_SEAT)


def refusal() -> RoomError | None:
    """Why the link's `room` gave no seat."""
    return st.session_state.get(_REFUSAL)


def must_know_the_visitor(script: str) -> bool:
    """Whether the page must wait to hear which tab and device this is.

    While any class is live, a new tab may be a student's, which must not glimpse a sealed text.
    """
    is_about_a_class = script == HOST_PAGE or bool(settings.read_text("room"))
    return is_about_a_class or (len(ROOMS) > 0 and _SEAT not in st.session_state)


def take(script: str) -> None:
    """Call at the start of a page, to take up this tab's part as teacher, student or neither."""
    before, attended = current(), st.session_state.get(_ATTENDED)
    room, place, why_not = None, None, None
    if host := hosting.current():
        _attend_as_host(host, script)
    else:
        try:
            room = _room_to_join(script, attended)
            place = _sit_in(room) if room else None
        except RoomError as error:
            why_not = error.with_traceback(None)  # Its frames would keep the room's texts.
    attending = room if place or isinstance(why_not, ShutOutError) else None
    is_kept = place is not None and place.outlook.keeps_the_answer
    st.session_state.update(
        {_SEAT: place, _ATTENDED: attending, _REFUSAL: why_not, ANSWER_IS_KEPT: is_kept}
    )
    if attended and attended is not attending:
        attended.depart(tab.screen())
    if before and (place is None or place.outlook.texts is not before.outlook.texts):
        forget_own_results()  # They may hold the texts that the teacher shared.


def _attend_as_host(host: Host, script: str) -> None:
    who = HOST if script == HOST_PAGE else HOST_ELSEWHERE
    host.room.attend(tab.screen(), who)  # So that its own changes don't wake it.
    hosting.keep_in_step(host)
    if script != JOIN_PAGE:
        host.last_page = script, settings.everything()
    _run_again_on_change(host.room, who, _HOST_SECONDS)


def _room_to_join(script: str, attended: Room | None) -> Room | None:
    member = attended.roster.members.get(tab.device()) if attended else None
    if member and member.status == "left":  # Perhaps in another tab. The link must not rejoin it.
        settings.replace_all({})
    code = as_code(settings.read_text("room"))
    if not code:
        return None if session.using_own() else _room_of_this_device()
    is_own_class = any(host.room.code == code for host in ROOMS.hosted_on(tab.device()))
    # A teacher who opens the projector's address again wants their class back, and not a seat.
    if is_own_class and script != JOIN_PAGE and not was_a_student():
        return None
    return ROOMS.find(code)


def _room_of_this_device() -> Room | None:
    for room in ROOMS.known_to(tab.device()):
        if room.roster.members[tab.device()].status == "joined" and not _is_abandoned(room):
            return room
    return None


def _is_abandoned(room: Room) -> bool:
    """A class that its teacher never ended should not follow a student to their homework."""
    return room.seconds_without_host() > 60 * tab.hold_minutes()


def _sit_in(room: Room) -> Seat:
    device = tab.device()
    try:
        member = room.join(device, tab.screen())
    except RoomError:
        if removed := room.roster.members.get(device):  # The teacher may let them back in.
            _run_again_on_change(room, removed.team, random.uniform(*_PHONE_SECONDS))
        raise
    for other in ROOMS.known_to(device):
        if other is not room and other.roster.members[device].status == "joined":
            other.leave(other.roster.members[device])
    _run_again_on_change(room, member.team, random.uniform(*_PHONE_SECONDS))
    tell_other_tabs = st.components.v2.component("publius_seat", js=_SCRIPT)
    tell_other_tabs(key="seat-script", data={"arrival": f"{room.code} {member.arrivals}"})
    place = Seat(room, member, room.outlook())
    about = _link_to(place.outlook.scene.topic if place.outlook.contest() else None)
    settings.replace_all({**settings.everything(), **about, "room": [room.code]})
    return place


def _link_to(topic: Topic | None) -> dict[str, list[str]]:
    case = [topic.case] if topic and topic.case else []
    first, second = ([topic.first], [topic.second]) if topic else ([], [])
    return {"case": case, "first": first, "second": second, session.OWN_TEXTS_FLAG: []}


def _last_followed() -> tuple[str, int]:
    """A room's code and summons. A duplicate of a browser tab shares its `Tab`, yet must follow."""
    return st.session_state.get(_FOLLOWED) or tab.state().get(_FOLLOWED, ("", 0))


def was_a_student() -> bool:
    """Whether this tab has had a seat in the room that the link names."""
    return _last_followed()[0] == as_code(settings.read_text("room")) != ""


def answer_the_summons(place: Seat) -> bool:
    """True once for each time that the teacher has called the phones, in each of their tabs."""
    code, followed = _last_followed()
    summons = place.outlook.summons
    st.session_state[_FOLLOWED] = tab.state()[_FOLLOWED] = place.room.code, summons
    return summons != (followed if code == place.room.code else 0)


def leave(place: Seat) -> None:
    place.room.leave(place.member)


def contest_for(place: Seat, case_with_text: Callable[[], Corpus] | None) -> Contest:
    """What the Lesson's pages show a student. A page that needs the text says how to get it."""
    contest, topic = place.outlook.contest(), place.outlook.scene.topic
    if contest and topic and case_with_text and not contest.corpus.has_text:
        contest = place.outlook.contest(case_with_text()) if topic.case else None
    if contest is None:
        st.info("This needs the texts themselves, and the class has only their counts.")
        st.stop()
    return contest


def binding_texts() -> ClassTexts | None:
    """The case in view, if a class has sealed some of it from this device, seated or not.

    Leaving for a moment during a competition must not be a way to see the sealed texts.
    """
    if session.using_own():
        return None
    for room in ROOMS.known_to(tab.device()):
        texts, running = room.texts.get(session.case().name), room.running_competition
        is_competing = running is not None and running.topic.case == session.case().name
        is_bound = is_competing or room.roster.members[tab.device()].status == "joined"
        if texts and texts.sealed and is_bound and not _is_abandoned(room):
            return texts
    return None


def kept_sealed(contest: Contest) -> Contest:
    """`contest`, without the texts of `binding_texts`."""
    texts = binding_texts()
    if texts is None:
        return contest
    topic = Topic(session.case().name, contest.corpus.name, contest.first, contest.second)
    with_text = contest.corpus if contest.corpus.has_text else None
    return texts.shown(topic, frozenset(), with_text) or contest


def sealed_ids() -> frozenset[str]:
    """For a teacher, the texts of the corpus in view that the phones may not see."""
    host, case = hosting.current(), None if session.using_own() else session.case().name
    texts = host.room.texts.get(case) if host else None
    return texts.sealed if texts else frozenset()


@st.fragment
def _run_again_on_change(room: Room, who: str, seconds: float) -> None:
    """Call before reading the room. Until it changes, the page costs the server nothing."""
    if patches.is_fragment_run():
        st.rerun()
    room.attend(tab.screen(), who, patches.fragment_waker(seconds))
