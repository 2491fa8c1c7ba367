"""A student's side of a room."""

import streamlit as st

from core.classroom import leaderboard
from core.classroom.room import MOST_WORDS, Rules
from core.report.wording import counted
from ui.components import room_bar, room_views, scorecard, word_box, word_list
from ui.components.room_views import attempt
from ui.components.widgets import link_to_text, plain
from ui.shell import seat, settings
from ui.shell.cache import cached
from ui.shell.seat import Seat

_WORDS_TO_TAP = 60


def ask_for_the_code() -> None:
    st.markdown("It is on your teacher's screen. You need no account, and will get a team name.")
    settings.text("Class code", "room", max_chars=20, autocomplete="off", width=360)
    st.button("Join", type="primary")  # Pressing it leaves the box, which sends the code.


def wait(place: Seat) -> None:
    if step := place.room.step:
        st.markdown(f"**{step.ask}**")
        room_bar.link_to_the_rooms_step(step)
    else:
        st.markdown("You are in. This page will change when your teacher starts.")


def vote(place: Seat) -> None:
    room, number = place.room, len(place.room.votes)
    last = room.votes[number - 1]
    choice = last.choices.get(place.member.team)
    st.header(f"Who wrote {plain(last.text)}?", anchor=False)
    if last.stage == "open":
        for author in (room.contest.first, room.contest.second):
            st.button(
                plain(author),
                type="primary" if author == choice else "secondary",
                icon=":material/check:" if author == choice else None,
                width="stretch",
                size="large",
                on_click=attempt(room.vote, place.member, number, author),
            )
    else:
        room_views.show_tally(room, last)
    voted = f"You voted for {plain(choice)}." if choice else "You have not voted."
    st.markdown(
        voted
        + (" You can change it until the vote closes." if choice and last.stage == "open" else "")
    )
    if last.stage == "revealed":
        room_views.show_answer(room, last)
    elif room.contest.questioned.any():  # A known text's page would name its author.
        link_to_text(last.text, words="", guess="true")


def _try_words(place: Seat, rules: Rules) -> None:
    room, contest = place.room, place.room.contest
    words, missing = contest.find_words(settings.read_list("mine") or [])
    words = words[: 2 * MOST_WORDS]
    st.markdown(
        f"Find up to **{counted(rules.most_words, 'word')}** that tell {plain(contest.first)} "
        f"from {plain(contest.second)}, by {rules.model.title}."
    )

    def use(typed: list[str]) -> None:
        settings.write("mine", word_list.as_linked(contest, typed) or None)

    options = {"placeholder": "Type a word", "label_visibility": "collapsed"}
    word_box.several(contest, "Words", "mine", words, use, **options)
    word_box.say_left_out(missing)
    entry = room.entries.get(place.member.team)
    if words:
        tried = cached(leaderboard.enter, contest, "", sorted(words), rules.model)
        with st.container(border=True, horizontal=True, gap="xxsmall"):
            scorecard.accuracies(contest, tried.score)
        too_many = len(words) - rules.most_words
        st.button(
            f"Remove {counted(too_many, 'word')} to submit"
            if too_many > 0
            else "Submit these words",
            type="primary",
            width="stretch",
            disabled=too_many > 0 or (entry is not None and entry.words == tried.words),
            on_click=attempt(room.submit, place.member, words),
        )
    if entry:
        held_out = entry.score.held_out
        st.success(
            f"Your entry: **{plain(', '.join(entry.words))}**, with {held_out.right} of "
            f"{held_out.total} held out. Find it on the projector."
        )
    untried = [word for word in contest.everyday_words[:_WORDS_TO_TAP] if word not in words]
    word_box.to_tap(untried, lambda word: use([*(settings.read_list("mine") or []), word]))


def compete(place: Seat) -> None:
    room = place.room
    if room.rules and room.is_sealed:
        _try_words(place, room.rules)
    else:
        st.markdown("**The sealed texts are open.** Did your words hold up?")
        room_views.show_standings(room, own=place.member.team)


def leave_button() -> None:
    st.button("Leave the class", type="tertiary", on_click=seat.leave)


ACTIVITIES = {"": wait, "vote": vote, "compete": compete}
