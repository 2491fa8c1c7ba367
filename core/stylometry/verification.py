"""Did this author write this text? The corpus's other authors show what a stranger's looks like."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from ..attribution import Options
from ..attribution.model import Model
from ..corpus import Corpus, Document
from ..corpus.samples import Source
from ..errors import NotEnoughDataError, PubliusError
from ..report import Described, Section
from ..report.chart_names import ChartNames
from ..runtime.progress import Progress, silent
from .asking import ask_about, find_author
from .claim_rules import EVEN_ODDS, FALSE_ALARMS, Claim, Rules, Thresholds, check_rates
from .line_up import drawn_up, weigh


@dataclass(frozen=True, eq=False, repr=False)
class Verification(Described):
    """The answer to "Did `author` write `document`?"

    Attributes
    ----------
    verdict : str
        "Yes", "No" or "Don't know".
    ratio : float
        The weight of the evidence: how many times likelier this style is if the author wrote the
        text than if someone else did.
    score : float
        The chance that the author wrote it, from the prior and the ratio.
    summary : str
        The score, the ratio and the reason for the verdict, in sentences.
    """

    author: str
    document: Document
    rules: Rules
    model: Model
    asked: Source
    names: ChartNames
    is_in_corpus: bool

    def about(
        self, author: str, prior: float | None = None, false_alarms: float | None = None
    ) -> "Verification":
        """The same text for another author in the line-up, or at other rates, with no training."""
        if author not in self.model.authors:
            raise NotEnoughDataError(
                f"Apart from this text and its copies, {author} has no writing to compare it with."
            )
        return replace(self, author=author, rules=self.rules.at(prior, false_alarms))

    @cached_property
    def claim(self) -> Claim:
        return self.rules.decide(0, self.author)

    @property
    def verdict(self) -> str:
        return self.claim.verdict

    @property
    def ratio(self) -> float:
        return self.claim.ratio

    @property
    def score(self) -> float:
        return self.claim.score

    @property
    def thresholds(self) -> Thresholds | None:
        """The scores that a No and a Yes take, or None where no score would get a verdict."""
        return self.claim.thresholds

    @property
    def impostors(self) -> int:
        """How many other authors the text was compared with."""
        return len(self.model.authors) - 1

    @property
    def rival(self) -> str:
        """The other author who comes nearest."""
        nearest_first = np.argsort(-self.rules.line_up.ratios[0], kind="stable")
        return next(
            self.model.authors[at] for at in nearest_first if self.model.authors[at] != self.author
        )

    @cached_property
    def clues(self) -> pd.DataFrame:
        """What tells the author from the rival. "Weight" is positive for the author."""
        return self.model.evidence(self.asked, self.author, self.rival)

    @property
    def summary(self) -> str:
        return " ".join(self.describe().sentences[1:])

    def describe(self, name_rival: bool = False) -> Section:
        """The result as sentences, charts, tables and methods, as its page shows it.

        With `name_rival`, it also sets the author against the nearest other one, by name.
        """
        from .verification_description import describe_verification

        return describe_verification(self, name_rival)


def verify(
    corpus: Corpus,
    text: int | str | Document | Corpus,
    author: str | None,
    options: Options | None = None,
    progress: Progress = silent,
    *,
    prior: float = EVEN_ODDS,
    false_alarms: float = FALSE_ALARMS,
) -> Verification:
    """Weigh the claim that one author wrote one text.

    The other authors stand in for anyone else who might have written it. To check many claims at
    once, use `verify_claims`.

    Parameters
    ----------
    corpus : Corpus
        Known texts by the author and by others, who should share the text's genre and period.
    text : int, str, Document or Corpus
        A row of `corpus`, or one text from outside it. It is never learned from.
    author : str or None
        In any letter case. With None, the result is about the first author, and its `about` gives
        the others.
    options : Options, optional
        Words to leave out or to keep, culling, and whether to read the texts as typed.
    progress : callable, optional
        Is told the share done, and a message.
    prior : float, default 0.5
        The chance that the claim is true before the text is read.
    false_alarms : float, default 0.02
        The greatest share of true claims that should get a No.

    Returns
    -------
    Verification

    References
    ----------
    Koppel, M. and Winter, Y. (2014). Determining if two documents are written by the same author.
    Journal of the Association for Information Science and Technology 65(1).

    Examples
    --------
    >>> from publius.core import get_case, verify
    >>> papers = get_case("federalist").counts
    >>> verify(papers, papers.ids.index("No. 51"), "Madison").verdict
    'Yes'
    """
    check_rates(prior, false_alarms)
    progress(0.0, "Gathering the known writing")
    author = author and find_author(corpus, author)
    inquiry = ask_about(corpus, text, drawn_up(corpus, {author}))
    if len(inquiry.documents) != 1:
        raise PubliusError(
            f"A claim for one author takes one text, and was given {len(inquiry.documents):,}. "
            "To check each text against its own label, name no author."
        )
    line_up, model = weigh(inquiry, options, progress)
    rules, names = Rules(line_up, prior, false_alarms), ChartNames.of(corpus)
    asked = [each.text for each in line_up.shared if each] or inquiry.asked
    is_in_corpus = isinstance(text, int | np.integer)
    unclaimed = Verification("", inquiry.documents[0], rules, model, asked, names, is_in_corpus)
    return unclaimed.about(author or model.authors[0])
