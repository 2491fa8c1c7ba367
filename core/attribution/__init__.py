"""Which of 2 to about 100 candidates wrote each unknown text, or "Don't know"."""

from .model import AUTO, DELTA_WORDS, METHODS
from .result import DONT_KNOW, PRECISION, Attribution, Verdict, check_precision
from .run import MOST_CANDIDATES, attribute, megabytes_needed

__all__ = [
    "AUTO",
    "DELTA_WORDS",
    "DONT_KNOW",
    "METHODS",
    "MOST_CANDIDATES",
    "PRECISION",
    "Attribution",
    "Verdict",
    "attribute",
    "check_precision",
    "megabytes_needed",
]
