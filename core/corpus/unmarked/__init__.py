"""Find the roles that no format marks, such as a quoted reply or Project Gutenberg's license.

The blocks of every format pass through here, and plain text is one block of body.
"""

from functools import partial
from itertools import chain

from ...text.cleaning import clean_characters, join_broken_words
from ..blocks import ALWAYS_COUNTED, Block, Role
from .gutenberg import find_wrapping
from .numbering import find_numbering
from .replies import find_mail
from .sections import Title, find_sections
from .spans import marked


def cleaned(blocks: list[Block]) -> list[Block]:
    return [Block(role, clean_characters(text), level) for role, text, level in blocks]


def _with_whole_words(blocks: list[Block]) -> list[Block]:
    joined = iter(join_broken_words([b.text for b in blocks if b.role in ALWAYS_COUNTED]))
    return [
        Block(role, next(joined) if role in ALWAYS_COUNTED else text, level)
        for role, text, level in blocks
    ]


def _titles(blocks: list[Block]) -> list[Title]:
    titles, place = [], 0
    for role, text, level in blocks:
        if role is Role.HEADING:
            titles.append(Title(place, place + len(text), level))
        if role in ALWAYS_COUNTED:
            place += len(text)
    return titles


def with_roles_found(blocks: list[Block]) -> list[Block]:
    """The blocks cleaned, with the parts of their body that are something else told apart."""
    blocks = _with_whole_words(marked(cleaned(blocks), find_numbering))
    for find in (find_wrapping, find_mail):
        blocks = marked(blocks, find)
    return marked(blocks, partial(find_sections, titles=_titles(blocks)))


def plain_blocks(raw: str) -> list[Block]:
    """The same for plain text. Most is all body, and a table may have a million such texts."""
    text = clean_characters(raw)
    has_lines = "\n" in text  # Every role is found by lines.
    if not (has_lines and find_numbering(text)):
        (text,) = join_broken_words([text])
        if not has_lines or not any(
            chain(find_wrapping(text), find_mail(text), find_sections(text, ()))
        ):
            return [Block(Role.BODY, text)]
    return with_roles_found([Block(Role.BODY, raw)])
