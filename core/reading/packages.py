"""Formats that are zips of XML, and what a file will cost in memory once it is parsed.

A parsed tree takes tens of times the size of its XML, which in turn may be tens of times the size
of the file. So the cost is reckoned from the bytes, before any parser sees them.
"""

import posixpath
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import unquote

from ..errors import TooLargeError, UnreadableError
from ..runtime import limits
from ..runtime.memory import MEGABYTE, free_megabytes
from .sources import corrupt_as, open_zip, read_member

LOCKED = "It is encrypted: save a copy with no password or lock."
_OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"
# libxml2 takes about 130 bytes a node, and an attribute is two. A run of text is a node, and at
# worst a block too. Its characters are held as bytes, in the tree and in the blocks.
_BYTES_PER_ELEMENT, _BYTES_PER_ATTRIBUTE, _BYTES_PER_RUN, _COPIES_OF_TEXT = 130, 260, 450, 3
_SHARE_OF_FREE_MEMORY = 0.5  # The rest is for other visitors, and for errors in the reckoning.
_TOO_SMALL_TO_CHECK = 5 * MEGABYTE  # Asking the system takes longer than parsing a short essay.


def check_room(cost: float) -> None:
    """Refuse to parse what would take `cost` bytes, unless that leaves plenty free."""
    if cost < _TOO_SMALL_TO_CHECK:
        return
    room = max(_SHARE_OF_FREE_MEMORY * free_megabytes(), 0)
    if cost / MEGABYTE > room:
        raise TooLargeError(
            f"Reading it would take about {cost / MEGABYTE:,.0f} MB of memory, and "
            f"{room:,.0f} MB can be spared: save it as plain text, or run Publius on a computer "
            "with more."
        )


def check_room_for_tree(markup: bytes) -> None:
    check_room(
        _BYTES_PER_ELEMENT * (markup.count(b"<") - markup.count(b"</"))
        + _BYTES_PER_ATTRIBUTE * markup.count(b"=")
        + _BYTES_PER_RUN * (markup.count(b">") - markup.count(b"><"))
        + _COPIES_OF_TEXT * len(markup)
    )


class Package:
    """A docx, ODT, EPUB or xlsx, whose declared size has been counted against the limits."""

    def __init__(self, data: bytes, tally: limits.Tally, kind: str) -> None:
        if data.startswith(_OFFICE_CONTAINER):
            raise UnreadableError("It is encrypted, or in an old format: save it with no password.")
        self._archive, self._tally = open_zip(data, tally, kind), tally
        self._members = {member.filename.casefold(): member for member in self._archive.infolist()}
        self._read: set[str] = set()

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._members

    def read(self, name: str) -> bytes:
        member = self._members[name.casefold()]
        if member.filename in self._read:  # A part that is used again unpacks again.
            self._tally.add_bytes(limits.UNPACKED, member.file_size)
        self._read.add(member.filename)
        check_room(_COPIES_OF_TEXT * member.file_size)
        return read_member(self._archive, member)

    def tree(self, name: str) -> Any:
        """The root element of an XML part."""
        from lxml import etree

        check_room_for_tree(markup := self.read(name))
        parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
        return etree.fromstring(markup, parser)

    def linked(self, source: str, address: str) -> str:
        """The name of the part that the part `source` refers to. Some tools forget to escape it."""
        literal, decoded = (
            posixpath.normpath(posixpath.join(posixpath.dirname(source), each)).lstrip("/")
            for each in (address, unquote(address.partition("#")[0]))
        )
        return literal if literal in self else decoded

    def check_sizes(self) -> None:
        """For a library that will unpack it with no bound: each part fits, as it declares."""
        for member in self._archive.infolist():
            content = read_member(self._archive, member)
            if member.filename.endswith(".xml"):
                check_room_for_tree(content)


@contextmanager
def packed_file(data: bytes, tally: limits.Tally, kind: str) -> Iterator[None]:
    """Hold a package to the limits before a library reads it."""
    Package(data, tally, kind).check_sizes()
    with corrupt_as(kind):
        yield
