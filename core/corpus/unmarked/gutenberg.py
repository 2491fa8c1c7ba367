"""Project Gutenberg's header, credits and license around a book."""

import re
from collections.abc import Iterator

from ..blocks import Role
from .spans import Span

_START = re.compile(
    r"(?i)\n[ \t]*\*{3} ?START OF (?:THE|THIS) (?:COPYRIGHTED )?PROJECT GUTENBERG"
    r"(?:[^*]{0,300}\*{3}|.*)"
)
_END = re.compile(r"(?i)\n[ \t]*\*{3} ?END OF (?:THE|THIS) PROJECT GUTENBERG")
_LAST_LINE = re.compile(
    r"(?i)\n[ \t*]*(?:End of (?:the |this )?Project Gutenberg(?:['’]s| E-?(?:book|text))"
    r"|START[ *]*THE SMALL PRINT)"
)
_SMALL_PRINT_END = re.compile(r"(?i)\n[ \t]*\*END\*? ?THE SMALL PRINT.*")
_CREDIT = re.compile(
    r"(?i)\s*(?:(?:Produced|(?:This )?E-?text (?:was )?(?:prepared|produced)|Transcribed) "
    r"(?:by|from)|\**(?:The )?Project Gutenberg(?:'s)? E-?(?:book|text)) (?:.+\n){1,6}\n"
)
_LONGEST_HEADER = 20_000  # Of an old edition, with room to spare.


def _until(marker: re.Pattern[str], text: str, start: int, end: int) -> int:
    found = marker.search(text, start, end)
    return found.start() if found else end


def _books(text: str) -> list[tuple[int, int]]:
    """Where each book starts, and where it ends at the latest."""
    if starts := list(_START.finditer(text)):
        ends = [*(start.start() for start in starts[1:]), len(text)]
        return [(start.end(), end) for start, end in zip(starts, ends, strict=True)]
    if small_print := _SMALL_PRINT_END.search(text):  # Old editions have it at either end.
        before, after = text[: small_print.start()], text[small_print.end() :]
        own = _LAST_LINE.split(before, 1)[0]
        header = _LONGEST_HEADER if "Gutenberg" in own else 0
        has_ended = re.search(r"(?im)^\W*End of (?:the |this )?Project Gutenberg", before)
        is_before = has_ended or len(own) > len(after) + header or not after.strip()
        return [(0, len(before))] if is_before else [(small_print.end(), len(text))]
    return [(0, len(text))] if _END.search(text) else []


def find_wrapping(text: str) -> Iterator[Span]:
    """All but what lies between each START and END marker. A text with no marker has none."""
    if "*" not in text or not re.search(r"\*(?i:\*\* ?(START|END) OF|END)", text):
        return
    padded, done = f"\n{text}", 0  # So that a marker on the first line follows a line break too.
    books = _books(padded)
    for start, latest in books:
        end = _until(_LAST_LINE, padded, start, _until(_END, padded, start, latest))
        credit = _CREDIT.match(padded, start, end)
        yield Span(done, max((credit.end() if credit else start) - 1, done), Role.FRONT_MATTER)
        done = end
    if books:
        yield Span(done, len(text), Role.FRONT_MATTER)
