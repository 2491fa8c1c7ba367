"""What the judge reads about a text and a candidate.

Every figure is relative to the corpus at hand, which is what lets one judge serve them all. The
factors only bring each to about 1, where `arcsinh` bends, so that no extreme value can rule.
A change here needs the judge trained again.
"""

import numpy as np

from .expectations import Expectations, margins
from .measurements import Measurements

Inputs = dict[str, np.ndarray]
"""By name, arrays that broadcast to texts x candidates, or to that x views."""


def _for_each_view(expected: Expectations, texts: Measurements, above: np.ndarray) -> Inputs:
    noise, lead, own_noise = (
        curve(texts.words)[:, None] for curve in (expected.noise, expected.lead, expected.own_noise)
    )
    likenesses = np.s_[..., len(expected.writing.shares) :]
    own_lead = lead * expected.distinctness
    rivals = (above.sum(axis=1, keepdims=True) - above) / (above.shape[1] - 1)
    return {
        # How far the text falls short of the candidate's own texts, against their usual spread.
        "shortfall": ((above - own_lead) / (own_noise + noise))[likenesses],
        # The same by this candidate's trials alone. A lone genre leads so far that any text in it
        # looks like a match, and only this shows that it is not as near as their own.
        "own shortfall": (above - lead * expected.raw_distinctness)
        / (2 * own_noise * expected.unsteadiness + 1e-6),
        # How much of the way the text goes from the other candidates' texts to this one's.
        "share of the lead": 2 * above / own_lead,
        # How far it rises above the other candidates' texts, against their spread.
        "rise": above / noise / 2,
        # How well this view tells the candidates apart at this length.
        "separation": lead / noise / 2,
        # How like the other candidates it is. A stranger is unlike them all.
        "likeness to rivals": 2 * (rivals / lead)[likenesses],
    }


def _for_the_blend(expected: Expectations, texts: Measurements, above: np.ndarray) -> Inputs:
    lead, noise = (curve(texts.words)[:, None] for curve in (expected.lead, expected.noise))
    views = len(expected.writing.shares)
    scores, total = above[..., :views], expected.blended(above)
    margin = margins(total)
    floors = (expected.floors(texts.words) / noise)[..., views:].mean(axis=2)
    log_distinctness = expected.log_distinctness
    traits = 5 * np.log(np.maximum(expected.usual_traits(texts), 0.05))
    return {
        # The blend's score, where a perfect match would be about 1.
        "score": 5 * total,
        # How far that is ahead of the nearest rival's: as it is, and on two scales.
        "margin": 5 * margin,
        "margin against the lead": 2 * margin / expected.blended(lead),
        "margin against the noise": margin / expected.blended(noise),
        # The share of the views in which this candidate comes first.
        "votes": (scores == scores.max(axis=1, keepdims=True)).mean(axis=2),
        # How far this candidate's own texts stand out, with and without allowing for few works.
        "distinctness": 2 * np.log(expected.distinctness).mean(axis=1),
        "raw distinctness": 2 * log_distinctness,
        # The same against the typical candidate. It is high for one who is alone in a genre.
        "isolation": 2 * (log_distinctness - np.median(log_distinctness)),
        # One such candidate skews the scale for all the others.
        "greatest isolation": 2 * (log_distinctness.max() - np.median(log_distinctness)),
        # How unlike this candidate the others' texts are, which needs no trial of their own.
        "remoteness": np.median(floors, axis=1, keepdims=True) - floors,
        # How much their own texts vary.
        "unsteadiness": 2 * np.log(expected.unsteadiness).mean(axis=1),
        # How far their own texts lead the nearest rival, and how much such margins vary.
        "own margin": 2 * expected.own_margin,
        "margin spread": 2 * expected.margin_spread,
        # Whether it reads like the corpus's language: 0 is usual, and below it is not.
        "share of common words": traits[:, 0, None],
        "number of common words": traits[:, 1, None],
        "variety": traits[:, 2, None],
    }


def _for_the_sizes(expected: Expectations, texts: Measurements) -> Inputs:
    writing = expected.writing
    candidates = np.array(len(writing.words))
    return {
        # More candidates make one likelier to fit by chance. The second matters among few.
        "candidates": np.log(candidates),
        "prior": 1 / candidates,
        # The length of the text's samples, their number, and how they compare with known ones.
        "words a sample": np.log(np.maximum(texts.words, 25) / 500)[:, None],
        "samples": np.log(texts.samples)[:, None],
        "shortness": expected.shortness(texts.words)[:, None],
        # How much is known of this candidate, against the others and in itself.
        "share of the known words": np.log(writing.words / writing.words.mean()),
        "known words": np.log(np.clip(writing.words, 100, 10_000) / 10_000),
        "mean known words": np.log(np.clip(writing.words.mean(), 500, 100_000) / 10_000),
        # With few works, or with parts of one work held out, the trials flatter.
        "fewness of works": writing.works**-0.5,
        "cuts works": np.array(writing.cuts_works),
        "is tested": expected.is_tested,
    }


def named_inputs(expected: Expectations, texts: Measurements) -> Inputs:
    """Each input as texts x candidates x its number of columns."""
    above = expected.above_floors(texts)
    shape = above.shape[:2]
    single = {name: np.arcsinh(x) for name, x in _for_the_blend(expected, texts, above).items()}
    single |= _for_the_sizes(expected, texts)
    return {
        name: np.broadcast_to(np.arcsinh(values, dtype=np.float32), (*shape, values.shape[2]))
        for name, values in _for_each_view(expected, texts, above).items()
    } | {name: np.broadcast_to(values, shape)[..., None] for name, values in single.items()}


def stacked(inputs: Inputs) -> np.ndarray:
    """Texts x candidates x every column."""
    return np.concatenate(list(inputs.values()), axis=2, dtype=np.float32)
