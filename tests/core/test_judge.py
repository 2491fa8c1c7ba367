"""The judge's weights, and the track record that can overrule them."""

import numpy as np
import pytest

from core.attribution import attribute, summary
from core.judging.judge import threshold
from core.judging.network import Network
from core.judging.track_record import TrackRecord
from core.methods.views import Letters
from tests.accents import ANN, BEN, shelf

# The number of candidates, and how far apart their styles are: close enough for mistakes.
PROBLEMS = [(2, 0.15), (3, 0.2), (5, 0.2), (4, 0.25), (3, 0.3), (2, 0.25)]


@pytest.fixture(scope="module")
def problems():
    """In each, a third of the texts are by outsiders, as the judge assumes."""
    results = []
    for number, (size, accent) in enumerate(PROBLEMS):
        names = [f"W{number}{place}" for place in range(size)]
        sizes = dict.fromkeys(names, 60 // size) | {f"O{number}{at}": 1 for at in range(30)}
        known = shelf(dict.fromkeys(names, 12), accent=accent)
        results.append(attribute(known, shelf(sizes, first=100, accent=accent)))
    return results


def is_calibrated(problems):
    stated, right = [], []
    for result in problems:
        found = result.model.assess(result.asked, in_halves=False)
        stated += found.at_best(found.chances).tolist()
        guesses = np.array(result.candidates)[found.best]
        right += (guesses == [document.author for document in result.documents]).tolist()
    stated, right = np.array(stated), np.array(right)
    sure, unsure = (
        right[band].mean() - stated[band].mean() for band in (stated > 0.6, stated < 0.35)
    )
    # Each band has about 200 texts, so chance moves a gap by 0.03. The judge is trained to be
    # cautious about outsiders, so it may be right somewhat more often than it says.
    return -0.03 < sure < 0.13 and -0.03 < unsure < 0.11


def test_stated_confidence_matches_the_share_that_is_right(problems):
    assert is_calibrated(problems)


@pytest.mark.parametrize("factor", [0.5, 2])
def test_that_check_fails_for_a_judge_that_is_too_sure_or_too_shy(problems, monkeypatch, factor):
    scores = Network.scores
    monkeypatch.setattr(Network, "scores", lambda self, inputs: factor * scores(self, inputs))
    assert not is_calibrated(problems)


def test_a_changed_view_does_not_meet_the_old_weights(monkeypatch):
    monkeypatch.setattr(Letters, "sizes", (2, 3))
    with pytest.raises(RuntimeError, match="trained on other views"):
        attribute(shelf({ANN: 4, BEN: 4}), shelf({ANN: 1}, first=100))


def record(wrong_below):
    """1,000 held-out texts from 86% to 100% sure, of which those under a figure are half wrong."""
    confidence = np.linspace(0.86, 1, 1000)
    right = (confidence >= wrong_below) | (np.arange(1000) % 2 == 0)
    return TrackRecord(right, confidence, confidence)


def test_a_record_that_bears_the_judge_out_changes_nothing():
    assert record(wrong_below=0.87).needed(0.95) == threshold(0.95)


def test_a_record_that_contradicts_the_judge_raises_the_threshold():
    contradicting = record(wrong_below=0.93)
    needed = contradicting.needed(0.95)
    assert contradicting.outcome(needed).precision >= 0.95 and 0.91 < needed < 0.93
    assert np.isinf(record(wrong_below=2).needed(0.95))


@pytest.mark.parametrize("closed", [False, True])
def test_tweets_get_both_figures_and_no_promise_that_their_own_test_breaks(data, closed):
    from core.reading import read_path

    known, later = (read_path(data(f"corpora/{n}.csv")).corpus for n in ("tweets", "tweets-later"))
    result = attribute(known, later)
    assert "on familiar subjects" in summary.track_record(result, closed=closed)
    on_new, on_familiar = result.held_out.accuracy, result.few.held_out_on_familiar.accuracy
    verdicts = result.verdicts(closed=closed)
    really = np.mean([each.best_guess for each in verdicts] == later.labels)
    assert on_new < really and on_familiar == pytest.approx(really, abs=0.07)
    wrong = sum(
        v.author not in (None, true) for v, true in zip(verdicts, later.labels, strict=True)
    )
    assert wrong <= 0.05 * sum(bool(each.author) for each in verdicts) + 2
