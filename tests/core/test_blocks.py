"""The rule for what is evidence, and the headings over a place."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as some

from core.corpus import Corpus, Document
from core.corpus.blocks import ALWAYS_COUNTED, SET_ASIDE, Block, Role, merged, to_evidence
from core.corpus.headings import Outline
from core.corpus.unmarked import plain_blocks, with_roles_found
from core.errors import PubliusError

BLOCKS = some.lists(some.builds(Block, some.sampled_from(Role), some.text("ab \n", max_size=5)))
KINDS = some.sets(some.sampled_from(list(SET_ASIDE)))


def document_of(blocks, kinds=(), author=None):
    text, parts = to_evidence(blocks, kinds)
    return Document("a", author, text, parts=parts)


@given(BLOCKS, KINDS, KINDS)
def test_counting_other_kinds_loses_nothing(blocks, first, second):
    document = document_of(blocks, first).counting(second)
    counted = ALWAYS_COUNTED | second
    assert document.text == "".join(b.text for b in blocks if b.role in counted).strip()
    assert document.blocks == merged(blocks)


def test_a_mistyped_kind_is_refused_with_the_real_ones():
    with pytest.raises(PubliusError, match=r'"footnote" is not.*quotations, notes'):
        document_of([Block(Role.NOTE, "See")]).counting("footnote")


def test_a_withheld_text_takes_its_notes_with_it():
    assert replace(document_of([Block(Role.NOTE, "Private")]), text=None).parts == ()


def test_marked_headings_name_a_place_even_after_names_are_masked():
    speech = "Then Marlowe spoke, and Marlowe sat. " * 30
    blocks = [Block(Role.HEADING, "The Mill\n\n", 1)]
    for act in ("Morning", "Night"):
        blocks.append(Block(Role.HEADING, f"{act}\n\n", 2))
        for scene in ("Indoors", "Outdoors"):
            blocks.append(Block(Role.HEADING, f"{scene}\n\n", 3))
            blocks.append(Block(Role.BODY, f"{act}{scene}".lower() + f" {speech}\n\n"))
    document = document_of(blocks, author="Marlowe")
    (masked,) = Corpus((document,)).texts
    assert "Marlowe" not in masked
    outline = Outline(document, masked)
    assert outline.over(masked.index("nightindoors")) == "Night, Indoors"
    assert outline.over(masked.index("morningoutdoors")) == "Morning, Outdoors"
    assert Outline(document).over(0) == ""


@pytest.mark.parametrize(
    ("lines", "name"),
    [
        ("ACT II\nSCENE 4.\nWords\nACT III.\n\n  Scene 1", "ACT III, Scene 1"),
        ("ACT II\nSCENE 4.\nWords\nACT III.", "ACT III"),
        ("BOOK THE FIRST\nChapter Two: The Flood", "BOOK THE FIRST, Chapter Two: The Flood"),
        ("第八十一回 占旺相", "第八十一回 占旺相"),
        ("Part two of the plan was\nchapter 3.\nAct civil, he said.", ""),
    ],
)
def test_plain_text_has_its_numbered_headings(lines, name):
    text = f"{lines}\nThe words go on."
    assert Outline(Document("a", text=text)).over(len(text) - 1) == name


LINES = some.sampled_from(
    [
        *(
            "",
            "Words go on.",
            "12 more",
            "3",
            "-- ",
            "> Quoted",
            "Jo wrote:",
            "References",
            "Notes",
        ),
        *("From: jo@example.org", "Sent: 2 May 2026 09:00", "To: Kim", "Best,", "Kim Lee", "-----"),
        *("Contents", "One . . . 4", "Lee (1999).", "00:01.000 --> 00:02.000", "WEBVTT"),
        *("*** START OF THE PROJECT GUTENBERG EBOOK ***", "*** END OF THE PROJECT GUTENBERG"),
    ]
)


@given(some.lists(LINES, max_size=20).map("\n".join))
def test_finding_roles_in_plain_text_neither_drops_nor_repeats_a_character(text):
    blocks = plain_blocks(text)
    assert "".join(block.text for block in blocks) == text
    assert merged(blocks) == merged(with_roles_found([Block(Role.BODY, text)]))
