"""The stretches of a text that one hand wrote, and the changes between them."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from ..judging.verdict import NONE_OF_THESE

Label = TypeVar("Label")

UNCERTAIN, UNJUDGED = "Uncertain", "Known, so not judged"
SOMEONE_ELSE = NONE_OF_THESE
"""The hand of anyone who is no candidate. It has the label that Attribute gives such a writer."""


class Stretch(NamedTuple):
    """A part of the text with one answer.

    Attributes
    ----------
    author
        The candidate who wrote it, if that is sure.
    start, end
        Its words, from `start` up to `end`, counted from 0.
    label
        The author, or else "None of these", "Uncertain" or "Known, so not judged".
    leans
        For an uncertain stretch, the likeliest hand: a candidate, or "None of these".
    """

    author: str | None
    start: int
    end: int
    label: str
    leans: str | None = None


class Change(NamedTuple):
    """A place at which the hand, or the style, changes.

    Attributes
    ----------
    word, share
        How many words, and what share of the text, come before it.
    strength
        Greatest for the clearest change.
    before, after
        With candidates, the labels of the stretches on either side.
    chapter
        In a text of several documents, the one that ends nearest to it.
    heading
        Such as "Act III, Scene 1", in a text that has headings.
    """

    word: int
    share: float
    strength: float
    before: str | None = None
    after: str | None = None
    chapter: str | None = None
    heading: str | None = None


def clearest(changes: Sequence[Change]) -> Change | None:
    return max(changes, key=lambda change: change.strength, default=None)


def runs(labels: Sequence[Label]) -> list[tuple[Label, int, int]]:
    """Each label with the places at which its run starts and ends."""
    found, start = [], 0
    for label, run in groupby(labels):
        end = start + len(list(run))
        found.append((label, start, end))
        start = end
    return found
