"""The struck-through view on Your texts, and counting a kind of block after all."""

import pytest

from tests import sample_essays as essay


def upload(app, files):
    app.file_uploader[0].set_value([(name, data, "text/plain") for name, data in files.items()])
    return opened(app)


def opened(app):
    app.session_state["study:view"] = True
    app.run()
    assert not app.exception
    return app


def shown(app):
    return next(each.proto.body for each in app.get("html") if "pre-line" in each.proto.body)


def texts(app):
    return [document.text for document in app.session_state["tab"].state["corpus:own"]]


def box(app, kind):
    return next(each for each in app.checkbox if each.label.startswith(kind))


@pytest.fixture
def app(open_page):
    files = {"Ann_a.txt": b"Plain words", "Bob_b.docx": essay.ESSAY["docx"]}
    return opened(upload(open_page("pages/your_texts.py"), files))


def test_what_was_set_aside_is_struck_through_until_it_is_counted(app):
    assert f">{essay.QUOTATION}</del>" in shown(app)
    box(app, "Quotations (9 words)").check()
    opened(app)
    assert essay.QUOTATION in texts(app)[1]
    assert not any("quotations \\(9" in each.value for each in app.markdown)
    assert f"{essay.QUOTATION}</del>" not in shown(opened(app))
    box(app, "Quotations").uncheck()
    assert texts(opened(app))[1] == essay.EVIDENCE


def test_files_added_later_follow_and_their_words_stay_text(app):
    box(app, "Quotations").check()
    added = b"Mine\n\n> Theirs\n\n```\n" + b"<script>alert(1)</script> " * 40 + b"\n```"
    opened(upload(opened(app), {"Bob_c.md": added}))
    assert texts(app)[2] == "Mine\n\nTheirs"
    app.selectbox(key="study:document").select("Bob_c.md")
    assert "&lt;script&gt;" in shown(opened(app))
    assert "<script>" not in shown(app)
