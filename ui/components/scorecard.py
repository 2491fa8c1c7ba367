"""The figures by which the Lesson judges any method, and its answer in words."""

import streamlit as st

from core.lesson.contest import Contest
from core.lesson.scoring import Score
from core.report.wording import percent, with_count
from ui.components.lesson import pair
from ui.components.widgets import plain, results_hidden

TRAINING = "How many known texts the method gets right after learning from those very texts."
HELD_OUT = (
    "How many known texts it gets right when each is hidden while it learns (leave-one-out; ten "
    "folds for over 100 texts). This is the honest figure."
)


def questioned_name(contest: Contest) -> str:
    return str(next(iter(contest.groups[contest.questioned]), "Unknown"))


def shows_verdicts(score: Score) -> bool:
    return score.separates and not results_hidden()


def split_text(score: Score) -> str:
    """For a table cell."""
    if results_hidden():
        return "?"
    undecided = f", {score.split.no_evidence} no evidence" if score.split.no_evidence else ""
    return f"{score.split}{undecided}" if score.separates else "No verdict"


def split_counts(contest: Contest, score: Score) -> str:
    split = score.split
    undecided = f", no evidence {split.no_evidence}" if split.no_evidence else ""
    counts = with_count(contest.second, split.second), with_count(contest.first, split.first)
    return ", ".join(counts) + undecided


def no_verdict(contest: Contest, score: Score, subject: str) -> str:
    """Why a method that does not beat guessing gets no verdict."""
    if not contest.can_hold_out:
        return "**No verdict:** with one text by an author, none can be held out. Try Attribute."
    if score.fits_only_what_it_saw:
        return f"**No verdict:** {subject} fit the known texts, but not when those are held out."
    return f"**No verdict:** {subject} don't separate the authors under this model."


def doubt_about(score: Score) -> str:
    """A warning in Markdown, or nothing."""
    if score.has_too_few_texts:
        total = score.held_out.total
        return f":orange[With only {total} known texts, even a perfect score could be luck.]"
    if score.could_be_luck:
        return ":orange[Guessing could do as well by luck.]"
    return ""


def verdict_sentence(contest: Contest, score: Score, subject: str, finding: str = "") -> str:
    """`finding` stands in place of the counts, where there is a verdict to show."""
    if not (contest.can_hold_out and score.separates):
        return no_verdict(contest, score, subject)
    doubt = f" {doubt_about(score)}".rstrip()
    if not contest.questioned.any():
        return (
            f"{subject.capitalize()} separate {pair(contest, 'from')}. No text is unknown.{doubt}"
        )
    if results_hidden():
        return f"Make your guess, then reveal.{doubt}"
    return (finding or f"**{plain(split_counts(contest, score))}**.") + doubt


def plain_answer(contest: Contest, score: Score, noun: str) -> str:
    """Such as "These words give all 3 unknown letters to Ann"."""
    split, total = score.split, int(contest.questioned.sum())
    kind = f"{plain(questioned_name(contest).lower())} {noun}"
    shares = [(split.second, contest.second), (split.first, contest.first)]
    (most, leader), (rest, other) = sorted(shares, reverse=True)
    if not most:
        finding = f"These words give **no evidence** on {'any' if total > 1 else 'the'} {kind}."
    elif most == total:
        texts = (
            f"the {kind}"
            if total == 1
            else f"both {kind}s"
            if total == 2
            else f"all {total} {kind}s"
        )
        finding = f"These words give **{texts} to {plain(leader)}**."
    else:
        remainder = f" and **{rest} to {plain(other)}**" if rest else ""
        finding = f"These words give **{most} of {total} {kind}s to {plain(leader)}**{remainder}."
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
