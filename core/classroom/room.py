"""One class: what its phones show, how they voted, and the words that they entered.

Every visitor runs on a thread of their own, so each change holds the room's lock. What pages read
is replaced and never changed, so that reading needs no lock.
"""

import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal

from ..corpus import Corpus
from ..lesson.contest import Contest
from .class_texts import ClassTexts, Topic
from .competition import Competition
from .errors import RoomError
from .roster import HOST, Member, Roster, Screen
from .votes import Vote

MOST_SUBMISSIONS = 50
"""For each team. It bounds the work that one phone can ask for, and its value is not critical."""


@dataclass(frozen=True)
class Scene:
    """Where the teacher last brought the phones. `ask` is the lesson's question there.

    A "page" is the `script` called `title`, with `settings`. A "passage" is shown with no name.
    Either may be about the text `text_id`.
    """

    activity: Literal["wait", "page", "passage", "vote", "compete"] = "wait"
    topic: Topic | None = None
    ask: str = ""
    title: str = ""
    script: str = ""
    settings: Mapping[str, Sequence[str]] = field(default_factory=dict)
    text_id: str = ""
    passage: str = ""


@dataclass(frozen=True)
class Outlook:
    """The room at one moment. The phones are drawn from it, and so is the projector's word on them.

    `summons` counts the times that the phones have been called. `vote` is the one that they have
    before them, if any, and `vote_number` its place from 1.
    """

    scene: Scene
    summons: int
    texts: ClassTexts | None
    vote: Vote | None
    vote_number: int
    competition: Competition | None
    is_paused: bool

    @property
    def keeps_the_answer(self) -> bool:
        return self.vote is not None and self.vote.stage != "revealed"

    @property
    def concealed(self) -> frozenset[str]:
        """The text under a vote, where any page that listed it would give the answer away."""
        vote, topic = self.vote, self.scene.topic
        if vote and topic and self.keeps_the_answer and vote.ballot.is_anonymous:
            text_id = vote.ballot.text_id
            return frozenset([text_id] if vote.is_on(topic.case, text_id) else [])
        return frozenset()

    def contest(self, with_text: Corpus | None = None) -> Contest | None:
        """What the Lesson's pages show on a phone. None where they must stay closed."""
        if self.is_paused or self.texts is None or self.scene.topic is None:
            return None
        return self.texts.shown(self.scene.topic, self.concealed, with_text)


class Room:
    """What students may do. Only a `Host` runs it."""

    def __init__(self, code: str) -> None:
        self.code, self.roster = code, Roster()
        self.texts: Mapping[str | None, ClassTexts] = {}
        self.votes: tuple[Vote, ...] = ()
        self.competitions: tuple[Competition, ...] = ()
        self.scene, self.summons = Scene(), 0
        self.is_paused = self.is_over = False
        self.last_change = self._host_last_seen = time.monotonic()
        self._lock = threading.RLock()

    @property
    def open_vote(self) -> Vote | None:
        return next((vote for vote in self.votes[-1:] if vote.stage == "open"), None)

    @property
    def running_competition(self) -> Competition | None:
        return next((each for each in self.competitions[-1:] if each.seal), None)

    def teams_with_results(self) -> set[str]:
        voters = (team for vote in self.votes for team in vote.choices)
        return {*voters, *(team for each in self.competitions for team in each.entries)}

    def seconds_without_host(self) -> float:
        return 0 if self.roster.has_its_host() else time.monotonic() - self._host_last_seen

    def outlook(self) -> Outlook:
        with self._lock:
            scene = self.scene
            return Outlook(
                scene,
                self.summons,
                self.texts.get(scene.topic.case) if scene.topic else None,
                self.votes[-1] if scene.activity == "vote" else self.open_vote,
                len(self.votes),
                self.competitions[-1] if self.competitions else None,
                self.is_paused,
            )

    @contextmanager
    def changing(self, *seen_by: str) -> Iterator[None]:
        """Everyone sees the change, unless `seen_by` names those who do."""
        with self._lock:
            yield
            self.last_change = time.monotonic()
            self.roster.wake(seen_by)

    def attend(self, screen: str, who: str, wake: Callable[[], None] | None = None) -> None:
        """Count `screen` as present. `wake` is called once, at the next change that `who` sees."""
        with self._lock:
            is_arrival = who not in self.roster.with_a_screen()
            if is_arrival:
                self.roster.wake([HOST])
            self.roster.screens[screen] = Screen(who, wake)
            if self.is_paused and self.roster.has_its_host():
                with self.changing():
                    self.is_paused = False
            if self.is_over and wake:
                wake()

    def depart(self, screen: str) -> None:
        with self._lock:
            gone = self.roster.screens.pop(screen, None)
            if gone and (member := self.roster.member_of(gone.who)):
                member.last_seen = time.monotonic()
                self.roster.wake([HOST])

    def call_the_roll(self, is_open: Callable[[str], bool], patience: float) -> None:
        """Drop closed screens. Shared texts wait for a teacher who is gone `patience` seconds."""
        with self._lock:
            for screen in [each for each in self.roster.screens if not is_open(each)]:
                self.depart(screen)
            if self.roster.has_its_host():
                self._host_last_seen = time.monotonic()
            is_unattended = self.seconds_without_host() > patience
            if is_unattended and None in self.texts and not self.is_paused:
                self.is_paused = True
                self.roster.wake()

    def join(self, device: str, screen: str) -> Member:
        with self._lock:
            member = self.roster.admit(device, self.teams_with_results)
            self.attend(screen, member.team)
            return member

    def leave(self, member: Member) -> None:
        """Its votes and its entry stay, and it may come back to them."""
        with self.changing(HOST, member.team):
            if member.status == "joined":
                member.status = "left"

    def _require_a_place(self, member: Member) -> None:
        if member.status != "joined" or self.is_over:
            raise RoomError("You are no longer in this class.")

    def vote(self, member: Member, number: int, author: str) -> None:
        """`number` is the vote that the member was looking at, from 1."""
        with self.changing(HOST, member.team):
            self._require_a_place(member)
            vote = self.open_vote
            if vote is None or number != len(self.votes):
                raise RoomError("That vote has closed.")
            if author not in vote.ballot.topic.authors:
                raise RoomError("Vote for one of the two authors.")
            choices = {**vote.choices, member.team: author}
            self.votes = (*self.votes[:-1], replace(vote, choices=choices))

    def submit(self, member: Member, typed: Sequence[str]) -> None:
        with self.changing(HOST, member.team):
            self._require_a_place(member)
            competition = self.running_competition
            if competition is None:
                raise RoomError("The competition is not open.")
            if member.submissions >= MOST_SUBMISSIONS:
                raise RoomError(f"A team may submit {MOST_SUBMISSIONS} times.")
            entered = competition.with_entry(member.team, typed)
            self.competitions = (*self.competitions[:-1], entered)
            member.submissions += 1
            member.lost_its_entry = False
