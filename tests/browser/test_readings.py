"""A Moodle download, from upload to verdict."""

import random
import zipfile

from playwright.sync_api import expect

HABITS = {"Zelda Okoye": "whilst amongst upon", "Quentin Roy": "while among on"}
COMMON = "the of and to a in it was that river house morning road letter garden window"


def essay(author, seed):
    words = f"{COMMON} {HABITS[author]}".split()
    return " ".join(random.Random(f"{author}{seed}").choices(words, k=600)) + "."


def moodle_zip(path, numbers, **more):
    with zipfile.ZipFile(path, "w") as packed:
        for place, author in enumerate(HABITS):
            for number in numbers:
                folder = f"{author}_{number}0{place}_assignsubmission_file_"
                packed.writestr(f"{folder}/essay.txt", essay(author, number))
        for name, text in more.items():
            packed.writestr(f"unknown/{name}.txt", text)
    return path


def test_from_a_moodle_download_to_a_verdict(visit, tmp_path):
    def figure(name):
        return page.get_by_test_id("stMetric").filter(has_text=name).get_by_test_id("stMetricValue")

    visitor = visit()
    page = visitor.open("your_texts")
    page.locator("input[type=file]").first.set_input_files(moodle_zip(tmp_path / "a.zip", [1, 2]))
    expect(figure("Authors")).to_have_text("2")
    expect(figure("Documents")).to_have_text("4")

    later = moodle_zip(tmp_path / "b.zip", [2, 3, 4, 5], riddle=essay("Zelda Okoye", 9))
    visitor.settle().get_by_text("Add more texts").click()
    page.locator("input[type=file]").first.set_input_files(later)
    expect(figure("Documents")).to_have_text("11")
    expect(figure("Authors")).to_have_text("2")

    visitor.go("Attribute")
    with page.expect_download() as started:
        page.get_by_role("button", name="Download report").click()
    report = started.value.path().read_text(encoding="utf-8")
    assert "Zelda Okoye" in report[report.index("riddle.txt") :][:200]
