"""RTF to blocks.

striprtf gives the text but tells nothing of its formatting. So a first pass follows the formatting,
and wherever the style changes it writes in a character that striprtf will pass on.
"""

import re
from typing import NamedTuple

from ...corpus.blocks import Block, Role
from ..packages import check_room
from ..sources import corrupt_as
from .flow import BODY, PARAGRAPH, Flow, Style
from .styles import HIDDEN, NOTE, style_named

_TOKEN = re.compile(r"(?:\\\*\s*)?\\([a-z]+)(-?\d+)? ?|\\.|[{}]", re.DOTALL)
_STYLE_SHEET = re.compile(r"\\stylesheet(?:\s*+\{(?:[^{}]++|\{[^{}]*+\})*+\})*+")
# Its number, its formatting, and its name.
_STYLE_ENTRY = re.compile(r"\{\s*\\s(\d+)(?:\\[a-z]++[-\d]*+|\s|\{[^{}]*+\})*+([^\\{};]++);")
_BYTES_PER_CODE = 150  # Each becomes a string or two while the file is rewritten.
_HIDING = {"deleted", "v", "strike", "striked"}
_REWRITTEN = {
    # Groups that striprtf drops and we keep, and the reverse.
    "footnote": "",
    "listtext": r"\*\listtext ",
    "fldinst": r"\*\instruction ",  # Under its own name, a link's address would be spelled out.
    "cell": r"\par ",
    "nestcell": r"\par ",
}
# Unicode reserves these for a program's own use. One is a line break, and the rest are styles.
_LINE_BREAK, *_SIGNALS = map(chr, range(0xFDD0, 0xFDF0))


class _Formatting(NamedTuple):
    paragraph: Style | None = None
    hiding: frozenset[str] = frozenset()
    is_note: bool = False

    def after(self, word: str, number: str | None, named: dict[str, Style | None]) -> "_Formatting":
        if word in _HIDING:
            hiding = self.hiding - {word} if number == "0" else self.hiding | {word}
            return self._replace(hiding=hiding)
        if word == "plain":
            return self._replace(hiding=frozenset())
        if word in ("pard", "s"):
            return self._replace(paragraph=named.get(number or ""))
        return self._replace(is_note=True) if word == "footnote" else self

    @property
    def style(self) -> Style:
        if self.is_note:
            return NOTE
        if self.hiding:
            return HIDDEN
        return self.paragraph or BODY


def _signalled(source: str) -> tuple[str, dict[str, Style]]:
    """The RTF with a signal at each change of style, and what each signal means."""
    sheet = _STYLE_SHEET.search(source)
    entries = _STYLE_ENTRY.findall(sheet[0]) if sheet else []
    named = {number: style_named(name.strip()) for number, name in entries}
    signals = {BODY: _SIGNALS[0]}
    groups = [_Formatting()]

    def rewritten(token: re.Match[str]) -> str:
        before, word, text = groups[-1].style, token[1], token[0]
        if text == "{":
            groups.append(groups[-1])
        elif text == "}" and len(groups) > 1:
            groups.pop()
        elif word:
            groups[-1] = groups[-1].after(word, token[2], named)
            text = _LINE_BREAK if word == "line" else _REWRITTEN.get(word, text)
        if (style := groups[-1].style) == before:
            return text
        return text + signals.setdefault(style, _SIGNALS[len(signals)])

    return _TOKEN.sub(rewritten, source), {signal: style for style, signal in signals.items()}


def read_rtf(source: str) -> list[Block]:
    from striprtf.striprtf import remove_pict_groups, rtf_to_text

    check_room(_BYTES_PER_CODE * sum(map(source.count, "\\{}")))
    with corrupt_as("RTF"):
        if not source.lstrip().startswith("{\\rtf"):
            raise ValueError
        signalled, styles = _signalled(remove_pict_groups(source))
        halves = rtf_to_text(signalled, errors="replace")  # An emoji comes out as two.
    whole = halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text, notes, style = Flow(), Flow(), BODY
    for piece in re.split(f"([\n\r{_LINE_BREAK}{''.join(styles)}])", whole.replace("\u2011", "-")):
        flow = notes if style.role is Role.NOTE else text
        if piece in styles:
            style = styles[piece]
            notes.gap(PARAGRAPH)
        elif piece == _LINE_BREAK:
            flow.break_line()
        elif piece in ("\n", "\r"):
            flow.gap(PARAGRAPH)
        else:
            flow.write(piece, style)
    return text.blocks() + notes.blocks()
