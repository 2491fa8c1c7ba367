"""Group under AppTest."""

import pytest

from core.corpus import Corpus, Document
from tests.made_up_authors import library, write

PAGE = "pages/group.py"
UNLABELLED = library(0, unknown=[write(at % 4, 400, at) for at in range(12)])


def test_the_answer_comes_first_with_the_warning_about_naming(open_page, words_on):
    app = open_page(PAGE, UNLABELLED)
    assert "Probably 4 writers" in app.main.markdown[0].value
    assert "Naming an anonymous writer" in words_on(app)


def test_choosing_a_text_opens_it_with_its_likeliest_partner(open_page, words_on):
    app = open_page(PAGE, UNLABELLED, **{"group.texts": "0-1"})
    assert "What “asked 0” and “asked 1” share" in words_on(app)
    next(box for box in app.selectbox if box.label == "First").select(2).run()
    first, second = (box.value for box in app.selectbox if box.label in ("First", "Second"))
    assert first == 2 and second in (6, 10)


@pytest.mark.parametrize("pair", ["3-3", "99-1", "1-99", "-", "a-b"])
def test_a_link_to_no_pair_opens_a_real_one(open_page, pair):
    app = open_page(PAGE, UNLABELLED, **{"group.texts": pair})
    first, second = (box.value for box in app.selectbox if box.label in ("First", "Second"))
    assert first != second


def test_labels_are_pooled_unless_each_text_is_chosen(open_page, words_on):
    corpus = library(4, length=300)
    assert "these 4 labels" in words_on(open_page(PAGE, corpus))
    assert "these 12 texts" in words_on(open_page(PAGE, corpus, **{"group.compare": "Each text"}))


def test_two_texts_are_told_what_to_add(open_page, words_on):
    assert "add texts of the same kind" in words_on(open_page(PAGE, library(2, works=1)))


def test_names_that_look_like_columns_or_markup_stay_names(open_page, words_on):
    names = ["First", "Habit", "**item**", "a.b[0]"]
    corpus = Corpus(tuple(Document(n, text=write(at % 2, 300, at)) for at, n in enumerate(names)))
    app = open_page(PAGE, corpus, **{"group.texts": "0-2"})
    assert r"What “First” and “\*\*item\*\*” share" in [each.value[6:] for each in app.markdown]


def test_the_brontes_open_with_their_labels_hidden(open_page, words_on):
    words = words_on(open_page(PAGE, case="brontes"))
    assert "these 16 texts" in words and "What scholars conclude" in words
