"""Attribute, Style map, Rolling and Verify in Chromium."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from tests.made_up_authors import library, save, write

LABEL_BOXES = """labels => labels.map(label => {
    const box = label.getBoundingClientRect();
    return [box.left, box.top + 3, box.right, box.bottom - 3];  // Less the line's leading.
})"""


def load(visitor, folder):
    page = visitor.open("your_texts")
    page.locator("input[type=file]").first.set_input_files(sorted(folder.iterdir()))
    page.get_by_role("button", name="Save study").wait_for()
    visitor.settle()


def first_chart(page):
    return page.get_by_test_id("stVegaLiteChart").first


@pytest.mark.parametrize("present", ["false", "true"])
def test_every_paper_is_labelled_and_no_labels_overlap(visit, present):
    labels = first_chart(visit().open("style_map", present=present)).locator(".role-mark text")
    expect(labels).to_have_count(85)
    boxes = np.array(labels.evaluate_all(LABEL_BOXES))
    starts_before_end = (boxes[:, None, :2] < boxes[:, 2:]).all(axis=2)
    assert (starts_before_end & starts_before_end.T).sum() == 85


def test_with_no_unknown_text_the_whole_confusion_matrix_is_on_the_first_screen(visit):
    box = first_chart(visit().open("attribute", case="brontes")).bounding_box()
    assert box["y"] + box["height"] <= 720


def test_from_the_map_to_a_texts_neighbors_and_the_edge_list(visit):
    visitor = visit()
    page = visitor.open("style_map", **{"map.table": "edges"})
    page.get_by_role("radio", name="Heat map").click()
    expect(first_chart(visitor.settle()).locator("canvas")).to_be_visible()
    for view in ("Stability", "Tree"):
        page.get_by_role("radio", name=view).click()
        expect(first_chart(visitor.settle()).locator("text", has_text="No. ")).to_have_count(85)
    for _ in range(2):
        first_chart(visitor.settle()).locator("path[aria-label*='Label: No. 10;']").click()
        expect(page.get_by_role("dialog")).to_contain_text("From No. 10")
        visitor.settle().keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
    visitor.settle().get_by_text("Tables: distances").click()
    visitor.settle()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    assert download.value.path().read_bytes().startswith(b"Source,")
    edges = pd.read_csv(download.value.path())
    assert list(edges) == ["Source", "Target", "Weight", "Type"]
    assert len({*edges.Source, *edges.Target}) == 85


def test_a_click_on_the_rolling_chart_opens_that_passage(visit, data):
    data("federalist/pg1404.txt")
    visitor = visit()
    page = visitor.open("rolling", text="No. 51")
    passage = page.get_by_test_id("stText")
    before = passage.inner_text()
    first_chart(page).locator(".role-mark.mark-rect").last.locator("path").last.click()
    expect(passage).not_to_have_text(before)
    expect(passage).to_be_in_viewport()
    after = passage.inner_text()
    page.reload()
    expect(passage).to_have_text(after)


def test_verify_a_pasted_text_against_ones_own_corpus(visit, tmp_path):
    visitor = visit()
    load(visitor, save(library(10, works=2), tmp_path / "known"))
    page = visitor.go("Verify")
    page.get_by_role("button", name="Another text").click()
    visitor.settle()
    for author, verdict in ((0, "Yes. The chance that W0"), (4, "No. The chance that W0")):
        page.get_by_placeholder("Paste a text here").fill(write(author, 500))
        page.keyboard.press("Control+Enter")
        expect(page.get_by_text(verdict)).to_be_in_viewport()
