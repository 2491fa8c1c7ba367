"""Printed pages to blocks. Print marks nothing, so roles are told from place and size of type."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from ...corpus.blocks import Block, Role, merged

_EDGE_LINES = 2
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:page )?\d{1,4}(?: of \d{1,4})?[-–— ]*", re.IGNORECASE)
_NOTE_MARK = re.compile(r"\s*(?:\[?\d{1,3}(?!\d)\]?|[*†‡§]+)")
# Sizes beside the body's. Notes are usually set a sixth smaller, and their marks at least as much.
_LARGEST_NOTE, _LARGEST_MARK, _SMALLEST_HEADING = 0.93, 0.85, 1.15
_LEAST_SHARE_OF_BODY = 0.25  # The notes of a learned article may outweigh its text.
_HEAD_MARGIN = 0.07  # Of the page's height. With a margin of an inch, the text starts at 0.1.
_MOST_HEAD_WORDS, _FEWEST_LINE_NUMBERS = 8, 5  # Neither is critical.


@dataclass
class Line:
    """`pieces` are its text by size of type, and `depth` is its place from 0 at the page's top."""

    pieces: list[tuple[str, float]] = field(default_factory=list)
    depth: float = 0.5
    role: Role = Role.BODY

    @classmethod
    def of(cls, text: str) -> "Line":
        """One of whose look nothing is known."""
        return cls([(text, 0)])

    def add(self, text: str, size: float, depth: float) -> None:
        if text.strip() and not self.text.strip():
            self.depth = depth
        self.pieces.append((text, size))

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.pieces)

    @property
    def size(self) -> float:
        return max(self.pieces, key=lambda piece: len(piece[0].strip()))[1]


Page = list[Line]


def _body(page: Page) -> Page:
    return [line for line in page if line.role is Role.BODY]


def _body_size(pages: Sequence[Page]) -> float:
    letters = Counter[float]()
    for line in (line for page in pages for line in page):
        letters[line.size] += len(line.text)
    enough = min(_LEAST_SHARE_OF_BODY * letters.total(), max(letters.values(), default=0))
    return max((size for size, count in letters.items() if count >= enough), default=0)


def _mark_line_numbers(page: Page) -> None:
    """Those that are drawn apart from their lines. The others are found as in any text."""
    numbers = [line for line in page if re.fullmatch(r"\s*[0-9]{1,5}\s*", line.text)]
    steps = Counter(int(below.text) - int(above.text) for above, below in pairwise(numbers))
    if max(steps.values(), default=0) + 1 >= _FEWEST_LINE_NUMBERS:
        for line in numbers:
            line.role = Role.MARGIN


def _pattern(line: Line) -> str:
    """What a running head keeps from page to page."""
    return " ".join(re.sub(r"\d+", " ", line.text).split())


def _running_lines(pages: Sequence[Page]) -> set[str]:
    """Lines that recur at the pages' edges, and seldom between them as a refrain would."""
    at_edges, inside = Counter[str](), Counter[str]()
    for lines in map(_body, pages):
        at_edges.update(set(map(_pattern, lines[:_EDGE_LINES] + lines[-_EDGE_LINES:])))
        inside.update(map(_pattern, lines[_EDGE_LINES:-_EDGE_LINES]))
    # Heads may differ between left and right pages, and a book's change with each chapter.
    enough = min(max(len(pages) // 2, 2), 4)
    return {line for line, times in at_edges.items() if line and times >= enough + inside[line]}


def _is_lone_head(line: Line) -> bool:
    """A few words above the text, which need not recur to be known for a page's head."""
    words = line.text.split()
    is_phrase = len(words) <= _MOST_HEAD_WORDS and words[-1][-1].isalnum()
    return 0 <= line.depth < _HEAD_MARGIN and is_phrase and not words[0][0].islower()


def _mark_edges(page: Page, running: set[str]) -> None:
    lines = _body(page)
    # The top and the bottom in turn. Taking a line off makes the next one the edge.
    for turn, edge in enumerate((0, -1) * _EDGE_LINES):
        if len(lines) < 2:
            break
        line = lines[edge]
        recurs = _PAGE_NUMBER.fullmatch(line.text.strip()) or _pattern(line) in running
        if recurs or (turn == 0 and _is_lone_head(line)):
            lines.pop(edge).role = Role.MARGIN


def _mark_footnotes(page: Page, body_size: float, may_run_on: bool) -> bool:
    """Small print at the foot, from its first numbered line. Returns whether there was any."""
    lines = _body(page)
    small = list(takewhile(lambda line: line.size < _LARGEST_NOTE * body_size, reversed(lines)))
    numbered = [place for place, line in enumerate(small) if _NOTE_MARK.match(line.text)]
    if not numbered:
        return False
    for line in small if may_run_on and len(small) < len(lines) else small[: numbered[-1] + 1]:
        line.role = Role.NOTE
    return True


def _line_blocks(line: Line, heading_sizes: list[float]) -> Iterator[Block]:
    if line.role is not Role.BODY:
        yield Block(line.role, f"{line.text.strip()}\n")
    elif (size := line.size) in heading_sizes:
        yield Block(Role.HEADING, f"{line.text.strip()}\n", heading_sizes.index(size) + 1)
    else:
        for text, own_size in line.pieces:
            is_mark = own_size < _LARGEST_MARK * size and _NOTE_MARK.fullmatch(text.rstrip())
            mark = text.rstrip() if is_mark else ""
            yield Block(Role.MARGIN, mark)
            yield Block(Role.BODY, text[len(mark) :])
        yield Block(Role.BODY, "\n")


def to_blocks(pages: Sequence[Page]) -> list[Block]:
    for page in pages:
        _mark_line_numbers(page)
    running, body_size, had_notes = _running_lines(pages), _body_size(pages), False
    for page in pages:
        _mark_edges(page, running)
        had_notes = _mark_footnotes(page, body_size, may_run_on=had_notes)
    lines = [line for page in pages for line in page]
    larger = {line.size for line in lines if line.size > _SMALLEST_HEADING * body_size}
    heading_sizes = sorted(larger, reverse=True)
    return merged(block for line in lines for block in _line_blocks(line, heading_sizes))
