"""The clicker, the word box and the way out of the lesson, at a desk and on a phone."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect


def settings_of(page):
    return parse_qs(urlsplit(page.url).query)


def is_within(locator, width):
    box = locator.bounding_box()
    return box["x"] >= 0 and box["x"] + box["width"] <= width


def test_leaving_the_lesson_brings_back_the_view_from_before_it(visit, data):
    data("federalist/pg1404.txt")
    visitor = visit()
    page = visitor.open(words="upon")
    page.get_by_role("button", name="Add on").click()
    visitor.settle().get_by_role("link", name="Start the lesson").click()
    visitor.settle().reload()
    page.get_by_role("button", name="Reveal").wait_for()
    visitor.settle().get_by_role("button", name="Exit").click()
    expect(page.get_by_role("link", name="Start the lesson")).to_be_visible()
    assert settings_of(visitor.settle()) == {"words": ["upon", "on"]}


def test_the_clicker_works_after_a_switch_and_leaves_a_draft_alone(visit):
    visitor = visit()
    page = visitor.open("rate_thresholds", step=8)
    page.get_by_text("Words only", exact=True).first.click()
    visitor.settle().keyboard.press("ArrowLeft")
    expect(page.get_by_text("7/10")).to_be_visible()

    page = visitor.open("forge", step=10)
    page.get_by_role("textbox", name="Your text").click()
    page.keyboard.press("PageDown")
    assert settings_of(visitor.settle())["step"] == ["10"]
    page.get_by_text("Word rates").click()
    visitor.settle().keyboard.press("ArrowRight")
    expect(page.get_by_role("link", name="Start the lesson")).to_be_visible()


def test_the_clicker_works_in_a_frame_that_nobody_has_clicked(visit):
    visitor = visit()
    page = visitor.page
    page.goto(f"{visitor.address}/_stcore/health")
    page.set_content(f'<iframe src="{visitor.address}/?step=5" width=1200 height=700></iframe>')
    inside = page.frame_locator("iframe")
    expect(inside.get_by_test_id("stMetric")).to_have_count(3)
    expect(page.locator("iframe")).to_be_focused()
    page.keyboard.press("PageDown")
    expect(inside.get_by_text("6/10")).to_be_visible()


def test_the_word_box_is_ready_for_the_next_word_whatever_was_typed(visit):
    visitor = visit()
    page = visitor.open(words="upon")
    page.get_by_role("combobox", name="Words").click()
    for typed in ("upon", "a", "zzzz", "on", "“whilst”, 'by'.", "there."):
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
        visitor.settle()
        expect(page.get_by_role("listbox")).to_have_count(0)
    assert settings_of(page)["words"] == ["upon", "a", "on", "whilst", "by", "there"]


def test_menus_and_lines_fit_a_phone(visit, data):
    data("federalist/pg1404.txt")
    visitor = visit(390, 844, has_touch=True)
    page = visitor.open("compete")
    page.get_by_role("combobox", name="Words").tap()
    page.keyboard.type("upo")
    page.get_by_role("option", name="upon", exact=True).tap()
    visitor.settle().get_by_role("button", name="Enter these words").tap()
    expect(page.get_by_text("Yours", exact=True)).to_be_visible()

    visitor.open().get_by_role("button", name="Presets").tap()
    assert all(is_within(each, 390) for each in visitor.settle().get_by_role("menuitem").all())
    visitor.open("rate_thresholds").get_by_role("button", name="Edit the rules").tap()
    deletes = visitor.settle().get_by_role("button", name="delete icon").all()
    assert [is_within(each, 390) for each in deletes] == [True] * 3
    line = visitor.open("read_a_text", view="concordance", word="whilst").locator(".before").first
    assert is_within(line, 390) and len(line.inner_text()) > 30


def test_the_sidebar_at_its_longest_fits_a_projector(visit):
    visitor = visit()
    page = visitor.open("your_texts")
    files = [
        {"name": name, "mimeType": "text/plain", "buffer": name.encode()}
        for name in ("Ann_a.txt", "Ann_b.txt", "Bob_c.txt")
    ]
    page.locator("input[type=file]").first.set_input_files(files)
    expect(page.get_by_role("button", name="Back to the Federalist")).to_be_visible()
    last = visitor.settle().get_by_role("button", name="Share this view").bounding_box()
    assert last["y"] + last["height"] <= 720
