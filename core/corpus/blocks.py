"""A text as blocks with roles, and the one rule for which of them are evidence.

Every format is read into the same blocks, so that a footnote counts, or doesn't, whichever
program saved it. A document keeps its evidence as one string, and beside it the `Part`s from which
all its blocks can be put together again.
"""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from ..errors import PubliusError


class Role(StrEnum):
    """What a block is. The value is its name in `--count` and in a saved study."""

    BODY = "body"
    HEADING = "headings"
    QUOTATION = "quotations"
    NOTE = "notes"
    BIBLIOGRAPHY = "bibliography"
    FRONT_MATTER = "front-matter"
    CODE = "code"
    OTHER_VOICE = "other-voices"
    STAGE = "stage-directions"
    HIDDEN = "hidden"
    MARGIN = "margins"


ALWAYS_COUNTED = frozenset({Role.BODY, Role.HEADING})
SET_ASIDE = {
    Role.QUOTATION: "quotations",
    Role.NOTE: "notes",
    Role.BIBLIOGRAPHY: "bibliography",
    Role.FRONT_MATTER: "front and back matter",
    Role.CODE: "code and formulas",
    Role.OTHER_VOICE: "other people's words",
    Role.STAGE: "speakers and stage directions",
    Role.HIDDEN: "deleted or hidden text",
    Role.MARGIN: "page margins and numbering",
}
"""The roles that are no evidence unless the user counts them, as a sentence calls them."""


class Block(NamedTuple):
    """A stretch of text in one role. End to end, a text's blocks are the whole text.

    `level` is a heading's depth, from 1 for the outermost.
    """

    role: Role
    text: str
    level: int = 0


class Part(NamedTuple):
    """A block that is not plain body: the evidence from `start` to `end`, or else the words
    `aside`, which were taken out at `start`.
    """

    role: Role
    start: int
    end: int
    aside: str = ""
    level: int = 0


def roles_named(names: str | Iterable[str]) -> frozenset[Role]:
    """The roles that a user asks to count, such as "quotations" and "notes"."""
    wanted = {name.strip().lower() for name in ([names] if isinstance(names, str) else names)}
    if stray := wanted - SET_ASIDE.keys():
        raise PubliusError(
            f'"{min(stray)}" is not a kind of block to count. The kinds: {", ".join(SET_ASIDE)}.'
        )
    return frozenset(map(Role, wanted))


def merged(blocks: Iterable[Block]) -> list[Block]:
    """Without empty blocks, and with neighbors of one role and level joined."""
    runs = groupby((block for block in blocks if block.text), lambda b: (b.role, b.level))
    return [Block(role, "".join(b.text for b in run), level) for (role, level), run in runs]


def to_evidence(blocks: Sequence[Block], also: Collection[Role]) -> tuple[str, tuple[Part, ...]]:
    """The rule: body and headings are evidence, and so are the roles in `also`."""
    if len(blocks) == 1 and blocks[0].role is Role.BODY:  # Most texts, which need no parts.
        return blocks[0].text.strip(), ()
    counted = ALWAYS_COUNTED.union(also)
    whole = "".join(block.text for block in blocks if block.role in counted)
    evidence = whole.strip()
    parts = []
    place = len(whole.lstrip()) - len(whole)  # Negative within the space that was stripped.
    for role, text, level in blocks:
        start = min(max(place, 0), len(evidence))
        if role not in counted:
            parts.append(Part(role, start, start, text, level))
            continue
        end = min(max(place + len(text), 0), len(evidence))
        # Space at either end is no evidence, but parts words again if more is counted later.
        lead = text[: max(-place, 0)]
        trail = text[len(lead) + end - start :]
        if lead:
            parts.append(Part(role, start, start, lead, level))
        if role is not Role.BODY and end > start:
            parts.append(Part(role, start, end, "", level))
        if trail:
            parts.append(Part(role, end, end, trail, level))
        place += len(text)
    return evidence, tuple(parts)


def to_blocks(evidence: str, parts: Iterable[Part]) -> list[Block]:
    """The reverse of `to_evidence`."""
    blocks, done = [], 0
    for role, start, end, aside, level in parts:
        blocks.append(Block(Role.BODY, evidence[done:start]))
        blocks.append(Block(role, aside or evidence[start:end], level))
        done = end
    return merged([*blocks, Block(Role.BODY, evidence[done:])])
