"""A server's rooms: their codes, their number and their end."""

import threading

import pytest

from core.classroom.class_texts import Topic
from core.classroom.codes import as_code, in_groups
from core.classroom.errors import RoomError, ShutOutError
from core.classroom.rooms import EMPTY_MINUTES, IDLE_MINUTES, MOST_ROOMS_A_DEVICE, Rooms
from core.classroom.roster import HOST
from core.classroom.votes import Ballot, Vote


@pytest.fixture
def rooms():
    return Rooms()


def open_room(rooms, name, device=None):
    host = rooms.open(name, device or name)
    host.room.attend("projector", HOST)
    return host


def test_the_class_code_admits_and_only_the_recovery_code_makes_a_host(rooms):
    host = open_room(rooms, "secret")
    code = host.room.code
    assert rooms.find(as_code(f" {'-'.join(in_groups(code)).lower()}")) is host.room
    assert rooms.hosted_by(code) is None
    for wrong in (code, "", "é"):
        with pytest.raises(RoomError, match="recovery code"):
            rooms.recover(wrong, "laptop")
    assert not rooms.hosted_on("laptop")
    assert rooms.recover(" ".join(in_groups(host.recovery_code)).lower(), "laptop") is host
    assert rooms.hosted_on("laptop") == [host]


def test_wrong_codes_keep_nobody_out(rooms):
    room = open_room(rooms, "secret").room
    for number in range(1_000):
        with pytest.raises(RoomError, match="No class has that code"):
            rooms.find(str(number))
    assert rooms.find(room.code) is room


def test_one_browser_cannot_fill_the_server(rooms):
    other = open_room(rooms, "a teacher")
    for number in range(60):
        open_room(rooms, str(number), "one browser")
    assert len(rooms) == MOST_ROOMS_A_DEVICE + 1
    assert not other.room.is_over
    for host in rooms.hosted_on("one browser"):
        host.room.join("phone", "phone")
    with pytest.raises(RoomError, match="This browser hosts"):
        open_room(rooms, "another", "one browser")


@pytest.mark.parametrize(
    ("present", "has_votes", "minutes", "gives_way"),
    [
        ("", False, 0, True),
        ("teacher", False, 0, False),
        ("teacher", False, EMPTY_MINUTES + 1, True),
        ("", True, IDLE_MINUTES - 1, False),
        ("", True, IDLE_MINUTES + 1, True),
        ("phone", False, IDLE_MINUTES + 1, True),
        ("teacher phone", False, 200, False),
    ],
)
def test_on_a_full_server_only_an_idle_room_gives_way(
    rooms, monkeypatch, present, has_votes, minutes, gives_way
):
    monkeypatch.setenv("PUBLIUS_MAX_ROOMS", "1")
    room = open_room(rooms, "first").room
    room.join("phone", "phone")
    screens = present.replace("teacher", "projector").split()
    room.call_the_roll(screens.__contains__, patience=60)
    if has_votes:
        ballot = Ballot(Topic(None, "", "A", "B"), "text")
        room.votes = (Vote(ballot, "text", choices={"Team": "A"}),)
    room.last_change -= 60 * minutes
    if gives_way:
        open_room(rooms, "second")
    else:
        with pytest.raises(RoomError, match="no room"):
            open_room(rooms, "second")
    assert room.is_over == gives_way


def test_a_room_expires_and_its_phones_are_told(rooms, monkeypatch):
    monkeypatch.setenv("PUBLIUS_ROOM_HOURS", str(0.1 / 3600))
    room, woken = rooms.open("secret", "laptop").room, threading.Event()
    room.attend("phone", "a team", woken.set)
    assert woken.wait(60)
    with pytest.raises(ShutOutError, match="time is up"):
        rooms.find(room.code)
