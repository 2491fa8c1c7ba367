"""What is told from a PDF's layout, and what is said when its text layer is faulty."""

import pytest

from core.errors import UnreadableError
from core.reading import read_files
from tests.sample_essays import pdf_file

LINES = ["The river had been low all that summer, and we", "used to walk along its bed at dusk."]
PICTURE = "q 500 0 0 700 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q "


def shown(text, y, size=12, x=72):
    return f"BT /F {size} Tf {x} {y} Td ({text}) Tj ET "


def body(lines=LINES, top=700):
    return "".join(shown(line, top - 20 * number) for number, line in enumerate(lines))


def read(*pages):
    reading = read_files([("a.pdf", pdf_file(*pages))])
    return reading.corpus[0].text, " ".join(reading.notes)


def test_footnotes_and_their_marks_go_and_a_word_is_joined_across_them():
    first = (
        shown("Lee on rivers", 750)
        + body()
        + shown("1", 684, 7, 270)
        + shown("We found a bro-", 660)
        + shown("1 Harby, Mills, 12,", 100, 10)
        + shown("and elsewhere.", 88, 10)
    )
    text, notes = read(first, shown("ken oar.", 700))
    assert text.split() == " ".join([*LINES, "We found a broken oar."]).split()
    assert "notes (6 words)" in notes
    assert "some may be left in a.pdf" in notes


@pytest.mark.parametrize("is_drawn_apart", [True, False])
def test_line_numbers_go(is_drawn_apart):
    lines = [shown(LINES[0], 700 - 20 * n) for n in range(8)]
    numbers = [shown(n + 1, 700 - 20 * n, x=40) for n in range(8)]
    in_turn = [each for pair in zip(numbers, lines, strict=True) for each in pair]
    text, _ = read("".join(lines + numbers if is_drawn_apart else in_turn))
    assert text.split() == LINES[0].split() * 8


def test_squeezed_spaces_are_found_and_missing_ones_are_told_of():
    squeezed = " -100 ".join(f"({word})" for word in LINES[0].split())
    assert read(f"BT /F 12 Tf 72 700 Td [{squeezed}] TJ ET")[0] == LINES[0]
    assert "Words run together" in read(shown(LINES[0].replace(" ", ""), 700))[1]


def test_words_that_lost_a_ligature_are_left_out_and_told_of():
    text, notes = read(shown(r"The \000rst of\000ce was shut.", 700))
    assert text.split() == ["The", "was", "shut."]
    assert "were lost" in notes


def test_a_scan_is_told_of_behind_a_cover_and_refused_under_a_stamp():
    assert "a.pdf (2 of 3 pages)" in read(body(), PICTURE, PICTURE)[1]
    with pytest.raises(UnreadableError, match="scan"):
        read(*(PICTURE + body() + shown(f"Sheet {n}", 50) for n in range(3)))
