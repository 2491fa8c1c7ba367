"""A teacher's own texts to a case: which to hide, and the file that students get."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress, count

import numpy as np
import pandas as pd

from ..corpus import Corpus, Document
from ..corpus.counts import Counts
from ..corpus.names import mask_names
from ..corpus.shared_passages import strip_shared
from ..errors import NotEnoughDataError, PubliusError
from ..lesson.contest import Contest
from ..lesson.lengths import sentence_lengths
from ..reading.case_file import CaseFile
from ..runtime.progress import Progress, silent
from ..text.tokens import capitalized_words

_KEPT_KNOWN = 2  # Of each rival's texts. With fewer, none could be held out.
_DAY_AND_MONTH = re.compile(
    r"(?P<first>\d\d?)[./-](?P<second>\d\d?)[./-](?P<year>\d{4}|\d\d)(?P<time>\W.*|)"
)


@dataclass(frozen=True)
class Hiding:
    """What a case keeps from its students.

    Attributes
    ----------
    hidden
        The ids of the known texts whose authors students must find.
    counts_only
        Whether to leave the running text out of the file.
    seed
        Shuffles the hidden texts. It is not saved.
    """

    hidden: tuple[str, ...]
    counts_only: bool = False
    seed: int = 0


def most_to_hide(corpus: Corpus, rivals: Sequence[str]) -> int:
    """How many of the rivals' texts can be hidden, if each is to keep enough known ones."""
    return len(_spared(corpus, [each for each in corpus if each.author in rivals]))


def pick_at_random(corpus: Corpus, rivals: Sequence[str], number: int, seed: int) -> list[str]:
    """The ids of up to `number` of the rivals' texts."""
    own = [document for document in corpus if document.author in rivals]
    random.Random(seed).shuffle(own)
    return _spared(corpus, own)[:number]


def pick_latest(corpus: Corpus, rivals: Sequence[str], number: int) -> list[str]:
    """The ids of up to `number` of the rivals' dated texts, the latest first.

    Raises `PubliusError` if there are no dates, or it matters whether day or month comes first.
    """
    own = [document for document in corpus if document.author in rivals and document.date]
    picks = []
    for dates in _ways_to_read([document.date for document in own]):
        latest = dates.dropna().sort_values(ascending=False, kind="stable").index
        picks.append(_spared(corpus, [own[place] for place in latest])[:number])
    if not picks:
        raise PubliusError('These texts have no dates. A table gives them in a column "date".')
    if set(picks[0]) != set(picks[-1]):
        raise PubliusError(
            f'In dates such as "{own[0].date}", the day or the month may come first. Write them '
            "as 2024-01-31, or pick the texts by hand."
        )
    return picks[0]


def _ways_to_read(dates: Sequence[str]) -> list[pd.Series]:
    """Each reading of the dates that leaves no more of them unread than any other does."""
    written = pd.Series(dates, dtype=str).str.strip()
    ways = [pd.to_datetime(written, format="ISO8601", errors="coerce", utc=True)]
    if ways[0].isna().any():
        for order in ("{first}-{second}", "{second}-{first}"):
            spelled = written.map(partial(_with_the_year_first, order=order))
            ways.append(pd.to_datetime(spelled, format="mixed", errors="coerce", utc=True))
    most = max(way.count() for way in ways)
    return [way for way in ways if way.count() == most > 0]


def _with_the_year_first(date: str, order: str) -> str:
    """Left to itself, pandas reads 13/01/2024 by day and the 01/02/2024 beside it by month."""
    if not (found := _DAY_AND_MONTH.fullmatch(date)):
        return date
    year = found["year"] if len(found["year"]) == len("2024") else f"20{found['year']}"
    return f"{year}-{order.format(**found.groupdict())}{found['time']}"


def _spared(corpus: Corpus, wanted: Iterable[Document]) -> list[str]:
    """The ids of the `wanted` texts, less those that their authors can't spare."""
    left, spared = Counter(corpus.labels), []
    for document in wanted:
        if left[document.author] > _KEPT_KNOWN:
            left[document.author] -= 1
            spared.append(document.id)
    return spared


def new_names(corpus: Corpus, hiding: Hiding) -> dict[str, str]:
    """What each hidden text is called in the case, by its id, in a shuffled order."""
    wanted, taken = set(hiding.hidden), set(corpus.ids)
    hidden = [document.id for document in corpus if document.author and document.id in wanted]
    random.Random(hiding.seed).shuffle(hidden)
    names = (name for number in count(1) if (name := f"Mystery {number}") not in taken)
    return dict(zip(hidden, names, strict=False))


def hide(
    corpus: Corpus, rivals: tuple[str, ...], hiding: Hiding, progress: Progress = silent
) -> CaseFile:
    """A case about two rivals, which has no story yet: see `tell`.

    A hidden text loses its name, title, date, place in the order, bylines and the authors' names.
    No text keeps what was set aside as it was read, such as a mail header.

    Raises
    ------
    NotEnoughDataError
        If that would leave a rival with no known text, or no text to ask about.
    """
    renamed, row_of = new_names(corpus, hiding), {name: at for at, name in enumerate(corpus.ids)}
    hidden_rows = [row_of[name] for name in renamed]
    open_rows = [row for name, row in row_of.items() if name not in renamed]
    texts: Sequence[str | None] = [corpus[row].text for row in hidden_rows]
    if corpus.has_text:
        texts = mask_names((text or "" for text in texts), corpus.authors)
    documents = [replace(corpus[row], parts=()) for row in open_rows]
    documents += (Document(name, text=t) for name, t in zip(renamed.values(), texts, strict=True))

    shown, names = Corpus(tuple(documents)), frozenset[str]()
    _check(shown, rivals)
    if not corpus.has_text:
        shown = replace(shown, table=corpus.counts.rows([*open_rows, *hidden_rows]))
    elif hiding.counts_only:
        progress(0.3, "Counting the words")
        names = frozenset(capitalized_words(compress(shown.texts, shown.known)))
        shown = _counted(shown)
    answers = {renamed[corpus[row].id]: corpus[row].group for row in hidden_rows}
    return CaseFile("", "", "", shown, rivals, answers=answers, names=names)


def _check(shown: Corpus, rivals: Sequence[str]) -> None:
    if len(set(rivals)) != 2:
        raise NotEnoughDataError("Choose two different authors as the rivals.")
    for rival in rivals:
        if rival not in shown.authors:
            raise NotEnoughDataError(f"That leaves no known text by {rival}: hide fewer.")
    if shown.known.all():
        raise NotEnoughDataError("There is no mystery yet: hide at least one text.")


def starting_words(
    corpus: Corpus, rivals: tuple[str, ...], typed: str, progress: Progress = silent
) -> tuple[str, ...]:
    """The words in a list as a teacher typed it, or `PubliusError` if the texts lack any."""
    progress(0.3, "Looking for the words")
    found, missing = Contest(corpus, *rivals).find_words([typed])
    if missing:
        raise PubliusError(f"These starting words are not in the texts: {', '.join(missing)}.")
    return tuple(found)


def tell(
    case: CaseFile, title: str, question: str, story: str, words: tuple[str, ...] = ()
) -> CaseFile:
    """The case with its prose and starting words, ready to be saved."""
    title, question, story = (" ".join(prose.split()) for prose in (title, question, story))
    if not title or not question:
        raise PubliusError("Give the case a title and a question.")
    return replace(case, title=title, question=question, story=story, words=words)


def _counted(corpus: Corpus) -> Corpus:
    """Without the text. Shared passages go first, since counts no longer show them."""
    texts = np.array(corpus.texts, dtype=object)
    known, unknown = corpus.known, ~corpus.known
    among_known, runs = strip_shared(list(texts[known]), corpus.labels[known])
    in_unknown = runs.strip(list(texts[unknown]))
    texts[known] = [each.text for each in among_known]
    texts[unknown] = ["" if each.is_copy else each.text for each in in_unknown]
    return Corpus(
        tuple(replace(document, text=None) for document in corpus),
        table=Counts.from_texts(list(texts)),
        sentence_lengths=tuple(map(sentence_lengths, texts)),
    )
