"""Walk a tree of HTML or XML into blocks. A `Dialect` says what its elements mean."""

from typing import Any

from ...corpus.blocks import Block, Role
from .flow import BODY, PARAGRAPH, Flow, Style

BREAK, JOIN = "break", "join"
"""Beside the gaps: a line break that adds to the one before, and one in the middle of a word."""


def tags(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


def local_name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2].lower()


class Dialect:
    """Each method is given an element and its tag, in lower case and with no namespace."""

    def is_unseen(self, element: Any, tag: str) -> bool:
        """Whether it is no text at all, as a script or a note's number is not."""
        raise NotImplementedError

    def style(self, element: Any, tag: str) -> Style | None:
        raise NotImplementedError

    def gaps(self, element: Any, tag: str) -> tuple[str, str]:
        """Before and after its content."""
        raise NotImplementedError

    def keeps_lines(self, tag: str) -> bool:
        return False


def _part(flow: Flow, gap: str) -> None:
    if gap == BREAK:
        flow.break_line()
    elif gap == JOIN:
        flow.join()
    else:
        flow.gap(gap)


def walk(root: Any, dialect: Dialect) -> list[Block]:
    """Notes go to the end, so that none stands in the middle of a sentence."""
    from lxml import etree

    text, notes = Flow(), Flow()
    # For each open element: its style, where its text goes, whether it keeps its line breaks, and
    # the gap that follows it.
    opened = [(BODY, text, False, "")]
    walker = etree.iterwalk(root, events=("start", "end"))
    for event, element in walker:
        if event == "end":
            after = opened.pop()[-1]
            style, flow, keeps_lines, _ = opened[-1]
            _part(flow, after)
            words = element.tail if element is not root else None
        else:
            style, flow, keeps_lines, _ = opened[-1]
            tag = local_name(element)
            if not isinstance(element.tag, str) or dialect.is_unseen(element, tag):
                walker.skip_subtree()
                opened.append((style, flow, keeps_lines, ""))
                continue
            before, after = dialect.gaps(element, tag)
            _part(flow, before)
            style = style.around(dialect.style(element, tag))
            if style.role is Role.NOTE and flow is text:
                flow = notes
                flow.gap(PARAGRAPH)
            keeps_lines = keeps_lines or dialect.keeps_lines(tag)
            opened.append((style, flow, keeps_lines, after))
            words = element.text
        (flow.write_lines if keeps_lines else flow.write)(words, style)
    return text.blocks() + notes.blocks()
