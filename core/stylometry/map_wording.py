"""A style map's answer, cautions and methods, in plain sentences."""

from collections import Counter

import numpy as np

from ..methods.distances import MEASURES, MOST_Z
from ..report.references import FOR_MEASURE, cited
from ..report.word_choices import WordChoices
from ..report.wording import counted, listed
from .distances import Comparison
from .neighbors import TEXTS_AN_AUTHOR, Stability
from .style_map import StyleMap

_MOST_NAMED = 3


def _stay(texts: int) -> str:
    return f"{texts} {'stays' if texts == 1 else 'stay'}"


def span(tops: tuple[int, ...], noun: str) -> str:
    return f"from {tops[0]:,} to {tops[-1]:,} {noun}"


def most_alike(comparison: Comparison, distances: np.ndarray) -> str:
    if len(distances) == 2:
        return f"Two {comparison.unit}s can only be each other's nearest: add more to see groups."
    apart = np.where(np.eye(len(distances), dtype=bool), np.inf, distances)
    one, other = np.unravel_index(apart.argmin(), apart.shape)
    return f"The most alike are {comparison.titles[one]} and {comparison.titles[other]}."


def _about_the_unknown(comparison: Comparison, found: Stability) -> str:
    """Of several kinds of unknown text, such as disputed and joint, this is about the largest."""
    groups = np.array(comparison.groups, dtype=object)
    ((kind, _),) = Counter(groups[~comparison.known]).most_common(1)
    asked = np.flatnonzero(~comparison.known & (groups == kind))
    nearest = list(found.steady[asked])
    counting = f"as the count runs {span(found.tops, comparison.features.noun)}"
    if len(asked) == 1:
        outcome = f"stays nearest to {nearest[0]}" if nearest[0] else "has no steady nearest author"
        return f"{comparison.titles[asked[0]]} {outcome} {counting}."
    steady = Counter(filter(None, nearest)).most_common()
    outcomes = [f"{_stay(times)} nearest to {author}" for author, times in steady[:_MOST_NAMED]]
    if rest := sum(times for _, times in steady[_MOST_NAMED:]):
        outcomes.append(f"{_stay(rest)} nearest to others")
    if changing := nearest.count(None):
        outcomes.append(f"{changing} {'has' if changing == 1 else 'have'} no steady author")
    return f"Of {len(asked)} {kind.lower()} {comparison.unit}s, {listed(outcomes)} {counting}."


def answer(result: StyleMap) -> list[str]:
    """What holds at every number of features: for the unknown texts, then for the known."""
    comparison, found = result.comparison, result.stability
    has_unknown = not comparison.known.all()
    if found is None or not (found.testable.any() or has_unknown):
        sentences = [most_alike(comparison, result.distances.to_numpy())]
        if len(result.names) > 2:
            sentences.append(
                "Label two or more texts for each author to see whether style follows authorship."
            )
        return sentences
    sentences = [_about_the_unknown(comparison, found)] if has_unknown else []
    if found.testable.any():
        counting = f"as the count runs {span(found.tops, comparison.features.noun)}"
        sentences.append(
            f"{found.always_right} of {found.testable.sum()} known {comparison.unit}s stay nearest "
            f"to their own author {'throughout' if has_unknown else counting}."
        )
        sentences.append(f"Guessing the commonest author gets {found.by_guessing}.")
    return sentences


def on_the_flat(result: StyleMap, points: np.ndarray) -> str:
    """How well a flat map keeps authors together, which may be worse than the distances do."""
    if not result.stability or not (testable := result.stability.testable).any():
        return ""
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    apart[(result.works[:, None] == result.works) | ~result.comparison.known] = np.inf
    labels = result.stability.labels
    together = (labels[apart.argmin(axis=1)] == labels)[testable].sum()
    return (
        f"On this map, the nearest other known work is by the same author for {together} of "
        f"{testable.sum()} known {result.comparison.unit}s. The answer above rests on more than "
        "these two directions."
    )


def counting_cautions(comparison: Comparison) -> list[str]:
    features, cautions = comparison.features, []
    if comparison.too_short:
        cautions.append(f"Too short to be compared: {listed(comparison.too_short)}.")
    if unused := sorted(features.only_words - {word.lower() for word in comparison.used}):
        cautions.append(f"On your list, but in no text, culled or left out: {listed(unused)}.")
    elif len(comparison.used) < features.wanted:
        cautions.append(f"Only {len(comparison.used):,} {features.noun} are available.")
    return cautions


def cautions(result: StyleMap) -> list[str]:
    notes = counting_cautions(result.comparison)
    if (found := result.stability) and found.testable.any():
        untested = np.flatnonzero(result.comparison.known & ~found.testable)
        if alone := [result.comparison.titles[at] for at in untested]:
            notes.append(f"Not scored, as their author has no other work here: {listed(alone)}.")
    if (shown := len(set(result.groups))) < result.groups_in_corpus:
        notes.append(
            f"Only {shown} of {result.groups_in_corpus:,} authors and groups are compared."
        )
    return notes


def features_used(comparison: Comparison, with_number: bool = True) -> str:
    """Such as "the 300 commonest words"."""
    number = f"{len(comparison.used):,} " if with_number else ""
    if comparison.features.only_words:
        return f"the {number}words of your list"
    return f"the {number}commonest {comparison.features.noun}"


def counting_methods(comparison: Comparison) -> list[str]:
    """The sizes, the features and the distance."""
    features, unit = comparison.features, comparison.unit
    authors = set(np.array(comparison.groups, dtype=object)[comparison.known])
    sentences = [
        f"The comparison takes {counted(len(comparison.names), unit)}: {comparison.known.sum():,} "
        f"by {counted(len(authors), 'known author')}, and {(~comparison.known).sum():,} others."
    ]
    if sampling := comparison.sampling:
        sentences.append(
            f"Each text gave up to {counted(sampling.most, 'sample')} of {sampling.length:,} "
            "words, spread evenly and without overlap."
        )
    elif (sizes := comparison.sizes) is not None:
        sentences.append(
            f"They hold {sizes.sum():,} {features.noun}, from {sizes.min():,} to {sizes.max():,} "
            "each."
        )
    source = "as given in the table" if comparison.sizes is None else "in percent of its length"
    chosen = counted(len(comparison.used), "word")
    return [
        *sentences,
        *WordChoices.of(features).methods(),
        f"Each {unit} is described by its frequencies of "
        f"{chosen if features.only_words else features_used(comparison)}, {source}.",
        f"Distances are {MEASURES[comparison.measure].title} "
        f"({cited(FOR_MEASURE[comparison.measure])}), with any scaling fitted on all the {unit}s.",
    ]


def stability_methods(result: StyleMap) -> list[str]:
    if not (found := result.stability):
        return []
    comparison = result.comparison
    capping = "" if comparison.measure == "minmax" else f", and z-scores are capped at {MOST_Z:g}"
    return [
        f"The nearest author is found at {counted(len(found.tops), 'setting')} "
        f"{span(found.tops, comparison.features.noun)}, by the mean distance to each author's "
        f"{TEXTS_AN_AUTHOR} nearest {comparison.unit}s.",
        f"For this, features are chosen and scaled on the known {comparison.unit}s alone{capping}.",
        f"A known {comparison.unit} is held out of its author's, with its copies and any other "
        "samples of the same work.",
    ]
