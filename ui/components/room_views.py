"""What the projector and the phones both show of a room."""

from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from core.cases import case_about
from core.charts.lesson import contest_styles
from core.classroom.room import Room, RoomError, Vote
from core.lesson.choosers import Selection, Suggested
from core.lesson.scoring import sides_of
from core.lesson.word_models import WordRates
from ui.components import lesson
from ui.components.leaderboard import show_leaderboard
from ui.components.widgets import plain


def attempt(action: Callable[..., object], *arguments: Any) -> Callable[[], None]:
    """A button's callback, which says why if the room refuses."""

    def callback() -> None:
        try:
            action(*arguments)
        except RoomError as error:
            st.toast(str(error))

    return callback


def show_tally(room: Room, vote: Vote) -> None:
    """With the last vote on the same text beside it, to show how minds have changed."""
    contest, tally = room.contest, vote.tally
    earlier = [each.tally for each in room.votes[:-1] if each.text == vote.text and each.choices]
    bars = []
    for author in (contest.first, contest.second):
        share = 100 * tally[author] / max(tally.total(), 1)
        before = f" <small>(was {earlier[-1][author]})</small>" if earlier else ""
        bars.append(
            f"<div>{escape(author)} <b>{tally[author]}</b>{before}</div>"
            f'<div class="bar" style="width: {share:.0f}%; '
            f'background: {contest_styles(contest)[author][0]}"></div>'
        )
    st.html(f'<div class="tally">{"".join(bars)}</div>')


def show_answer(room: Room, vote: Vote) -> None:
    contest = room.contest
    row, name = contest.ids.index(vote.text), plain(vote.text)
    if author := contest.documents[row].author:
        st.success(f"**{plain(author)}** wrote {name}.")
        return
    result = lesson.result_of(contest, Selection(chooser=Suggested()), WordRates())
    side, held_out = int(sides_of(result.evidence)[row]), result.score.held_out
    finding = (
        f"The authors' most telling words give {name} to **{plain(contest.name(side))}**. They "
        f"get {held_out.right} of {held_out.total} held-out texts right, and guessing gets "
        f"{result.score.baseline}."
        if side and result.score.separates and not result.score.could_be_luck
        else f"**No verdict:** the authors' most telling words don't settle {name}."
    )
    case = case_about(room.seal.whole)
    st.success(f"{finding} {case.conclusion if case else ''}")


def show_standings(room: Room, **more: Any) -> None:
    seal, standings = room.seal, room.standings()
    if room.rules and standings:
        show = partial(show_leaderboard, standings, room.rules.model, **more)
        unsealed = f"Sealed texts right, of {len(seal.ids)}; guessing gets {seal.baseline}."
        show(sealed="" if room.is_sealed else unsealed)
