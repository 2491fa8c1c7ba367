"""The one journey that `make test` makes in a browser. It needs no data folder."""

from playwright.sync_api import expect

from tests.browser.test_own_texts import archive, load  # noqa: F401 - a fixture


def test_from_the_word_lab_to_a_verdict_on_ones_own_texts(visit, archive):  # noqa: F811
    visitor = visit()
    page = visitor.open(words="upon")
    training = page.get_by_test_id("stMetricValue").first
    expect(training).to_have_text("78%")
    page.get_by_role("combobox", name="Words").fill("on")
    page.get_by_role("option", name="on", exact=True).click()
    # Read with no further waiting, so that this also tests `settle`.
    assert visitor.settle().get_by_test_id("stMetricValue").first.inner_text() == "95%"

    load(visitor, archive)
    expect(visitor.go("Attribute").get_by_test_id("stMain")).to_contain_text("Zelda")
