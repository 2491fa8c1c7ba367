"""Texts are worked on many at a time, and each must come out as it would alone."""

import random
import sys
from collections import Counter

import numpy as np
import pytest

from core.corpus.characters import without_characters
from core.corpus.names import mask_names
from core.text.ngrams import Chunks, NgramCounter


def spelled_out(chunks):
    return [[chunks.distinct[place] for place in row] for row in chunks.rows]


def runs(text, sizes):
    letters = text.replace(" ", "")
    return Counter(letters[at : at + n] for n in sizes for at in range(len(letters) - n + 1))


@pytest.mark.parametrize("new_letters", [0, 3, 400])  # With 400, a code no longer fits 32 bits.
def test_letters_that_were_never_fitted_leave_the_fitted_runs_in_their_columns(new_letters):
    chance, sizes = random.Random(0), (2, 4)
    known = ["".join(chance.choices("abcd ", k=length)) for length in (0, 1, 50, 300)]
    strange = "".join(chr(0x4E00 + number) for number in range(new_letters))
    asked = [f"abab{strange} cdab", "", known[2]]
    counter = NgramCounter(list, sizes)
    fitted = counter.fit_transform(Chunks.of(known)).shape[1]
    names = ["".join(counter.spell(column)) for column in range(fitted)]
    for text, row in zip(asked, counter.transform(Chunks.of(asked)).toarray(), strict=True):
        expected = runs(text, sizes)
        assert row[:fitted].tolist() == [expected.pop(name, 0) for name in names]
        assert sorted(row[fitted:][row[fitted:] > 0]) == sorted(expected.values())


def test_texts_are_cut_wherever_python_sees_white_space():
    spaces = [each for each in map(chr, range(sys.maxunicode + 1)) if each.isspace()]
    texts = ["", *(f"{space}ebb{space}{space}flöw\x01 ebb{space}" for space in spaces), " ", "x"]
    chunks = Chunks.of(texts)
    assert spelled_out(chunks) == [text.split() for text in texts]
    assert chunks.distinct == ["ebb", "flöw\x01", "x"]


def test_dropping_unused_chunks_changes_no_text_or_count():
    whole = Chunks.of(["low tide at noon", "no boats, no wind", "high tide, wind at last"])
    whole.symbols(list)
    part = whole.with_rows([whole.rows[2][1:], whole.rows[0][:0], whole.rows[0][2:]])
    alone = part.without_unused()
    assert sorted(alone.distinct) == ["at", "last", "noon", "tide,", "wind"]
    assert spelled_out(alone) == spelled_out(part)
    assert np.array_equal(alone.count(list)[0].toarray(), part.count(list)[0].toarray())


def test_a_character_is_known_by_its_own_text_alone():
    texts = [
        "We met Rose, then Rose left with",
        "Rose ran. Rose hid. Rose won. Rose slept.",  # Never in mid-sentence
        "",
        "I asked Rose, and Rose asked me. Rose knew. Rose said so.",
        "a rose is a rose",
    ]
    kept = [
        " ".join(row).count("Rose") for row in spelled_out(without_characters(Chunks.of(texts)))
    ]
    assert kept == [2, 4, 0, 0, 0]


def test_names_are_masked_at_either_end_of_every_text():
    authors = ["Émile Roux", "Jo Li", "Иван Орлов", "McKay"]
    masked = {
        "Roux came, with Emile": "came, with",
        "": "",
        "ROUX met 🙂 McKay": "met 🙂",
        "Jo Li left a Jolly note for Jo": "left a Jolly note for Jo",
        "Li saw «Орлов» in LaRoux": "Li saw «» in LaRoux",
    }
    assert mask_names(masked, authors) == list(masked.values())
    assert mask_names([], authors) == []
