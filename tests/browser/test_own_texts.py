"""A visitor's own texts, from upload to report, while a second visitor sees none of them."""

import random
import zipfile

import pytest
from playwright.sync_api import expect

HABITS = {"Zelda": "whilst amongst upon", "Quentin": "while among on"}
COMMON = "the of and to a in it was that river house morning road letter garden window"
PRIVATE = ("Zelda", "Quentin", "riddle")
ROW_PIXELS = 35


@pytest.fixture
def archive(tmp_path):
    def essay(author, seed):
        words = f"{COMMON} {HABITS[author]}".split()
        return " ".join(random.Random(f"{author}{seed}").choices(words, k=600)) + "."

    with zipfile.ZipFile(path := tmp_path / "essays.zip", "w") as packed:
        for author in HABITS:
            for number in range(5):
                packed.writestr(f"{author}/{author[0]}{number}.txt", essay(author, number))
        packed.writestr("Kwentin/misfiled.txt", essay("Quentin", 8))
        packed.writestr("unknown/riddle.txt", essay("Zelda", 9))
    return path


def figure(page, name):
    metric = page.get_by_test_id("stMetric").filter(has_text=name)
    return metric.get_by_test_id("stMetricValue")


def retype(visitor, table, row, across, value):
    """The tables are drawn on a canvas, so a cell is found by its place."""
    page = visitor.settle()
    grid = page.get_by_test_id("stDataFrame").nth(table)
    place = {"x": grid.bounding_box()["width"] * across, "y": ROW_PIXELS * (row + 1.5)}
    grid.click(position=place)
    page.wait_for_timeout(300)
    page.keyboard.press("Enter")
    page.locator("#portal textarea").fill(value)
    page.keyboard.press("Enter")
    visitor.settle()


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return started.value


def load(visitor, path):
    page = visitor.open("your_texts")
    page.locator("input[type=file]").first.set_input_files(path)
    expect(figure(page, "Documents")).to_have_text("12")
    return page


def test_from_a_zip_to_a_report_unseen_by_others(visit, archive):
    owner, stranger = visit(), visit()
    stranger.open()
    page = load(owner, archive)
    expect(figure(page, "Authors")).to_have_text("3")

    retype(owner, table=1, row=0, across=0.45, value="quentin ")
    expect(figure(page, "Authors")).to_have_text("2")
    expect(figure(page, "Unknown")).to_have_text("1")

    owner.go("Word lab")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Quentin from Zelda")
    expect(page.get_by_test_id("stMultiSelect")).to_contain_text("whilst")

    owner.go("Attribute")
    report = download(page, "Download report").path().read_text(encoding="utf-8")
    assert "Zelda" in report[report.index("riddle.txt") :][:200]

    link = page.url.partition("?")[2]
    for path in ("your_texts", "attribute", ""):
        seen = stranger.open(f"{path}?{link}")
        expect(seen.get_by_text("don't travel with it")).to_be_visible()
        assert not [word for word in PRIVATE if word in seen.locator("body").text_content()]


def test_a_saved_study_opens_in_a_new_session_with_its_labels(visit, archive, tmp_path):
    page = load(today := visit(), archive)
    retype(today, table=0, row=0, across=0.15, value="?")
    expect(figure(page, "Unknown")).to_have_text("6")
    download(page, "Save study").save_as(saved := tmp_path / "study.publius")

    page = load(visit(), saved)
    expect(figure(page, "Unknown")).to_have_text("6")
