"""The Word lab: choose words, and see how well they tell two authors apart."""

# ruff: noqa: E402
from ui.shell import interpreter

interpreter.tune()  # First, so that the libraries below load sooner.

import streamlit as st

from core.cases import case_about, scholars
from core.lesson.contest import NOMINAL_LENGTH
from core.questions import plan_for
from ui.components import casebook, first_screen, lesson, steps, word_list
from ui.components.scorecard import shows_verdicts
from ui.components.widgets import try_this
from ui.shell import frame, quick, settings

HOW_THEY_WORK = r"""
A **token** is a word, number or punctuation mark. **Evidence** is the log of how many times
likelier a text's counts are from one author than from the other, added up over the words. It
treats words as independent, which they are not, so it overstates the odds.

**Naive Bayes** (Breitzman 2023) learns each author's chance of using a word, and counts it once
for each use. With smoothing $s$ and a vocabulary $V$ that includes the chosen words:

$$P(w \mid a) = \frac{\text{uses}(w, a) + s}{\sum_{v \in V} (\text{uses}(v, a) + s)}$$

**Word rates** (after Mosteller and Wallace 1963) expects a text of $n$ tokens to use a word
$r_a n$ times, with variance $r_a n (1 + \delta)$, where $\delta$ is how much the word clumps.
Too few uses count as evidence, just as too many do.

Words that you keep because they scored well here have seen the answers, which flatters even
the held-out figure a little.
"""
QUICK_SETTINGS = ("words", "found_by", "model", "text")

frame.page("Word lab")
contest = lesson.current_contest()
plan = plan_for(contest)
case = case_about(contest)
frame.ask(case.question if case else f"Can a few words tell {lesson.pair(contest, 'from')}?")


def lab() -> None:
    first_screen.story(contest)
    with st.container(gap="xsmall", key="word-bar"):
        chosen = word_list.word_bar(contest)
        word_list.words_to_try(contest, chosen)
    word_list.stop_without_words(chosen)

    model = lesson.current_model(contest)
    result = lesson.result_of(contest, chosen.selection, model)
    now = first_screen.WordsTried(frozenset(chosen.words), model, result)
    before = first_screen.outcome_before(contest, now)
    answer, card = st.columns([6, 5])
    with answer, st.container(gap="xsmall"):
        first_screen.answer(contest, now, before)
    with card:
        first_screen.model_card(contest, chosen, now, before)
    first_screen.meanings(contest)

    printed, score = plan.printed_figures(chosen.words), result.score
    if printed and score.split.no_evidence and shows_verdicts(score):
        training = printed[0] / score.training.total
        st.markdown(plan.printed_remark.format(training=training, second=printed[1]))

    # Imported only now, so that a browser draws the first screen while the server loads Altair.
    from ui.components import lab_views

    view = settings.segments(
        "View",
        "show",
        list(lab_views.VIEWS),
        format_func=lambda key: lab_views.VIEWS[key][0],
        label_visibility="collapsed",
        wrap=True,
        size="small",
    )
    lab_views.VIEWS[view][1](contest, chosen, model)

    if chosen.selection.chooser:
        st.caption(lab_views.how_chosen(chosen))
    if contest.corpus.counts.relative:
        st.caption(f"Frequencies give no lengths, so a text counts as {NOMINAL_LENGTH:,} tokens.")

    # Sent only when it is open, since a browser loads a whole library to set the formulas.
    explanation = st.expander("How the two models work", key="how-they-work", on_change="rerun")
    if explanation.open:
        explanation.markdown(HOW_THEY_WORK)
    casebook.conclusion(lambda case: scholars.on_verdicts(case, now.authors(contest)))
    try_this(plan.suggestions["word_lab"])


# A step's Next depends on the words, and the other views may take seconds.
is_quick = not (steps.is_under_way() or settings.read_text("show"))
quick.draw(lab, QUICK_SETTINGS if is_quick else ())
