"""The Word lab's Compare view. A pin in the link is words, and perhaps where they came from."""

import streamlit as st

from core.classroom import leaderboard
from core.lesson.contest import Contest
from core.lesson.word_models import WordModel
from core.questions import plan_for
from ui.components import lesson, word_list
from ui.components.leaderboard import show_leaderboard
from ui.components.scorecard import shows_verdicts, split_counts
from ui.components.widgets import csv_button, link
from ui.components.word_list import Chosen
from ui.shell import seat, settings
from ui.shell.cache import cached

COMPETE_PAGE = "pages/compete.py"
_MOST_PINS = 12  # They are all in the link, which must stay short enough to share.
_ORIGIN = " found_by:"


def pinned(contest: Contest) -> dict[str, Chosen]:
    """By their spelling in the link. Of those with the same words, only the first."""
    pins: dict[frozenset[str], tuple[str, Chosen]] = {}
    for pin in (settings.read_list("pin") or [])[:_MOST_PINS]:
        listed, _, origin = pin.partition(_ORIGIN)
        chips = word_list.find_chips(contest, listed.split())[0][: word_list.MOST_CHIPS]
        chosen = word_list.resolve(contest, chips, origin)
        if chosen.words:
            pins.setdefault(frozenset(chosen.words), (pin, chosen))
    return dict(pins.values())


def pin_button(contest: Contest, chosen: Chosen, verb: str) -> None:
    pins = pinned(contest)
    origin = "" if chosen.origin == word_list.TYPED else f"{_ORIGIN}{chosen.origin}"
    is_pinned = any(set(each.words) == set(chosen.words) for each in pins.values())
    st.button(
        f"{verb} these words",
        type="primary",
        icon=":material/push_pin:",
        disabled=is_pinned or len(pins) == _MOST_PINS,
        on_click=settings.write,
        args=("pin", [*pins, " ".join(chosen.chips) + origin]),
    )


def compare(contest: Contest, chosen: Chosen, model: WordModel) -> None:
    pins = pinned(contest)
    with st.container(horizontal=True, vertical_alignment="center"):
        pin_button(contest, chosen, "Pin")
        st.button("Clear pins", disabled=not pins, on_click=settings.write, args=("pin", None))
        can_seal = any(step.activity == "compete" for step in plan_for(contest).steps)
        if can_seal and not seat.current():
            link(COMPETE_PAGE, "Test them on sealed texts", ":material/lock:", unsealed=None)
    if not pins:
        st.markdown(f"Pin up to {_MOST_PINS} word sets. Best held-out wins, then fewest words.")
        return

    def describe(entry: leaderboard.ScoredEntry) -> tuple[str, str]:
        pin, remarks = pins[entry.name], []
        if shows_verdicts(entry.score) and contest.questioned.any():
            remarks.append(f"{split_counts(contest, entry.score)}.")
        if pin.selection.chooser:
            honest = lesson.result_of(contest, pin.selection, model).score.held_out.right
            remarks.append(f"Held-out is {honest} if the words are chosen again for each text.")
        return ", ".join(sorted(pin.chips)), " ".join(remarks)

    def remove(pin: str) -> None:
        settings.write("pin", [each for each in pinned(contest) if each != pin] or None)

    def scored(pin: str) -> leaderboard.ScoredEntry:
        job = lesson.job_if_heavy(contest, len(pins[pin].words), "Scoring the pins")
        return cached(leaderboard.enter, contest, pin, pins[pin].words, model, **job)

    standings = leaderboard.standings([scored(pin) for pin in pins])
    show_leaderboard(standings, model, describe, remove)
    table = leaderboard.standings_table(standings, model).drop(columns="Entry")
    csv_button(table, "pinned-word-sets", type="tertiary")
