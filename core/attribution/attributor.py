"""Attribution as a scikit-learn classifier."""

from collections.abc import Collection, Iterable
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from ..corpus import Corpus, Document
from ..errors import PubliusError
from ..judging.verdict import DONT_KNOW, check_precision
from .options import DELTA_WORDS
from .result import Attribution, attribute

Input = Corpus | Iterable[str] | Iterable[Document] | str | Document


def _as_corpus(texts: Input) -> Corpus:
    if isinstance(texts, Corpus):
        return texts
    if isinstance(texts, pd.DataFrame) and "text" in texts:
        return Corpus.from_frame(texts)
    if getattr(texts, "ndim", 1) > 1:
        raise PubliusError('Give the texts as a list, a column, or a table with a column "text".')
    listed: list[Any] = [texts] if isinstance(texts, str | Document) else list(texts)
    if listed and all(isinstance(each, Document) for each in listed):
        return Corpus(tuple(listed))
    ids = texts.index if isinstance(texts, pd.Series) and texts.index.is_unique else None
    return Corpus.from_frame(pd.DataFrame({"text": listed, "id": ids}))


def _as_labels(authors: Iterable[Any]) -> list[Any]:
    """With None for an author who is missing."""
    if isinstance(authors, str) or getattr(authors, "ndim", 1) != 1:
        raise PubliusError("Give the authors as a list or a column, with one for each text.")
    labels = list(authors)
    if not all(map(pd.api.types.is_scalar, labels)):
        raise PubliusError("Each text takes one author, as a name or a number.")
    labels = [None if pd.isna(each) or not str(each).strip() else each for each in labels]
    given = [each for each in labels if each is not None]
    if len({isinstance(each, str) for each in given}) > 1:
        raise PubliusError("The authors must be all names or all numbers.")
    if any(isinstance(each, Real) and each % 1 for each in given):
        raise PubliusError("The authors must be names or whole numbers, and not measurements.")
    if DONT_KNOW in given:
        raise PubliusError(f"“{DONT_KNOW}” can't be an author. Use None for an unknown one.")
    return labels


class Attributor(ClassifierMixin, BaseEstimator):
    """Names the author of a text, or says "Don't know", as a scikit-learn classifier.

    Texts may be a list, an array or a Series of strings, a DataFrame with a column "text", or a
    `Corpus`. Use `verdicts` for answers that you mean to act on: `predict` always guesses.

    Parameters
    ----------
    method : str, optional
        "auto" blends several views of style. "burrows", "eder", "argamon", "cosine" and "minmax"
        are distances on the commonest words. "rerank" and "koppel" use an index. The default is
        "auto", or "rerank" for more than 100 candidates.
    words : int, default 300
        How many of the commonest words a named distance compares.
    culling : int, default 0
        Use only the words that occur in this percentage of the known texts.
    without_words : collection of str, default ()
        Words to ignore.
    only_words : collection of str, default ()
        Compare on these words alone, such as a list of function words.
    as_typed : bool, default False
        Count paragraphing and the style of quotes too, for texts that no editor has touched.
    precision : float, optional
        The share of `verdicts` that should be right. The default is 0.95.
    closed : bool, default False
        Whether the author is certainly one of the candidates, which gives more verdicts.

    Attributes
    ----------
    classes_ : ndarray
        The candidates' labels, in the order of `predict_proba`'s columns.
    model_ : Model or Index
        What was learned from the known texts.

    Notes
    -----
    The confidence comes from a meta-learner after Koppel, Schler, Argamon and Messeri (2006). The
    distances follow Burrows (2002). docs/methods.md has the formulas.

    Examples
    --------
    >>> known = read_path("known").corpus.to_frame()
    >>> model = Attributor().fit(known.text, known.author)
    >>> model.verdicts(["A text by someone unknown."])[["author", "reason"]]
           author              reason
    0  Don't know  Too short to judge
    """

    def __init__(
        self,
        method: str | None = None,
        *,
        words: int = DELTA_WORDS,
        culling: int = 0,
        without_words: Collection[str] = (),
        only_words: Collection[str] = (),
        as_typed: bool = False,
        precision: float | None = None,
        closed: bool = False,
    ) -> None:
        self.method, self.words, self.culling = method, words, culling
        self.without_words, self.only_words, self.as_typed = without_words, only_words, as_typed
        self.precision, self.closed = precision, closed

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _check_options(self) -> None:
        for name, kind, wanted in (
            ("method", str | None, "the name of a method"),
            ("words", Integral, "a whole number"),
            ("culling", Real, "a percentage"),
            ("without_words", Collection, "a list of words"),
            ("only_words", Collection, "a list of words"),
            ("as_typed", bool | np.bool_, "True or False"),
            ("precision", Real | None, "a number such as 0.95"),
            ("closed", bool | np.bool_, "True or False"),
        ):
            if not isinstance(value := getattr(self, name), kind):
                raise PubliusError(f"{name} must be {wanted}, not {value!r}.")
        check_precision(self.precision)

    def fit(self, X: Input, y: Iterable[Any] | None = None) -> Self:
        """Learn the candidates from known texts.

        Parameters
        ----------
        X
            The known texts.
        y
            Each one's author, as a name or a number. Texts whose author is missing are passed
            over. A `Corpus` or a DataFrame with a column "author" brings its own.

        Returns
        -------
        self
        """
        self._check_options()
        corpus = _as_corpus(X)
        labels = _as_labels(corpus.labels if y is None else y)
        if y is not None:
            corpus = corpus.relabelled(None if label is None else str(label) for label in labels)
        options = self.get_params()
        del options["precision"], options["closed"]
        self.model_ = attribute(corpus, corpus.select([]), **options).model
        self.classes_ = np.unique([label for label in labels if label is not None])
        return self

    def _attribute(self, texts: Input) -> Attribution:
        check_is_fitted(self)
        return Attribution.of(self.model_, _as_corpus(texts))

    def _probabilities(self, result: Attribution) -> np.ndarray:
        chances = result.model.probabilities(result.found)
        table = pd.DataFrame(chances, columns=list(result.candidates))
        table = table.reindex(columns=[str(each) for each in self.classes_], fill_value=0.0)
        table[~result.found.has_guess] = 1 / len(self.classes_)
        return table.to_numpy()

    def predict_proba(self, X: Input) -> np.ndarray:
        """Each candidate's chance, given that one of them wrote the text.

        Returns
        -------
        ndarray of shape (texts, candidates)
            In the order of `classes_`. A text that is no evidence gives all the same chance.
        """
        return self._probabilities(self._attribute(X))

    def predict(self, X: Input) -> np.ndarray:
        """The best guess for each text, however doubtful. `verdicts` says when to trust it.

        Returns
        -------
        ndarray of shape (texts,)
            Labels from `classes_`. A text that is no evidence, such as an empty or missing one,
            gets "Don't know", or -1 where the labels are numbers (or less, if -1 is a label).
        """
        result = self._attribute(X)
        places = {str(label): place for place, label in enumerate(self.classes_)}
        guesses = self.classes_[[places[result.candidates[best]] for best in result.found.best]]
        if result.found.has_guess.all():
            return guesses
        # scikit-learn's scorers can't mix names with numbers, or either with None.
        is_number = np.issubdtype(self.classes_.dtype, np.number)
        nobody = np.array(min(-1, int(self.classes_.min()) - 1) if is_number else DONT_KNOW)
        return np.where(result.found.has_guess, guesses, nobody)

    def verdicts(self, X: Input) -> pd.DataFrame:
        """The answer for each text, or "Don't know" and why.

        Returns
        -------
        DataFrame
            With `id`, `author`, `best_guess`, its `confidence`, the chance of `none` of the
            candidates, `runner_up`, the `reason` for no verdict, and whether the text `is_copy`
            of known writing. A Series lends it its index.
        """
        verdicts = self._attribute(X).verdicts(self.precision, self.closed)
        labels = {str(each): each for each in self.classes_.tolist()}
        rows = [
            (
                v.id,
                labels.get(v.author or "", DONT_KNOW),
                labels.get(v.best_guess or ""),
                v.confidence,
                v.none,
                labels.get(v.runner_up or ""),
                v.reason,
                v.is_copy,
            )
            for v in verdicts
        ]
        columns = ["id", "author", "best_guess", "confidence", "none", "runner_up", "reason"]
        index = X.index if isinstance(X, pd.Series) else None
        return pd.DataFrame(rows, index, [*columns, "is_copy"])

    def explain(self, text: Input) -> pd.DataFrame:
        """What weighs most between one text's best guess and its runner-up.

        Returns
        -------
        DataFrame
            A row for each `Feature`, with habits first. A positive `Weight` favors the best
            guess, and rates are per 1,000 words.
        """
        result = self._attribute(text)
        if len(result.documents) != 1:
            raise PubliusError(f"This explains one text, and was given {len(result.documents)}.")
        return result.clues(0)
