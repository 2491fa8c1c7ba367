"""The link, the widgets and the corpus stay in step, whatever the order or pace of clicks."""

from playwright.sync_api import expect

from tests.browser.test_lesson import settings_of
from tests.browser.test_workbench import load
from tests.made_up_authors import library, save

# Holds back what the server says, as a slow network would, until `release()`.
SLOW_NETWORK = """
const listen = WebSocket.prototype.addEventListener;
let held = null;
window.hold = () => { held = []; };
window.release = () => { held.forEach(deliver => deliver()); held = null; };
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
    expect(heading(page)).to_contain_text("from Madison")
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
