"""A visitor sees what was set aside, and counts it after all."""

from playwright.sync_api import expect

from tests import sample_essays as essay


def test_a_struck_quotation_is_counted_after_all(visit):
    visitor = visit()
    page = visitor.open("your_texts")
    names = {"Ann_wheel.docx": "docx", "Bob_wheel.odt": "odt"}
    files = [
        {"name": n, "mimeType": "text/plain", "buffer": essay.ESSAY[k]} for n, k in names.items()
    ]
    page.locator("input[type=file]").first.set_input_files(files)
    page.locator("summary").filter(has_text="See how a text was read").click()
    struck = page.locator("del").filter(has_text=essay.QUOTATION)
    expect(struck).to_be_visible()
    visitor.settle().get_by_text("Quotations (18 words)").click()
    expect(struck).to_have_count(0)
    expect(visitor.settle().locator("div[dir=auto]").last).to_contain_text(essay.QUOTATION)
    expect(page.locator("del").filter(has_text=essay.NOTE)).to_be_visible()
