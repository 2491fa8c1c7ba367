"""Who wrote with whom, among texts with no labels or among accounts and pen names."""

import streamlit as st

from core.cases import scholars
from core.charts.base import PICK
from core.grouping import Grouping, can_pool, group, megabytes_needed
from core.grouping.description import opening_pair
from core.report.wording import percent
from ui.components import casebook, report, results
from ui.components import features as controls
from ui.components.widgets import secondary, try_this
from ui.shell import frame, session, settings
from ui.shell.cache import cached

POOLED, ALONE = "Labels", "Each text"


def pair_in_link(result: Grouping, key: str) -> tuple[int, int]:
    """The link holds two rows of `result.items`, as "4-17"."""
    rows = {str(row): row for row in range(len(result.items))}
    first, _, second = settings.read_text(key).partition("-")
    if first not in rows:
        return opening_pair(result)
    if second not in rows or second == first:
        return rows[first], partners_of(result, rows[first])[0]
    return rows[first], rows[second]


def partners_of(result: Grouping, row: int) -> list[int]:
    """The other items, the likeliest first."""
    likeliest_first = (-result.chances.to_numpy()[row]).argsort(kind="stable")
    return [other for other in likeliest_first.tolist() if other != row]


def pair_control(result: Grouping, key: str, first: int, second: int) -> None:
    """Choosing the first of a pair also chooses its likeliest partner."""
    titles, chances = list(result.items["title"]), result.chances.to_numpy()[first]
    partners = {
        row: f"{titles[row]} ({percent(chances[row])})" for row in partners_of(result, first)
    }
    left, right = st.columns(2)
    left.selectbox(
        "First",
        range(len(titles)),
        first,
        format_func=titles.__getitem__,
        **settings.control(
            "group.first", first, lambda row: settings.write(key, row), hash(tuple(titles))
        ),
    )
    right.selectbox(
        "Second",
        partners,
        list(partners).index(second),
        format_func=partners.__getitem__,
        **settings.control(
            "group.second",
            second,
            lambda row: settings.write(key, f"{first}-{row}"),
            (first, hash(tuple(partners.values()))),
        ),
    )


frame.page("Group", "How many writers are here?")
corpus = controls.evidence()

answer = st.container()  # It stands above the controls that it depends on.
with st.container(horizontal=True, vertical_alignment="center"):
    pool = can_pool(corpus)
    if pool:
        compared = settings.segments(
            "Compare",
            "group.compare",
            [POOLED, ALONE],
            POOLED if session.using_own() else ALONE,  # A case's labels would give its answer away.
            label_visibility="collapsed",
        )
        pool = compared == POOLED
    with secondary():
        left_out = controls.left_out_control()
    controls.full_text_control()

result = cached(
    group,
    corpus,
    pool=pool,
    without_words=sorted(left_out),
    private=bool(left_out),
    job="Comparing every pair",
    megabytes=megabytes_needed(corpus, pool),
)
controls.wait_for_guesses("How many writers will it find?")
pair_key = "group.labels" if pool else "group.texts"
first, second = pair_in_link(result, pair_key)
section = result.describe((result.items.index[first], result.items.index[second]))

with answer:
    casebook.answer(lambda case: scholars.one_person(case, result))
    results.show_answer(section)
left, right = st.columns([6, 5], gap="medium")
with left:
    clicks = settings.clicked(f"chart:{pair_key}", PICK, "pair", pair_key)
    results.show_chart(section.chart(), titled=False, **clicks)
with right:
    pair_control(result, pair_key, first, second)
    results.show_table(section.table("habits"), height=213)
results.show_limits(section)
casebook.conclusion(lambda case: scholars.on_groups(case, result))
results.show_checks(section)
results.show_table(section.table("groups"))
with st.expander("Tables: every text's group, and the likely pairs"):
    folded = [table for table in section.tables if table.folded]
    results.show_table(results.choose_table(folded, "group.table"), titled=False)

report.controls(section)
try_this("Click a pale cell, and then a dark one. Do the habits alone tell you which is which?")
