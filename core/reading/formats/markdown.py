"""Markdown to blocks, by way of the HTML that it stands for."""

import html
import re
from typing import Any

from ...corpus.blocks import Block, Role
from ..packages import check_room
from .webpage import read_html

_FRONT_MATTER = re.compile(r"\s*---\s*\n(?=[\w-]+:)((?s:.*?))\n(?:---|\.\.\.)\s*\n")
# markdown-it makes up to three tokens, of about 400 bytes each, for a line or a mark.
_MARKS, _BYTES_PER_MARK = "\n*_`[<|>&\\", 1_200


def _indented(renderer: Any, tokens: list[Any], place: int, *_: Any) -> str:
    """Markdown takes any indented paragraph for code, and many writers indent theirs."""
    return f"<pre>{html.escape(tokens[place].content)}</pre>"


def read_markdown(source: str) -> list[Block]:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin
    from mdit_py_plugins.footnote import footnote_plugin

    check_room(_BYTES_PER_MARK * sum(map(source.count, _MARKS)))
    source, front = re.sub(r"\r\n?", "\n", source), []
    if found := _FRONT_MATTER.match(source):
        source, front = source[found.end() :], [Block(Role.FRONT_MATTER, f"{found[1]}\n\n")]
    renderer = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    renderer.use(footnote_plugin)
    # As in pandoc, so that "from $5 to $10" is no formula.
    renderer.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    renderer.add_render_rule("code_block", _indented)
    return front + read_html(renderer.render(source))
