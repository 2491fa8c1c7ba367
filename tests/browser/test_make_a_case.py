"""A teacher makes a case of tweets, restarts the server with it, and a student works through it."""

import pandas as pd
from playwright.sync_api import expect

from benchmarks.serving import serve
from core.reading.case_file import open_case, save_case
from tests.browser.test_classroom import press, sees
from tests.made_up_case import case_file


def fill(visitor, label, value):
    box = visitor.page.get_by_label(label, exact=True)
    box.fill(value)
    box.blur()
    visitor.settle()


def make_the_case(teacher, tweets, folder):
    page = teacher.open("your_texts")
    page.locator("input[type=file]").first.set_input_files(tweets)
    expect(page.get_by_test_id("stMetric").filter(has_text="Documents")).to_contain_text("871")
    teacher.settle().get_by_role("link", name="Make a case").click()
    fill(teacher, "Title", "Two phones")
    fill(teacher, "Question", "Which phone sent these?")
    fill(teacher, "Story, in two sentences", "One account had two phones. Did two people write?")
    fill(teacher, "Starting words", "[link], thank, #trump2016, the")
    page.get_by_text("The latest by date").click()
    expect(teacher.settle().get_by_text("To solve: 6 texts")).to_be_visible()
    with page.expect_download() as started:
        page.get_by_role("button", name="Save the case").click()
    started.value.save_as(saved := folder / started.value.suggested_filename)
    return saved


def test_a_case_made_from_tweets_outlasts_the_server(visit, data, tmp_path):
    tweets, environment = data("corpora/tweets.csv"), {"PUBLIUS_CASES": str(tmp_path)}
    with serve(environment=environment) as server:
        saved = make_the_case(visit(address=server.address), tweets, tmp_path)
    assert saved.name == "two-phones.publius-case"
    answers = open_case(saved.read_bytes()).answers
    latest = pd.read_csv(tweets).sort_values("date").tail(6)
    assert sorted(answers.values()) == sorted(latest["author"])

    with serve(environment=environment) as server:
        student = visit(address=server.address)
        page = student.open("cases")
        page.get_by_role("link", name="Open Two phones").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Which phone sent these?")
        assert "case=two-phones" in student.settle().url

        page.get_by_role("link", name="Start the lesson").click()
        bar, revealed = page.locator(".st-key-step-bar"), 0
        expect(bar).to_contain_text("1/9")
        for step in range(1, 10):
            expect(bar).to_contain_text(f"{step}/9")
            expect(student.settle().get_by_text("The true authors:")).to_have_count(0)
            if page.title().startswith("Word lab") and "guess=true" in page.url:
                page.get_by_role("button", name="Reveal").click()
                truth = page.get_by_text("The true authors:")
                expect(truth).to_contain_text(f"Mystery 1 {answers['Mystery 1']}")
                revealed += 1
            student.settle().locator(".st-key-step-next a").click()
        expect(bar).to_have_count(0)
        assert revealed == 1


def test_a_class_votes_on_a_hidden_text_and_gets_its_worksheet(visit, tmp_path):
    (tmp_path / "letters.publius-case").write_bytes(save_case(case := case_file()))
    with serve(environment={"PUBLIUS_CASES": str(tmp_path)}) as server:
        teacher, phone = visit(address=server.address), visit(390, 844, server.address)
        page = teacher.open("host", case="letters")
        with page.expect_download() as started:
            press(teacher, "Worksheet")
        worksheet = started.value.path().read_text(encoding="utf-8")
        assert case.question in worksheet
        assert "case=letters" in worksheet

        press(teacher, "Host a class")
        phone.open("join", room=page.get_by_label("Class code").inner_text())
        press(teacher, "Open a vote")
        press(phone, "Quill")
        sees(teacher, "1 of 1 voted")
        press(teacher, "Close the vote")
        press(teacher, "Reveal")
        sees(phone, f"{case.answers['Mystery 1']} wrote Mystery 1")
