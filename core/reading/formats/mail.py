"""A raw message or a mailbox to blocks: its text, decoded and once, with no attachments."""

import re
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from collections.abc import Iterator
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import parseaddr
from functools import partial
from typing import cast

from ...corpus.blocks import ALWAYS_COUNTED, Block, Role
from ...corpus.unmarked import cleaned
from ...corpus.unmarked.replies import find_mail
from ...corpus.unmarked.spans import marked
from ...errors import UnreadableError
from ..decoding import decode
from ..packages import check_room
from ..result import Context
from ..sources import corrupt_as
from .flow import PARAGRAPH
from .webpage import read_html

_LINE = r"[^\r\n]*+(?:\r\n?|\n)"
# `mailbox` would do the splitting, but only for a file on disk, where no upload may go.
_ENVELOPE = rf"From \S{_LINE}(?=[\w-]+:)"
_NEXT_MESSAGE = re.compile(rf"(?:\A|(?<=\n)){_ENVELOPE}".encode())
_HEADER = re.compile(rf"\s*+(?P<envelope>{_ENVELOPE})?(?:[!-9;-~]++:{_LINE}(?:[ \t]++\S{_LINE})*)+")
_FROM_A_MAIL_PROGRAM = re.compile(
    r"(?i)(?:^|[\r\n])(?:MIME-Version|Message-ID|Received|Content-T[\w-]+):"
)
_SENDER = re.compile(r"(?i)(?:^|[\r\n])From:")
# Pasting pads lines with spaces, which would hide a header's end or a soft line break from the
# parser. The one after "--" marks a signature.
_PADDING = re.compile(rb"(?<![ \t])(?<!\n--)[ \t]++\n")
_SHOWN_FIELDS = ("From", "To", "Date", "Subject")
SIGNATURES_MAY_REMAIN = (
    "Mail does not mark signatures, disclaimers or pasted text, so some may be left in {}."
)
_BYTES_PER_LINE = 400  # The parser holds each as a string, several times over.
LONGEST_HEADER = 50_000  # Servers' signatures make some this long.


def is_raw_mail(text: str) -> bool:
    """Whether a text opens as a mail program stores a message. A form's fields don't."""
    if not (header := _HEADER.match(text, 0, LONGEST_HEADER)):
        return False
    is_stored = header["envelope"] or _FROM_A_MAIL_PROGRAM.search(header[0])
    return bool(is_stored and _SENDER.search(header[0]))


def _text_parts(message: EmailMessage) -> Iterator[EmailMessage]:
    """Some programs cut the text in two around a picture, and many send it in two forms."""
    if message.is_attachment():
        return
    if message.get_content_type() == "multipart/mixed":
        for part in message.iter_parts():
            yield from _text_parts(cast(EmailMessage, part))
    elif body := message.get_body(("plain", "html")):
        yield cast(EmailMessage, body)


def _body(message: EmailMessage, context: Context) -> list[Block]:
    blocks = []
    for part in _text_parts(message):
        content = cast(bytes, part.get_payload(decode=True))
        text = decode(content, context, part.get_content_charset(""))
        if part.get_content_subtype() == "html":
            blocks += read_html(text)
        else:  # A mailbox escapes each line that could pass for the start of a message.
            unescaped = re.sub(r"(?m)^>From ", "From ", text)
            blocks.append(Block(Role.BODY, unescaped.strip() + PARAGRAPH))
    return marked(cleaned(blocks), partial(find_mail, is_message=True))


def _owner(senders: list[str], context: Context) -> str:
    """Whoever sent most of a mailbox."""
    (owner, sent), *others = Counter(senders).most_common()
    if 2 * sent <= len(senders):
        raise UnreadableError(
            "It is a mailbox that mixes several people's messages: export one sender's to a file."
        )
    if others:
        where = f"{context.current} ({owner}, {sent:,} of {len(senders):,})"
        context.note("Only the commonest sender's messages count in {}.", where)
    return owner


def read_mail(data: bytes, context: Context) -> list[Block]:
    if data.startswith((BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE)):  # An editor has saved it again.
        data = decode(data).encode()
    data = data.lstrip().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    check_room(_BYTES_PER_LINE * data.count(b"\n"))
    data = _PADDING.sub(b"\n", data)
    senders, messages = [], []
    with corrupt_as("mail"):
        for raw in filter(None, _NEXT_MESSAGE.split(data)) if _NEXT_MESSAGE.match(data) else [data]:
            message = message_from_bytes(raw, policy=policy.default)
            shown = (name for name in _SHOWN_FIELDS if name in message)
            fields = "".join(f"{name}: {message[name]}\n" for name in shown)
            senders.append(parseaddr(str(message.get("From", "")))[1].lower())
            messages.append([Block(Role.FRONT_MATTER, f"{fields}\n"), *_body(message, context)])
    if not messages:
        return []
    owner = _owner(senders, context)
    blocks = []
    for sender, read in zip(senders, messages, strict=True):
        for block in read:
            is_others = sender != owner and block.role in ALWAYS_COUNTED
            blocks.append(Block(Role.OTHER_VOICE, block.text) if is_others else block)
    return blocks
