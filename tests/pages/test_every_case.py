"""No page that a case offers, and no link on one, ends in a refusal."""

import re
from urllib.parse import parse_qs

import pytest

from core.cases import built_in_cases, get_built_in
from ui.components.widgets import script_of

# Boxes that refuse nothing. Under the last, a class can still be hosted, and can vote.
ADVICE = ("**Try this.**", "**Use it with care.**", "**These texts are too few for a competition")
ASKS_FOR_LABELS = re.compile(r"\b(label|mark) (some|one|them|a text)\b", re.IGNORECASE)


def links_in(block):
    links = (each.proto for each in block.get("page_link"))
    return {(each.page, each.query_string): each.label for each in links if not each.external}


@pytest.mark.parametrize("name", built_in_cases())
def test_every_offered_page_and_every_link_on_it_gives_a_result(open_page, words_on, data, name):
    case = get_built_in(name)
    data(case.source.stand_in)
    seen = {}

    def follow(links):
        """Opens each link, and gives the links on the pages that they lead to."""
        further = {}
        for (page, query), label in links.items():
            if (page, query) in seen:
                continue
            app = open_page(script_of(page), **parse_qs(query, keep_blank_values=True))
            boxes = [each.value for each in (*app.info, *app.warning, *app.error)]
            assert [each for each in boxes if not each.startswith(ADVICE)] == [], (label, query)
            if page != "your_texts":
                said = " ".join([words_on(app), *links_in(app.main).values()])
                assert not ASKS_FOR_LABELS.search(said), (label, query)
            seen[page, query] = label
            further |= links_in(app.main)
        return further

    sidebar = links_in(open_page(script_of(case.page), case=name).sidebar)
    links = follow(follow(sidebar))
    # The lesson is the one long chain of links.
    while onward := {link: label for link, label in links.items() if label in ("Next", "Finish")}:
        links = follow(onward)
    assert len(seen) > len(sidebar) >= 6


@pytest.mark.parametrize("name", built_in_cases())
def test_a_cases_bare_address_names_the_work_and_asks_its_question(open_page, words_on, name):
    case = get_built_in(name)
    first_page = open_page(script_of(case.page), case=name)
    assert first_page.title[0].value == case.question
    assert case.title in words_on(first_page)


def test_an_address_that_a_case_cannot_support_leads_to_one_that_it_can(open_page):
    question = get_built_in("red-chamber").question
    assert open_page(case="red-chamber").title[0].value == question
    app = open_page("pages/models.py", case="red-chamber")
    assert "needs known texts by two authors" in app.info[0].value
    assert f"**{question}**" in links_in(app.main).values()
    assert "Models" not in links_in(app.sidebar).values()
