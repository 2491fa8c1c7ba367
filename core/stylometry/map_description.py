"""A style map, or a bare matrix of distances, as a `Section`. Each view has a function here."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pandas as pd

from ..charts import style_map as charts
from ..errors import PubliusError
from ..judging.verdict import NO_EVIDENCE
from ..methods.distances import MEASURES
from ..report import Chart, Command, Section, Table, references
from ..report.references import cited
from ..report.word_choices import WordChoices
from ..report.wording import counted, percent
from . import map_wording as wording
from .distances import Comparison
from .style_map import MOST_TEXTS, StyleMap
from .trees import TreeDrawing, draw_consensus, draw_linkage, ward


class _Shown(NamedTuple):
    """What one view adds to a map's description."""

    charts: Sequence[Chart] = ()
    methods: Sequence[str] = ()
    references: Sequence[str] = ()
    limits: Sequence[str] = ()


def _texts(comparison: Comparison) -> pd.DataFrame:
    """A row for each mark, as the charts take it."""
    columns = {"Text": comparison.names, "Label": comparison.titles, "Author": comparison.groups}
    return pd.DataFrame(columns).assign(unknown=~comparison.known)


def _caption(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def _gray_marks(comparison: Comparison) -> str:
    """By their shapes too, since in print every mark may be gray."""
    kinds = {
        group for group, known in zip(comparison.groups, comparison.known, strict=True) if not known
    }
    return _caption(
        f"Gray diamonds are {comparison.unit}s of unknown authorship." if kinds - {"Joint"} else "",
        "Bow ties are joint work." if "Joint" in kinds else "",
    )


def _distance(comparison: Comparison, with_number: bool = True) -> str:
    title = MEASURES[comparison.measure].title
    return f"{title} on {wording.features_used(comparison, with_number)}"


def _flat_chart(
    result: StyleMap, name: str, title: str, about: str, points: pd.DataFrame, axes: list[str]
) -> Chart:
    comparison = result.comparison
    x, y = points.to_numpy().T
    table = _texts(comparison).assign(x=x, y=y)
    caption = _caption(
        about, wording.on_the_flat(result, points.to_numpy()), _gray_marks(comparison)
    )
    build = partial(charts.flat_map, comparison.chart_names, table, axes)
    return Chart(title, caption, build, name)


def _pca(result: StyleMap) -> _Shown:
    comparison, unit = result.comparison, result.comparison.unit
    axes = [
        f"PC{at} ({share:.0%} of the variation)" for at, share in enumerate(result.explained, 1)
    ]
    about = (
        f"The two directions in which the {unit}s differ most in their use of "
        f"{wording.features_used(comparison)}. The picture keeps {percent(result.explained.sum())} "
        "of the variation."
    )
    loadings = result.loadings.assign(
        Feature=result.loadings["Feature"].map(comparison.features.legible)
    )
    pulls = Chart(
        f"What pulls a {unit} each way?",
        f"The {len(loadings)} heaviest loadings. A {unit} on one side of the map uses more of "
        "what lies on that side here.",
        partial(charts.loadings_chart, loadings, axes),
        "loadings",
    )
    return _Shown(
        [_flat_chart(result, "pca", "Principal components", about, result.pca, axes), pulls],
        [
            "The map shows the first two principal components of the frequencies' z-scores "
            f"({cited(references.BINONGO_1999)}), and uses no distance."
        ],
        [references.BINONGO_1999],
    )


def _mds(result: StyleMap) -> _Shown:
    about = f"The flat map that best keeps the distances, by {_distance(result.comparison)}."
    title, axes = "Multidimensional scaling", ["MDS 1", "MDS 2"]
    return _Shown(
        [_flat_chart(result, "mds", title, about, result.mds, axes)],
        [f"The map is their classical scaling ({cited(references.TORGERSON_1952)})."],
        [references.TORGERSON_1952],
    )


def _ward_tree(comparison: Comparison, drawing: TreeDrawing) -> _Shown:
    caption = _caption(
        f"The further left two branches join, the more alike their {comparison.unit}s are, by "
        f"{_distance(comparison)}. One tree can be luck.",
        _gray_marks(comparison),
    )
    leaves = _texts(comparison).iloc[drawing.leaves]
    build = partial(charts.tree_chart, comparison.chart_names, leaves, drawing.lines)
    return _Shown(
        [Chart("Tree by Ward's method", caption, build, "tree")],
        [f"The tree joins them by Ward's method ({cited(references.WARD_1963)})."],
        [references.WARD_1963],
    )


def _heat_map(comparison: Comparison, distances: pd.DataFrame, order: list[int]) -> _Shown:
    unit = comparison.unit
    if len(order) > charts.MOST_LABELS:
        return _Shown(
            limits=[f"A heat map holds {charts.MOST_LABELS} {unit}s: show fewer authors."]
        )
    caption = _caption(
        f"Each cell is {_distance(comparison)}, and bright is near. The {unit}s are in the same "
        "order down and across, so a bright square on the diagonal is a group of like ones.",
        _gray_marks(comparison),
    )
    texts = _texts(comparison).iloc[order]
    build = partial(charts.heat_map, comparison.chart_names, texts, distances.iloc[order, order])
    return _Shown(
        [Chart("Every distance", caption, build, "heat-map")],
        [f"The heat map's rows follow a tree by Ward's method ({cited(references.WARD_1963)})."],
        [references.WARD_1963],
    )


def _consensus(result: StyleMap) -> _Shown:
    comparison, trees = result.comparison, counted(len(result.tops), "tree")
    order = draw_linkage(result.linkage).leaves
    drawing = draw_consensus(result.consensus, result.names, order)
    span = wording.span(result.tops, comparison.features.noun)
    numbers = "A branch's number is the percentage that have it, and its length means nothing."
    caption = _caption(
        f"The branches that most of {trees} share, as the count runs {span}, by "
        f"{MEASURES[comparison.measure].title}.",
        numbers if len(result.consensus) else "There is none.",
        _gray_marks(comparison),
    )
    leaves = _texts(comparison).iloc[drawing.leaves]
    build = partial(
        charts.tree_chart, comparison.chart_names, leaves, drawing.lines, drawing.supports
    )
    return _Shown(
        [Chart("Consensus tree", caption, build, "consensus")],
        [
            f"The consensus tree ({cited(references.EDER_2016)}) keeps each branch that is in more "
            f"than half of {trees} by Ward's method ({cited(references.WARD_1963)}), one for "
            f"each of {', '.join(map(str, result.tops))} {comparison.features.noun}."
        ],
        [references.EDER_2016, references.WARD_1963],
    )


def _stability(result: StyleMap) -> _Shown:
    if not result.stability:
        return _Shown(limits=["This view needs known texts by two or more authors."])
    comparison, unit = result.comparison, result.comparison.unit
    everything = result.stability_table()
    table = everything.head(charts.MOST_LABELS)
    table.insert(1, "Label", [comparison.titles[row] for row in table.index])
    has_ties = (table.iloc[:, 3:] == NO_EVIDENCE).any(axis=None)
    caption = _caption(
        f"Each mark is the nearest author, by {_distance(comparison, with_number=False)}. A row of "
        "like marks owes nothing to a lucky setting. Some author is nearest even to a stranger.",
        "A gray diamond names no one: it is a tie, or there was nothing to count."
        if has_ties
        else "",
    )
    build = partial(charts.stability_chart, comparison.chart_names, table, comparison.features.noun)
    limits = []
    if len(table) < len(everything):
        limits.append(
            f"This draws {len(table)} of the {len(everything)} {unit}s, the unknown and the "
            "unsteady first. The table has them all."
        )
    return _Shown(
        [Chart("Does the nearest author hold?", caption, build, "stability")], [], [], limits
    )


_VIEWS: dict[str, Callable[[StyleMap], _Shown]] = {
    "pca": _pca,
    "mds": _mds,
    "tree": lambda result: _ward_tree(result.comparison, draw_linkage(result.linkage)),
    "consensus": _consensus,
    "heat-map": lambda result: _heat_map(
        result.comparison, result.distances, draw_linkage(result.linkage).leaves
    ),
    "stability": _stability,
}
VIEW_TITLES = {
    "pca": "PCA",
    "mds": "MDS",
    "tree": "Tree",
    "consensus": "Consensus",
    "heat-map": "Heat map",
    "stability": "Stability",
}


def _distances_table(distances: pd.DataFrame) -> Table:
    return Table("Distances", distances.reset_index(names=""), name="distances", folded=True)


def _tables(result: StyleMap, view: str) -> list[Table]:
    tables = []
    if result.stability:
        tally, nearest = result.stability_tally(), result.stability_table()
        tables.append(Table("Stability", tally, name="stability", folded=view != "stability"))
        tables.append(Table("Nearest authors", nearest, name="nearest authors", folded=True))
    coordinates = pd.concat([result.pca, result.mds], axis=1).reset_index()
    coordinates.insert(1, "Author", result.groups)
    branches = result.consensus.assign(Texts=result.consensus["Texts"].map(", ".join))
    gephi = (
        "In Gephi, import this as an edges table. At each number of features, a text gives its "
        "three nearest texts weights of 3, 2 and 1."
    )
    within = "The consensus tree. A branch within 0 lies in no other."
    return [
        *tables,
        _distances_table(result.distances),
        Table("Coordinates", coordinates, name="coordinates", folded=True),
        Table("Loadings", result.loadings, name="loadings", folded=True),
        Table("Branches", branches.reset_index(), {"Support": ".0%"}, "branches", within, True),
        Table("Edges", result.edges, name="edges", note=gephi, folded=True),
    ]


def _settings(comparison: Comparison) -> dict[str, object]:
    features, sampling = comparison.features, comparison.sampling
    samples = f"up to {sampling.most} of {sampling.length:,} words" if sampling else "whole texts"
    return {
        "Distance": MEASURES[comparison.measure].title,
        "Features": wording.features_used(comparison),
        **WordChoices.of(features).settings(),
        "Samples": samples,
    }


def _command(name: str, comparison: Comparison, own: dict[str, object]) -> Command:
    features, sampling = comparison.features, comparison.sampling
    options = {
        **own,
        "--measure": comparison.measure,
        "--features": features.kind,
        "--top": None if features.only_words else features.top,
        **WordChoices.of(features).options(),
        "--sample": sampling and sampling.length,
        "--samples": sampling and sampling.most,
    }
    return Command(name, options, on_counts=features.kind == "words" and not sampling)


def describe_map(result: StyleMap, view: str) -> Section:
    if (view := view.lower().replace(" ", "-")) not in _VIEWS:
        raise PubliusError(f"The view must be one of {', '.join(_VIEWS)}.")
    comparison, shown, groups = result.comparison, _VIEWS[view](result), sorted(set(result.groups))
    chosen = groups if len(groups) < result.groups_in_corpus else None
    return Section(
        f"Which texts are written alike? ({VIEW_TITLES[view]})",
        wording.answer(result),
        _tables(result, view),
        shown.charts,
        {**_settings(comparison), "Authors": ", ".join(groups)},
        [*shown.limits, *wording.cautions(result)],
        methods=[
            *wording.counting_methods(comparison),
            *shown.methods,
            *wording.stability_methods(result),
        ],
        references=[references.FOR_MEASURE[comparison.measure], *shown.references],
        command=_command("map", comparison, {"--view": view, "--show": chosen}),
    )


def describe_matrix(comparison: Comparison, distances: pd.DataFrame) -> Section:
    views = [_Shown(limits=[f"No chart is drawn for more than {MOST_TEXTS} texts or samples."])]
    if len(distances) <= MOST_TEXTS:
        drawing = draw_linkage(ward(distances.to_numpy(), ordered=True))
        views = [_ward_tree(comparison, drawing), _heat_map(comparison, distances, drawing.leaves)]
    return Section(
        "How far apart are the texts?",
        [wording.most_alike(comparison, distances.to_numpy())],
        [_distances_table(distances)],
        [chart for view in views for chart in view.charts],
        _settings(comparison),
        [*wording.counting_cautions(comparison), *views[-1].limits],
        methods=[*wording.counting_methods(comparison), *views[0].methods],
        references=[references.FOR_MEASURE[comparison.measure], *views[0].references],
        command=_command("distances", comparison, {}),
    )
