"""The figures by which the Lesson judges any method, and its answer in words."""

import streamlit as st

from core.lesson.contest import Contest
from core.lesson.scoring import Score
from core.report.wording import percent
from core.word_lab import wording
from core.word_lab.wording import questioned_name, split_counts
from ui.components.widgets import plain, results_hidden

_MARKDOWN = wording.Typeface(plain, "**{}**".format)

TRAINING = "How many known texts the method gets right after learning from those very texts."
HELD_OUT = (
    "How many known texts it gets right when each is hidden while it learns (leave-one-out; ten "
    "folds for over 100 texts). This is the honest figure."
)


def shows_verdicts(score: Score) -> bool:
    return score.separates and not results_hidden()


def split_text(score: Score) -> str:
    """For a table cell."""
    if results_hidden():
        return "?"
    undecided = f", {score.split.no_evidence} no evidence" if score.split.no_evidence else ""
    return f"{score.split}{undecided}" if score.separates else "No verdict"


def no_verdict(contest: Contest, score: Score, subject: str) -> str:
    return wording.no_verdict(contest, score, subject, _MARKDOWN)


def doubt_about(score: Score) -> str:
    """A warning in Markdown, or nothing."""
    doubt = wording.doubt_about(score)
    return f":orange[{doubt}]" if doubt else ""


def verdict_sentence(contest: Contest, score: Score, subject: str, finding: str = "") -> str:
    """`finding` stands in place of the counts, where there is a verdict to show."""
    if not (contest.can_hold_out and score.separates):
        return no_verdict(contest, score, subject)
    doubt = f" {doubt_about(score)}".rstrip()
    if not contest.questioned.any():
        return wording.nothing_unknown(contest, subject, _MARKDOWN) + doubt
    if results_hidden():
        return f"Make your guess, then reveal.{doubt}"
    return (finding or f"**{plain(split_counts(contest, score))}**.") + doubt


def plain_answer(contest: Contest, score: Score, noun: str) -> str:
    """Such as "These words give all 3 unknown letters to Ann"."""
    finding = wording.finding(contest, score, noun, _MARKDOWN)
    return verdict_sentence(contest, score, "these words", finding)


def accuracies(
    contest: Contest,
    score: Score,
    before: Score | None = None,
    held_out_help: str = HELD_OUT,
    no_held_out: str = "",
) -> None:
    """Each with its change since `before`. `no_held_out` says why that figure does not apply."""
    no_held_out = no_held_out if contest.can_hold_out else "too few"
    total, commonest, before = score.training.total, plain(contest.commonest[0]), before or score
    guessing = f"The score for always answering {commonest}, unread."
    for label, right, earlier, explanation in (
        ("Training", score.training.right, before.training.right, TRAINING),
        ("Held-out", score.held_out.right, before.held_out.right, held_out_help),
        ("Baseline", score.baseline, score.baseline, guessing),
    ):
        if label == "Held-out" and no_held_out:
            st.metric(label, "—", help=explanation, delta_description=no_held_out)
        else:
            change, count = right - earlier or None, f"{right} of {total}"
            st.metric(
                label, percent(right / total), change, help=explanation, delta_description=count
            )


def scorecard(
    contest: Contest,
    score: Score,
    subject: str,
    held_out_help: str = HELD_OUT,
    no_held_out: str = "",
) -> None:
    with st.container(border=True, gap="xxsmall"):
        with st.container(horizontal=True, gap="xxsmall"):
            accuracies(contest, score, None, held_out_help, no_held_out)
            hidden = "?" if results_hidden() else "—"
            st.metric(
                plain(questioned_name(contest)),
                str(score.split) if shows_verdicts(score) and contest.questioned.any() else hidden,
                help=f"How many go to {plain(contest.second)}, and to {plain(contest.first)}.",
                delta_description=f"of {contest.questioned.sum()}",
            )
        st.markdown(verdict_sentence(contest, score, subject))
