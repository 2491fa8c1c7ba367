"""Which candidate wrote each unknown text, or "Don't know"."""

from ..judging.verdict import DONT_KNOW, PRECISION, Verdict
from .dispatch import MOST_CANDIDATES
from .options import Options
from .result import Attribution, attribute

__all__ = [
    "DONT_KNOW",
    "MOST_CANDIDATES",
    "PRECISION",
    "Attribution",
    "Options",
    "Verdict",
    "attribute",
]
