"""The Many authors page, on the recorded run and on a visitor's own texts."""

import numpy as np
import pytest

from core.corpus import Corpus, Document
from core.many.record import RECORDED_FILE, load_record, save_record
from tests.many_corpus import corpus, name, unseen

PAGE = "pages/many_authors.py"


def said(app):
    blocks = (*app.title, *app.markdown, *app.caption, *app.warning)
    return " ".join(block.value for block in blocks).replace("\\", "").replace("\u2060", "")


def test_the_recorded_run_holds_only_numbers():
    with np.load(RECORDED_FILE) as arrays:
        assert all(arrays[key].dtype.kind in "biuf" for key in arrays)


def test_a_record_survives_saving(tmp_path):
    save_record(load_record(), path := tmp_path / "run.npz")
    assert load_record(path).trade_table.equals(load_record().trade_table)


@pytest.mark.parametrize("own", [None, corpus(3, posts=1)])
def test_without_many_authors_the_page_shows_the_recorded_run(open_page, own):
    app = open_page(PAGE, own)
    assert "A recorded run" in said(app)
    assert "a lead, not proof" in said(app)
    assert f"for {load_record().outcome('rerank').answered:.0%} of snippets" in said(app)
    app.slider(key="many.precision").set_value(99).run()
    assert f"for {load_record().outcome('rerank', 0.99).answered:.0%} of snippets" in said(app)


def test_own_texts_get_a_verdict_or_a_reason(open_page):
    app = open_page(PAGE, corpus(20, posts=12, more=[Document("*letter*", None, unseen(7))]))
    assert f"{name(7)} is the likeliest author of “*letter*”." in said(app)
    assert "A recorded run" not in said(app)
    app.button(key="report:add").click().run()
    assert "1 added" in said(app)

    app.button_group("many.method").set_value("koppel").run()
    app.text_area(key="many:pasted").set_value(unseen(11)).run()
    assert f"{name(11)} is the likeliest" in said(app)
    assert "candidates, the method of Koppel" in said(app)

    app.text_area(key="many:pasted").set_value("Far too short.").run()
    assert "Don't know" in said(app) and "No evidence" in said(app)
    assert not app.exception


def test_a_confidence_that_was_never_borne_out_is_not_shown(open_page):
    own = corpus(20, posts=12, more=[Document("note", None, " ".join(unseen(7).split()[:30]))])
    app = open_page(PAGE, own, **{"many.precision": 99})
    assert "can't bear out" in said(app) and f"In order of likeness: {name(7)}" in said(app)
    assert list(app.dataframe[0].value) == ["Candidate"]
    app.button(key="report:add").click().run()
    assert "1 added" in said(app)


def test_texts_too_short_to_index_get_a_sentence(open_page):
    tiny = Corpus(tuple(Document(name(number), name(number), "Hello.") for number in range(25)))
    assert "too short" in said(open_page(PAGE, tiny))
