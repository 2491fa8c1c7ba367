"""The Word lab for a notebook or a command: `lesson.lab`'s figures, able to describe themselves."""

from dataclasses import dataclass

from ..lesson import lab
from ..lesson.choosers import Selection
from ..lesson.contest import Contest
from ..lesson.word_models import WordModel
from ..report import Described, Section
from ..runtime.progress import Progress, silent


@dataclass(frozen=True, repr=False)
class LabFindings(Described, lab.LabResult):
    """What some words show about two authors.

    Attributes
    ----------
    score : Score
        The `training` and `held_out` tallies, the `baseline`, and the `split` of the unknown texts.
    evidence : numpy.ndarray
        A figure for each of the contest's texts, from a model that was not trained on it. It is
        positive toward the second author.
    """

    contest: Contest
    selection: Selection
    model: WordModel

    def describe(self) -> Section:
        """The answer, every text's evidence, and each word's rates."""
        from .description import describe_lab

        return describe_lab(self)


def run_lab(
    contest: Contest, selection: Selection, model: WordModel, progress: Progress = silent
) -> LabFindings:
    """Score some words on two authors, and give each unknown text to one of them.

    Parameters
    ----------
    contest : Contest
        The corpus and the two authors.
    selection : Selection
        The words. If a procedure chose them, it chooses again for each held-out text.
    model : NaiveBayes or WordRates
        What turns the words' counts into evidence.
    progress : callable, optional
        Is called with the share done and a message.

    Returns
    -------
    LabFindings
        With the `score`, each text's `evidence`, and `chart()`.

    References
    ----------
    Naive Bayes follows Breitzman (2023), and word rates Mosteller and Wallace (1963).

    Examples
    --------
    >>> from publius.core import Contest, NaiveBayes, Selection, get_case, run_lab
    >>> contest = Contest(get_case("federalist").counts, "Hamilton", "Madison")
    >>> run_lab(contest, Selection(("upon", "whilst", "on")), NaiveBayes()).score.separates
    True
    """
    found = lab.run_lab(contest, selection, model, progress)
    return LabFindings(found.score, found.evidence, contest, selection, model)
