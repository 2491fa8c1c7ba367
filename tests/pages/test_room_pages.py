"""What a room's pages show to its host, to its members and to everyone else."""

from functools import partial

import pytest

from core.cases.home_made import HomeMadeCase
from core.corpus import Corpus, Document
from core.reading.case_file import CASE_SUFFIX, CaseFile, save_case
from tests.pages.classmates import (
    HOST,
    JOIN,
    LAB,
    READ,
    again,
    buttons,
    close,
    new_tab,
    press,
    rooms,  # noqa: F401 - a fixture
    shown,
    start_class,
    visit,
)
from tests.pages.test_lesson_pages import CORPORA, LESSON, MARKUP, drawn, made_up
from ui.shell import hosting, patches, tab

TEXTS = "pages/your_texts.py"


@pytest.fixture(autouse=True)
def no_download(open_page):
    """That fixture keeps pages from fetching a case's text."""


def phone(host, script=JOIN, device="phone", **settings):
    return new_tab(device, script, room=host.room.code, **settings)


def sealed_in(host):
    return sorted(host.room.outlook().texts.sealed)


def test_no_lesson_page_shows_a_member_a_sealed_text_or_a_figure_from_one(data):
    data("federalist/pg1404.txt")
    teacher, host = start_class(activity="compete")
    sealed = sealed_in(host)
    for script in LESSON:
        app = phone(host, script, text=sealed[0], first="Jay")
        assert "22 texts are sealed" in shown(app)
        assert f"{sealed[0]} " not in shown(app)
        assert not any(each.proto.delta_description.endswith("of 65") for each in app.metric)
    listed = phone(host, READ).selectbox[0].options
    assert len(listed) == 85 - 22
    assert not {each.partition(" ·")[0] for each in listed} & set(sealed)
    press(teacher, "Open the competition")
    host.unseal()
    assert visit(phone(host), LAB).metric[0].proto.delta_description == "65 of 65"


def test_neither_a_second_tab_nor_leaving_gets_round_the_seal():
    def out_of(app):
        return app.metric[0].proto.delta_description.partition(" of ")[2]

    teacher, host = start_class(activity="compete")
    first = phone(host)
    assert out_of(new_tab("phone", LAB)) == "43"
    assert out_of(new_tab("a stranger", LAB)) == "65"
    press(teacher, "Open the competition")
    assert "class's code" in shown(press(again(first), "Leave the class"))
    assert out_of(new_tab("phone", LAB)) == "43"
    host.unseal()
    assert out_of(new_tab("phone", LAB)) == "65"


@pytest.mark.parametrize("script", [HOST, TEXTS, "pages/attribute.py"])
def test_a_member_is_kept_from_the_hosts_page_and_the_workbench(script):
    app = phone(start_class()[1], script)
    assert app.title[0].value.startswith("Team")
    assert list(buttons(app)) == ["Leave the class"]


def test_the_phones_get_the_projectors_words_and_the_steps_question_but_not_its_answer():
    teacher, host = start_class()
    student = phone(host)
    press(visit(teacher, LAB), "Bring the room")
    assert "That is this view" in shown(teacher)
    assert again(student).multiselect[0].value == teacher.multiselect[0].value
    assert student.segmented_control[0].value == teacher.segmented_control[0].value
    visit(teacher, "pages/sentence_length.py", step=2, unit="word")
    assert "That is not this view" in shown(teacher)
    press(teacher, "Bring the room")
    assert "Does word length tell" in shown(again(student))
    assert "Does one write longer sentences?" in shown(student)
    assert "baseline, " not in shown(student)


def test_the_teacher_is_told_that_phones_cannot_follow_to_a_sealed_text():
    teacher, host = start_class()
    visit(teacher, LAB, text=sealed_in(host)[0])
    assert "This text is sealed" in shown(teacher)
    assert buttons(teacher)["Bring the room"].disabled
    assert buttons(teacher)["Take a vote"].disabled


def test_a_vote_on_the_teachers_texts_never_prints_its_answer():
    corpus = made_up(4, unknown=0)
    teacher, host = start_class(corpus)
    student = phone(host)
    assert not set(corpus.ids) & set(teacher.selectbox[0].options)
    teacher.selectbox[0].select_index(2).run()
    assert not any(name in str(teacher.query_params) for name in corpus.ids)
    press(teacher, "Open a vote")
    (text,) = [each for each in corpus if each.id == host.room.votes[0].ballot.text_id]
    for app in (teacher, again(student)):
        assert "Who wrote Text A?" in shown(app)
        assert text.id not in shown(app) + str(app.query_params)
    assert text.text in shown(student)
    visit(student, READ, text=text.id)
    assert not any(text.id in each for each in student.selectbox[0].options)
    press(press(teacher, "Close the vote"), "Reveal")
    assert f"{text.author} wrote Text A. It is {text.id}." in shown(again(student))


def test_the_lessons_first_vote_is_on_the_passage_that_the_projector_shows():
    teacher, host = start_class(made_up(4))
    student = phone(host)
    visit(teacher, READ, own="true", view="passage", passage=3)
    (passage,) = [each for each in shown(teacher).splitlines() if 'class="passage"' in each]
    words = passage.partition(">")[2].partition("<")[0]
    press(teacher, "Bring the room")
    assert words in shown(again(student))
    press(teacher, "Take a vote")
    assert words in shown(again(student))
    assert list(buttons(student)) == ["Quill", "Vellum", "Leave the class"]


def test_a_voting_phone_cannot_reveal_the_answer():
    teacher, host = start_class()
    press(teacher, "Open a vote")
    student = visit(phone(host), LAB, room=host.room.code)
    assert "Reveal" not in buttons(student)
    assert "to Madison" not in shown(student)
    press(press(teacher, "Close the vote"), "Reveal")
    assert "to Madison" in shown(again(student))


def test_shared_texts_reach_only_the_room_and_go_when_it_ends():
    assert "anyone who has its code can read" in shown(new_tab("a", HOST, CORPORA["ordinary"]))
    teacher, host = start_class(CORPORA["ordinary"])
    member = phone(host, LAB)
    assert "Quill" in shown(member)
    assert "Quill" not in shown(new_tab("a stranger", LAB, own="true"))
    assert "Quill" not in shown(phone(start_class(device="b")[1], LAB, "another phone"))
    press(teacher, "End it now")
    assert "Quill" not in shown(again(member)) + str(member.query_params)
    assert "The teacher has ended this class" in shown(member)


def test_texts_are_shared_only_when_the_teacher_agrees():
    teacher, host = start_class()
    teacher.session_state["tab"].state["corpus:own"] = CORPORA["ordinary"]
    visit(teacher, LAB, own="true")
    assert "Bring the room" not in buttons(teacher)
    assert None not in host.room.texts
    teacher.button(key="share:Bring the room").click().run()
    assert "Quill" in shown(phone(host))


def test_a_text_that_is_left_out_leaves_the_phones():
    corpus = CORPORA["ordinary"]
    teacher, host = start_class(corpus)
    student = phone(host)
    press(visit(teacher, READ, own="true", text="lost 1"), "Bring the room")
    assert again(student).selectbox[0].value == "lost 1"
    teacher.session_state["tab"].state["corpus:own"] = Corpus(corpus.documents[:-1])
    visit(teacher, TEXTS, own="true")
    assert "no other visitor" not in shown(teacher)
    assert "anyone who has its code can read" in shown(teacher)
    assert "You are in" in shown(again(student))
    assert not any("lost 1" in each for each in visit(student, READ).selectbox[0].options)


def test_forgetting_the_texts_keeps_the_class_and_its_results():
    teacher, host = start_class(CORPORA["ordinary"])
    press(teacher, "Open a vote")
    student = press(phone(host), "Quill")
    assert "Your class loses these texts too" in shown(visit(teacher, TEXTS, own="true"))
    press(teacher, "Forget them now")
    assert "withdrawn this text" in shown(again(student))
    assert not host.room.texts
    press(press(visit(teacher, HOST), "Close the vote"), "Reveal")
    assert "Quill <b>1</b>" in shown(teacher)


@pytest.mark.parametrize("is_long_after", [False, True])
def test_the_same_browser_resumes_the_class_with_its_texts(is_long_after):
    teacher, host = start_class(CORPORA["ordinary"])
    press(teacher, "Open a vote")
    press(phone(host), "Quill")
    visit(teacher, READ, own="true", text="lost 1", room=host.room.code)
    close(teacher, host.room)
    if is_long_after:
        tab._tabs.pop(host.secret)
    assert "Resume the class" not in buttons(new_tab("a stranger", LAB))
    back = press(new_tab("laptop", HOST, room=host.room.code), "Resume the class")
    assert back.selectbox[0].value == "lost 1"
    assert "1 of 1 voted" in shown(back)
    assert len(host.room.texts[None].source) == len(CORPORA["ordinary"])


def test_the_recovery_code_is_off_the_projector_and_resumes_elsewhere():
    teacher, host = start_class()
    assert host.recovery_code[:3] + "-" not in shown(teacher) + str(list(teacher.code))
    other = new_tab("another computer", HOST)
    for typed, outcome in [(host.room.code, "No class has"), (host.recovery_code, "0 joined")]:
        other.text_input[0].set_value(typed)
        assert outcome in shown(press(other, "Find my class"))
    assert hosting.ROOMS.hosted_on("another computer") == [host]


def test_a_phone_is_told_what_the_teacher_has_removed():
    teacher, host = start_class(activity="compete")
    press(teacher, "Open the competition")
    student = phone(host)
    student.multiselect[0].set_value(["upon"])
    press(again(student), "Submit these words")
    (team,) = host.room.roster.present()
    host.remove_entry(team)
    assert "removed your entry" in shown(again(student))
    host.remove_team(team)
    assert f"removed Team {team}" in shown(again(student))
    assert "0 joined" in shown(again(teacher))
    host.let_back_in(team)
    assert f"Team {team}" in again(student).title[0].value


@pytest.mark.parametrize("was_seated", [True, False])
def test_a_tab_that_waits_to_be_let_back_in_does_not_undo_leaving(was_seated):
    _, host = start_class()
    leaving = phone(host)
    waiting = phone(host) if was_seated else None
    (team,) = host.room.roster.present()
    host.remove_team(team)
    waiting = again(waiting) if waiting else phone(host)
    assert f"removed Team {team}" in shown(waiting)
    host.let_back_in(team)
    press(again(leaving), "Leave the class")

    assert "class's code" in shown(again(waiting))
    assert team not in host.room.roster.present() | host.room.roster.with_a_screen()
    assert f"Team {team}" in shown(visit(waiting, JOIN, room=host.room.code))


@pytest.mark.parametrize("name", [name for name in CORPORA if name != "one author"])
def test_a_class_runs_on_any_corpus(name):
    warned = "too few for a competition" in shown(new_tab("laptop", HOST, CORPORA[name]))
    teacher, host = start_class(CORPORA[name])
    assert warned == (not sealed_in(host))
    press(teacher, "Open a vote")
    student = phone(host, mine="the, ink")
    student.button[0].click().run()
    for label in ("Close the vote", "Reveal"):
        press(teacher, label)
    assert "You voted for" in shown(again(student))
    assert student.success[0].value == teacher.success[0].value
    teacher.segmented_control[0].set_value("compete").run()
    if warned:
        assert "needs 3 different texts by each author" in shown(teacher)
        return
    press(teacher, "Open the competition")
    press(again(student), "Submit these words")
    press(again(teacher), "Unseal")
    assert "ink, the" in drawn(again(student), "tr.own")[0].text
    assert host.results()["Sealed"][0] > host.room.competitions[0].sealed_baseline
    assert not any(MARKUP in each.proto.body for each in teacher.get("html"))


def test_a_code_alone_brings_a_phone_to_the_teachers_case(data):
    data("cases/oz.zip")
    teacher, host = start_class()
    press(visit(teacher, HOST, case="oz"), "Open a vote")
    student = phone(host)
    assert "Who wrote The Royal Book of Oz?" in shown(student)
    assert len(visit(student, READ).selectbox[0].options) == 30 - 10
    assert {"Baum", "Thompson"} <= set(buttons(student))


@pytest.mark.parametrize("is_on_the_shelf", [True, False])
def test_a_class_on_a_home_made_case_reveals_the_true_author(
    is_on_the_shelf, tmp_path, monkeypatch
):
    plain_corpus = made_up(6)
    hidden = Document("Mystery 1", None, plain_corpus[0].text)
    corpus = Corpus((*plain_corpus.documents[1:], hidden))
    file = CaseFile(
        "Ink", "Who wrote it?", "", corpus, ("Quill", "Vellum"), (), {hidden.id: "Quill"}
    )
    if is_on_the_shelf:
        (tmp_path / f"ink{CASE_SUFFIX}").write_bytes(save_case(file))
        monkeypatch.setenv("PUBLIUS_CASES", str(tmp_path))
        teacher, host = start_class(case="ink")
    else:
        case = HomeMadeCase.of("ink", file, public=False)
        teacher, host = start_class(case.counts)
    press(teacher, "Open a vote")
    student = phone(host)
    assert "Who wrote Mystery 1?" in shown(student)
    assert hidden.text in shown(student)
    assert "Quill wrote" not in shown(visit(student, LAB))
    press(press(teacher, "Close the vote"), "Reveal")
    assert "Quill wrote Mystery 1." in shown(again(student))


def test_a_vote_wakes_the_voters_other_tab_but_not_the_one_that_cast_it(monkeypatch):
    woken = []
    monkeypatch.setattr(patches, "fragment_waker", lambda _: partial(woken.append, tab.screen()))
    teacher, host = start_class()
    press(teacher, "Open a vote")
    voting, other = phone(host), phone(host)
    again(teacher)
    woken.clear()
    press(voting, "Madison")
    assert set(woken) == {each.session_state["screen"] for each in (teacher, other)}
    woken.clear()
    press(teacher, "Close the vote")
    assert voting.session_state["screen"] in woken
