"""A visitor's work outlasts a reload and a dropped connection, for their browser tab alone."""

import pytest
from playwright.sync_api import expect

from benchmarks.serving import serve, streamlit_command
from core.reading.study_file import open_study
from tests.browser.test_lesson import settings_of
from tests.browser.test_own_texts import (
    PRIVATE,
    ROW_PIXELS,
    archive,  # noqa: F401 - a fixture
    download,
    figure,
    load,
    retype,
)

KEEP_THE_SOCKET = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) { window.socket = this; send.call(this, message); };
"""


@pytest.fixture(scope="module")
def forgetful_server():
    """Streamlit's own session is gone a second after the connection is."""
    options = ["--server.disconnectedSessionTTL=1", "--server.maxUploadSize=3"]
    with serve([*streamlit_command(), *options]) as server:
        yield server


@pytest.fixture
def owner(visit, forgetful_server, archive):  # noqa: F811
    visitor = visit(address=forgetful_server.address)
    visitor.page.add_init_script(KEEP_THE_SOCKET)
    load(visitor, archive)
    return visitor


def go_offline_and_back(visitor):
    page, state = visitor.page, "data-test-connection-state"
    page.context.set_offline(True)
    page.evaluate("socket.close()")
    expect(page.get_by_test_id("stApp")).not_to_have_attribute(state, "CONNECTED")
    page.wait_for_timeout(2_500)
    page.context.set_offline(False)
    expect(page.get_by_test_id("stApp")).to_have_attribute(state, "CONNECTED")
    return visitor.settle()


def saved_study(page):
    return open_study(download(page, "Save study").path().read_bytes())


def test_work_outlasts_a_reload_and_a_cut_and_nobody_else_sees_it(owner, visit, forgetful_server):
    page = owner.page
    retype(owner, table=1, row=0, across=0.45, value="Quentin")
    expect(figure(page, "Authors")).to_have_text("2")
    owner.go("Style map").get_by_role("radio", name="Tree").click()
    owner.settle().get_by_role("button", name="Add to report").click()
    expect(page.get_by_text("1 added")).to_be_visible()

    page.reload()
    expect(page.get_by_text("1 added")).to_be_visible()
    go_offline_and_back(owner).get_by_role("radio", name="MDS").click()
    expect(page.get_by_text("The flat map that best keeps the distances")).to_be_visible()
    expect(page.get_by_text("1 added")).to_be_visible()

    owner.go("Your texts")
    study = saved_study(go_offline_and_back(owner))
    assert (len(study.loaded), study.loaded.authors) == (12, ("Quentin", "Zelda"))
    assert study.settings["map.view"] == ["MDS"]

    seen = visit(address=forgetful_server.address).open(f"your_texts?{page.url.partition('?')[2]}")
    expect(seen.get_by_text("don't travel with it")).to_be_visible()
    assert not [word for word in PRIVATE if word in seen.locator("body").text_content()]


def test_a_label_typed_without_enter_is_saved(owner):
    page = owner.settle()
    grid = page.get_by_test_id("stDataFrame").nth(1)
    grid.click(position={"x": grid.bounding_box()["width"] * 0.45, "y": ROW_PIXELS * 1.5})
    page.wait_for_timeout(300)
    page.keyboard.press("Enter")
    page.locator("#portal textarea").fill("Yolanda")
    assert saved_study(page).loaded.authors == ("Quentin", "Yolanda", "Zelda")


def test_texts_that_are_gone_are_missed_at_once_and_bring_their_settings_back(owner, archive):  # noqa: F811
    page = owner.go("Style map")
    page.get_by_role("radio", name="Tree").click()
    owner.go("Your texts")
    # The server knows this secret no better than it would know any after a restart.
    page.evaluate("publiusTab.tab.secret = '0'.repeat(32)")
    expect(go_offline_and_back(owner).get_by_text("no longer holds your texts")).to_be_visible()
    page.locator("input[type=file]").first.set_input_files(archive)
    expect(figure(page, "Documents")).to_have_text("12")
    expect(page.get_by_text("no longer holds your texts")).to_have_count(0)
    assert settings_of(owner.settle()) == {"own": ["true"], "map.view": ["Tree"]}


def test_forgotten_texts_do_not_come_back(owner):
    page, link = owner.settle(), owner.page.url
    page.get_by_role("button", name="Forget my texts").click()
    owner.settle().get_by_role("button", name="Forget them now").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Whose texts")
    page.goto(link)
    expect(page.get_by_text("don't travel with it")).to_be_visible()


def test_the_stated_upload_limit_is_the_one_that_a_host_gave_streamlit(visit, forgetful_server):
    page = visit(address=forgetful_server.address).open("your_texts")
    expect(page.get_by_text("Limits: 3 MB of files")).to_be_visible()
    expect(page.get_by_text("3MB per file").first).to_be_visible()
