"""Files saved from the Workbench, each straight after a computation that no one has asked for."""

import pandas as pd
import pytest
from playwright.sync_api import expect


def download(page, name, within=None):
    with page.expect_download() as started:
        (within or page).get_by_role("button", name=name).first.click()
    return started.value.path()


@pytest.mark.parametrize(
    ("path", "panel"),
    [
        ("style_map", "Tables: distances"),
        ("attribute", "The confusion matrix as a table"),
        ("group", "Tables: every"),
        ("verify", "The evidence"),
        ("rolling", "Every stretch"),
    ],
)
def test_the_first_download_from_a_panel_gives_its_file(visit, data, path, panel):
    if path == "rolling":
        data("federalist/pg1404.txt")
    visitor = visit()
    # A result with words left out is never shared, so this visitor has to compute it.
    page = visitor.open(path, leave="congress")
    opened = page.get_by_test_id("stExpander").filter(has_text=panel)
    opened.locator("summary").click()
    visitor.settle()
    assert len(pd.read_csv(download(page, "Download CSV", opened)))
    expect(opened.get_by_role("button", name="Download CSV").first).to_be_visible()


def test_a_report_gathers_results_from_several_pages_and_a_chart_is_saved_for_print(visit):
    visitor = visit(color_scheme="dark")
    page = visitor.open("attribute")
    page.get_by_role("button", name="Add to report").click()
    visitor.settle()
    visitor.go("Style map")
    for view in ("Tree", "Consensus"):
        page.get_by_role("radio", name=view).click()
        visitor.settle().get_by_role("button", name="Add to report").click()
        visitor.settle()
    page.get_by_role("button", name="Remove").nth(1).click()
    expect(page.get_by_text("2 added")).to_be_visible()

    report = download(visitor.settle(), "Download report").read_text(encoding="utf-8")
    assert "Disputed: Madison" in report and "(Consensus)" in report and "(Tree)" not in report
    assert download(page, "PDF").read_bytes().startswith(b"%PDF")
    drawing = download(page, "SVG").read_text(encoding="utf-8")
    assert ">No. 49<" in drawing and "#31333F" in drawing and "#E6E6EB" not in drawing
