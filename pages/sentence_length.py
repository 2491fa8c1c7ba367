"""Sentence and word lengths: the method from before 1963."""

import streamlit as st

from core.charts.lengths import box_chart, distribution_chart
from core.lesson.lengths import compare_lengths
from core.questions import plan_for
from core.report.wording import with_count
from ui.components import lesson
from ui.components.scorecard import scorecard
from ui.components.widgets import (
    plain,
    results_hidden,
    reveal_button,
    secondary,
    show_table,
    try_this,
)
from ui.shell import frame, settings
from ui.shell.cache import cached
from ui.shell.charts import show_cached_chart

UNITS = {"sentence": "Tokens in a sentence", "word": "Letters in a word"}

frame.page("Sentence length")
contest = lesson.current_contest()
has_sentences = contest.corpus.has_text or contest.corpus.sentence_lengths
units = list(UNITS) if has_sentences else ["word"]
unit = settings.read_option("unit", units, units[0])
frame.ask(f"Does {unit} length tell {lesson.pair(contest, 'from')}?")
lesson.author_row(contest)

answer, figures = st.columns(2)
with answer, st.container(horizontal=True):
    options = {"format_func": lambda each: f"{each.title()}s", "label_visibility": "collapsed"}
    settings.segments("Measure", "unit", units, **options)
    if contest.public:
        with secondary():
            lesson.author_settings(contest)
    if results_hidden():
        reveal_button()

lengths = cached(compare_lengths, contest, unit, job="Measuring", megabytes=contest.megabytes(500))
summary, score = lengths.summary, lengths.score
medians = ", ".join(
    plain(with_count(row.Group, row.Median))
    for row in summary.itertuples()
    if row.Group in contest.corpus.authors
)
with answer:
    helps = "Perhaps." if score.could_be_luck else "It helps."
    finding = (
        f"**{helps if score.separates else 'No.'}** Length alone gets {score.held_out.right} "
        f"held-out texts right, and guessing gets {score.baseline}."
        if contest.can_hold_out
        else "**That can't be checked** with one text by an author."
    )
    st.markdown(f"{finding} Median {UNITS[unit].lower()}: {medians}.")
with figures:
    scorecard(contest, score, subject=f"{unit} lengths")

authors = [group for group in summary["Group"] if group in contest.corpus.authors]
groups = authors if results_hidden() else list(summary["Group"])
boxes, curves = st.columns(2)
with boxes:
    described = f"The middle half of each group's {unit} lengths, and the median."
    show_cached_chart(box_chart, contest, lengths, groups, UNITS[unit], alt_text=described)
with curves:
    described = f"How often each author writes a {unit} of each length."
    show_cached_chart(
        distribution_chart, contest, lengths, authors, UNITS[unit], alt_text=described
    )
st.caption(
    "A box holds the middle half of the lengths, and its line the middle 90%. The median is the "
    "one in the middle. A token is a word, number or punctuation mark. The score is logistic "
    "regression on each text's mean length and its standard deviation (SD)."
)
with st.expander("The figures"):
    table = summary[summary["Group"].isin(groups)].round(2)
    show_table(table, f"{unit}-lengths", alt=f"{UNITS[unit]}, by group")
try_this(plan_for(contest).suggestions["sentence_length"])
