"""Texts laid out by style, and whether their neighbors hold as the setting changes."""

import streamlit as st

from core.cases import scholars
from core.charts.base import PICK
from core.methods.distances import MEASURES
from core.stylometry.distances import Sampling
from core.stylometry.features import KINDS, Features
from core.stylometry.map_description import VIEW_TITLES
from core.stylometry.style_map import groups_that_fit, megabytes_needed, style_map
from ui.components import casebook, report, results
from ui.components import features as controls
from ui.components.widgets import EXCEL, link_to_text, plain, secondary, show_table, try_this
from ui.shell import frame, session, settings
from ui.shell.cache import cached


def features_control(may_have_text: bool) -> Features:
    """A list of one's own settles what is counted, and how many."""
    only_words = controls.own_words_control()
    kind, top = "words", Features.top
    if not only_words:
        kind = settings.select(
            "Count",
            "map.count",
            list(KINDS) if may_have_text else ["words"],
            format_func=lambda kind: Features(kind).noun.capitalize(),
            help="An n-gram is a run of n words or characters, such as “of the” or “tion”.",
        )
        top = settings.slider("How many of the commonest", "map.top", 10, 5_000, top, step=10)
    culling, left_out = controls.culling_control("map"), controls.left_out_control()
    return Features(kind, top, culling, left_out, only_words)


def sampling_control(may_have_text: bool) -> Sampling | None:
    length = settings.select(
        "Compare",
        "map.sample",
        [0, 500, 1000, 2000, 5000, 10_000] if may_have_text else [0],
        format_func=lambda words: f"Samples of {words:,} words" if words else "Whole texts",
    )
    if not length:
        return None
    return Sampling(length, settings.slider("Samples from each text", "map.samples", 1, 20, 3))


frame.page("Style map", "Which texts are written alike?")
corpus = session.corpus()
may_have_text = corpus.has_text or not session.using_own()

answer = st.container()  # It stands above the controls that it depends on.
with st.container(horizontal=True, vertical_alignment="center"):
    views = list(VIEW_TITLES.values())
    view = settings.segments("View", "map.view", views, label_visibility="collapsed", wrap=True)
    with secondary():
        measure = settings.select(
            "Distance",
            "map.distance",
            list(MEASURES),
            "cosine",
            format_func=lambda name: MEASURES[name].title,
            help="A Delta compares how far each text is above or below average in each feature.",
        )
        features, sampling = features_control(may_have_text), sampling_control(may_have_text)
        every_group = sorted({document.group for document in corpus.documents})
        chosen = settings.several("Authors", "map.authors", every_group, placeholder="All that fit")

groups = sorted(chosen or groups_that_fit(corpus, sampling))
if sampling or features.kind != "words":
    corpus = session.corpus_with_text()
result = cached(
    style_map,
    corpus,
    features,
    measure,
    sampling,
    groups,
    private=bool(features.left_out or features.only_words),
    job="Drawing the map",
    megabytes=megabytes_needed(corpus, features),
)
if not result.comparison.known.all():
    controls.wait_for_guesses("Whose texts will the unknown ones sit beside?")
section = result.describe(view)

with answer:
    results.show_answer(section)
for chart in section.charts[:1]:
    clicks = settings.clicked(f"map:{view}", PICK, "Text", "map.open")
    results.show_chart(chart, titled=False, **clicks)
results.show_limits(section)
casebook.conclusion(
    lambda case: scholars.on_neighbors(case, result.rows, result.distances.to_numpy())
)
for chart in section.charts[1:]:
    results.show_chart(chart)

with st.expander("Tables: distances, nearest authors and a network for Gephi"):
    table = results.choose_table(section.tables, "map.table")
    # Gephi would take Excel's byte-order mark for part of the heading "Source".
    results.show_table(table, titled=False, encoding="utf-8" if table.name == "edges" else EXCEL)

report.controls(section)
try_this(
    "Find an unknown text whose row changes color. What would one setting alone have told you?"
    if view == "Stability"
    else "Click a mark for its nearest texts. Then open *Stability*: does that neighbor last?"
)


@st.dialog(
    f"Nearest {result.comparison.unit}s", on_dismiss=lambda: settings.write("map.open", None)
)
def show_neighbors(name: str) -> None:
    st.markdown(f"From **{plain(name)}**, by {MEASURES[measure].title}")
    show_table(result.neighbors(name), "neighbors", alt="Other texts, nearest first", height=250)
    if may_have_text:
        link_to_text(corpus.ids[result.rows[result.names.index(name)]], **{"map.open": None})


if opened := settings.read_option("map.open", result.names, ""):
    show_neighbors(opened)
