"""Three tests of a best guess: without the subject, in each half, and without a near rival."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..corpus import samples as sampling
from ..corpus.samples import Source, Texts
from ..judging import judge
from ..judging.decision import Assessment
from ..many import Index
from ..many.evidence import style_leader
from ..many.snippets import Snippet
from ..methods import METHODS
from ..methods.habits import habit_words
from ..report.wording import percent
from ..runtime.parallel import Workers
from ..text.slices import pieces
from .model import Model

_RIVALS_TRIED = 2


def cross_examine(model: Model | Index, text: Source, ranking: Sequence[str]) -> list[str]:
    """A sentence for each test that can be made of one text, whose best guess leads `ranking`."""
    if not ranking:
        return []
    # With one candidate left there would be nothing to compare.
    rivals = ranking[1 : 1 + _RIVALS_TRIED] if len(model.authors) > 2 else []
    if isinstance(model, Index):
        return list(_of_an_index(model, text, ranking[0], rivals))
    return list(_of_a_model(model, text, ranking[0], rivals))


def _holds(condition: str, guess: str, leader: str, more: str = "") -> str:
    if leader == guess:
        return f"{condition}, {guess} still leads{more}."
    return f"{condition}, {leader} leads{more}, and not {guess}."


def _in_halves(halves: Assessment, authors: Sequence[str], guess: str) -> str:
    if (halves.doubts != "").any():
        return "Its halves say too little to be judged apart."
    first, second = (authors[each] for each in halves.best)
    if first == second:
        return _holds("In each half of the text", guess, first)
    return f"The first half points to {first}, and the second to {second}."


def _without(rival: str, guess: str, leader: str, chance: float) -> str:
    return _holds(f"With {rival} taken off the list", guess, leader, f", at {percent(chance)}")


def _leader_by_habits(model: Model, text: Texts) -> str | None:
    """By Cosine Delta on the words that belong to no subject, or by the distance in use."""
    training = model.tested.training
    habits = habit_words(training.samples)
    known = training.samples.narrowed(habits)
    samples = sampling.cut(text.narrowed(habits), model.tested.sample_words).pieces
    if not (known.commonest(1) and samples.counts.matrix.nnz):
        return None
    method = replace(METHODS["cosine"] if model.is_blend else model.method)
    scores = method.fit(known, training.authors).score(samples)
    return model.authors[scores.mean(axis=0).argmax()]


def _of_a_model(model: Model, source: Source, guess: str, rivals: Sequence[str]) -> Iterator[str]:
    text, _ = model.preparation.apply(source)
    if leader := _leader_by_habits(model, text):
        yield _holds("With the subject's words blanked out", guess, leader)
    if text.chunks:
        yield _in_halves(model.assess_evidence(sampling.halves(text)), model.authors, guess)
    # The nearest by a distance stays the nearest whoever else leaves.
    for rival in rivals if model.is_blend else ():
        place = model.authors.index(rival)
        if expected := model.tested.expectations(without_candidate=place):
            kept = np.delete(np.arange(len(model.authors)), place)
            [chances] = judge.chances(expected, model.tested.measure(text).among(kept))
            yield _without(rival, guess, model.authors[kept[chances.argmax()]], chances.max())


def _of_an_index(index: Index, source: Source, guess: str, rivals: Sequence[str]) -> Iterator[str]:
    [text], _ = index.own_words(source)
    leader = index.authors[style_leader(index.ranker, text)]
    yield _holds("By function words, marks and spacing alone", guess, leader)
    yield _in_halves(index.weigh(index.gather(pieces(text, 2), Workers())), index.authors, guess)
    for rival in rivals if index.method == "rerank" else ():
        place = index.authors.index(rival)
        evidence = index.ranker.evidence([Snippet(text, place)])
        [chances] = index.learners.reranker.probabilities(evidence.outsider_inputs)
        others = evidence.candidates[evidence.candidates != place]
        best = chances[: len(others)].argmax()
        yield _without(rival, guess, index.authors[others[best]], chances[best])
