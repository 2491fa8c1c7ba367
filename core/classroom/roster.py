"""Who belongs to a class, and whose screens are open on it now."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Literal

from .errors import RoomError, ShutOutError
from .team_names import team_names

MOST_PRESENT = 200
"""Twice the largest class that has been measured. Absent phones take up none of these seats."""

MOST_TEAMS = 1_000
"""Bounds a room's memory. Past it, the longest absent are forgotten, but not their results."""

HOST, HOST_ELSEWHERE = "the host", "the host, on another page"
"""Whose a screen is, where a member's goes by their team's name."""


@dataclass(eq=False)
class Member:
    """One device. `arrivals` counts the times that it has joined."""

    team: str
    status: Literal["joined", "left", "removed"] = "joined"
    arrivals: int = 1
    submissions: int = 0
    lost_its_entry: bool = False
    last_seen: float = field(default_factory=time.monotonic)


@dataclass
class Screen:
    """One browser tab. `wake` has it drawn again, and serves once."""

    who: str
    wake: Callable[[], None] | None = None


class Roster:
    """Its room holds the lock."""

    def __init__(self) -> None:
        self.members: dict[str, Member] = {}
        self.screens: dict[str, Screen] = {}
        self.is_locked = False
        self._names = team_names()

    def with_a_screen(self) -> set[str]:
        return {screen.who for screen in list(self.screens.values())}

    def present(self) -> set[str]:
        """The teams that have a screen open."""
        teams = {each.team for each in self.members.values() if each.status == "joined"}
        return teams & self.with_a_screen()

    def has_its_host(self) -> bool:
        return bool({HOST, HOST_ELSEWHERE} & self.with_a_screen())

    def member_of(self, team: str) -> Member | None:
        return next((each for each in self.members.values() if each.team == team), None)

    def admit(self, device: str, with_results: Callable[[], Collection[str]]) -> Member:
        """A device that was here before gets its team back, even in a locked or full room."""
        if member := self.members.get(device):
            if member.status == "removed":
                raise ShutOutError(
                    "You are no longer in this class",
                    f"The teacher has removed Team {member.team}, and can let it back in.",
                )
            if member.status == "left":
                member.status = "joined"
                member.arrivals += 1
            return member
        if self.is_locked:
            raise RoomError("The teacher has locked this class.")
        if len(self.present()) >= MOST_PRESENT:
            raise RoomError(f"This class is full, at {MOST_PRESENT} phones.")
        members = dict(self.members)
        if len(members) >= MOST_TEAMS:
            del members[self._least_missed(with_results())]
        self.members = members | {device: Member(next(self._names))}
        return self.members[device]

    def _least_missed(self, with_results: Collection[str]) -> str:
        present = self.present()

        def claim(device: str) -> tuple[bool, bool, float]:
            member = self.members[device]
            return member.team in present, member.team in with_results, member.last_seen

        return min(self.members, key=claim)

    def wake(self, only: Collection[str] = ()) -> None:
        """Every screen, unless `only` says whose."""
        for screen in self.screens.values():
            if screen.wake and (not only or screen.who in only):
                wake, screen.wake = screen.wake, None
                wake()
