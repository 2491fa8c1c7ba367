"""A student's side of a room."""

import streamlit as st

from core.classroom import leaderboard
from core.classroom.competition import MOST_ENTRY_WORDS, Competition
from core.lesson.contest import Contest
from core.report.wording import counted
from ui.components import room_bar, room_views, scorecard, word_box, word_list
from ui.components.room_views import attempt
from ui.components.widgets import plain
from ui.shell import seat, settings
from ui.shell.cache import cached
from ui.shell.seat import Seat

_WORDS_TO_TAP = 60
"""About three thumb-lengths of words. Its value is not critical."""


def ask_for_the_code() -> None:
    st.markdown("It is on your teacher's screen. You need no account, and will get a team name.")
    settings.text("Class code", "room", max_chars=20, autocomplete="off", width=360)
    st.button("Join", type="primary")  # Pressing it leaves the box, which sends the code.


def show_the_scene(place: Seat) -> None:
    outlook, scene = place.outlook, place.outlook.scene
    if outlook.is_paused:
        st.info("The class is paused until your teacher is back. Your votes and entry are kept.")
        return
    room_views.say_if_entry_removed(place)
    if scene.activity == "vote":
        _vote(place)
        return
    room_views.ballot_above(place)
    if scene.ask:
        st.markdown(f"**{scene.ask}**")
    if scene.activity == "compete" and outlook.competition:
        _compete(place, outlook.competition)
    elif scene.activity == "passage":
        room_views.show_passage(scene.passage)
    elif scene.activity == "page":
        room_bar.link_to_the_scene(scene)
    else:
        st.markdown("You are in. This page will change when your teacher calls the class.")


def _vote(place: Seat) -> None:
    vote = place.outlook.vote
    if vote is None:
        return
    st.header(f"Who wrote {plain(vote.label)}?", anchor=False)
    if vote.stage == "open":
        room_views.ballot(place, vote)
    else:
        room_views.show_tally(place.room, vote)
        st.markdown(room_views.own_choice(place, vote))
    if vote.answer:
        st.success(vote.answer)
    room_views.show_text_of(vote)


def _compete(place: Seat, competition: Competition) -> None:
    if competition.seal:
        _try_words(place, competition, competition.seal.open)
    else:
        st.markdown("**The sealed texts are open.** Did your words hold up?")
        room_views.show_standings(competition, own=place.member.team)


def _try_words(place: Seat, competition: Competition, contest: Contest) -> None:
    rules = competition.rules
    words, missing = contest.find_words(settings.read_list("mine") or [])
    words = words[: 2 * MOST_ENTRY_WORDS]
    st.markdown(
        f"Find up to **{counted(rules.most_words, 'word')}** that tell {plain(contest.first)} "
        f"from {plain(contest.second)}, by {rules.model.title}."
    )

    def use(typed: list[str]) -> None:
        settings.write("mine", word_list.as_linked(contest, typed) or None)

    options = {"placeholder": "Type a word", "label_visibility": "collapsed"}
    word_box.several(contest, "Words", "mine", words, use, **options)
    word_box.say_left_out(missing)
    entry = competition.entries.get(place.member.team)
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
            on_click=attempt(place.room.submit, place.member, words),
        )
    if entry:
        held_out = entry.score.held_out
        st.success(
            f"Your entry: **{plain(', '.join(entry.words))}**, with {held_out.right} of "
            f"{held_out.total} held out. Find it on the projector."
        )
    untried = [word for word in contest.everyday_words[:_WORDS_TO_TAP] if word not in words]
    word_box.to_tap(untried, lambda word: use([*(settings.read_list("mine") or []), word]))


def leave_button(place: Seat) -> None:
    st.button("Leave the class", type="tertiary", on_click=seat.leave, args=(place,))
