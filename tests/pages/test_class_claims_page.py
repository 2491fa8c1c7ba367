"""Verify for a whole class, under AppTest."""

import io
import re
import zipfile

from core.methods.blend import Blend
from tests.made_up_authors import library, write

VERIFY, CLASS = "pages/verify.py", {"verify.ask": "class"}
EARLIER = library(12, length=300)


def download(texts):
    """As Moodle packs it."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for number, (name, text) in enumerate(texts.items(), 100):
            archive.writestr(f"{name}_{number}_assignsubmission_file_/essay.txt", text)
    return "essays.zip", data.getvalue(), "application/zip"


def hand_in(app, file):
    app.file_uploader[0].set_value([file]).run()
    assert not app.exception
    return app


NEW = download({"W1": write(1, 600), "W2": write(7, 600), "W5": write(5, 600)})


def test_a_download_is_checked_and_no_classmate_is_suggested(open_page, words_on, monkeypatch):
    app = open_page(VERIFY, EARLIER, **CLASS)
    assert "earlier work of 12 writers" in words_on(app)
    said = words_on(hand_in(app, NEW))
    assert "“Like their earlier work” for 2 and “Unlike their earlier work” for 1" in said
    assert "In two classes of 25 honest students, expect one." in said
    assert "W2" in app.selectbox("verify.open").value
    everything = said + "".join(table.value.to_csv() for table in app.dataframe)
    assert not re.search(r"(?i)W7|cheat|\bAI\b", everything)

    monkeypatch.setattr(Blend, "fit_views", None)  # Other rates must need no training.
    app.selectbox("verify.alarms").select("5").run()
    assert "up to 5% of honest work" in words_on(app)


def test_a_bad_upload_loses_nothing(open_page, words_on):
    app = hand_in(open_page(VERIFY, EARLIER, **CLASS), NEW)
    hand_in(app, ("broken.zip", b"PK\x03\x04 and no more", "application/zip"))
    assert app.warning and "Of 3 new texts" in words_on(app)


def test_texts_under_other_names_are_explained_and_can_be_replaced(open_page, words_on):
    strangers = download({"Zed": write(1, 600), "Yan": write(2, 600)})
    app = hand_in(open_page(VERIFY, EARLIER, **CLASS), strangers)
    assert "Give both the same names" in words_on(app)
    assert "Of 3 new texts" in words_on(hand_in(app, NEW))


def test_one_of_ones_own_texts_names_no_rival_unless_asked(open_page, words_on):
    corpus = library(12, length=300, unknown=[write(7, 600)])
    app = open_page(VERIFY, corpus, **{"verify.author": "W2"})
    assert "No. The chance that W2" in words_on(app) and "W7" not in words_on(app)
    assert "W2 against W7" in words_on(app.toggle("verify.rival").set_value(True).run())
