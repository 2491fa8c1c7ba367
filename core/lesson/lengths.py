"""Sentence and word lengths, the method from before 1963."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import regex

from ..runtime.progress import Progress, silent
from ..text.tokens import tokenize
from .contest import FIRST, SECOND, Contest
from .scoring import Score

# Without a cap, a text with no stops would make a table as wide as the text is long.
_LONGEST_SENTENCE, _LONGEST_WORD = 500, 40

# A stop and its closing quotes, unless it follows a title or an initial, or lower case goes on.
SENTENCE_END = regex.compile(
    r"""(?<=(?<!\b(?:Mrs?|Ms|Dr|St|\p{Lu}))[.!?…؟।]["'”’»)]*)\s+(?=[^\p{Ll}\s])"""
    r"|(?<=[。！？][」』”]?)(?![」』”。！？])"
)


@dataclass(frozen=True)
class Lengths:
    """`summary` has a row for each group, `shares` one for each group and length."""

    summary: pd.DataFrame
    shares: pd.DataFrame
    score: Score


def sentence_lengths(text: str) -> np.ndarray:
    lengths = (len(tokenize(sentence)) for sentence in SENTENCE_END.split(text))
    return np.array([length for length in lengths if length], dtype=int)


def _sentence_histograms(contest: Contest, progress: Progress) -> np.ndarray:
    corpus, lengths = contest.corpus, []
    for done, row in enumerate(contest.rows):
        if corpus.sentence_lengths is None:
            progress(done / len(contest.rows), "Measuring sentences")
            lengths.append(sentence_lengths(corpus.texts[row]))
        else:
            lengths.append(corpus.sentence_lengths[row])
    capped = (np.minimum(each, _LONGEST_SENTENCE) for each in lengths)
    return np.array([np.bincount(each, minlength=_LONGEST_SENTENCE + 1) for each in capped])


def _word_histograms(contest: Contest) -> np.ndarray:
    from scipy import sparse

    counts = contest.counts
    letters = np.minimum([len(token) for token in counts.tokens], _LONGEST_WORD)
    places = np.arange(len(letters)), letters.astype(int)
    shape = len(letters), _LONGEST_WORD + 1
    by_length = sparse.csr_array((counts.word_mask.astype(float), places), shape=shape)
    return (counts.matrix @ by_length).toarray()


def _mean_and_spread(histograms: np.ndarray) -> np.ndarray:
    lengths = np.arange(histograms.shape[1])
    shares = histograms / np.maximum(histograms.sum(axis=1, keepdims=True), 1e-12)
    mean = shares @ lengths
    return np.column_stack([mean, np.sqrt(np.maximum(shares @ lengths**2 - mean**2, 0))])


def _score(contest: Contest, histograms: np.ndarray) -> Score:
    """Logistic regression on each text's mean length and its standard deviation."""
    from sklearn import config_context
    from sklearn.linear_model import LogisticRegression

    features = _mean_and_spread(histograms)

    # On tables this small, a pipeline and its checks take longer than the fit.
    @config_context(assume_finite=True, skip_parameter_validation=True)
    def verdicts(sides: np.ndarray) -> np.ndarray:
        if FIRST not in sides or SECOND not in sides:
            return np.zeros_like(sides)
        known = features[sides != 0]
        spread = known.std(axis=0)
        scaled = (features - known.mean(axis=0)) / np.where(spread > 1e-9, spread, 1)
        model = LogisticRegression(solver="newton-cholesky").fit(
            scaled[sides != 0], sides[sides != 0]
        )
        return model.predict(scaled) * histograms.any(axis=1)

    return Score.of(contest, verdicts(contest.sides), contest.held_out(verdicts))


def compare_lengths(contest: Contest, unit: str, progress: Progress = silent) -> Lengths:
    """`unit` is "sentence", measured in tokens, or "word", measured in letters."""
    by_text = (
        _word_histograms(contest) if unit == "word" else _sentence_histograms(contest, progress)
    )
    summary, shares = [], []
    for name in contest.group_names:
        histogram = by_text[contest.groups == name].sum(axis=0)
        if not histogram.any():
            continue
        lengths = np.arange(len(histogram))
        points = np.quantile(
            lengths, [0.05, 0.25, 0.5, 0.75, 0.95], weights=histogram, method="inverted_cdf"
        )
        summary.append((name, histogram.sum(), *_mean_and_spread(histogram[None])[0], *points))
        shares += [(name, length, histogram[length] / histogram.sum()) for length in lengths[1:]]
    columns = ["Group", "Count", "Mean", "SD", "5%", "25%", "Median", "75%", "95%"]
    return Lengths(
        pd.DataFrame(summary, columns=columns),
        pd.DataFrame(shares, columns=["group", "length", "share"]),
        _score(contest, by_text),
    )
