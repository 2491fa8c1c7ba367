"""Many authors in Chromium: the recorded run, then a visitor's own candidates."""

import pandas as pd
from playwright.sync_api import expect

from core.many.record import load_record
from tests.many_corpus import documents, name, unseen


def test_the_slider_trades_answers_for_precision(visit):
    visitor = visit()
    page = visitor.open("many_authors")
    expect(page.get_by_text("A recorded run")).to_be_in_viewport()
    expect(page.get_by_test_id("stVegaLiteChart")).to_have_count(3)
    page.get_by_role("slider").press("End")
    strict = load_record().outcome("rerank", 0.99)
    expect(page.get_by_text(f"for {strict.answered:.0%} of snippets")).to_be_in_viewport()
    assert "many.precision=99" in visitor.settle().url


def test_from_a_table_of_authors_to_a_verdict(visit, tmp_path):
    table = pd.DataFrame(map(vars, documents(20, posts=12)))[["author", "text"]]
    table.to_csv(path := tmp_path / "writers.csv", index=False)
    visitor = visit()
    page = visitor.open("your_texts")
    page.locator("input[type=file]").first.set_input_files(path)
    page.get_by_role("button", name="Save study").wait_for()
    visitor.settle()
    visitor.go("Many authors")
    expect(page.get_by_role("heading", level=1)).to_have_text("Which of 20 authors wrote this?")

    page.get_by_role("button", name="Paste or upload").click()
    box = page.get_by_placeholder("Paste a text here")
    for text, verdict in ((unseen(7), f"{name(7)} is the likeliest"), ("Short.", "Don't know who")):
        box.fill(text)
        box.press("Control+Enter")
        expect(page.get_by_text(verdict)).to_be_in_viewport()
        visitor.settle()
