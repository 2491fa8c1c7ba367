from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from benchmarks.serving import serve
from ui.shell.frame import SECTIONS


def settings_of(page):
    return parse_qs(urlsplit(page.url).query)


def chips(page):
    return page.get_by_test_id("stMultiSelect").first


def pick(page, word):
    page.get_by_role("combobox", name="Words").fill(word)
    page.get_by_role("option", name=word, exact=True).click()
    page.keyboard.press("Escape")


def test_picking_a_word_changes_the_figures_and_survives_pages_and_reloads(visit):
    visitor = visit()
    page = visitor.open(words="upon")
    training = page.get_by_test_id("stMetricValue").first
    expect(training).to_have_text("78%")
    pick(page, "on")
    expect(training).to_have_text("95%")
    visitor.settle()

    models = page.get_by_role("link", name="Models")
    models.hover()
    expect(models).to_have_attribute("href", "models?words=upon&words=on")
    visitor.go("Sentence length")
    page.reload()
    visitor.go("Models")
    expect(chips(page)).to_contain_text("upon")
    visitor.go("Word lab")
    expect(training).to_have_text("95%")
    assert settings_of(page) == {"words": ["upon", "on"]}


def test_a_deep_link_as_a_fresh_servers_first_request(visit):
    with serve() as fresh:
        visitor = visit(address=fresh.address)
        page = visitor.open("models", words=["whilst", "upon"])
        expect(page.get_by_role("heading", level=1)).to_contain_text("seven")
        expect(chips(page)).to_contain_text("whilst")
        expect(page.get_by_role("dialog")).to_have_count(0)
        links = page.get_by_test_id("stSidebar").get_by_role("link")
        expect(links).to_have_count(sum(map(len, SECTIONS.values())))
        visitor.go("Word lab")
        assert settings_of(page) == {"words": ["whilst", "upon"]}


def test_a_verdict_opens_down_to_its_sentences(visit, data):
    data("federalist/pg1404.txt")
    visitor = visit()
    page = visitor.open()
    page.locator('path[aria-label*="No. 63"]').last.dispatch_event("click")
    page.get_by_role("link", name="Read No. 63").click()
    expect(page.get_by_text("The Senate Continued")).to_be_visible()
    expect(page.locator("mark", has_text="whilst").first).to_be_attached()


def test_a_closed_mark_opens_again_and_the_toolbar_is_not_in_the_way(visit):
    visitor = visit()
    page = visitor.open(present="true")
    for _ in range(2):
        page.locator('path[aria-label*="No. 64"]').last.dispatch_event("click")
        expect(page.get_by_role("link", name="Read No. 64")).to_be_visible()
        page.get_by_test_id("stVegaLiteChart").last.hover()
        page.get_by_role("button", name="close icon").click()
        visitor.settle()
    page.get_by_test_id("stVegaLiteChart").hover()
    page.get_by_text("Compare", exact=True).click()
    expect(page.get_by_role("button", name="Pin these words")).to_be_visible()


def test_presets_and_the_back_button(visit):
    page = visit().open()
    page.get_by_role("button", name="Presets").click()
    page.get_by_text("The whole vocabulary").click()
    expect(page.get_by_text("8 of 12 disputed papers to Madison")).to_be_visible()
    page.go_back()
    expect(page.get_by_text("all 12 disputed papers to Madison")).to_be_visible()


def test_guess_first_then_reveal(visit):
    page = visit().open(guess="true")
    disputed = page.locator('path[aria-label*="Disputed"]')
    expect(page.locator('path[aria-label*="Jay"]').first).to_be_attached()
    expect(disputed).to_have_count(0)
    page.get_by_role("button", name="Reveal").click()
    expect(disputed).to_have_count(12)


def test_sharing(visit, server):
    page = visit().open(words="upon")
    page.get_by_role("button", name="Share this view").click()
    expect(page.get_by_role("dialog")).to_contain_text("make classroom")

    # The browser sends names under .test to loopback.
    room = server.address.replace("127.0.0.1", "room.test")
    page = visit(address=room).open("models", words="upon")
    page.get_by_role("button", name="Share this view").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text(f"{room}/models?words=upon")


def test_the_lesson_plan_from_link_to_link(visit, lesson_plan, data):
    data("federalist/pg1404.txt")
    visitor, outside = visit(), []
    visitor.page.on("request", lambda request: outside.append(urlsplit(request.url).hostname))
    for path, settings, answers in lesson_plan:
        main = visitor.open(path, **settings).get_by_test_id("stMain")
        for answer in answers:
            expect(main).to_contain_text(answer.split()[-1])
        expect(main).to_contain_text("Try this.")
    scripts = {f"pages/{path}.py" if path else "app.py" for path, *_ in lesson_plan}
    assert scripts >= {script for script, _ in SECTIONS["Lesson"].values()}
    assert set(outside) <= {"127.0.0.1", None}


def test_lesson_pages_fit_a_phone(visit):
    visitor = visit(390, 844)
    for script, _ in SECTIONS["Lesson"].values():
        path = "" if script == "app.py" else script.removeprefix("pages/").removesuffix(".py")
        main = visitor.open(path).get_by_test_id("stMain")
        assert main.evaluate("main => main.scrollWidth") <= 390


def test_a_table_saves_as_a_safe_csv_and_a_chart_as_a_picture(visit):
    page = visit().open("favorite_words", table=["--", "upon"])
    expect(page.locator('button[aria-label^="Download as CSV"]').last).to_have_css(
        "display", "none"
    )
    with page.expect_download() as table:
        page.get_by_role("button", name="Download CSV").last.click()
    assert table.value.path().read_text(encoding="utf-8-sig").splitlines()[1].startswith("'--,")
    page.get_by_test_id("stVegaLiteChart").hover()
    with page.expect_download() as picture:
        page.get_by_role("button", name="Download as PNG").click()
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")


def enter(visitor, label, typed):
    box = visitor.page.get_by_role("combobox", name=label, exact=True)
    box.scroll_into_view_if_needed()  # Scrolling after the typing would close the list.
    visitor.settle()
    box.fill(typed)
    visitor.page.keyboard.press("Enter")
    return settings_of(visitor.settle())


def test_the_word_bar_takes_exactly_what_is_typed_or_pasted(visit):
    visitor = visit()
    page = visitor.open(words="by")
    for typed in ("an", " State ", "TERM", "an", "upon, whilst on", "zzzz"):
        enter(visitor, "Words", typed)
    expect(page.get_by_text("no text has them: zzzz")).to_be_visible()
    words = ["by", "an", "state", "term", "upon", "whilst", "on", "obviated"]
    assert enter(visitor, "Words", "obviated")["words"] == words
    assert chips(page).inner_text().split() == words


def test_the_other_word_boxes_do_too(visit, data):
    data("federalist/pg1404.txt")
    visitor = visit()
    visitor.open("favorite_words")
    enter(visitor, "Words in the table", "an")
    assert enter(visitor, "Words in the table", "Upon, on")["table"] == ["an", "upon", "on"]
    visitor.open("read_a_text", view="concordance")
    assert enter(visitor, "Word", "State")["word"] == ["state"]
    assert enter(visitor, "Word", "upon, whilst on")["word"] == ["upon", "whilst", "on"]
    assert enter(visitor, "Word", "term ")["word"] == ["term"]
    visitor.open("rate_thresholds", rules="by").get_by_role("button", name="Edit the rules").click()
    assert enter(visitor, "Rule 1", "an")["rules"] == ["an"]
    assert enter(visitor, "Add a rule", "upon, whilst on")["rules"] == [
        "an",
        "upon",
        "whilst",
        "on",
    ]


def bottom_of(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def test_the_first_screen_needs_no_scrolling(visit):
    visitor = visit()
    for settings in ({}, {"present": "true"}):
        page = visitor.open(**settings)
        assert bottom_of(page.get_by_text("← Hamilton · evidence · Madison →")) <= 720


def test_a_phone_needs_no_typing_and_its_sidebar_closes(visit):
    visitor = visit(390, 844)
    page = visitor.open()
    assert bottom_of(page.get_by_role("button", name="No. 63: Madison")) <= 700
    page.get_by_role("button", name="Add on").click()
    expect(page.get_by_test_id("stMetricDelta").first).to_have_text("-3")
    page.get_by_role("button", name="No. 55: Madison").click()
    expect(page.get_by_text("The Total Number of the House")).to_be_in_viewport()
    page.get_by_test_id("stExpandSidebarButton").click()
    visitor.settle()
    visitor.go("Rate thresholds")
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")


def test_compare_shows_its_scores_on_a_phone_and_removes_one_entry(visit):
    page = visit(390, 844).open(show="pins", pin=["upon on", "by", "on upon"])
    expect(page.get_by_role("row")).to_have_count(3)
    score = page.get_by_role("cell", name="62").last.bounding_box()
    assert score["x"] + score["width"] <= 390
    page.get_by_role("button", name="Remove on, upon").click()
    expect(page.get_by_role("row")).to_have_count(2)
    assert settings_of(page)["pin"] == ["by"]


def test_a_clicker_works_the_lesson(visit, data):
    data("federalist/pg1404.txt")
    visitor = visit()
    page = visitor.open(present="true")
    page.get_by_role("link", name="Start the lesson").click()
    expect(page.get_by_text("Who wrote this?")).to_be_visible()
    for key, step in (("PageDown", 2), ("ArrowRight", 3), ("PageUp", 2), ("ArrowLeft", 1)):
        visitor.settle().keyboard.press(key)
        expect(page.get_by_text(f"{step}/10")).to_be_visible()
    assert settings_of(visitor.settle())["present"] == ["true"]


def test_a_forgery_is_judged_as_it_is_typed_and_outlasts_a_reload(visit):
    visitor = visit()
    page = visitor.open("forge")
    page.get_by_role("textbox", name="Your text").fill("Whilst")
    expect(page.get_by_text("toward Madison")).to_be_visible()
    page.keyboard.type(" upon upon")
    expect(page.locator("mark", has_text="upon")).to_have_count(2)
    visitor.settle().reload()
    expect(page.get_by_role("textbox", name="Your text")).to_have_value("Whilst upon upon")


def test_a_table_is_larger_in_presenter_mode_and_stays_in_the_page(visit):
    visitor, heights = visit(), []
    for settings in ({}, {"present": "true"}):
        page = visitor.open("favorite_words", table=["upon", "on"], **settings)
        heights.append(page.get_by_test_id("stDataFrame").last.bounding_box()["height"])
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 1280
    assert heights[1] > 1.25 * heights[0]
