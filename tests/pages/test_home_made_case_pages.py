"""Make a case, and the pages on a case that was made."""

from dataclasses import replace

import pytest

from core.cases import get_case
from core.corpus import Corpus
from core.corpus.study import Study
from core.reading.case_file import save_case
from core.reading.study_file import save_study
from tests.made_up_case import case_file, letters

ANSWERS = case_file().answers
TRUTH = f"Mystery 1 **{ANSWERS['Mystery 1']}**"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    marked = replace(case_file(), story="![x](http://a.test/x.png) :red[Two] wrote.")
    (tmp_path / "letters.publius-case").write_bytes(save_case(marked))
    (tmp_path / "counted.publius-case").write_bytes(save_case(case_file(counts_only=True)))
    (tmp_path / "torn.publius-case").write_bytes(b"PK")
    monkeypatch.setenv("PUBLIUS_CASES", str(tmp_path))


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception
    return app


def said(elements):
    return " ".join(each.value for each in elements)


def upload(open_page, name, content):
    app = open_page("pages/your_texts.py")
    app.file_uploader[0].set_value([(name, content, "application/zip")]).run()
    assert not app.exception
    return app


def test_the_gallery_has_the_host_s_cases_as_text_and_names_a_broken_one(folder, open_page):
    app = open_page("pages/cases.py")
    assert get_case("letters").story in said(app.markdown)
    assert "![x]" not in said(app.markdown)
    assert "torn" in said(app.warning)


@pytest.mark.parametrize("page", ["app.py", "pages/attribute.py"])
@pytest.mark.parametrize("name", ["letters", "counted"])
def test_the_true_authors_show_only_after_reveal(folder, open_page, page, name):
    app = open_page(page, case=name)
    assert not app.success
    assert TRUTH in said(press(app, "Reveal the true authors").success)


def test_one_press_reveals_a_guess_and_the_truth(folder, open_page):
    app = open_page("pages/read_a_text.py", case="letters", guess="true", reveal="true")
    assert not app.success
    assert said(press(app, "Reveal").success) == f"**{ANSWERS['Mystery 1']}** wrote Mystery 1."


def test_a_student_opens_the_file_with_its_answers_hidden(open_page):
    app = upload(open_page, "homework.publius-case", save_case(case_file()))
    assert app.data_editor[1].value["Author"].tolist()[-2:] == ["unknown", "unknown"]
    app.switch_page("app.py").run()
    assert app.title[0].value == r"Who wrote the last two\?"
    assert not app.success
    assert TRUTH in said(press(app, "Reveal the true authors").success)


def test_the_form_previews_the_case_and_keeps_it_out_of_the_link(open_page):
    app = upload(open_page, "study.publius", save_study(Study(letters())))
    app.switch_page("pages/make_a_case.py").run()
    assert "Give the case a title" in said(app.info)
    app.text_input[0].set_value("The letters").run()
    app.radio[0].set_value("The latest by date").run()
    app.number_input[0].set_value(2).run()
    assert sorted(app.dataframe[0].value["Was"]) == ["Quill_8.txt", "Vellum_8.txt"]
    assert "every text in full" in said(app.markdown)
    assert set(app.query_params) == {"own"}

    app.text_input[2].set_value("upon zebra").run()
    assert "zebra" in said(app.warning)
    assert not app.get("download_button")


def test_the_lesson_is_about_the_rivals_even_if_another_author_has_more_texts(
    tmp_path, monkeypatch, open_page
):
    case = case_file()
    more = (replace(each, id=f"Reed {n}", author="Reed") for n, each in enumerate(letters()))
    crowded = replace(case, corpus=Corpus((*more, *case.corpus)), rivals=("Vellum", "Quill"))
    (tmp_path / "three.publius-case").write_bytes(save_case(crowded))
    monkeypatch.setenv("PUBLIUS_CASES", str(tmp_path))
    app = open_page(case="three")
    assert app.title[0].value == get_case("three").question
    assert [box.value for box in app.selectbox if "author" in box.label] == ["Vellum", "Quill"]
