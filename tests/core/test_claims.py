"""A class's new texts, each checked against the writer whose name is on it."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core.cli import main
from core.corpus import Corpus, Document
from core.errors import NotEnoughDataError, PubliusError
from core.methods.blend import Blend
from core.stylometry import claims, line_up
from core.stylometry.claim_ratios import HeldOutRatios
from core.stylometry.claims import A_COPY, CANT_TELL, LIKE, UNLIKE, verify_claims
from core.stylometry.claims_description import in_people
from core.stylometry.verification import verify
from tests.made_up_authors import library, save, write

EARLIER = library(12, length=300)


def handed_in(*texts):
    """Each is (the name on it, its words)."""
    return Corpus(tuple(Document(f"new {at}", *each) for at, each in enumerate(texts)))


NEW = handed_in(("W5", write(5, 600)), ("W2", write(7, 600)), ("w1", write(1, 600)))


@pytest.fixture(scope="module")
def checked():
    return verify_claims(EARLIER, NEW)


def test_each_text_gets_its_answer_in_the_order_given(checked):
    table = checked.table()
    assert list(table) == ["id", "claimed", "verdict", "score", "ratio"]
    assert table[["id", "claimed", "verdict"]].to_numpy().tolist() == [
        ["new 0", "W5", LIKE],
        ["new 1", "W2", UNLIKE],
        ["new 2", "W1", LIKE],
    ]


def test_a_class_trains_once_and_agrees_with_each_claim_alone(monkeypatch):
    fits, fit = [], Blend.fit_views
    monkeypatch.setattr(Blend, "fit_views", lambda *each: fits.append(1) or fit(*each))
    together = verify_claims(EARLIER, NEW).at(prior=0.9).claims[1]
    assert len(fits) == 1
    alone = verify(EARLIER, NEW[1], "W2", prior=0.9)
    assert together.score == pytest.approx(alone.score, rel=1e-3)


def test_no_classmate_is_suggested_and_no_one_is_accused(checked):
    section = checked.describe()
    parts = [vars(part) | {"charts": None, "parts": None} for part in section.with_parts()]
    said = repr(parts) + "".join(t.rows.to_csv() for part in parts for t in part["tables"])
    said += section.chart().build().to_json(validate=False)
    assert "W7" not in said
    assert not re.search(r"(?i)cheat|plagiar|\bAI\b", said)
    assert "conversation, and not for a penalty" in said
    assert [part.title for part in section.parts] == ["W2"]


def test_the_habits_that_changed_are_counted_rightly(checked):
    row = checked.describe().table("habits").rows.iloc[0]
    earlier = " ".join(each.text for each in EARLIER if each.author == "W2").split()
    word = row["Word or mark"]
    assert row["Earlier"] == pytest.approx(1000 * earlier.count(word) / 900, abs=0.06)
    assert row["Now"] == pytest.approx(1000 * NEW[1].text.split().count(word) / 600, abs=0.06)


def test_the_writers_own_texts_set_the_limit_for_a_no(checked):
    def limit(own, false_alarms):
        held_out = HeldOutRatios(np.zeros(len(own), int), np.c_[own, own])
        rules = replace(
            checked.rules[0], line_up=replace(checked.rules[0].line_up, held_out=held_out)
        )
        return rules.at(None, false_alarms).ratio_for_no

    unsteady = np.geomspace(0.001, 10, 100)
    assert [(unsteady < limit(unsteady, rate)).sum() for rate in (0.02, 0.05)] == [2, 5]
    # Steady writers allow a higher limit, but only where there are enough texts to show it.
    assert limit(np.full(20, 50.0), 0.02) < limit(np.full(100, 50.0), 0.02) == 0.25


def test_the_rate_is_given_in_people():
    assert in_people(0.02, 25) == "In two classes of 25 honest students, expect one."
    assert in_people(0.02, 150) == "In a class of 150 honest students, expect three."
    assert in_people(0.01, 3) == "In four classes of 25 honest students, expect one."


def test_a_text_that_cannot_be_weighed_keeps_its_row():
    texts = [
        ("W0", ""),
        ("Newcomer", write(40, 600)),
        (None, write(41, 600)),
        ("W1", EARLIER[0].text),
    ]
    result = verify_claims(EARLIER, handed_in(*texts, ("W3", write(3, 600))))
    table = result.table()
    assert list(table.verdict) == [CANT_TELL, CANT_TELL, CANT_TELL, A_COPY, LIKE]
    assert list(table.ratio[:4]) == [1] * 4
    assert len(result.describe(range(5)).parts) == 5


def test_a_prompt_on_every_new_text_changes_nothing(checked):
    prompt = write(9, 120)
    result = verify_claims(EARLIER, handed_in(*((d.author, f"{prompt}\n{d.text}") for d in NEW)))
    np.testing.assert_allclose(result.table().ratio, checked.table().ratio, rtol=0.01)
    assert "360 words of the new texts" in " ".join(result.describe().limits)


def test_a_new_text_left_among_the_earlier_work_is_not_learned_from(checked):
    mixed = Corpus((*EARLIER.documents, *NEW.relabelled(["W5", "W2", "W1"]).documents))
    pd.testing.assert_frame_equal(verify_claims(mixed, NEW).table(), checked.table())


def test_more_writers_than_one_line_up_holds(monkeypatch):
    for module in (claims, line_up):
        monkeypatch.setattr(module, "MOST_CANDIDATES", 8)
    result = verify_claims(EARLIER, handed_in(*((f"W{at}", write(at, 600)) for at in range(12))))
    assert len(result.rules) == 2
    assert (result.table().ratio > 1).all()


def test_names_that_match_no_one_are_explained():
    with pytest.raises(NotEnoughDataError, match="labelled Zed, but the earlier work is by W0"):
        verify_claims(EARLIER, handed_in(("Zed", write(0, 600))))
    with pytest.raises(PubliusError, match="says whom it is by"):
        verify_claims(EARLIER, handed_in((None, write(0, 600))))


NAMES = ["Ann Lee", "Bo Kim", "Cy Dunn", "Di Ross"]
LAYOUTS = {
    "bare names": "{name}.txt",
    "name and title": "{name}_final essay.txt",
    "folders": "{name}/essay.txt",
    "moodle": "{name}_20{at}_assignsubmission_file_/essay.txt",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_command_reads_each_claim_from_the_files(tmp_path, layout):
    for at, name in enumerate(NAMES):
        files = {f"known/{name}/{work}.txt": write(at, 300, work) for work in range(3)}
        files["new/" + LAYOUTS[layout].format(name=name, at=at)] = write(at, 600)
        for path, text in files.items():
            (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / path).write_text(text)
    out = tmp_path / "claims.csv"
    assert main(["verify", str(tmp_path / "known"), str(tmp_path / "new"), "--out", str(out)]) == 0
    assert list(pd.read_csv(out).claimed) == NAMES


def test_the_command_writes_what_python_gives(tmp_path, checked, capsys):
    known, new, out = save(EARLIER, tmp_path / "known"), tmp_path / "new.csv", tmp_path / "out.csv"
    NEW.to_frame()[["id", "author", "text"]].to_csv(new, index=False)
    command = ["verify", str(known), str(new)]
    assert main([*command, "--out", str(out), "--prior", "0.9"]) == 0
    pd.testing.assert_frame_equal(
        pd.read_csv(out), checked.at(prior=0.9).table(), check_dtype=False
    )
    assert "expect one" in capsys.readouterr().out
    for wrong in ([], ["--out", str(new)], ["--out", str(out), "--false-alarms", "2"]):
        assert main([*command, *wrong]) == 1


def test_real_classes_are_treated_fairly(data):
    """On students whom the weights never saw. The bounds leave room for only 100 claims each."""
    data("corpora/student-essays.parquet")
    from benchmarks.claims import STRANGER, TRUE, class_claims

    random = np.random.default_rng(0)
    rows = pd.DataFrame([row for _ in range(4) for row in class_claims(True, random)])
    honest, swapped = (rows[rows.claim == kind][["No", "Yes"]].mean() for kind in (TRUE, STRANGER))
    assert honest.No <= 0.03 and honest.Yes >= 0.5
    assert swapped.No >= 0.2 and swapped.Yes <= 0.08
