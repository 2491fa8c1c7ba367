"""Numbers that stand beside a text: those of its lines, and the times of captions."""

import re
from collections import Counter
from itertools import pairwise

from ..blocks import Role
from .spans import Span

# Captions, as WebVTT and SubRip write them.
_TIME = r"(?:\d+:)?\d\d:\d\d[.,]\d{3}"
_CUE = re.compile(rf"(?m)^(?:(?:(?<=\n\n)|\A).{{1,80}}\n)?{_TIME} --> {_TIME}.*\n?")
_AROUND_CUES = re.compile(
    rf"(?m)(?:\AWEBVTT|(?<=\n\n)(?:NOTE|STYLE)\b).*(?:\n.+)*\n*|<(?:{_TIME}|/?[cv]\b[^<>\n]*)>"
)
# Not "1." or "1)", which number the author's own list.
_BEFORE_LINE = re.compile(r"(?m)^ *([0-9]{1,5})(?![0-9.,:)%/-])[ \t]*")
_AFTER_LINE = re.compile(r"(?m)(?<![ \t])[ \t]*+(?<![0-9])([0-9]{1,5}) *$")
_STEPS = (1, 5, 10)
# Neither is critical: lines are numbered throughout or not at all.
_FEWEST_NUMBERS, _SAMPLE = 5, 2_000
_DIGIT_BY_LINE_BREAK = re.compile(r"\n(?: *[0-9]|(?<=[0-9]\n)|(?<=[0-9] \n))")


def _counting_lines(text: str, pattern: re.Pattern[str]) -> set[re.Match[str]]:
    """The numbers that go up in even steps, if they keep pace with most of the text's lines."""
    pairs = list(pairwise(pattern.finditer(text)))
    steps = [int(below[1]) - int(above[1]) for above, below in pairs]
    step = max(_STEPS, key=Counter(steps).__getitem__)
    even = [
        (above, below)
        for (above, below), own in zip(pairs, steps, strict=True)
        if own == step and text.count("\n", above.start(), below.start()) >= step
    ]
    lines = sum(bool(line.strip()) for line in text.split("\n"))
    if len(even) + 1 < _FEWEST_NUMBERS or 2 * step * (len(even) + 1) <= lines:
        return set()
    return {number for pair in even for number in pair}


def find_numbering(text: str) -> list[Span]:
    """Captions' times, or else line numbers. A look at a sample spares most texts the search."""
    found: list[re.Match[str]] = []
    middle = max((len(text) - _SAMPLE) // 2, 0)
    if text.find("-->", 0, _SAMPLE) >= 0 and _CUE.search(text, 0, _SAMPLE):
        found = [*_CUE.finditer(text), *_AROUND_CUES.finditer(text)]
    elif len(_DIGIT_BY_LINE_BREAK.findall(text, middle, middle + _SAMPLE)) > 1:
        found = [*_counting_lines(text, _BEFORE_LINE), *_counting_lines(text, _AFTER_LINE)]
    return [Span(*each.span(), Role.MARGIN) for each in found]
