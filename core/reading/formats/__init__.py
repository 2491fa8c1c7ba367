"""Each format of prose to blocks with roles. A format's library is imported when it is needed."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath

from ...corpus.blocks import Block, Role
from ...errors import UnreadableError
from ..decoding import decode, decode_markup
from ..result import Context, File
from .docx import read_docx
from .epub import read_epub
from .flow import PARAGRAPH
from .mail import read_mail
from .markdown import read_markdown
from .odt import read_odt
from .pdf import read_pdf
from .rtf import read_rtf
from .tei import read_xml
from .webpage import read_html

_DEEPEST_PASTING = 3  # Real files have one level. A limit keeps a crafted one from looping.
_ROOT_WITHIN = 2_000  # Characters, which leaves room for a prolog.


def _markup(data: bytes, context: Context, *, is_html: bool) -> list[Block]:
    """The root element has the last word, since TEI gets saved as .html and XHTML as .xml."""
    markup = decode_markup(data, context)
    if root := re.search(r"<(?:TEI|teiCorpus|(html))\b", markup[:_ROOT_WITHIN]):
        is_html = bool(root[1])
    return read_html(markup) if is_html else read_xml(markup, context)


def _plain(data: bytes, context: Context) -> list[Block]:
    return [Block(Role.BODY, decode(data, context) + PARAGRAPH)]


def _docx(data: bytes, context: Context, depth: int = 0) -> list[Block]:
    def read_embedded(name: str, content: bytes) -> list[Block]:
        suffix = PurePosixPath(name).suffix.lower()
        read = partial(_docx, depth=depth + 1) if suffix == ".docx" else _EMBEDDED.get(suffix)
        if read and depth < _DEEPEST_PASTING:
            with suppress(UnreadableError):
                return read(content, context)
        context.note("Text that was pasted into {} was lost: save the file again from Word.")
        return []

    return read_docx(data, context, read_embedded)


_SUFFIX = re.compile(r"\.[a-z][a-z0-9]{0,7}|\.7z")
_READERS: dict[str, Callable[[bytes, Context], list[Block]]] = {
    **dict.fromkeys((".md", ".markdown"), lambda data, c: read_markdown(decode(data, c))),
    **dict.fromkeys((".html", ".htm", ".xhtml"), partial(_markup, is_html=True)),
    **dict.fromkeys((".xml", ".tei"), partial(_markup, is_html=False)),
    **dict.fromkeys((".eml", ".mbox"), read_mail),
    **dict.fromkeys((".vtt", ".srt"), _plain),
    ".rtf": lambda data, context: read_rtf(decode(data, context)),
    ".docx": _docx,
    ".odt": read_odt,
    ".epub": read_epub,
    ".pdf": read_pdf,
}
# An .mht file is a web page packed as a mail message.
_EMBEDDED = _READERS | {".txt": _plain, ".mht": read_mail, ".mhtml": read_mail}


def suffix_of(file: File) -> str:
    """The format's suffix. A name with none, such as "Emma" or "No. 10", is plain text."""
    suffix = file.path.suffix.lower()
    is_format = _SUFFIX.fullmatch(suffix) and suffix != ".text"
    return suffix if is_format else ".txt"


def read_blocks(file: File, context: Context) -> list[Block]:
    """For any format but plain text, which may turn out to be a table."""
    suffix = suffix_of(file)
    if suffix == ".index":
        raise UnreadableError("An index holds no texts: give it to `publius attribute` as KNOWN.")
    if suffix not in _READERS:
        raise UnreadableError(
            f"Publius doesn't read {suffix} files: save a text as txt, docx or PDF, "
            "a table as CSV or xlsx, and an archive as zip."
        )
    return _READERS[suffix](file.data, context)
