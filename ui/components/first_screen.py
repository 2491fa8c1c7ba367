"""The top of the Word lab: the mystery, the answer, and how far to trust it."""

from dataclasses import dataclass
from html import escape

import numpy as np
import streamlit as st

from core.cases import case_about
from core.charts.styles import contest_styles
from core.lesson.contest import Contest
from core.lesson.lab import LabResult
from core.lesson.scoring import sides_of
from core.lesson.word_models import WordModel
from core.questions import plan_for
from core.report.wording import percent
from ui.components import casebook, lesson, scorecard, steps, true_authors
from ui.components.clickable import clickable
from ui.components.widgets import plain, results_hidden
from ui.components.word_list import Chosen
from ui.shell import settings

OPENED = "opened-text"
"""The key of the container that shows the text of a clicked tile."""

# What fits the first screen, and a row on a phone.
_MOST_TILES, _TILES_A_ROW = 24, 6
_LETTERS_IN_A_TILE = 9
_LAST_TWO = "lab:last two"
_WHAT_IT_WEIGHS = {
    "Naive Bayes": "weighs the words used",
    "Word rates": "also weighs those missing",
}


@dataclass(frozen=True)
class WordsTried:
    words: frozenset[str]
    model: WordModel
    result: LabResult

    @property
    def verdicts(self) -> np.ndarray:
        """A side for each text, or zero throughout from a model that has not earned a verdict."""
        sides = sides_of(self.result.evidence)
        return sides if self.result.score.separates else np.zeros_like(sides)

    def authors(self, contest: Contest) -> dict[str, str | None]:
        """The verdict on each text, by its id."""
        sides = zip(contest.ids, self.verdicts, strict=True)
        return {name: contest.name(side) if side else None for name, side in sides}


def story(contest: Contest) -> None:
    """During the led lesson, its question stands in this place."""
    if steps.is_under_way():
        return
    case = case_about(contest)
    with st.container(horizontal=True, vertical_alignment="center", key="story"):
        task = "**Add or remove a word to test the answer.**"
        st.markdown(f"{casebook.story_of(case) if case else ''} {task}", width="stretch")
        steps.start_link(contest)


def outcome_before(contest: Contest, now: WordsTried) -> WordsTried | None:
    """What the page showed before the last change of words or model, within a lesson's step."""
    place = contest.key, settings.read_text("step")
    key, before, last = st.session_state.get(_LAST_TWO, (None, None, None))
    if key != place:
        before = None
    elif (last.words, last.model) != (now.words, now.model):
        before = last
    st.session_state[_LAST_TWO] = place, before, now
    return before


def _ink_on(color: str) -> str:
    red, green, blue = (int(color[at : at + 2], 16) / 255 for at in (1, 3, 5))
    brightness = 0.2126 * red**2.2 + 0.7152 * green**2.2 + 0.0722 * blue**2.2
    return "#000" if brightness > 0.18 else "#fff"


def _tiles(contest: Contest, now: WordsTried, moved: np.ndarray) -> str:
    rows, styles = np.flatnonzero(contest.questioned)[:_MOST_TILES], contest_styles(contest)
    opened, is_hidden = settings.read_text("text"), results_hidden()
    verdicts, tiles = now.verdicts, []
    for row in rows:
        name, side = escape(contest.ids[row]), 0 if is_hidden else verdicts[row]
        verdict, style = "?" if is_hidden else "—", ""
        if side:
            verdict, color = escape(contest.name(side)), styles[contest.name(side)][0]
            style = f"background: {color}; color: {_ink_on(color)}"
        label = f"{name}: {verdict if side or is_hidden else 'no verdict'}"
        tiles.append(
            f'<button data-id="{name}" data-pick="{name}" title="{label}" aria-label="{label}" '
            f'aria-pressed="{str(contest.ids[row] == opened).lower()}" style="{style}" '
            f'class="{"moved" if moved[row] else ""}"><span>{name}</span><span>{verdict}</span>'
            "</button>"
        )
    # A phone takes fewer to a row, sooner than cut the number off "Mystery 4".
    letters = min(max(len(contest.ids[row]) for row in rows), _LETTERS_IN_A_TILE)
    least = f"max({letters}ch, 100% / {_TILES_A_ROW + 1})"
    columns = f"grid-template-columns: repeat(auto-fit, minmax({least}, 1fr))"
    return f'<div class="tiles" style="{columns}">{"".join(tiles)}</div>'


def _open(name: str) -> None:
    settings.write("text", name, show=None)


def answer(contest: Contest, now: WordsTried, before: WordsTried | None) -> None:
    score, noun = now.result.score, plan_for(contest).noun
    with st.container(horizontal=True, vertical_alignment="center", key="answer"):
        st.markdown(scorecard.plain_answer(contest, score, noun), width="stretch")
        true_authors.reveal_button(contest.corpus)
    if not contest.questioned.any():
        return
    moved = contest.questioned & (now.verdicts != (before or now).verdicts) & (not results_hidden())
    clickable("tiles", _tiles(contest, now, moved), _open, opens=OPENED)
    notes = []
    if scorecard.shows_verdicts(score):
        notes.append(plain(scorecard.split_counts(contest, score)))
    if moved.any():
        notes.append(f"● {moved.sum()} changed just now")
    if contest.questioned.sum() > _MOST_TILES:
        notes.append(f"These are the first {_MOST_TILES}; the chart has all")
    if notes:
        st.markdown(f":small[{'. '.join(notes)}.]")
    true_authors.compare(contest.corpus, now.authors(contest))


def _other_model(contest: Contest, now: WordsTried, other: WordsTried) -> str:
    score = other.result.score
    held_out = f" Held-out {percent(score.held_out.right / score.held_out.total)}."
    if results_hidden() or not contest.questioned.any():
        return f":gray[{other.model.title}:{held_out}]"
    finding = plain(scorecard.split_counts(contest, score)) if score.separates else "no verdict"
    if (now.verdicts == other.verdicts)[contest.questioned].all():
        return f":gray[{other.model.title} agrees.{held_out}]"
    return f":orange-background[**{other.model.title} differs:** {finding}.{held_out}]"


def meanings(contest: Contest) -> None:
    """During the led lesson, what the three figures mean is on the screen and not in a tooltip."""
    if steps.is_under_way() and not settings.read_text("show"):
        noun = plan_for(contest).noun
        st.markdown(
            f"**Training** tests the model on the very {noun}s that it learned from. **Held-out** "
            f"hides each {noun} while it learns, and then tests on that one. **Baseline** always "
            f"answers {plain(contest.commonest[0])}."
        )


def model_card(
    contest: Contest, chosen: Chosen, now: WordsTried, before: WordsTried | None
) -> None:
    with st.container(border=True, gap="xxsmall", key="model-card"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            lesson.pick_model(contest, size="small")
            st.markdown(f":small[:gray[{_WHAT_IT_WEIGHS[now.model.title]}]]", width="stretch")
        with st.container(horizontal=True, gap="xxsmall"):
            scorecard.accuracies(contest, now.result.score, (before or now).result.score)
        for model in lesson.models().values():
            if model != now.model and contest.can_hold_out:
                other = WordsTried(
                    now.words, model, lesson.result_of(contest, chosen.selection, model)
                )
                st.markdown(_other_model(contest, now, other))
