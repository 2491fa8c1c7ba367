"""The cases that ship with Publius. Each is a TOML file here, with its counts in core/data."""

import threading
import tomllib
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from importlib import import_module
from pathlib import Path, PurePosixPath

from ..corpus import Corpus
from ..corpus.skimming import CHARACTERS_A_WORD
from ..lesson.plan import read_lesson
from ..runtime.memory import megabytes_needed
from ..runtime.progress import Progress, silent
from . import counting
from .case import Case
from .sources import PinnedFile, TextSource


@dataclass(frozen=True, eq=False, kw_only=True)
class BuiltInCase(Case):
    """Its counts are shipped, and its text is fetched from `source` when a page needs it."""

    source: TextSource
    _lock: threading.Lock = field(default_factory=threading.Lock, init=False, repr=False)
    _with_text: list[Corpus] = field(default_factory=list, init=False, repr=False)
    _sums_read: dict[str, str] = field(default_factory=dict, init=False, repr=False)

    @property
    def counts_file(self) -> Path:
        return Path(__file__).parents[1] / "data" / f"{self.name}.npz"

    @cached_property
    def counts(self) -> Corpus:
        return self._named(counting.read_counts(self.counts_file))

    @property
    def names(self) -> frozenset[str]:
        return counting.read_names(self.counts_file)

    @property
    def has_text(self) -> bool:
        return True

    def with_text(self, progress: Progress = silent) -> Corpus:
        """The case with its text, fetched once for all callers, or `NoTextError`."""
        with self._lock:
            for held in self._with_text:
                return held
            contents = self.source.fetch(progress)
            for file, content in zip(self.source.files, contents, strict=True):
                self._sums_read[file.saved_as] = sha256(content).hexdigest()
            progress(1.0, "Reading the texts")
            self._with_text.append(corpus := self.read(contents))
            return corpus

    def checksums(self, with_text: bool) -> list[tuple[str, str]]:
        shipped = self.counts_file.name, sha256(self.counts_file.read_bytes()).hexdigest()
        # Not the pinned sums, since the data folder may hold another printing.
        return [shipped, *self._sums_read.items()] if with_text else [shipped]

    @property
    def megabytes_to_read(self) -> float:
        if self._with_text:
            return 0
        return megabytes_needed(CHARACTERS_A_WORD * self.counts.counts.word_totals.sum())

    def release_text(self) -> None:
        self._with_text.clear()

    def read(self, contents: list[bytes]) -> Corpus:
        """Files other than the pinned ones may be another printing, and are counted afresh."""
        documents = counting.documents_in(self.source, contents)
        if self.source.is_pinned(contents):
            return replace(self.counts, documents=documents)
        return self._named(counting.count(self.source, documents))

    def _named(self, corpus: Corpus) -> Corpus:
        edition = self.source.edition
        spans = import_module(f".{edition}", __package__).spans if edition else corpus.spans
        return self.claim(replace(corpus, spans=spans), public=True)


def read_case(path: Path) -> BuiltInCase:
    """From a TOML file with the keys that docs/case-files.md lists."""
    fields = tomllib.loads(path.read_text(encoding="utf-8"))
    fields |= {key: tuple(fields.get(key, ())) for key in ("rivals", "distinct")}
    fields["lesson"] = read_lesson(fields.get("lesson"), fields["rivals"])
    files = tuple(
        PinnedFile(**{"saved_as": f"{path.stem}/{PurePosixPath(each['path']).name}", **each})
        for each in fields["source"].pop("files")
    )
    fields["source"] = TextSource(files=files, **fields["source"])
    return BuiltInCase(name=path.stem, plain_title=fields["title"], **fields)
