"""A case: a mystery, its lesson, and the texts or counts that it is worked out on."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from uuid import uuid4
from weakref import WeakValueDictionary

from ..corpus import Corpus
from ..corpus.counts import Counts
from ..lesson.plan import Lesson
from ..runtime.progress import Progress, silent

# A corpus holds its case's key and not the case, as it may be sent to another process.
_by_key: WeakValueDictionary[str, "Case"] = WeakValueDictionary()


@dataclass(frozen=True, eq=False, kw_only=True)
class Case(ABC):
    """A mystery to look into, whether it is built in or home-made. Its prose is Markdown.

    Attributes
    ----------
    name : str
        Its file's stem, by which links and commands know it.
    plain_title : str
        The title without Markdown's escapes.
    page : str
        The path of the page to open first. The Word lab's is empty.
    rivals : tuple of str
        The two authors whom its `lesson` is about.
    answers : mapping
        The true author of each text that a teacher hid, by the text's id.
    conclusion, citation, credit : str
        What scholars conclude, where that is from, and whom to thank for the texts.
    accepted, distinct, accepted_break
        That conclusion as data: the author of each kind of unknown text, the authors who are
        different people, and the document after which another hand is held to begin.
    closed : bool
        Whether a candidate certainly wrote each unknown text.
    """

    name: str
    title: str
    plain_title: str
    question: str
    story: str
    lesson: Lesson
    page: str = ""
    rivals: tuple[str, ...] = ()
    answers: Mapping[str, str] = field(default_factory=dict)
    conclusion: str = ""
    citation: str = ""
    credit: str = ""
    accepted: Mapping[str, str] = field(default_factory=dict)
    distinct: tuple[str, ...] = ()
    accepted_break: str = ""
    closed: bool = False
    key: str = field(default_factory=lambda: uuid4().hex, init=False, repr=False)

    def __post_init__(self) -> None:
        _by_key[self.key] = self

    @property
    @abstractmethod
    def counts(self) -> Corpus:
        """The case as it opens at once and with no network: its counts, or text that it holds."""

    @property
    @abstractmethod
    def names(self) -> frozenset[str]:
        """The names of characters and places among the tokens of `counts`."""

    @property
    @abstractmethod
    def has_text(self) -> bool:
        """Whether `with_text` has anything to give or to fetch."""

    @abstractmethod
    def with_text(self, progress: Progress = silent) -> Corpus:
        """The case with its running text, or `NoTextError`."""

    @abstractmethod
    def checksums(self, with_text: bool) -> list[tuple[str, str]]:
        """The name and SHA-256 of each file that `counts`, or else `with_text`, comes from."""

    @property
    def megabytes_to_read(self) -> float:
        """The memory that `with_text` would take now, which is none if the text is held."""
        return 0

    def release_text(self) -> None:  # noqa: B027 - a case may have nothing to give back
        """Give back the memory of text that can be read again."""

    @cached_property
    def evidence(self) -> Corpus:
        """The counts for a verdict: without the characters' names, which the Lesson may try."""
        if not (names := self.names):
            return self.counts
        counts = self.counts.counts
        kept = [at for at, token in enumerate(counts.tokens) if token not in names]
        table = Counts(counts.matrix[:, kept], tuple(counts.tokens[at] for at in kept))
        return replace(self.counts, table=table)

    def claim(self, corpus: Corpus, public: bool) -> Corpus:
        """The corpus under this case's title and with its rivals first, as `case_of` knows it."""
        return replace(
            corpus, name=self.plain_title, public=public, case=self.key, rivals=self.rivals
        )


def case_of(corpus: Corpus) -> Case | None:
    """None for a user's texts, even if they are named after a case, and for a renamed part."""
    case = _by_key.get(corpus.case)
    return case if case and case.plain_title == corpus.name else None


def true_author(corpus: Corpus, text: str) -> str | None:
    """Who wrote the hidden text with this id, if the corpus is of a case that knows."""
    case = _by_key.get(corpus.case)
    return case.answers.get(text) if case else None
