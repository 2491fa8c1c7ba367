"""Cases: mysteries that open with one click, whether they are built in or home-made."""

from ..lesson.contest import Contest
from ..lesson.plan import Lesson, read_lesson
from .built_in import BuiltInCase, read_case
from .case import Case, case_of, true_author
from .shelf import DEFAULT, all_cases, broken_cases, built_in_cases, get_built_in, get_case

__all__ = [
    "DEFAULT",
    "BuiltInCase",
    "Case",
    "all_cases",
    "broken_cases",
    "built_in_cases",
    "case_about",
    "case_of",
    "get_built_in",
    "get_case",
    "lesson_for",
    "read_case",
    "true_author",
]


def case_about(contest: Contest) -> Case | None:
    """The case whose story is about these two authors."""
    case = case_of(contest.corpus)
    return case if case and case.rivals == (contest.first, contest.second) else None


def lesson_for(contest: Contest) -> Lesson:
    """That case's lesson, or else the one that suits any two authors."""
    case = case_about(contest)
    return case.lesson if case else read_lesson()
