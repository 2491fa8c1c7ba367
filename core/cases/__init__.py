"""The built-in cases. Each is one TOML file in this folder, with its counts in core/data."""

import threading
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path, PurePosixPath

from ..corpus import Corpus
from ..corpus.counts import Counts
from ..errors import PubliusError
from ..lesson.contest import Contest
from ..lesson.plan import Lesson, read_lesson
from ..runtime.progress import Progress, silent
from . import counting
from .sources import File, Source

DEFAULT = "federalist"


@dataclass(frozen=True, eq=False)
class Case:
    """`name` is its file's, and `page` the path to open first. Prose is Markdown.

    `rivals` are the two authors whom its `lesson` is about. What scholars conclude is told by
    `conclusion`, and held against our results by any of three fields: the author `accepted` for
    each kind of unknown text, the authors who are `distinct` people, and the document after
    which another hand is held to begin. `closed` states that a candidate certainly wrote each text.
    """

    name: str
    title: str
    question: str
    story: str
    source: Source
    credit: str
    conclusion: str
    citation: str
    lesson: Lesson
    page: str = ""
    rivals: tuple[str, ...] = ()
    accepted: Mapping[str, str] = field(default_factory=dict)
    distinct: tuple[str, ...] = ()
    accepted_break: str = ""
    closed: bool = False
    _lock: threading.Lock = field(default_factory=threading.Lock, init=False, repr=False)
    _with_text: list[Corpus] = field(default_factory=list, init=False, repr=False)

    @property
    def counts_file(self) -> Path:
        return Path(__file__).parents[1] / "data" / f"{self.name}.npz"

    @cached_property
    def counts(self) -> Corpus:
        """The case without its text. Needs no network."""
        return self._named(counting.read_counts(self.counts_file))

    @cached_property
    def evidence(self) -> Corpus:
        """The counts for a verdict: without the characters' names, which the Lesson may try."""
        names, counts = counting.read_names(self.counts_file), self.counts.counts
        if not names:
            return self.counts
        kept = [at for at, token in enumerate(counts.tokens) if token not in names]
        table = Counts(counts.matrix[:, kept], tuple(counts.tokens[at] for at in kept))
        return replace(self.counts, table=table)

    def with_text(self, progress: Progress = silent) -> Corpus:
        """The same with the text, fetched once for all callers, or `NoTextError`."""
        with self._lock:
            for held in self._with_text:
                return held
            contents = self.source.fetch(progress)
            progress(1.0, "Reading the texts")
            self._with_text.append(corpus := self.read(contents))
            return corpus

    def release_text(self) -> None:
        """Give its memory back. The next caller reads the files again."""
        self._with_text.clear()

    def read(self, contents: list[bytes]) -> Corpus:
        """Files other than the pinned ones may be another printing, and are counted afresh."""
        documents = counting.documents_in(self.source, contents)
        if self.source.is_pinned(contents):
            return replace(self.counts, documents=documents)
        return self._named(counting.count(self.source, documents))

    def _named(self, corpus: Corpus) -> Corpus:
        edition = self.source.edition
        spans = import_module(f".{edition}", __name__).spans if edition else corpus.spans
        return replace(corpus, name=self.title, public=True, spans=spans)


def read_case(path: Path) -> Case:
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    fields |= {key: tuple(fields.get(key, ())) for key in ("rivals", "distinct")}
    fields["lesson"] = read_lesson(fields.get("lesson"), fields["rivals"])
    files = tuple(
        File(**{"saved_as": f"{path.stem}/{PurePosixPath(each['path']).name}", **each})
        for each in fields["source"].pop("files")
    )
    fields["source"] = Source(files=files, **fields["source"])
    return Case(path.stem, **fields)


@cache
def all_cases() -> dict[str, Case]:
    """By name. The default comes first, and then any others that teach the Lesson."""
    cases = map(read_case, Path(__file__).parent.glob("*.toml"))
    ranked = sorted(cases, key=lambda case: (case.name != DEFAULT, not case.rivals, case.name))
    return {case.name: case for case in ranked}


def get_case(name: str = DEFAULT) -> Case:
    if name.lower() not in all_cases():
        raise PubliusError(f'There is no case "{name}". The cases are {", ".join(all_cases())}.')
    return all_cases()[name.lower()]


def case_of(corpus: Corpus) -> Case | None:
    """None for a user's texts, even if they are named after a case."""
    is_built_in = corpus.public or corpus.vocabulary is not None
    named = (case for case in all_cases().values() if case.title == corpus.name)
    return next(named, None) if is_built_in else None


def case_about(contest: Contest) -> Case | None:
    """The case whose story is about these two authors."""
    case = case_of(contest.corpus)
    return case if case and case.rivals == (contest.first, contest.second) else None


def lesson_for(contest: Contest) -> Lesson:
    case = case_about(contest)
    return case.lesson if case else read_lesson()
