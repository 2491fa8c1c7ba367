from dataclasses import replace
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from ui.components.widgets import plain
from ui.shell.arrivals import REFUSAL

STUDY = (Path(__file__).parents[1] / "samples" / "study-v1.publius").read_bytes()
TEXTS = {"Ann_a.txt": b"One two three", "Ann_b.txt": b"Four five", "Bob_c.txt": b"Six"}


def upload(app, files, picker=0):
    chosen = [(name, content, "text/plain") for name, content in files.items()]
    app.file_uploader[picker].set_value(chosen).run()
    assert not app.exception
    return app


def figures(app):
    return {metric.label: metric.value for metric in app.metric}


def authors(app):
    return app.session_state["tab"].state["corpus:own"].labels.tolist()


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


@pytest.fixture
def empty(open_page):
    return open_page("pages/your_texts.py")


@pytest.fixture
def loaded(empty):
    return upload(empty, TEXTS)


def test_what_was_read_is_shown_and_becomes_the_corpus(loaded):
    assert figures(loaded) == {"Documents": "3", "Authors": "2", "Unknown": "0", "Words": "6"}
    assert loaded.data_editor[1].value["Flag"].tolist() == ["Too short"] * 3
    assert authors(loaded) == ["Ann", "Ann", "Bob"]


def test_a_bad_upload_is_named_and_loses_nothing(loaded, monkeypatch):
    upload(loaded, {"broken.zip": b"nothing"})
    assert "corrupt" in loaded.error[0].value
    monkeypatch.setenv("PUBLIUS_MAX_WORDS", "7")
    upload(loaded, {"Cy_d.txt": b"Seven eight"})
    assert "limit of 7 words" in loaded.error[0].value
    assert authors(loaded) == ["Ann", "Ann", "Bob"]


def test_a_skipped_files_name_stays_text(loaded):
    upload(loaded, {"**[x](y)**.txt": b" ", "d.txt": b"Six"})
    assert any(r"\*\*\[x\]\(y\)\*\*" in each.value for each in loaded.markdown)
    assert loaded.data_editor[1].value["Flag"].iloc[-1] == "Overlaps Bob_c.txt"


def test_pasting_adds_a_text(loaded):
    loaded.text_area[0].set_value("Pasted words")
    next(box for box in loaded.text_input if box.label == "Author").set_value("bob ")
    press(loaded, "Add this text")
    assert authors(loaded) == ["Ann", "Ann", "Bob", "Bob"]
    assert loaded.text_area[0].value == ""


def test_search_narrows_both_tables(loaded):
    loaded.text_input("study:search").set_value("bob").run()
    assert [len(editor.value) for editor in loaded.data_editor] == [1, 1]
    loaded.text_input("study:search").set_value("(").run()
    assert [len(editor.value) for editor in loaded.data_editor] == [0, 0]


def test_a_saved_study_brings_its_marks_and_settings(empty):
    upload(empty, {"study.publius": STUDY})
    assert (authors(empty), figures(empty)["Left out"]) == (["Ann", "Bob", None], "1")
    assert empty.query_params["words"] == ["upon", "the"]


def test_a_study_replaces_loaded_texts_only_when_asked(loaded):
    upload(loaded, {"study.publius": STUDY}, picker=2)
    assert authors(loaded) == ["Ann", "Ann", "Bob"]
    press(loaded, "Open it in place of what is loaded")
    assert authors(loaded) == ["Ann", "Bob", None]


def test_a_table_of_frequencies_has_no_word_total(empty):
    upload(empty, {"t.csv": b"word,a_1,b_1\nthe,1.5,2\nof,0.5,1\n"})
    assert figures(empty) == {"Documents": "2", "Authors": "2", "Unknown": "0"}


def test_the_federalist_is_one_click_away_and_the_texts_wait(loaded):
    press(loaded, "Back to the Federalist")
    press(loaded, "Use these texts again")
    assert figures(loaded)["Documents"] == "3"
    press(loaded, "Forget them now")
    assert (loaded.session_state["tab"].state.get("corpus:own"), figures(loaded)) == (None, {})


def test_one_text_is_pasted_or_uploaded():
    def page():
        import streamlit as st

        from ui.components.upload import one_text
        from ui.shell import settings

        settings.follow_the_link()
        document = one_text("The text", "one")
        st.text(document.text if document else "nothing")

    app = AppTest.from_function(page, default_timeout=60).run()
    assert app.text[0].value == "nothing"
    assert app.text_area[0].set_value("A &amp; b").run().text[0].value == "A & b"
    assert upload(app, {"a.html": b"<p>From a file</p>"}).text[0].value == "From a file"
    assert upload(app, {"a.csv": b"text\nOne\nTwo\n"}).text[0].value == "From a file"
    assert "one text" in app.warning[0].value
    assert app.text_area[0].set_value("A later paste").run().text[0].value == "A later paste"
    assert app.toggle[0].label == "Use “A later paste…”"
    assert app.toggle[0].set_value(False).run().text[0].value == "nothing"
    assert app.toggle[0].set_value(True).run().text[0].value == "A later paste"


def test_settings_outlast_a_visit_to_the_federalist_and_an_edit_there(loaded):
    loaded.query_params["words"] = "two"
    loaded.run()
    press(loaded, "Back to the Federalist")
    upload(loaded, {"Bob_d.txt": b"Seven"})
    assert loaded.query_params["words"] in ("two", ["two"])


def test_a_study_added_to_other_texts_names_what_it_leaves_out(loaded, words_on):
    assert "marked as left out" in words_on(upload(loaded, {"old.publius": STUDY}))


CROSSED = {"Rain_Ann.txt": b"One", "Rain_Bob.txt": b"Two", "Sun_Ann.txt": b"Three"}


def picker(app, label):
    return next(box for box in [*app.selectbox, *app.multiselect] if box.label.startswith(label))


def test_a_reading_is_picked_and_can_be_changed_without_losing_corrections(empty, words_on):
    app = upload(empty, CROSSED)
    assert "2 authors: Ann (2), Bob" in words_on(app)
    assert figures(app) == {}
    press(app, "File names\\, up to the first “\\_”")
    assert authors(app) == ["Rain", "Rain", "Sun"]
    state = app.session_state["tab"].state
    study = state["study:opened"].study.relabel({"Sun_Ann.txt": "Cy"})
    state["study:opened"] = replace(state["study:opened"], study=study)
    picker(app, "Which part").set_value(1).run()
    assert authors(app) == ["Ann", "Bob", "Cy"]


def test_a_cancelled_upload_adds_nothing(loaded, words_on):
    assert "new author: ransom" in words_on(upload(loaded, {"ransom_note.txt": b"Pay"}))
    press(loaded, "Cancel this upload")
    assert authors(loaded) == ["Ann", "Ann", "Bob"]
    press(upload(loaded, {"ransom_note.txt": b"Pay"}), "No\\: these texts are unknown")
    assert authors(loaded) == ["Ann", "Ann", "Bob", None]


def test_the_encoding_and_the_unknown_labels_are_pickers(empty):
    app = upload(empty, {"t.csv": "author,text\nSøren,One\nNA,Two\ntodo,Three".encode("cp850")})
    picker(app, "Encoding of files").set_value("cp850").run()
    assert authors(app) == ["Søren", None, "todo"]
    picker(app, "Labels that mean").set_value(["todo"]).run()
    assert authors(app) == ["Søren", "NA", None]
    picker(app, "Labels that mean").set_value(["NA"]).run()
    assert authors(app) == ["Søren", None, "todo"]


def test_no_file_loads_if_the_server_discarded_one_of_them(open_page):
    app = open_page("pages/your_texts.py")
    files = [("Ann_a.txt", b"Some words", "text/plain"), ("refusal.txt", b"No room.", REFUSAL)]
    app.file_uploader[0].set_value(files).run()
    assert [error.value for error in app.error] == [plain("No room.")]
    assert not app.metric
