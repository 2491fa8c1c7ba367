"""The Word lab's answer in sentences, the same on its page and in its report."""

from collections.abc import Callable
from typing import NamedTuple

from ..lesson.contest import Contest
from ..lesson.scoring import Score
from ..report.wording import with_count


class Typeface(NamedTuple):
    """How to write a user's words, and how to stress a phrase. The defaults give plain text."""

    plain: Callable[[str], str] = str
    strong: Callable[[str], str] = str


PLAIN_TEXT = Typeface()


def questioned_name(contest: Contest) -> str:
    return str(next(iter(contest.groups[contest.questioned]), "Unknown"))


def split_counts(contest: Contest, score: Score) -> str:
    split = score.split
    undecided = f", no evidence {split.no_evidence}" if split.no_evidence else ""
    counts = with_count(contest.second, split.second), with_count(contest.first, split.first)
    return ", ".join(counts) + undecided


def no_verdict(contest: Contest, score: Score, subject: str, face: Typeface = PLAIN_TEXT) -> str:
    """Why a method that does not beat guessing gets no verdict."""
    start = face.strong("No verdict:")
    if not contest.can_hold_out:
        return f"{start} with one text by an author, none can be held out. Try Attribute."
    if score.fits_only_what_it_saw:
        return f"{start} {subject} fit the known texts, but not when those are held out."
    return f"{start} {subject} don't separate the authors under this model."


def nothing_unknown(contest: Contest, subject: str, face: Typeface = PLAIN_TEXT) -> str:
    first, second = face.plain(contest.first), face.plain(contest.second)
    return f"{subject.capitalize()} separate {first} from {second}. No text is unknown."


def doubt_about(score: Score) -> str:
    """A warning, or nothing."""
    if score.has_too_few_texts:
        return f"With only {score.held_out.total} known texts, even a perfect score could be luck."
    return "Guessing could do as well by luck." if score.could_be_luck else ""


def finding(contest: Contest, score: Score, noun: str, face: Typeface = PLAIN_TEXT) -> str:
    """Such as "These words give all 3 unknown letters to Ann"."""
    split, total = score.split, int(contest.questioned.sum())
    kind = f"{face.plain(questioned_name(contest).lower())} {noun}"
    shares = [(split.second, contest.second), (split.first, contest.first)]
    (most, leader), (rest, other) = sorted(shares, reverse=True)
    if not most:
        which = "any" if total > 1 else "the"
        return f"These words give {face.strong('no evidence')} on {which} {kind}."
    texts = f"{most} of {total} {kind}s"
    if most == total:
        texts = {1: f"the {kind}", 2: f"both {kind}s"}.get(total, f"all {total} {kind}s")
    given = [face.strong(f"{texts} to {face.plain(leader)}")]
    if rest:
        given.append(face.strong(f"{rest} to {face.plain(other)}"))
    return f"These words give {' and '.join(given)}."


EVIDENCE_CAPTION = (
    "A known text is placed by a model that never saw it, and a ring marks one that it did not "
    "get right. Evidence ranks the texts; it is not a probability."
)
