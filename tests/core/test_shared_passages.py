"""Finding what texts share."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.corpus.shared_passages import strip_shared
from tests.made_up_authors import write

FORM = "I declare that this essay is my own work, and that every source in it has been named."
ESSAYS = [write(0, 200 + 10 * number, number) for number in range(4)]


def left(stripped):
    return [each.text.split() for each in stripped]


def test_a_passage_that_two_authors_hold_goes_from_both():
    texts = [f"{FORM} {ESSAYS[0]}", f"{ESSAYS[1]} {FORM}", ESSAYS[2]]
    stripped, _ = strip_shared(texts, ["Ann", "Ben", "Ben"])
    assert left(stripped) == [each.split() for each in ESSAYS[:3]]
    assert [each.passages for each in stripped] == [[FORM], [FORM], []]
    assert [each.shared_words for each in stripped] == [18, 18, 0]


def test_one_authors_template_goes_from_every_text():
    stripped, _ = strip_shared([f"{FORM} {each}" for each in ESSAYS], ["Ann"] * 4)
    assert left(stripped) == [each.split() for each in ESSAYS]


@pytest.mark.parametrize("order", [[0, 1, 2], [2, 0, 1]])
def test_of_an_authors_drafts_the_longest_stays_whole(order):
    drafts = [f"{ESSAYS[0]} The end at last.", ESSAYS[0], ESSAYS[0][:600]]
    stripped, _ = strip_shared([drafts[at] for at in order], ["Ann"] * 3)
    assert [not each.is_copy for each in stripped] == [at == 0 for at in order]
    assert stripped[order.index(0)].text == drafts[0]


@pytest.mark.parametrize(
    "retyped",
    [
        FORM.upper(),
        FORM.replace(" ", "\n"),
        FORM.replace(",", " —").replace("own", "“own”"),
        FORM.replace("essay", "éssay"),
    ],
)
def test_a_new_text_loses_what_it_quotes_however_it_is_typed(retyped):
    _, known = strip_shared([f"{ESSAYS[0]} {FORM}"])
    assert left(known.strip([f"{ESSAYS[1]} {retyped} {ESSAYS[2]}"])) == [
        f"{ESSAYS[1]} {ESSAYS[2]}".split()
    ]


def test_a_small_edit_does_not_hide_a_copy():
    words = ESSAYS[0].split()
    words[10::20] = ["changed"] * len(words[10::20])
    (copy,) = strip_shared(ESSAYS[:1])[1].strip([" ".join(words)])
    assert copy.is_copy and not copy.text.strip()


def test_a_stock_phrase_and_a_refrain_stay():
    phrase = "I do not know if it is so"
    stripped, _ = strip_shared([f"{phrase} {FORM} {FORM}", f"{ESSAYS[0]} {phrase}"])
    assert not any(each.spans for each in stripped)


def test_scripts_without_spaces():
    random = np.random.default_rng(0)
    poem, one, other = ("".join(map(chr, random.integers(0x4E00, 0x9000, 60))) for _ in range(3))
    stripped, _ = strip_shared([one + poem, poem + other, one[:12] + other[::-1]])
    assert [each.passages for each in stripped] == [[poem], [poem], []]


def test_sampled_runs_still_cover_a_quotation():
    quotation = write(1, 100)
    known = strip_shared([f"{ESSAYS[0]} {quotation} {ESSAYS[3]}"])[1].thinned(4)
    (found,) = known.strip([f"{ESSAYS[1]} {quotation} {ESSAYS[2]}"])
    assert quotation in " ".join(found.passages) and found.shared_words < 125


@given(st.lists(st.text("ab 文.\n\ud800😀", max_size=200), max_size=4), st.booleans())
def test_any_texts_are_cut_without_losing_a_letter(texts, has_authors):
    texts = [*texts, *texts[:1]]
    stripped, known = strip_shared(texts, range(len(texts)) if has_authors else None)
    for each in (*stripped, *known.strip(texts), *known.thinned(4).strip(texts)):
        parts = "".join([each.text, *each.passages])
        assert sorted("".join(parts.split())) == sorted("".join(each.original.split()))


def test_texts_that_are_searched_in_batches_lose_the_same_passages(monkeypatch):
    known, asked = (
        [f"{write(0, 100, seed)} {FORM}" for seed in seeds] for seeds in (range(5), range(5, 10))
    )

    def found():
        stripped, runs = strip_shared(known)
        return [*stripped, *runs.strip(asked)]

    at_once = found()
    monkeypatch.setattr("core.corpus.shared_passages._CHARACTERS_A_BATCH", 300)
    assert found() == at_once
    assert all(each.spans for each in at_once)
