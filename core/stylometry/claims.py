"""Is this their own work? Many texts, each checked against the writer whose name is on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from ..attribution import Options
from ..attribution.dispatch import MOST_CANDIDATES
from ..attribution.method_description import model_methods, model_references
from ..corpus import Corpus, Document
from ..corpus.shared_passages import Stripped
from ..errors import NotEnoughDataError, PubliusError
from ..judging.verdict import COPY, DONT_KNOW
from ..report import Described, Section
from ..report.wording import listed
from ..runtime.progress import Progress, part, silent
from .asking import ask_about, author_named
from .claim_rules import EVEN_ODDS, FALSE_ALARMS, NO, YES, Claim, Rules, check_rates
from .line_up import drawn_up, weigh

LIKE, CANT_TELL, UNLIKE = "Like their earlier work", "Can't tell", "Unlike their earlier work"
A_COPY = "Mostly a copy"
NO_NAME = "No writer's name was found for this text"
NO_EARLIER_WORK = "There is no earlier work under this name"
CLAIM_COLUMNS = ("id", "claimed", "verdict", "score", "ratio")

_ANSWERS = {YES: LIKE, DONT_KNOW: CANT_TELL, NO: UNLIKE}


def answer(claim: Claim) -> str:
    """A verdict in the words for a class."""
    return A_COPY if claim.doubt == COPY else _ANSWERS[claim.verdict]


@dataclass(frozen=True, eq=False, repr=False)
class CheckedClaims(Described):
    """The answer for each text, in the order given. `table` has them all.

    Attributes
    ----------
    documents : tuple of Document
    claimed : tuple of (str or None)
        Whom each text is said to be by.
    claims : list of Claim
        Each one's verdict, ratio and score.
    rules : tuple of Rules
        One for each line-up. There are several only where over 100 writers have a claim.
    line_ups : dict of str to int
        For each writer with earlier work, their place in `rules`.
    known_shared : list of Stripped
        The known texts, with the passages that they share.
    methods, references : list of str
        What was learned from and how, with the sources.
    """

    documents: tuple[Document, ...]
    claimed: tuple[str | None, ...]
    rules: tuple[Rules, ...]
    line_ups: dict[str, int]
    options: Options
    known_shared: list[Stripped]
    methods: list[str]
    references: list[str]

    def at(self, prior: float | None = None, false_alarms: float | None = None) -> "CheckedClaims":
        """The same texts at another prior or false-alarm rate, with no training."""
        return replace(self, rules=tuple(each.at(prior, false_alarms) for each in self.rules))

    @cached_property
    def claims(self) -> list[Claim]:
        claims = []
        for row, name in enumerate(self.claimed):
            if name in self.line_ups:
                claims.append(self.rules[self.line_ups[name]].decide(row, name))
            else:
                doubt = NO_EARLIER_WORK if name else NO_NAME
                claims.append(Claim.unweighed(doubt, self.rules[0].prior))
        return claims

    @property
    def shared(self) -> list[Stripped | None]:
        """Each text, with the passages that were left out of it."""
        line_ups = (self.rules[self.line_ups.get(name or "", 0)].line_up for name in self.claimed)
        return [line_up.shared[row] for row, line_up in enumerate(line_ups)]

    def table(self) -> pd.DataFrame:
        """As `publius verify` writes it, with the columns id, claimed, verdict, score and ratio."""
        rows = [
            (text.id, name or "", answer(claim), round(claim.score, 4), float(f"{claim.ratio:.4g}"))
            for text, name, claim in zip(self.documents, self.claimed, self.claims, strict=True)
        ]
        return pd.DataFrame(rows, columns=list(CLAIM_COLUMNS))

    def describe(self, opened: Sequence[int] | None = None) -> Section:
        """The result as sentences, charts, tables and methods, as its page shows it.

        It lists the habits that changed in the texts at the rows `opened`, by default in those
        that are unlike their writer's earlier work.
        """
        from .claims_description import describe_claims

        return describe_claims(self, opened)


def _claimed_author(known: Corpus, document: Document) -> str | None:
    """Its label or, where that names no known writer, its file or folder's name if that does."""
    path = PurePosixPath(document.id)
    if document.author and (author := author_named(known, document.author)):
        return author
    if document.author and document.author not in (*path.parts, path.stem):
        return document.author
    by_place = (author_named(known, name) for name in (path.stem, *reversed(path.parts[:-1])))
    return next(filter(None, by_place), document.author)


def verify_claims(
    known: Corpus,
    texts: Corpus,
    options: Options | None = None,
    progress: Progress = silent,
    *,
    prior: float = EVEN_ODDS,
    false_alarms: float = FALSE_ALARMS,
) -> CheckedClaims:
    """Check each text against the earlier work of the writer whose label it carries.

    No text under test is learned from, and no other writer is ever suggested for one.

    Parameters
    ----------
    known : Corpus
        Each writer's earlier work, best three texts or more.
    texts : Corpus
        The new texts. Each one's author is its claim.
    options : Options, optional
        Words to leave out or to keep, culling, and whether to read the texts as typed.
    progress : callable, optional
        Is told the share done, and a message.
    prior : float, default 0.5
        The chance that a claim is true before its text is read.
    false_alarms : float, default 0.02
        The greatest share of true claims that should be called unlike the earlier work.

    Returns
    -------
    CheckedClaims

    Notes
    -----
    The method is that of `verify`, but the known texts are learned only once.

    Examples
    --------
    >>> new = unknown.relabelled([known.authors[0]])
    >>> list(verify_claims(known, new).table())
    ['id', 'claimed', 'verdict', 'score', 'ratio']
    """
    check_rates(prior, false_alarms)
    progress(0.0, "Gathering the earlier work")
    claimed = [_claimed_author(known, document) for document in texts]
    if not any(claimed):
        raise PubliusError(
            "None of the new texts says whom it is by. Name each file or folder after its writer, "
            "or name the author of a single text."
        )
    if not (writers := sorted(set(known.authors).intersection(claimed))):
        raise NotEnoughDataError(
            f"The new texts are labelled {listed(sorted(set(filter(None, claimed))), 3)}, but the "
            f"earlier work is by {listed(known.authors, 3) or 'no one'}. Give both the same names."
        )
    groups = np.array_split(np.array(writers, object), ceil(len(writers) / MOST_CANDIDATES))
    rules, known_shared = [], []
    line_ups: dict[str, int] = {}
    for number, group in enumerate(map(set, groups)):
        # Every text goes in, as any of them may share a template, or be among the known ones.
        inquiry = ask_about(known, texts, drawn_up(known, group))
        stage = part(progress, number / len(groups), (number + 1) / len(groups))
        line_up, model = weigh(inquiry, options, stage)
        rules.append(Rules(line_up, prior, false_alarms))
        line_ups |= dict.fromkeys(group.intersection(line_up.authors), number)
        known_shared += [each for each in model.known_shared if each.spans]
        methods, references = model_methods(model), model_references(model)
        del model  # Two at once could take more memory than was set aside.
    return CheckedClaims(
        texts.documents,
        tuple(claimed),
        tuple(rules),
        line_ups,
        options or Options(),
        known_shared,
        methods,
        references,
    )
