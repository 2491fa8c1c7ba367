"""A file's or a cell's text to a `Document`, under the one rule for what is evidence."""

import re

from ..corpus import Document
from ..corpus.blocks import Block, Role
from ..corpus.set_aside import kinds_in
from ..corpus.unmarked import plain_blocks, with_roles_found
from ..corpus.unmarked.replies import header_end
from ..errors import TooLargeError, UnreadableError
from .decoding import decode
from .formats import read_blocks, suffix_of
from .formats.mail import LONGEST_HEADER, SIGNATURES_MAY_REMAIN, is_raw_mail, read_mail
from .result import Context, File

_CHAT_LINE = re.compile(
    r"\n\W?(?:\[|\[?\d+[/.-]\d+[/.-]\d+,? )\d?\d:\d\d[\d:]*(?:\s?[APap]\.?[Mm]\.?)?[\]\s-]+"
    r"(<.{1,40}?>|[^:\n]{1,40}:) "
)
_OPENING = 3_000  # Characters that show what kind of text it is. The number is not critical.


def check_is_prose(text: str) -> None:
    start = text[:_OPENING].strip()
    if start.startswith("{\\rtf"):
        raise UnreadableError("It holds RTF codes: load it as a file whose name ends in .rtf.")
    speakers = _CHAT_LINE.findall(f"\n{start}")
    if len(set(speakers)) > 1 and 3 * len(speakers) > start.count("\n"):
        raise UnreadableError(
            "It is a chat export, which mixes several people's words: make it a table with the "
            'columns "author" and "text".'
        )


def _from_blocks(name: str, blocks: list[Block], context: Context) -> Document:
    if blocks and blocks[0].role is Role.FRONT_MATTER and header_end(blocks[0].text):
        context.note(SIGNATURES_MAY_REMAIN)
    if blocks and blocks[0].role is Role.MARGIN and "-->" in blocks[0].text:
        context.note("Captions hold the words of whoever speaks: check that one person does in {}.")
    return Document.from_blocks(name, blocks, context.counted)


def as_document(name: str, raw: str, context: Context) -> Document:
    """From plain text, such as a table's cell. Its `text` is empty if nothing in it is evidence."""
    if is_raw_mail(raw):
        blocks = with_roles_found(read_mail(raw.encode(errors="replace"), context))
        return _from_blocks(name, blocks, context)
    blocks = plain_blocks(raw)
    if 2 * sum(len(block.text) for block in blocks) < len(raw):
        context.note("Most of {} was HTML tags or padding, which were removed.")
    return _from_blocks(name, blocks, context)


def plain_text(file: File, context: Context) -> str | None:
    """None for the other formats. Mail is one, since each message declares its own encoding."""
    if suffix_of(file) != ".txt" or _is_mail(file):
        return None
    check_is_prose(text := decode(file.data, context))
    return text


def _is_mail(file: File) -> bool:
    return suffix_of(file) == ".txt" and is_raw_mail(file.data[:LONGEST_HEADER].decode("latin-1"))


def read_document(file: File, plain: str | None, context: Context) -> Document:
    """From a file of prose, and what `plain_text` gave for it."""
    if plain is not None:
        document = as_document(file.path.name, plain, context)
    else:
        try:
            blocks = read_mail(file.data, context) if _is_mail(file) else read_blocks(file, context)
        except TooLargeError as error:  # It ends the whole load, which would not name the file.
            raise TooLargeError(f"{file.path}: {error}") from None
        document = _from_blocks(file.path.name, with_roles_found(blocks), context)
        check_is_prose(re.sub(r"\n+", "\n", (document.text or "")[:_OPENING]))
    check_has_evidence(document)
    return document


def check_has_evidence(document: Document) -> None:
    if document.text:
        return
    if kinds := kinds_in([document]):
        raise UnreadableError(
            f"All of it was set aside, as {', '.join(kinds)}. If the words are the author's own, "
            "give them as plain paragraphs, or count that kind of block."
        )
    raise UnreadableError("It is empty.")
