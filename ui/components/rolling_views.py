"""Rolling's chart, beside the passage that the visitor has opened."""

from dataclasses import replace

import numpy as np
import streamlit as st

from core.charts.base import PICK, AnyChart
from core.charts.rolling import with_reading_place
from core.methods.base import HABIT, IN_BEST, IN_RUNNER_UP, IN_TEXT, WORD
from core.report import Chart, Section
from core.stylometry.breaks import Breaks
from core.stylometry.manuscript import Manuscript
from core.stylometry.rolling import Rolling
from core.stylometry.rolling_description import window_answer
from core.stylometry.stretches import Change, clearest
from ui.components import features as controls
from ui.components import results
from ui.components.widgets import plain
from ui.shell import settings

_WORDS_AROUND_A_BREAK = 400
_WORDS_BEFORE_A_MARK = 25  # Few enough for the mark to be seen without scrolling.
_MOST_HABITS = 8


class _Reader:
    """Which of `places` is open. It starts at the clearest change, and is kept in the link."""

    def __init__(self, result: Rolling | Breaks, places: np.ndarray, text_id: str | None) -> None:
        self.result = result
        # Each text has a reading position of its own.
        self.key = f"rolling.at.{text_id}" if settings.read_text("text") else "rolling.at"
        self.first, self.last = places[[0, -1]].tolist()
        change = clearest(result.changes)
        self.usual = int(np.clip(change.word if change else 0, self.first, self.last))
        word = settings.read_number(self.key, self.first, self.last, self.usual)
        self.row = int(np.abs(places - word).argmin())

    def show_chart(self, chart: Chart, start: int, end: int) -> None:
        def framed() -> AnyChart:
            return with_reading_place(chart.build(), self.result.length, start, end)

        clicks = settings.clicked("rolling:chart", PICK, "Word", self.key)
        results.show_chart(replace(chart, build=framed), titled=False, **clicks)

    def show_slider(self) -> None:
        if self.first < self.last:
            label = "Read around word, or click on the chart"
            settings.slider(label, self.key, self.first, self.last, self.usual)


def _heading(manuscript: Manuscript, start: int, end: int) -> str:
    over = manuscript.heading_over((start + end) // 2)
    return f"**{plain(over) + ', w' if over else 'W'}ords {start + 1:,} to {end:,}.**"


def _show_words(result: Rolling | Breaks, start: int, end: int, height: int) -> None:
    """The passage, with a line at a change that falls within it."""
    change: Change | None = clearest([each for each in result.changes if start < each.word < end])

    def show(first: int, past: int) -> None:
        st.text(" ".join(result.manuscript.words(first, past).split()))

    with st.container(border=True, height=height, gap="xsmall"):
        if change is None:
            show(start, end)
            return
        lead_in = max(change.word - _WORDS_BEFORE_A_MARK, start)
        if lead_in > start:
            with st.expander(f"The {lead_in - start:,} words before", type="compact"):
                show(start, lead_in)
        show(lead_in, change.word)
        st.markdown(":violet-background[**The change is about here**]")
        show(change.word, end)


def _show_habits(result: Rolling, row: int, start: int, end: int) -> None:
    chances = result.windows.chances[row]
    if not result.windows.is_judged[row] or chances.argmax() == len(result.authors):
        return
    pair = (result.authors[at] for at in np.argsort(-chances[:-1])[:2])
    clues = result.model.evidence(result.prepared.evidence([(start, end)]), *pair)
    is_for_leader = (clues["Kind"] == WORD) & (clues["Shows"] == HABIT) & (clues["Weight"] > 0)
    clues = clues[is_for_leader].head(_MOST_HABITS)
    often = clues[IN_TEXT] > (clues[IN_BEST] + clues[IN_RUNNER_UP]) / 2
    controls.show_features("Frequent here", clues["Feature"][often])
    controls.show_features("Scarce here", clues["Feature"][~often])


def show_hands(result: Rolling, section: Section) -> None:
    reader = _Reader(result, result.windows.centers, result.prepared.asked_id)
    start = int(result.windows.starts[reader.row])
    end = start + result.windows.size
    along, passage = st.columns([3, 2], gap="medium")
    with along:
        reader.show_chart(section.chart(), start, end)
    with passage, st.container(gap="xsmall"):
        answer = plain(window_answer(result, reader.row))
        st.markdown(f"{_heading(result.manuscript, start, end)} {answer}")
        _show_habits(result, reader.row, start, end)
        _show_words(result, start, end, height=230)
        reader.show_slider()


def show_breaks(result: Breaks, section: Section) -> None:
    along, beside = st.columns([3, 2], gap="medium")
    evidence = section.table("evidence")
    if not result.manuscript.has_text:
        with along:
            results.show_chart(section.chart(), titled=False)
        with beside:
            results.show_table(evidence, height=280)
        return
    reader = _Reader(result, result.borders, result.asked_id)
    middle, reach = int(result.borders[reader.row]), _WORDS_AROUND_A_BREAK // 2
    start, end = max(middle - reach, 0), min(middle + reach, result.length)
    with along:
        reader.show_chart(section.chart(), start, end)
    with beside, st.container(gap="xsmall"):
        st.markdown(_heading(result.manuscript, start, end))
        _show_words(result, start, end, height=280)
        reader.show_slider()
    results.show_table(evidence, height=250)
