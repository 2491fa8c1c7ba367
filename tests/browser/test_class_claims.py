"""A teacher checks a class in Chromium."""

import pandas as pd
from playwright.sync_api import expect

from tests.browser.test_workbench import load
from tests.made_up_authors import library, save, write


def test_from_earlier_work_to_the_answers_as_a_file(visit, tmp_path):
    new = tmp_path / "new"
    for name, writer in (("W1", 1), ("W2", 7), ("W5", 5)):
        (new / name).mkdir(parents=True)
        (new / name / "essay.txt").write_text(write(writer, 600))
    visitor = visit()
    load(visitor, save(library(12, length=300), tmp_path / "earlier"))
    page = visitor.go("Verify")
    page.get_by_text("A whole class").click()
    page.get_by_role("tab", name="Folder").click()
    visitor.settle().locator("input[type=file][webkitdirectory]").set_input_files(new)
    expect(page.get_by_text("“Unlike their earlier work” for 1")).to_be_in_viewport()
    with page.expect_download() as saved:
        visitor.settle().get_by_role("button", name="Download claims.csv").click()
    answers = pd.read_csv(saved.value.path()).set_index("claimed").verdict
    assert answers["W2"] == "Unlike their earlier work"
