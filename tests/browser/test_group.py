"""Group in a real browser."""

from playwright.sync_api import expect


def test_a_click_on_a_cell_opens_that_pair_and_the_link_keeps_it(visit):
    visitor = visit()
    page = visitor.open("group", case="brontes")
    cell = '[aria-label*="First: Agnes Grey; Second: Wuthering Heights"]'
    page.locator(cell).click()
    visitor.settle()
    heading = "What “Agnes Grey” and “Wuthering Heights” share"
    expect(page.get_by_role("heading", name=heading)).to_be_in_viewport()

    page.reload()
    expect(page.get_by_role("heading", name=heading)).to_be_visible()
