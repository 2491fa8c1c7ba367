"""In mail: the header, the signature, and the earlier messages that a reply carries along.

Mail programs translate their labels, so these are mostly known by their shape.
"""

import re
from collections.abc import Iterator

from ..blocks import Role
from .spans import Span

# "From" as Outlook and Apple Mail translate it.
_FROM = re.compile(
    r"(?im)^\W{0,2}(?:from|von|de|da|van|från|fra|od|kimden|lähettäjä|feladó|от|від|από|من|מאת"
    r"|发件人|寄件者|差出人|보낸 사람) ?[:：]"
)
_FIELD = re.compile(r"\*{0,2}([^\W\d_][^\d\n:：.,!?]{0,30})[:：](.*(?:\n[ \t]+\S.*)*)(?:\n|\Z)")
_FIRST_LABEL = re.compile(r"\s*+([^\n:：]{1,33}+)[:：]")
_FILLED_FIELD = re.compile(r"(?m)^[^\n:：]{1,33}[:：] *\S")
_ENGLISH_LABELS = {"from", "to", "cc", "bcc", "subject", "date", "sent"}
_ADDRESS = re.compile(r"\w@\w")
_NAME_AND_ADDRESS = re.compile(r"[<\[](?:mailto:)?[\w.+'-]+@")
_CLOCK = re.compile(r":(?<=\d:)\d\d")  # Starting at the colon makes the search fast.
_TIME_OR_SENT = re.compile(r":(?:(?<=\d:)\d\d|(?<=\nSent:))")
_YEAR = re.compile(r"(?:19|20)\d\d|\d[/.]\d\d?[/.]\d\d")
_RULE = re.compile(r" ?(?:[-_]{3,}.*|.{0,40}:) *\n\s*\Z")
_ANNOUNCED = re.compile(
    r"(?m)^(?: ?-{3,} ?(?i:Original Message|Forwarded (?:message|by)).{0,80}$|From: .*\n+Sent: )"
)
_REPLY_START = re.compile(r":[ \t]*\n[ \t]*\n?>")
# The quoted lines, after any line such as "Jo wrote:", which may be long and wrapped if dated.
_QUOTED = re.compile(
    r"(?m)^(?:(?:(?:On |(?=.*\d:\d\d)).{1,200}\n.{0,60}|(?=.*[\d@]|On ).{0,200}|(?:\S+ ){0,2}\S+ ?)"
    r":[ \t]*\n[ \t]*\n?)?(?:>.*\n?)+"
)
_SIGNATURE_LINE = re.compile(r"(?m)^-- $|^--\n(?=(?:.{0,80}\n){0,8}.{0,80}\s*\Z)")
# A short closing such as "Kind regards,", then a name, then the lines that follow without a gap.
_SIGNED = re.compile(
    r"\n\n(?:\S+ ){0,3}\S+, *\n\n?((?P<name>[^\W\d_][\w.'’ -]{0,40})(?:\n(?!P\.?S).{1,90}){0,8})"
    r"(?=\n\n|\nP\.?S|\s*\Z)"
)
_ADDED_BY_PROGRAM = re.compile(
    r"(?im)^(?:Sent from my .{1,40}|Get Outlook for .{1,80})$|\[(?:cid|image):[^\]\n]{0,200}\]"
    r"|(?<=\S)<(?:mailto|https?):[^>\s]*>"
    r"|(?<=\n\n)(?=(?:.+\n){0,8}.*(?:intended|named) (?:recipient|addressee))(?:.+\n?)+"
)
# None is critical. They keep a form's answers out of its header, and keep a novel that quotes a
# message from being taken for a reply to it.
_MOST_FIELD_WORDS, _MOST_REPLY_CHARACTERS, _LONGEST_HEADER = 15, 8_000, 1_000
_LATEST_FIELD_FOR_TIME = 6  # Programs put it second to fifth.


def _fields(text: str, start: int) -> list[re.Match[str]]:
    """The lines such as "To: Jo" from `start` on, up to the first that holds prose."""
    fields: list[re.Match[str]] = []
    spacing = ""
    while field := _FIELD.match(text, start):
        words = field[2].split()
        is_prose = len(words) > _MOST_FIELD_WORDS or (words[3:] and words[-1][-1] in ".!?")
        if is_prose and not (field[1].lower() in _ENGLISH_LABELS or _ADDRESS.search(field[2])):
            break
        # A word processor makes a paragraph of each field. Elsewhere an empty line ends them.
        if not fields and text.startswith("\n", field.end()):
            spacing = "\n"
        fields.append(field)
        start = field.end() + len(spacing) if text.startswith(spacing, field.end()) else len(text)
    return fields


def header_end(text: str) -> int:
    """Where the header of a message at the top of `text` ends, or 0 if there is none."""
    first = _FIRST_LABEL.match(text)
    if not first or not (fields := _fields(text, first.start(1))):
        return 0
    labels = {field[1].lower() for field in fields} & _ENGLISH_LABELS
    senders = [field for field in fields if _FROM.match(field[0])]
    is_header = (
        any(_ADDRESS.search(field[2]) for field in senders)
        or (len(labels) > 1 and not labels.isdisjoint({"from", "to"}))
        or _names_a_message(fields)
    )
    return fields[-1].end() if is_header else 0


def _names_a_message(fields: list[re.Match[str]]) -> bool:
    """Three fields or more, with a sender and the time of sending."""
    if len(fields) < 3:
        return False
    if not any(_CLOCK.search(field[2]) and _YEAR.search(field[2]) for field in fields):
        return False
    has_from_field = any(_FROM.match(field[0]) for field in fields)
    return has_from_field or bool(_NAME_AND_ADDRESS.search(fields[0][2]))


def _line_start(text: str, place: int) -> int:
    return text.rfind("\n", 0, max(place, 0)) + 1


def _header_around(text: str, line: int, earliest: int) -> int | None:
    """Where a message's header starts, if the line that starts at `line` is its time of sending."""
    if not (field := _FIELD.match(text, line)) or not _YEAR.search(field[2]):
        return None
    around = _line_start(text, max(line - _LONGEST_HEADER, earliest))
    nearby = text[around : line + _LONGEST_HEADER]
    if not (_FROM.search(nearby) or _NAME_AND_ADDRESS.search(nearby)):  # As in a log or a diary.
        return None
    above = list(_FILLED_FIELD.finditer(nearby, 0, field.end() - around))
    for first in above[-_LATEST_FIELD_FOR_TIME:]:
        fields = _fields(nearby, first.start())
        if _names_a_message(fields) and fields[-1].end() > line - around:
            return around + first.start()
    return None


def _earlier_message(text: str, start: int, latest: int) -> int:
    """Where a message that is replied to or forwarded begins, or else the text's end."""
    found = len(text)
    may_be_announced = any(text.find(sign, start, latest) >= 0 for sign in ("---", "\nSent: "))
    if may_be_announced and (announced := _ANNOUNCED.search(text, start, latest)):
        found = announced.start()
    line_end = start
    while clock := _CLOCK.search(text, line_end, min(found, latest)):
        top = _line_start(text, clock.start())
        line_end = text.find("\n", top) + 1 or len(text)
        line = text[top:line_end].rstrip()
        if line.endswith(":") and _NAME_AND_ADDRESS.search(line) and _YEAR.search(line):
            if not text[line_end : line_end + _LONGEST_HEADER].lstrip().startswith(">"):
                return top
            continue
        if (first := _header_around(text, top, start)) is not None:
            lead = text[max(first - _LONGEST_HEADER, start) : first]
            rule = _RULE.match(lead, _line_start(lead, len(lead.rstrip())))
            return first - len(rule[0]) if rule else first
    return found


def _signatures(text: str, start: int, end: int) -> Iterator[Span]:
    if line := _SIGNATURE_LINE.search(text, start, end):
        yield Span(line.start(), end, Role.FRONT_MATTER)
    for signed in _SIGNED.finditer(text, start + 1, end):
        if signed["name"].istitle() and text[start : signed.start()].strip():
            yield Span(*signed.span(1), Role.FRONT_MATTER)
    for added in _ADDED_BY_PROGRAM.finditer(text, start, end):
        yield Span(*added.span(), Role.FRONT_MATTER)


def _has_rule(text: str) -> bool:
    return "-" in text and text.find("---", 0, _MOST_REPLY_CHARACTERS) >= 0


def _has_field(text: str) -> bool:
    """At the top, or with a time or the label "Sent" as an earlier message's header has."""
    if ":" not in text and "：" not in text:
        return False
    return bool(_FIRST_LABEL.match(text) or _TIME_OR_SENT.search(text, 0, _MOST_REPLY_CHARACTERS))


def find_mail(text: str, is_message: bool = False) -> Iterator[Span]:
    """`is_message` says that the text is mail, even if it has no header to show it."""
    # A few quick looks spare most texts the searches.
    if not (is_message or ">" in text or _has_field(text) or _has_rule(text)):
        return
    if body := header_end(text):
        yield Span(0, body, Role.FRONT_MATTER)
    is_message = is_message or bool(body)
    end = _earlier_message(text, body, len(text) if is_message else _MOST_REPLY_CHARACTERS)
    if end < len(text):
        yield Span(end, len(text), Role.OTHER_VOICE)
    if is_message or end < len(text):
        yield from _signatures(text, body, end)
    if ">" in text and (is_message or _REPLY_START.search(text)):
        for quoted in _QUOTED.finditer(text, body, end):
            yield Span(*quoted.span(), Role.OTHER_VOICE)
