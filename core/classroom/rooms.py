"""The rooms of one server. They live in its memory, are few, and expire."""

import secrets
import threading
import time
from collections.abc import Callable

from ..runtime import environment
from .codes import CLASS_CODE_LENGTH, as_code, new_code
from .errors import RoomError, ShutOutError
from .host import Host
from .room import Room, Scene

MOST_ROOMS_A_DEVICE = 3
"""Enough for a computer that teachers share, and too few to fill a server."""

# On a full server, how long a room may stand still. The first is time for a class to sit down,
# and the second for a break. Neither value is critical.
EMPTY_MINUTES, IDLE_MINUTES = 5, 30
_ENDINGS_REMEMBERED = 500
NO_SUCH_ROOM = (
    "No class has that code. It may be mistyped, or the class has ended, or the server has "
    "restarted."
)


def room_hours() -> float:
    return environment.number("PUBLIUS_ROOM_HOURS", 4)


def _is_empty(room: Room) -> bool:
    return not room.roster.present() and not room.teams_with_results()


def _may_give_way(room: Room) -> bool:
    """Never while the teacher and a student are both there."""
    minutes, has_host = (time.monotonic() - room.last_change) / 60, room.roster.has_its_host()
    if _is_empty(room):
        return not has_host or minutes > EMPTY_MINUTES
    return not (has_host and room.roster.present()) and minutes > IDLE_MINUTES


class Rooms:
    def __init__(self) -> None:
        self._hosts: dict[str, Host] = {}
        self._expiries: dict[str, threading.Timer] = {}
        self._endings: dict[str, str] = {}
        self._lock = threading.RLock()

    def __len__(self) -> int:
        return len(self._hosts)

    def _latest_first(self) -> list[Host]:
        return list(self._hosts.values())[::-1]

    def open(self, secret: str, device: str) -> Host:
        """A new room, or the one that the tab with this `secret` hosts already."""
        with self._lock:
            if host := self.hosted_by(secret):
                return host
            self._make_way(device)
            while (code := new_code(CLASS_CODE_LENGTH)) in self._hosts:
                pass
            host = self._hosts[code] = Host(Room(code), secret, frozenset([device]))
            reason = f"A class lasts up to {room_hours():g} hours, and this one's time is up."
            expiry = threading.Timer(3600 * room_hours(), self.end, [code, reason])
            expiry.daemon = True
            self._expiries[code] = expiry
            expiry.start()
            return host

    def _make_way(self, device: str) -> None:
        own = [host.room for host in self.hosted_on(device)]
        if len(own) >= MOST_ROOMS_A_DEVICE:
            spare = [room for room in own if _is_empty(room)]
            refusal = f"This browser hosts {len(own)} classes already. Resume one and end it first."
        elif len(self) >= environment.number("PUBLIUS_MAX_ROOMS", 50):
            spare = [host.room for host in self._hosts.values() if _may_give_way(host.room)]
            refusal = "This server has no room for another class. Try again in a few minutes."
        else:
            return
        if not spare:
            raise RoomError(refusal)
        least_missed = min(spare, key=lambda room: (not _is_empty(room), room.last_change))
        self.end(least_missed.code, "It stood idle, and another class needed its place.")

    def end(self, code: str, reason: str = "The teacher has ended this class.") -> None:
        with self._lock:
            if code not in self._hosts:
                return
            room = self._hosts.pop(code).room
            self._expiries.pop(code).cancel()
            self._endings[code] = reason
            if len(self._endings) > _ENDINGS_REMEMBERED:
                del self._endings[next(iter(self._endings))]
        with room.changing():
            # A sleeping phone's session may keep the room a while, but not the texts.
            room.texts, room.votes, room.competitions, room.scene = {}, (), (), Scene()
            room.is_over = True

    def find(self, code: str) -> Room:
        if host := self._hosts.get(code):
            return host.room
        if reason := self._endings.get(code):
            raise ShutOutError("The class has ended", reason)
        raise RoomError(NO_SUCH_ROOM)

    def hosted_by(self, secret: str) -> Host | None:
        return next((host for host in self._latest_first() if host.secret == secret), None)

    def hosted_on(self, device: str) -> list[Host]:
        return [host for host in self._latest_first() if device in host.devices]

    def recover(self, typed: str, device: str) -> Host:
        """The class that has this recovery code, which `device` may resume from now on."""
        code = as_code(typed).encode()
        for host in self._latest_first():
            if secrets.compare_digest(code, host.recovery_code.encode()):
                host.devices |= {device}
                return host
        raise RoomError(
            "No class has that recovery code. It is longer than the code that students join with."
        )

    def known_to(self, device: str) -> list[Room]:
        """The rooms that `device` has been a student in, but for those that it also hosts."""
        return [
            host.room
            for host in self._latest_first()
            if device in host.room.roster.members and device not in host.devices
        ]

    def call_the_roll(self, is_open: Callable[[str], bool], patience: float) -> None:
        for host in self._latest_first():
            host.room.call_the_roll(is_open, patience)
