"""What only the teacher may do. `Rooms` gives a `Host` to whoever proves to be them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import pandas as pd

from ..corpus import Corpus
from ..lesson.contest import Contest
from ..lesson.material import for_the_lesson
from .class_texts import ClassTexts, Topic
from .codes import RECOVERY_CODE_LENGTH, new_code
from .competition import Competition, CompetitionRules
from .errors import RoomError
from .room import Room, Scene
from .roster import HOST
from .votes import Ballot, Vote, label_for

MOST_VOTES = 50
"""For each class. It bounds a room's memory, and its value is not critical."""


@dataclass(eq=False)
class Host:
    """`secret` is that of the teacher's browser tab, and `devices` the browsers they have used.

    `last_page` is the script and the settings to come back to.
    """

    room: Room
    secret: str
    devices: frozenset[str]
    recovery_code: str = field(default_factory=lambda: new_code(RECOVERY_CODE_LENGTH))
    last_page: tuple[str, Mapping[str, Sequence[str]]] | None = None

    def take_up(self, topic: Topic, contest: Contest, spared: frozenset[str] = frozenset()) -> None:
        """Put a corpus within the room's reach, which for a teacher's own texts is sharing them.

        Its seal is drawn now, and passes over the texts that are `spared`.
        """
        room = self.room
        with room.changing():
            texts = room.texts.get(topic.case)
            if texts and topic.case is None and not texts.holds_all_of(contest.source):
                self._revise(texts.revised(contest.corpus, contest.source))
                texts = room.texts[None]
            # A case's books come in parts once their text has been fetched.
            if texts is None or texts.corpus.ids != contest.corpus.ids:
                texts = ClassTexts(contest.corpus, contest.source)
            room.texts = {**room.texts, topic.case: texts.sealed_for(topic, spared)}
            if room.scene.activity == "wait":
                room.scene = Scene("wait", topic)

    def keep_shared_only(self, loaded: Corpus | None) -> None:
        """Withdraw every shared text that is not in `loaded`, and follow its labels."""
        shared = self.room.texts.get(None)
        if shared is None:
            return
        kept = None if loaded is None else shared.still_in(loaded)
        if kept is None or not shared.holds_all_of(kept):
            revised = shared.revised(for_the_lesson(kept), kept) if kept else None
            with self.room.changing():
                self._revise(revised)

    def _revise(self, revised: ClassTexts | None) -> None:
        """Replace the teacher's own texts. Every vote and entry outlasts them."""
        room, before = self.room, self.room.texts.get(None)
        if before is None:
            return

        def as_it_is_now(topic: Topic) -> Topic | None:
            return before.topic_in(revised, topic) if revised else None

        running = room.running_competition
        if running and running.topic.case is None:
            topic = as_it_is_now(running.topic)
            seal = revised.seal(topic) if revised and topic else None
            now = running.rescored(topic, seal) if topic and seal else running.finished()
            room.competitions = (*room.competitions[:-1], now)
            if revised and not seal:
                revised = revised.unsealed()

        authors = {each.id: each.author for each in revised.corpus} if revised else {}
        room.votes = tuple(_with_its_text(vote, authors) for vote in room.votes)
        texts = {**room.texts, None: revised}
        room.texts = {case: each for case, each in texts.items() if each}

        scene = room.scene
        if scene.topic and scene.topic.case is None:
            topic = as_it_is_now(scene.topic)
            has_gone = topic is None or (scene.text_id and scene.text_id not in authors)
            if has_gone and scene.activity in ("page", "passage"):
                self._summon(Scene("wait", topic))
            else:
                room.scene = replace(scene, topic=topic)

    def _summon(self, scene: Scene) -> None:
        self.room.scene = scene
        self.room.summons += 1

    def _texts(self, topic: Topic | None) -> ClassTexts:
        if topic is None or topic.case not in self.room.texts:
            raise RoomError("The class does not have these texts.")
        return self.room.texts[topic.case]

    def _refuse_if_sealed(self, topic: Topic | None, text_id: str) -> None:
        if text_id in self._texts(topic).sealed:
            raise RoomError(
                "This text is sealed for the competition, so the phones can't show it. They stay "
                "where they were."
            )

    def bring_to(self, scene: Scene) -> None:
        """An open vote stays on the phones, above the scene."""
        with self.room.changing():
            self._refuse_if_sealed(scene.topic, scene.text_id)
            then = replace(
                self.room.outlook(),
                scene=scene,
                texts=self._texts(scene.topic),
                vote=self.room.open_vote,
            )
            if then.vote and scene.text_id in then.concealed:
                self.bring_to_the_vote()  # It has the text, without the name.
            elif then.contest() is None:
                raise RoomError("This page would give the vote's answer away. Close it first.")
            else:
                self._summon(scene)

    def _summon_about(self, scene: Scene) -> None:
        """A result can outlast its texts, and the phones then have no pages to turn to."""
        topic = scene.topic
        texts = self.room.texts.get(topic.case) if topic else None
        has_texts = topic and texts and set(topic.authors) <= set(texts.corpus.authors)
        self._summon(scene if has_texts else replace(scene, topic=None))

    def bring_to_the_vote(self) -> None:
        with self.room.changing():
            self._summon_about(Scene("vote", self.room.votes[-1].ballot.topic))

    def bring_to_the_competition(self) -> None:
        with self.room.changing():
            self._summon_about(Scene("compete", self.room.competitions[-1].topic))

    def open_vote(self, ballot: Ballot) -> None:
        """Asking again for the vote that is open, as a double click does, changes nothing."""
        room = self.room
        with room.changing():
            if vote := room.open_vote:
                if vote.is_on(ballot.topic.case, ballot.text_id):
                    return
                raise RoomError(f"The vote on {vote.label} is still open. Close it first.")
            self._refuse_if_sealed(ballot.topic, ballot.text_id)
            if len(room.votes) >= MOST_VOTES:
                raise RoomError(f"A class may take {MOST_VOTES} votes.")
            room.votes = (*room.votes, Vote(ballot, label_for(ballot, room.votes)))
            self.bring_to_the_vote()

    def close_vote(self, number: int) -> None:
        """`number` is the vote that the teacher was looking at, from 1."""
        room = self.room
        with room.changing():
            if number == len(room.votes) and (vote := room.open_vote):
                room.votes = (*room.votes[:-1], replace(vote, stage="closed"))

    def reveal(self, number: int, answer: str) -> None:
        room = self.room
        with room.changing():
            if number == len(room.votes) and room.votes[-1].stage == "closed":
                revealed = replace(room.votes[-1], stage="revealed", answer=answer)
                room.votes = (*room.votes[:-1], revealed)
                self.bring_to_the_vote()

    def open_competition(self, topic: Topic, rules: CompetitionRules) -> None:
        """It takes the place of one that nobody has entered."""
        room = self.room
        with room.changing():
            running = room.running_competition
            if running and running.entries:
                if (running.topic, running.rules) != (topic, rules):
                    raise RoomError("The authors and rules can't change once a team has entered.")
            elif seal := self._texts(topic).seal(topic):
                earlier = room.competitions[:-1] if running else room.competitions
                room.competitions = (*earlier, Competition(topic, rules, seal))
            else:
                raise RoomError("A competition needs sealed texts.")
            self.bring_to_the_competition()

    def unseal(self) -> None:
        """Ends the competition, and gives the phones the whole of its corpus."""
        room = self.room
        with room.changing():
            if running := room.running_competition:
                room.competitions = (*room.competitions[:-1], running.finished())
                unsealed = self._texts(running.topic).unsealed()
                room.texts = {**room.texts, running.topic.case: unsealed}
                self.bring_to_the_competition()

    def remove_entry(self, team: str) -> None:
        room = self.room
        with room.changing(HOST, team):
            if room.competitions and team in room.competitions[-1].entries:
                *earlier, last = room.competitions
                room.competitions = (*earlier, last.without_entry(team))
                if member := room.roster.member_of(team):
                    member.lost_its_entry = True

    def remove_team(self, team: str) -> None:
        """With its say in the open vote and the running competition. What is over stays."""
        room = self.room
        with room.changing(HOST, team):
            if member := room.roster.member_of(team):
                member.status = "removed"
            if room.running_competition:
                self.remove_entry(team)
            if vote := room.open_vote:
                choices = {name: each for name, each in vote.choices.items() if name != team}
                room.votes = (*room.votes[:-1], replace(vote, choices=choices))

    def let_back_in(self, team: str) -> None:
        with self.room.changing(HOST, team):
            if (member := self.room.roster.member_of(team)) and member.status == "removed":
                member.status = "joined"

    def lock(self, is_locked: bool) -> None:
        with self.room.changing(HOST):
            self.room.roster.is_locked = is_locked

    def results(self) -> pd.DataFrame:
        """A row for each team: its entries, and each of its votes."""
        room = self.room
        members = (each.team for each in room.roster.members.values() if each.status != "removed")
        teams = pd.DataFrame({"Team": sorted({*members, *room.teams_with_results()})}, dtype=str)
        entered = (each for each in room.competitions if each.entries)
        for number, competition in enumerate(entered, start=1):
            suffixes = ("", f" (competition {number})")
            teams = teams.merge(competition.table(), on="Team", how="left", suffixes=suffixes)
        if "Rank" in teams:
            teams = teams.sort_values("Rank", kind="stable")
        for number, vote in enumerate(room.votes, start=1):
            name = f" ({vote.ballot.text_id})" if vote.ballot.is_anonymous else ""
            teams[f"Vote {number}: {vote.label}{name}"] = teams["Team"].map(dict(vote.choices))
        return teams.convert_dtypes()


def _with_its_text(vote: Vote, authors: Mapping[str, str | None]) -> Vote:
    """`vote`, after the teacher's own texts have become those in `authors`."""
    ballot = vote.ballot
    if ballot.topic.case is not None or vote.is_withdrawn:
        return vote
    if ballot.text_id not in authors:
        return replace(vote, ballot=replace(ballot, passage=""), is_withdrawn=True)
    return replace(vote, ballot=replace(ballot, author=authors[ballot.text_id] or ballot.author))
