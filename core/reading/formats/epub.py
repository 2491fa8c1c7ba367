"""An EPUB's chapters, in reading order, to blocks."""

import re
from typing import Any

from ...corpus.blocks import ALWAYS_COUNTED, Block, Role
from ...errors import UnreadableError
from ..decoding import decode_markup
from ..packages import LOCKED, Package
from ..result import Context
from ..sources import corrupt_as
from .webpage import read_html

_KIND = "an EPUB"
_CONTAINER, _ENCRYPTION = "META-INF/container.xml", "META-INF/encryption.xml"
# How an EPUB 2 marks whole files, in its `guide`.
_GUIDE = {"notes": Role.NOTE, "bibliography": Role.BIBLIOGRAPHY} | dict.fromkeys(
    ("cover", "title-page", "toc", "copyright-page", "colophon", "dedication", "index"),
    Role.FRONT_MATTER,
)
_EMPTY_ELEMENT = re.compile(r"<(?!br\b)([a-z][\w:]*)(\s[^<>]*)?/>")


def _encrypted(package: Package) -> set[str]:
    """An open book may list its fonts here."""
    listed = package.tree(_ENCRYPTION).iter("{*}CipherReference") if _ENCRYPTION in package else ()
    return {package.linked("", each.get("URI", "")) for each in listed}


def _roles_of_files(package: Package, index: str, book: Any) -> dict[str, Role]:
    roles = {
        package.linked(index, each.get("href", "")): _GUIDE[each.get("type")]
        for each in book.iter("{*}reference")
        # With a "#" it points to a part of a file, whose rest may be the story.
        if each.get("type") in _GUIDE and "#" not in each.get("href", "")
    }
    for item in book.iter("{*}item"):
        if "nav" in item.get("properties", "").split():
            roles[package.linked(index, item.get("href"))] = Role.FRONT_MATTER
    return roles


def _chapter(data: bytes, role: Role | None, context: Context) -> list[Block]:
    # An HTML parser would leave XHTML's `<span/>` open, over all the text that follows it.
    blocks = read_html(_EMPTY_ELEMENT.sub(r"<\1\2></\1>", decode_markup(data, context)))
    return [Block(role, b.text) if role and b.role in ALWAYS_COUNTED else b for b in blocks]


def read_epub(data: bytes, context: Context) -> list[Block]:
    package = Package(data, context.tally, _KIND)
    with corrupt_as(_KIND):
        index = package.linked("", package.tree(_CONTAINER).find(".//{*}rootfile").get("full-path"))
        book = package.tree(index)
        files = {i.get("id"): package.linked(index, i.get("href")) for i in book.iter("{*}item")}
        roles = _roles_of_files(package, index, book)
        spine = {files.get(each.get("idref"), ""): each for each in book.iter("{*}itemref")}
        if not _encrypted(package).isdisjoint(spine):
            raise UnreadableError(LOCKED)
    if missing := [name for name in spine if name not in package]:
        where = f"{context.current} ({len(missing):,} of {len(spine):,})"
        context.note("Chapters are missing from {}, so only the rest were read.", where)
    blocks = []
    for name, entry in spine.items():
        if name in package:
            beside_the_text = Role.FRONT_MATTER if entry.get("linear") == "no" else None
            role = roles.get(name, beside_the_text) if len(spine) > 1 else None
            blocks += _chapter(package.read(name), role, context)
    return blocks
