"""Turn the pieces of text that a parser meets into blocks, spaced alike for every format."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from ...corpus.blocks import ALWAYS_COUNTED, Block, Role, merged

# The gaps between pieces. Where two meet, the wider stays.
SPACE, LINE, PARAGRAPH = " ", "\n", "\n\n"
_width = ("", SPACE, LINE, PARAGRAPH).index
_WHITE_SPACE = re.compile(r"[\s\x00-\x1f\ufffe\uffff]+")


class Style(NamedTuple):
    """How a file marks some text. Where a mark is often misused, the text has to pass `fits` too,
    or it is body.
    """

    role: Role
    level: int = 0
    fits: Callable[[str], bool] | None = None

    def around(self, inner: "Style | None") -> "Style":
        """The style of text marked `inner` within this. A heading in a quotation is quoted."""
        if inner is None or self.role is Role.HIDDEN:
            return self
        if self.role in ALWAYS_COUNTED or inner.role in (Role.HIDDEN, Role.NOTE):
            return inner
        return inner if self.fits and inner.role not in ALWAYS_COUNTED else self


BODY = Style(Role.BODY)


@dataclass
class _Run:
    """Text in one style, and the gap before it."""

    style: Style
    gap: str
    pieces: list[str]

    def block(self) -> Block:
        text = "".join(self.pieces)
        role, level, fits = self.style
        return Block(Role.BODY, text) if fits and not fits(text) else Block(role, text, level)


class Flow:
    """Takes text and gaps in reading order. A gap is written only once text follows it."""

    def __init__(self) -> None:
        self._runs: list[_Run] = []
        self._gap = ""
        self._is_joining = False

    def gap(self, gap: str) -> None:
        if gap and not self._is_joining:
            self._gap = max(self._gap, gap, key=_width)

    def break_line(self) -> None:
        """Two in a row make a paragraph."""
        self.gap(PARAGRAPH if self._gap == LINE else LINE)

    def join(self) -> None:
        """The next text goes on with the last word, whatever hyphen or space stands between."""
        if self._runs:
            self._runs[-1].pieces[-1] = self._runs[-1].pieces[-1].rstrip("-¬")
        self._gap, self._is_joining = "", True

    def write(self, text: str | None, style: Style = BODY) -> None:
        """Any white space in `text` is one space."""
        if not text:
            return
        text = _WHITE_SPACE.sub(SPACE, text)
        if text.startswith(SPACE):
            self.gap(SPACE)
        if words := text.strip():
            if self._runs and self._runs[-1].style == style:
                self._runs[-1].pieces.append(self._gap + words)
            else:
                self._runs.append(_Run(style, self._gap, [words]))
            self._gap, self._is_joining = SPACE if text.endswith(SPACE) else "", False

    def write_lines(self, text: str | None, style: Style = BODY) -> None:
        """The same for text whose line breaks are meant."""
        for number, line in enumerate((text or "").split("\n")):
            if number:
                self.break_line()
            self.write(line, style)

    def blocks(self) -> list[Block]:
        """Spaced so that the evidence reads as if the rest had never been there, and so that
        no two words run together if the rest is counted.
        """
        blocks = [run.block() for run in self._runs]
        gaps = [PARAGRAPH, *(run.gap for run in self._runs[1:]), PARAGRAPH]
        spaced: list[Block] = []
        rows = range(len(blocks))
        for counts, group in groupby(rows, lambda row: blocks[row].role in ALWAYS_COUNTED):
            stretch = list(group)
            first, last = stretch[0], stretch[-1]
            before, after = gaps[first], gaps[last + 1]
            if counts:
                spaced += (_padded(blocks[row], "", gaps[row + 1]) for row in stretch[:-1])
                spaced.append(blocks[last])
                continue
            # The evidence keeps the wider of the gaps around the stretch.
            if before and _width(before) >= _width(after):
                spaced.append(Block(Role.BODY, before if first else ""))
                spaced += (_padded(blocks[row], "", gaps[row + 1] or SPACE) for row in stretch)
            else:
                spaced += (_padded(blocks[row], gaps[row] or SPACE, "") for row in stretch)
                spaced.append(Block(Role.BODY, after) if after else spaced[-1]._replace(text=SPACE))
        if blocks and not spaced[-1].text.endswith(PARAGRAPH):
            spaced.append(Block(Role.BODY, PARAGRAPH))
        return merged(spaced)


def _padded(block: Block, before: str, after: str) -> Block:
    return block._replace(text=before + block.text + after)
