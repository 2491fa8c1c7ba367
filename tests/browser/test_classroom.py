"""One teacher and three phones."""

import pandas as pd
from playwright.sync_api import expect

from benchmarks.serving import serve, streamlit_command
from core.lesson.word_models import NaiveBayes
from tests.browser.conftest import Visitor
from tests.browser.test_holding import KEEP_THE_SOCKET
from tests.browser.test_lesson import enter
from tests.browser.test_own_texts import archive  # noqa: F401 - a fixture
from tests.core.test_sealing import sealed_by_hand


def press(visitor, name):
    visitor.page.get_by_role("button", name=name).click()


def sees(visitor, text):
    expect(visitor.page.get_by_test_id("stMain")).to_contain_text(text)


def host_a_class(teacher):
    teacher.open("host", present="true")
    press(teacher, "Host a class")
    expect(teacher.page.get_by_role("img", name="QR code to join")).to_be_visible()
    return teacher.page.get_by_label("Class code").inner_text()


def team_of(phone):
    heading = phone.page.get_by_role("heading", level=1)
    expect(heading).to_contain_text("Team")
    return heading.inner_text().removeprefix("Team ")


def another_tab(visitor):
    return Visitor(visitor.page.context.new_page(), visitor.address)


def test_a_class_from_joining_to_the_results(visit, server, contest):
    room = server.address.replace("127.0.0.1", "room.test")
    teacher, phones = visit(address=room), [visit(390, 844, room) for _ in range(3)]
    code = host_a_class(teacher)

    phones[0].open("join", room=code)
    phones[1].open("join")
    for typed in ("CCCCCC", code.lower()):
        phones[1].page.get_by_role("textbox", name="Class code").fill(typed)
        press(phones[1], "Join")
        sees(phones[1], "No class has that code" if typed == "CCCCCC" else "You are in")
    phones[2].page.goto(teacher.page.url)  # The projector's address makes a student, not a host.
    teams = [team_of(phone) for phone in phones]
    expect(phones[2].page.get_by_role("button", name="Open a vote")).to_have_count(0)
    sees(teacher, "3 joined")

    press(teacher, "Open a vote")
    for phone, author in zip(phones, ["Hamilton", "Hamilton", "Madison"], strict=True):
        press(phone, author)
    sees(teacher, "3 of 3 voted")
    second_tab = phones[0].page.context.new_page()
    second_tab.goto(f"{room}/join?room={code}")
    second_tab.get_by_role("button", name="Madison").click()
    expect(second_tab.get_by_text("You voted for Madison")).to_be_visible()
    second_tab.close()
    expect(teacher.page.locator(".tally")).to_have_count(0)
    press(teacher, "Close the vote")
    sees(teacher, "Hamilton 1Madison 2")
    press(teacher, "Reveal")
    sees(phones[1], "give No. 49 to Madison")

    teacher.page.get_by_role("radio", name="Compete").click()
    press(teacher, "Open the competition")
    entries = ["on upon", "against powers upon whilst", "by"]
    for phone, words in zip(phones, entries, strict=True):
        enter(phone, "Words", f"{words} <b>rude</b>")
        phone.page.keyboard.press("Escape")
        press(phone, "Submit these words")
    rows = teacher.page.get_by_role("table", name="Leaderboard").locator("tbody tr")
    expect(rows).to_have_count(3)
    assert "rude" not in "".join(rows.all_inner_texts())

    press(teacher, "Lock the room")
    sees(teacher, "The room is locked")
    for visitor in (teacher, phones[0]):
        visitor.page.reload()
    expect(rows).to_have_count(3)
    assert team_of(phones[0]) == teams[0]
    sees(phones[0], "Your entry: on, upon")
    press(teacher, f"Remove {teams[2]}")
    sees(phones[2], "The teacher has removed your entry")

    outsider = visit(address=room)
    outsider.open("join", room=code)
    sees(outsider, "has locked this class")
    assert host_a_class(outsider) != code
    outsider.page.get_by_role("radio", name="Compete").click()
    sees(outsider, "0 joined")
    sees(outsider, "Open the competition")
    expect(outsider.page.get_by_role("table")).to_have_count(0)
    outsider.page.close()

    press(teacher, "Unseal")
    sees(phones[0], "The sealed texts are open")
    listed = teacher.page.get_by_text("The sealed texts were").inner_text()
    sealed = listed.partition("The sealed texts were ")[2].removesuffix(".").split(", ")
    with teacher.page.expect_download() as download:
        press(teacher, "Download results")
    results = pd.read_csv(download.value.path()).set_index("Team").loc[teams]
    assert list(results["Vote 1: No. 49"]) == ["Madison", "Hamilton", "Madison"]
    assert list(results["Sealed"].dropna()) == [
        sealed_by_hand(contest.corpus, sealed, words.split(), NaiveBayes()) for words in entries[:2]
    ]
    in_order = results["Rank"].dropna().sort_values()
    shown = [row.locator("b").inner_text() for row in rows.all()]
    assert list(in_order[shown]) == list(in_order)

    press(teacher, "End the class")
    press(teacher, "End it now")
    sees(phones[1], "The teacher has ended this class")


def test_a_locked_phone_catches_up_and_a_restart_gets_a_sentence(visit):
    forgetful = [*streamlit_command(), "--server.disconnectedSessionTTL=1"]
    with serve(forgetful) as server:
        room = server.address.replace("127.0.0.1", "room.test")
        teacher, phone = visit(address=room), visit(390, 844, room)
        phone.page.add_init_script(KEEP_THE_SOCKET)
        code = host_a_class(teacher)
        phone.open("join", room=code)
        team = team_of(phone)
        phone.page.context.set_offline(True)
        phone.page.evaluate("socket.close()")
        press(teacher, "Open a vote")
        sees(teacher, "0 of 0 voted")
        phone.page.wait_for_timeout(2_000)
        phone.page.context.set_offline(False)
        press(phone, "Madison")
        sees(teacher, "1 of 1 voted")
        assert team_of(phone) == team
    with serve() as restarted:
        phone.address = restarted.address
        phone.open("join", room=code)
        sees(phone, "the server has restarted")


def test_every_tab_follows_the_projector_and_the_vote_outlasts_the_teachers_tab(
    visit, server, data
):
    data("federalist/pg1404.txt")
    room = server.address.replace("127.0.0.1", "room.test")
    teacher, phones = visit(address=room), [visit(390, 844, room) for _ in range(3)]
    opened_before = another_tab(phones[0])
    opened_before.open()
    sees(opened_before, "of 65")
    code = host_a_class(teacher)
    for phone in phones:
        phone.open("join", room=code)
    sees(opened_before, "of 43")
    opened_before.page.close()

    teacher.page.get_by_role("link", name="Start the lesson").click()
    passage = teacher.page.locator(".passage").inner_text()
    sees(teacher, "Phones: waiting")
    teacher.page.get_by_role("button", name="Take a vote").dblclick()
    sees(phones[0], passage)
    press(phones[0], "Madison")
    sees(teacher, "1 of 3 voted")
    phones[2].page.close()
    sees(teacher, "1 of 2 voted")

    second_tab = another_tab(phones[0])
    second_tab.open()
    teacher.open("sentence_length", case="oz", room=code, present="true", step=2)
    press(teacher, "Bring the room")
    sees(teacher, "under the vote on Text A")
    for screen in (second_tab, *phones[:2]):
        sees(screen, "Baum")
        sees(screen, "Who wrote Text A?")
    press(phones[1], "Hamilton")
    sees(teacher, "2 of 2 voted")

    closed, teacher = teacher, another_tab(teacher)
    closed.page.close()
    teacher.open()
    sees(teacher, "is still running")
    press(teacher, "Resume the class")
    sees(teacher, "That is this view")
    teacher.settle().reload()
    teacher.page.get_by_role("link", name="Go to the vote").click()
    teacher.page.get_by_role("button", name="Close the vote").dblclick()
    sees(teacher, "Hamilton 1Madison 1")
    press(teacher, "Reveal")
    sees(second_tab, "wrote Text A")

    press(teacher, "Teams")
    teacher.page.get_by_role("button", name="Remove", exact=True).first.click()
    press(teacher, "Let back in")
    sees(teacher, "2 joined")
    press(second_tab, "Leave the class")
    sees(phones[0], "What is your class's code?")
    sees(teacher, "1 joined")


def test_shared_texts_can_be_withdrawn_from_another_computer(visit, server, archive):  # noqa: F811
    room = server.address.replace("127.0.0.1", "room.test")
    teacher, phone, spare = visit(address=room), visit(390, 844, room), visit(address=room)
    teacher.open("your_texts").locator("input[type=file]").first.set_input_files(archive)
    sees(teacher, "Were your texts read as you meant?")
    teacher.go("Host a class")
    sees(teacher, "anyone who has its code can read them")
    press(teacher, "Share my texts and host a class")
    phone.open("join", room=teacher.page.get_by_label("Class code").inner_text())
    press(teacher, "Open a vote")
    press(phone, "Zelda")
    sees(phone, "whilst")
    sees(teacher, "1 of 1 voted")
    assert "riddle" not in teacher.page.content() + phone.page.content()
    press(teacher, "Recovery code")
    with teacher.page.expect_download() as download:
        press(teacher, "Save it as a file")
    recovery = download.value.path().read_text().split()[-1]
    assert recovery not in teacher.page.content()
    teacher.page.close()

    spare.open("host").get_by_text("Resume a class from another computer").click()
    spare.settle().get_by_role("textbox", name="Recovery code").fill(recovery)
    press(spare, "Find my class")
    sees(spare, "1 of 1 voted")
    spare.go("Your texts")
    press(spare, "Forget my texts")
    expect(spare.page.get_by_text("Your class loses these texts too")).to_be_visible()
    sees(spare, "anyone who has its code can read")
    press(spare, "Forget them now")
    sees(phone, "The teacher has withdrawn this text")
    assert "whilst" not in phone.page.content()
    spare.page.get_by_role("link", name="Go to the vote").click()
    press(spare, "Close the vote")
    sees(spare, "Zelda 1")
