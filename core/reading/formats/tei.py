"""TEI and other XML to blocks. An element that TEI does not define is body."""

import html.entities
import re
import unicodedata
from contextlib import suppress
from typing import Any

from ...corpus.blocks import Block, Role
from ..packages import check_room_for_tree
from ..result import Context
from ..sources import corrupt_as
from .flow import LINE, PARAGRAPH, SPACE, Style
from .styles import HIDDEN, NOTE, by_name, heading
from .tree import BREAK, JOIN, Dialect, local_name, tags, walk

_BY_TAG = by_name(
    {
        Style(Role.QUOTATION): "quote cit epigraph blockquote",
        NOTE: "note",
        Style(Role.BIBLIOGRAPHY): "listbibl bibl biblstruct",
        Style(Role.FRONT_MATTER): "front back titlepage byline docauthor",
        Style(Role.CODE): "code eg egxml formula",
        Style(Role.STAGE): "speaker castlist stage stagedir personae",
        HIDDEN: "del rdg rdggrp figdesc desc rt annotation",
        Style(Role.MARGIN): "fw",
    }
)
_GAPS = {
    **dict.fromkeys(tags("p div head lg sp ab opener closer front back"), (PARAGRAPH, PARAGRAPH)),
    **dict.fromkeys(tags("l li item label cell td dateline salute speaker"), (LINE, LINE)),
    **{"lb": (BREAK, ""), "br": (BREAK, ""), "w": (SPACE, "")},
}
_WITHIN_WORDS = tags(
    "a b i u em emph strong span hi c g m pc seg choice subst app lem add supplied unclear sic "
    "corr orig reg abbr expan ex am damage gap ruby rb del rdg rt note pb"
)


class _Tei(Dialect):
    def __init__(self) -> None:
        self._has_only_elements: dict[Any, bool] = {}

    def is_unseen(self, element: Any, tag: str) -> bool:
        return tag == "teiheader"

    def style(self, element: Any, tag: str) -> Style | None:
        if element.getparent() is None:  # A file may be one `<note>`.
            return None
        if tag == "head":
            return heading(sum(local_name(e).startswith("div") for e in element.iterancestors()))
        return _BY_TAG.get(tag)

    def _is_field(self, element: Any) -> bool:
        """Among elements with no text between them, each is a field or a word of its own."""
        if (parent := element.getparent()) is None or local_name(parent) == "w":
            return False
        if parent not in self._has_only_elements:
            between = (parent.text, *(child.tail for child in parent))
            self._has_only_elements[parent] = not any(text and text.strip() for text in between)
        return self._has_only_elements[parent]

    def gaps(self, element: Any, tag: str) -> tuple[str, str]:
        if element.get("break") == "no" or element.get("join") in ("left", "both"):
            return JOIN, ""
        if tag in _GAPS:
            return _GAPS[tag]
        return (SPACE, SPACE) if tag not in _WITHIN_WORDS and self._is_field(element) else ("", "")


def _with_entities_spelled_out(markup: str, context: Context) -> str:
    """Nothing is ever fetched for an entity, and editions lean on well-known names."""
    declared = re.findall(r"<!ENTITY\s+([\w.-]+)\s+[\"']", markup)

    def spelled_out(match: re.Match[str]) -> str:
        if (name := match[1]) in declared:
            return match[0]
        letters = html.entities.html5.get(f"{name};", "")
        with suppress(KeyError):
            case = "small" if name.islower() else "capital"
            letters = letters or unicodedata.lookup(f"latin {case} letter {name}")
        if not letters:
            context.note("Entities that {} does not define were left out, so words may have gaps.")
        return "".join(f"&#{ord(letter)};" for letter in letters)

    return re.sub(r"&([\w.-]+);", spelled_out, markup)


def _keep_one_reading(root: Any) -> None:
    for choice in root.iter("{*}choice"):
        del choice[1:]
    for variants in root.iter("{*}app"):
        for first in [*variants.iter("{*}lem"), *variants.iter("{*}rdg")][:1]:
            first.tag, first.tail, variants.text, variants[:] = "lem", None, None, [first]


def read_xml(markup: str, context: Context) -> list[Block]:
    from lxml import etree

    encoded = _with_entities_spelled_out(markup, context).lstrip().encode(errors="replace")
    check_room_for_tree(encoded)
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities="internal", remove_comments=True, remove_pis=True
    )
    with corrupt_as("XML"):
        root = etree.fromstring(encoded, parser)
        _keep_one_reading(root)
        return walk(root, _Tei())
