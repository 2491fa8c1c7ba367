"""Texts laid out by style, and whether their neighbors hold as the setting changes."""

import streamlit as st

from core.cases import scholars
from core.charts import style_map as charts
from core.charts.base import AnyChart
from core.methods.distances import MEASURES
from core.stylometry.distances import distance_table
from core.stylometry.features import KINDS, Features
from core.stylometry.style_map import (
    Sampling,
    groups_that_fit,
    megabytes_needed,
    style_map,
)
from core.stylometry.wording import map_answer, map_cautions
from ui.components import casebook, report
from ui.components import features as controls
from ui.components.widgets import link_to_text, plain, secondary, show_table, try_this
from ui.shell import frame, session, settings
from ui.shell.cache import cached
from ui.shell.charts import show_chart

VIEWS = {
    "PCA": "Principal components: the two directions in which the texts' frequencies differ most. "
    "Texts that lie close use the commonest words alike. The choice of distance plays no part.",
    "MDS": "Multidimensional scaling: the flat map that best keeps the distances between texts.",
    "Tree": "A dendrogram, by Ward's method: the further left two branches join, the more alike "
    "their texts. One tree can be luck, so look at Stability too.",
    "Heat map": "Every distance, with texts in the tree's order both down and across. Bright "
    "squares on the diagonal are groups of like texts.",
    "Stability": "Each mark is the nearest author, judged by their three nearest texts. A row of "
    "one color owes nothing to a lucky setting. Some author is always nearest, even to a stranger.",
}

frame.page("Style map", "Which texts are written alike?")
corpus, answer = session.corpus(), st.container()
with st.container(horizontal=True, vertical_alignment="center"):
    view = settings.segments("View", "map.view", list(VIEWS), label_visibility="collapsed")
    with secondary():
        measure = settings.select(
            "Distance",
            "map.distance",
            list(MEASURES),
            "cosine",
            format_func=lambda name: MEASURES[name].title,
            help="A Delta compares how far each text is above or below average in each feature.",
        )
        may_have_text = corpus.has_text or not session.using_own()
        kind = settings.select(
            "Count",
            "map.count",
            list(KINDS) if may_have_text else ["words"],
            format_func=lambda kind: Features(kind).noun.capitalize(),
            help="An n-gram is a run of n words or characters, such as “of the” or “tion”.",
        )
        top = settings.slider(
            "How many of the commonest", "map.top", 10, 5_000, Features.top, step=10
        )
        features = Features(kind, top, controls.culling_control("map"), controls.left_out_control())
        length = settings.select(
            "Compare",
            "map.sample",
            [0, 500, 1000, 2000, 5000, 10_000] if may_have_text else [0],
            format_func=lambda words: f"Samples of {words:,} words" if words else "Whole texts",
        )
        most = settings.slider("Samples from each text", "map.samples", 1, 20, 3) if length else 1
        sampling = Sampling(length, most) if length else None
        every_group = sorted({document.group for document in corpus.documents})
        chosen = settings.several("Authors", "map.authors", every_group, placeholder="All that fit")

groups = sorted(chosen or groups_that_fit(corpus, sampling))
needs_text = bool(sampling) or features.kind != "words"
if needs_text:
    corpus = session.corpus_with_text()
result = cached(
    style_map,
    corpus,
    features,
    measure,
    sampling,
    groups,
    private=bool(features.left_out),
    job="Drawing the map",
    megabytes=megabytes_needed(corpus, features),
)
if not corpus.known[result.rows].all():
    controls.wait_for_guesses("Whose texts will the unknown ones sit beside?")

sentences = map_answer(result, features.noun)
cautions = map_cautions(result, features.top, features.noun)
if 0 < len(groups) < len(every_group):
    cautions.append(f"Only {len(groups)} of {len(every_group):,} authors and groups are compared.")
with answer:
    controls.show_answer(sentences)

chart: AnyChart | None = None
nearest = result.stability_table() if result.stability else None
if view in ("PCA", "MDS"):
    chart = charts.flat_map(corpus, result, by_pca=view == "PCA")
elif view == "Tree":
    chart = charts.tree_chart(corpus, result)
elif view == "Heat map" and len(result.names) <= charts.MOST_LABELS:
    chart = charts.heat_map(corpus, result)
elif view == "Heat map":
    st.info(f"A heat map holds {charts.MOST_LABELS} {result.unit}s. Choose authors under Settings.")
elif nearest is not None:
    chart = charts.stability_chart(corpus, nearest, features.noun)
    if len(nearest) > charts.MOST_LABELS:
        cautions.append(
            f"This draws {charts.MOST_LABELS} of the {len(nearest)} {result.unit}s, the unknown "
            "and the unsteady first. The table has them all."
        )
else:
    st.info("This view needs known texts by two or more authors.")
alt_text = f"{view} of {len(result.names)} {result.unit}s. {' '.join(sentences)}"
if chart is not None:
    show_chart(chart, alt_text, **settings.clicked(f"map:{view}", charts.PICK, "Text", "map.open"))
about = VIEWS[view].replace("text", result.unit).replace("Text", result.unit.capitalize())
how_many = "" if view == "Stability" else f"{result.top:,} "  # That view tries many numbers.
st.caption(
    f"{about} Based on the {how_many}commonest {features.noun} and "
    f"{MEASURES[measure].title}. Gray marks are unknown {result.unit}s. {plain(' '.join(cautions))}"
)
casebook.conclusion(lambda case: scholars.on_neighbors(case, result.rows, result.distances))


@st.dialog(f"Nearest {result.unit}s", on_dismiss=lambda: settings.write("map.open", None))
def show_neighbors(name: str) -> None:
    st.markdown(f"From **{plain(name)}**, by {MEASURES[measure].title}")
    show_table(result.neighbors(name), "neighbors", alt="Other texts, nearest first", height=250)
    if may_have_text:
        link_to_text(corpus.ids[result.rows[result.names.index(name)]], **{"map.open": None})


if opened := settings.read_option("map.open", result.names, ""):
    show_neighbors(opened)

if view == "PCA":
    st.subheader("What pulls a text each way?", anchor=False)
    show_chart(
        charts.loadings_chart(result, features),
        f"The {features.noun} that weigh most on the map: {', '.join(result.loadings.Feature)}.",
    )
    st.caption("The heaviest loadings. Texts on one side of the map use more of what lies there.")

with st.expander("Tables: distances, nearest authors and a network for Gephi"):
    tables = {"distances": distance_table(result.names, result.distances).reset_index(names="")}
    tables |= {"nearest authors": nearest, "loadings": result.loadings, "edges": result.edges}
    which = settings.segments(
        "Table",
        "map.table",
        [name for name, table in tables.items() if table is not None],
        format_func=str.capitalize,
        label_visibility="collapsed",
    )
    if which == "edges":
        st.caption(
            "In Gephi, import this as an edges table. At each number of features, a text gives "
            "its three nearest texts weights of 3, 2 and 1."
        )
    encoding = "utf-8" if which == "edges" else "utf-8-sig"  # A mark would join "Source".
    show_table(tables[which], which.replace(" ", "-"), alt=f"The map's {which}", encoding=encoding)

report.controls(
    lambda: report.Section(
        f"Style map: {view}",
        [*sentences, about],
        tables=[] if nearest is None else [report.Table("Stability", result.stability_tally())],
        charts=[] if chart is None else [report.figure(chart, alt_text)],
        settings={
            "Distance": MEASURES[measure].title,
            "Features": f"up to {top:,} of the commonest {features.noun}",
            **controls.described(features),
            "Authors": ", ".join(groups),
            "Samples": f"up to {most} of {length:,} words" if length else "whole texts",
        },
        limits=cautions,
    )
)
try_this(
    "Find an unknown text whose row changes color. What would one setting alone have told you?"
    if view == "Stability"
    else "Click a mark for its nearest texts. Then open *Stability*: does that neighbor last?"
)
