"""What the projector and the phones both show of a room."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import streamlit as st

from core.classroom.class_texts import Topic
from core.classroom.competition import Competition
from core.classroom.errors import RoomError
from core.classroom.room import Room
from core.classroom.votes import Vote
from ui.components.leaderboard import show_leaderboard
from ui.components.widgets import plain
from ui.shell import seat, tab
from ui.shell.seat import Seat

# A passage scrolls in a box once it is longer than about a phone's screen.
_BOX_HEIGHT, _LONGEST_UNBOXED = 420, 1_500


@contextmanager
def refusal_as_toast() -> Iterator[None]:
    try:
        yield
    except RoomError as error:
        st.toast(plain(error), duration="long")


def attempt(action: Callable[..., object], *arguments: Any) -> Callable[[], None]:
    """A button's callback, which says why if the room refuses."""

    def callback() -> None:
        if place := seat.current():
            # The click draws this screen again anyway, so its own change must not wake it too.
            place.room.attend(tab.screen(), place.member.team)
        with refusal_as_toast():
            action(*arguments)

    return callback


def about(topic: Topic) -> str:
    """For Markdown."""
    return f"{plain(topic.title)}, {plain(topic.first)} and {plain(topic.second)}"


def turnout(room: Room, vote: Vote) -> str:
    """Out of those present, and those who voted before they went."""
    return f"{len(vote.choices)} of {len(room.roster.present() | set(vote.choices))} voted"


def what_phones_show(room: Room) -> str:
    """The projector's word on the phones, in Markdown."""
    outlook = room.outlook()
    scene, vote = outlook.scene, outlook.vote
    if scene.activity == "vote" and vote:
        shown = f"the vote on {plain(vote.label)}"
    elif scene.activity == "page":
        shown = ", ".join(filter(None, [scene.title, plain(scene.text_id)]))
    elif scene.activity == "passage":
        shown = "a passage with no name"
    elif scene.activity == "compete":
        shown = "the competition" if room.running_competition else "the competition's results"
    else:
        shown = "waiting"
    where = f" ({about(scene.topic)})" if scene.topic and scene.activity != "wait" else ""
    ballot = ""
    if vote and vote.stage == "open":
        under = "" if scene.activity == "vote" else f", under the vote on {plain(vote.label)}"
        ballot = f"{under}: {turnout(room, vote)}"
    return f"Phones: **{shown}**{where}{ballot}."


def show_passage(passage: str) -> None:
    height = _BOX_HEIGHT if len(passage) > _LONGEST_UNBOXED else "content"
    with st.container(height=height, border=True):  # type: ignore[arg-type]
        st.html(f'<div dir="auto" class="room-passage">{escape(passage)}</div>')


def show_text_of(vote: Vote) -> None:
    if vote.is_withdrawn:
        st.caption("The teacher has withdrawn this text.")
    elif vote.ballot.passage:
        show_passage(vote.ballot.passage)
    else:
        st.caption("The class has only this text's word counts, so there is nothing to read.")


def ballot(place: Seat, vote: Vote) -> None:
    choice = vote.choices.get(place.member.team)
    with st.container(horizontal=True):
        for author in vote.ballot.topic.authors:
            st.button(
                plain(author),
                key=f"vote:{place.outlook.vote_number}:{author}",
                type="primary" if author == choice else "secondary",
                icon=":material/check:" if author == choice else None,
                width="stretch",
                size="large",
                on_click=attempt(place.room.vote, place.member, place.outlook.vote_number, author),
            )
    can_change = " You can change it until the vote closes." if choice else ""
    st.markdown(f"{own_choice(place, vote)}{can_change}")


def own_choice(place: Seat, vote: Vote) -> str:
    choice = vote.choices.get(place.member.team)
    return f"You voted for {plain(choice)}." if choice else "You have not voted."


def say_if_entry_removed(place: Seat) -> None:
    is_competing = place.room.running_competition or place.outlook.scene.activity == "compete"
    if place.member.lost_its_entry and is_competing:
        st.warning("The teacher has removed your entry.")


def ballot_above(place: Seat) -> None:
    """An open vote stays on a phone, whatever else it shows."""
    vote = place.outlook.vote
    if vote and vote.stage == "open":
        with st.container(border=True, width=640, gap="xsmall"):
            st.header(f"Who wrote {plain(vote.label)}?", anchor=False)
            ballot(place, vote)
            with st.expander(f"Read {plain(vote.label)}"):
                show_text_of(vote)


def show_tally(room: Room, vote: Vote) -> None:
    """With the last vote on the same question beside it, to show how minds have changed."""
    topic, tally = vote.ballot.topic, vote.tally
    earlier = [
        each.tally
        for each in room.votes[:-1]
        if (each.label, each.ballot.topic) == (vote.label, topic) and each.choices
    ]
    bars = []
    for author in topic.authors:
        share = 100 * tally[author] / max(tally.total(), 1)
        before = f" <small>(was {earlier[-1][author]})</small>" if earlier else ""
        bars.append(
            f"<div>{escape(author)} <b>{tally[author]}</b>{before}</div>"
            f'<div class="bar" style="width: {share:.0f}%; '
            f'background: {vote.ballot.colors[author]}"></div>'
        )
    st.html(f'<div class="tally">{"".join(bars)}</div>')


def show_standings(competition: Competition, **more: Any) -> None:
    if standings := competition.standings():
        out_of = (
            f"Sealed texts right, of {len(competition.sealed_ids)}; guessing gets "
            f"{competition.sealed_baseline}."
        )
        sealed = "" if competition.seal else out_of
        show_leaderboard(standings, competition.rules.model, sealed=sealed, **more)
