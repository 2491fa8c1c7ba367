"""The link, the widgets and the corpus stay in step, whatever the order or pace of clicks."""

import pytest
from playwright.sync_api import expect

from core.charts.base import INK_ON_DARK, INK_ON_LIGHT
from tests.browser.test_lesson import chips, pick, settings_of
from tests.browser.test_workbench import load
from tests.made_up_authors import library, save

# Holds back what the server says, as a slow network would, until `release()` or `letOneIn()`.
SLOW_NETWORK = """
const listen = WebSocket.prototype.addEventListener;
let held = null;
window.hold = () => { held = []; };
window.release = () => { held.forEach(deliver => deliver()); held = null; };
window.letOneIn = () => held.shift()();
window.heldCount = () => held.length;
WebSocket.prototype.addEventListener = function (kind, handle) {
    const late = event => held ? held.push(() => handle(event)) : handle(event);
    listen.call(this, kind, kind === "message" ? late : handle);
};
"""


def heading(page):
    return page.get_by_role("heading", level=1)


def test_back_undoes_a_setting_in_a_closed_popover_for_good(visit):
    visitor = visit()
    page = visitor.open()
    page.get_by_role("button", name="Settings").click()
    visitor.settle().get_by_role("combobox", name="Second author").click()
    page.get_by_role("option", name="Jay").click()
    expect(heading(page)).to_contain_text("from Jay")
    heading(visitor.settle()).click()
    expect(page.get_by_role("combobox", name="Second author")).to_have_count(0)
    page.go_back()
    expect(heading(page)).to_contain_text("Hamilton or Madison")
    visitor.settle().get_by_role("radio", name="Compare").click()
    expect(page.get_by_role("button", name="Pin these words")).to_be_visible()
    assert settings_of(visitor.settle()) == {"show": ["pins"]}


def test_a_second_click_keeps_one_that_the_server_has_yet_to_confirm(visit):
    visitor = visit()
    visitor.page.add_init_script(SLOW_NETWORK)
    page = visitor.open()
    page.evaluate("hold()")
    page.get_by_role("radio", name="Word rates").click()
    page.wait_for_function("heldCount() > 10")
    page.get_by_role("radio", name="Compare").click()
    page.wait_for_timeout(300)
    page.evaluate("release()")
    expect(page.get_by_role("button", name="Pin these words")).to_be_visible()
    assert settings_of(visitor.settle()) == {"model": ["word-rates"], "show": ["pins"]}


def test_each_corpus_keeps_its_own_settings(visit, tmp_path):
    visitor = visit()
    load(visitor, save(library(3, works=2), tmp_path / "known"))
    page = visitor.go("Word lab")
    page.get_by_role("radio", name="Drop a word").click()
    visitor.settle().get_by_role("button", name="Back to the Federalist").click()
    expect(heading(page)).to_contain_text("Hamilton")
    visitor.settle().get_by_role("radio", name="Compare").click()
    expect(page.get_by_role("button", name="Pin these words")).to_be_visible()
    assert settings_of(visitor.settle()) == {"show": ["pins"]}

    page.get_by_role("button", name="Back to your texts").click()
    expect(heading(page)).to_contain_text("W0")
    assert settings_of(visitor.settle()) == {"show": ["drop"], "own": ["true"]}
    page.go_back()
    expect(heading(page)).to_contain_text("Hamilton")


def test_a_popover_first_opened_after_a_click_keeps_the_links_settings(visit):
    visitor, link = visit(), {"map.top": ["500"], "map.distance": ["eder"]}
    page = visitor.open("style_map", **link)
    page.get_by_role("radio", name="Tree").click()
    visitor.settle().get_by_role("button", name="Settings").click()
    expect(visitor.settle().get_by_role("combobox", name="Distance")).to_have_value("Eder's Delta")
    page.keyboard.press("Escape")
    page.get_by_role("radio", name="MDS").click()
    expect(visitor.settle().get_by_text("Eder's Delta on the 500 commonest").first).to_be_visible()
    assert settings_of(page) == {**link, "map.view": ["MDS"]}


def replace_the_words(visitor):
    visitor.page.get_by_role("button", name="Clear all").click()
    for word in ("upon", "on"):
        pick(visitor.settle(), word)
    return settings_of(visitor.settle())


def test_an_emptied_word_box_leaves_the_view_and_the_model(visit):
    visitor, link = visit(), {"show": ["pins"], "model": ["word-rates"]}
    page = visitor.open(**link)
    assert replace_the_words(visitor) == {**link, "words": ["upon", "on"]}
    for chosen in ("Compare", "Word rates"):
        expect(page.get_by_role("radio", name=chosen)).to_be_checked()


def test_an_emptied_word_box_leaves_the_text_being_read(visit, data):
    data("federalist/pg1404.txt")
    visitor = visit()
    page = visitor.open("read_a_text", text="No. 55")
    assert replace_the_words(visitor) == {"text": ["No. 55"], "words": ["upon", "on"]}
    expect(page.get_by_role("combobox", name="Text")).to_have_value("No. 55 · Disputed")


@pytest.mark.parametrize("second", [("button", "Share this view"), ("link", "Favorite words")])
def test_a_button_or_link_keeps_a_click_that_the_server_has_yet_to_confirm(visit, second):
    visitor = visit()
    visitor.page.add_init_script(SLOW_NETWORK)
    page = visitor.open("sentence_length")
    page.evaluate("hold()")
    page.get_by_role("radio", name="Words").click()
    page.wait_for_function("heldCount() > 10")
    page.get_by_role(second[0], name=second[1]).click()
    page.wait_for_timeout(300)
    page.evaluate("release()")
    visitor.settle()
    assert settings_of(visitor.settle()) == {"unit": ["word"]}


@pytest.mark.parametrize("late", [0, 8])
def test_back_after_a_word_change_and_a_link_returns_to_those_words(visit, late):
    visitor = visit()
    visitor.page.add_init_script(SLOW_NETWORK)
    page = visitor.open(words="upon")
    pick(page, "on")
    visitor.settle().evaluate("hold()")
    page.get_by_role("link", name="Rate thresholds").click()
    page.wait_for_function("heldCount() > 10")
    for _ in range(late):
        page.evaluate("letOneIn()")
        page.wait_for_timeout(150)
    page.evaluate("release()")
    expect(page).to_have_title("Rate thresholds · Publius")
    assert settings_of(visitor.settle()) == {"words": ["upon", "on"]}
    page.go_back()
    expect(page).to_have_title("Word lab · Publius")
    visitor.settle()
    assert chips(page).inner_text().split() == ["upon", "on"]
    page.go_back()
    expect(page.get_by_test_id("stMetricValue").first).to_have_text("78%")


def test_charts_follow_a_change_of_theme(visit):
    visitor = visit(color_scheme="light")
    page = visitor.open("sentence_length")
    label = page.locator(".role-axis-label text").first
    expect(label).to_have_attribute("fill", INK_ON_LIGHT)
    page.emulate_media(color_scheme="dark")
    expect(label).to_have_attribute("fill", INK_ON_DARK)
    page.get_by_test_id("stMainMenu").get_by_role("button").click()
    page.get_by_role("menuitemradio", name="Light").click()
    expect(label).to_have_attribute("fill", INK_ON_LIGHT)
