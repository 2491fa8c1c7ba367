"""From files of every kind to one corpus."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from pathlib import Path, PurePosixPath

from chardet.registry import lookup_encoding

from ..corpus import Corpus, Document
from ..corpus.counts import Counts
from ..corpus.labels import author_key, renames, settle_authors
from ..corpus.names import mask_table
from ..corpus.set_aside import set_aside_note
from ..corpus.size import check_corpus
from ..corpus.study import Study
from ..errors import PubliusError, UnreadableError
from ..runtime import limits
from .case_file import CASE_SUFFIX, open_case
from .choices import FOLDER, Choices, Option
from .columns import squeeze
from .documents import as_document, check_has_evidence, check_is_prose, plain_text, read_document
from .doubts import unknown_labels
from .formats import suffix_of
from .frequencies import read_frequencies, stack
from .ids import already_loaded, with_unique_ids
from .layout import label_paths, title_of
from .metadata import FileNames, apply_metadata
from .records import has_text_column, holds_texts, read_records
from .result import Context, Entry, File, Reading
from .sources import Walker
from .study_file import SUFFIX, open_study
from .table_files import TABLE_SUFFIXES, read_tables
from .tables import FileTable, from_delimited, looks_like_table

OPTIONS = (
    "authors",
    "text_column",
    "words_run",
    "unknown",
    "candidates",
    "encoding",
    "zip_encoding",
    "count",
)

_ABOUT_THE_CORPUS = re.compile(
    r"(readme|licen[cs]e|wordlist|stylo_config)(\.txt|\.md)?|publius-report[ (\d)]*\.html"
)
_PLAIN_SUFFIXES = {".txt", ".md", *TABLE_SUFFIXES} - {".xlsx", ".parquet"}
_REASONS_GIVEN = 3
_VERDICTS = (
    "It holds verdicts, and a guess is not a known author. To use it as labels anyway, "
    "delete its column of best guesses."
)


def read_path(path: Path | str, *, labelled: bool = True, **options: Option) -> Reading:
    """Read a file, folder or zip, with the authors that its layout or its tables give.

    Parameters
    ----------
    path : path-like
        Texts, tables of texts or of word counts, or a saved study, in any mix.
    labelled : bool, default True
        False is for texts to be attributed. A table's blank rows are then kept, so that each row
        gets its answer, and authors that are in doubt are left unknown.
    **options : str or list of str
        As on the command line: `authors` ("folder", "none", columns, or a pattern such as
        "{author}_{}"), `text_column`, `words_run`, `unknown`, `candidates`, `count`, `encoding`
        and `zip_encoding`. Several columns are joined in the order given.

    Returns
    -------
    Reading
        Its `corpus`, the files that were `skipped`, and `notes` on what was assumed.

    Raises
    ------
    AmbiguousError
        If the files have several sensible readings. The message gives the option for each.
    PubliusError
        If nothing can be read, or the files are past a limit.

    Examples
    --------
    >>> from publius.core import read_path
    >>> known = read_path("known").corpus  # A folder with one folder for each author
    >>> reading = read_path("quiz.csv", authors=["First name", "Last name"], text_column="Answer")
    >>> reading.corpus.authors
    ('Ann Kim', 'Ann Lee')
    """
    load = _Load(labelled, None, options)
    return load.run(Walker(load.context).disk(Path(path)))


def read_files(
    files: Iterable[tuple[str, bytes]],
    *,
    labelled: bool = True,
    onto: Study | Corpus | None = None,
    **options: Option,
) -> Reading:
    """Read (name, content) pairs as `read_path` would, adding what is new to `onto`."""
    load = _Load(labelled, onto, options)
    return load.run(Walker(load.context).uploads(files))


def read_pasted(
    text: str, name: str = "", author: str = "", *, onto: Study | Corpus | None = None
) -> Reading:
    """Read one text that was typed or pasted, under the same guards and limits as a file."""
    load = _Load(True, onto, {})
    load.context.tally.add_bytes(limits.UPLOAD, len(text))
    load.context.tally.check_room_for_text(text.encode(errors="replace"))
    load.context.current = name = name.strip() or "Pasted text"
    check_is_prose(text)
    if not (document := as_document(name, text, load.context)).blocks:
        raise UnreadableError("The pasted text is empty.")
    check_has_evidence(document)
    load.entries.append(Entry(replace(document, author=author), PurePosixPath(), is_row=True))
    return load.run([])


class _Load:
    """One call's progress, from files to entries to a `Reading`."""

    def __init__(self, labelled: bool, onto: Study | Corpus | None, options: dict[str, Option]):
        if stray := options.keys() - set(OPTIONS):
            raise TypeError(f"{min(stray)} is not one of the options {', '.join(OPTIONS)}")
        self.before = onto if isinstance(onto, Study) else Study(onto or Corpus(()))
        earlier = self.before.loaded.documents
        self.labelled, self.choices = labelled, Choices(options, self.before.choices, labelled)
        for name in (*self.choices.get("encoding"), *self.choices.get("zip_encoding")):
            if not lookup_encoding(name):
                raise PubliusError(
                    f'"{name}" is not an encoding such as utf-8, cp850 or mac-roman.'
                )
        tally = limits.Tally(held=sum(len(document.text or "") for document in earlier))
        self.context = Context(tally, self.choices)
        self.entries = [Entry(document, PurePosixPath(), is_row=True) for document in earlier]
        self.first_new, self.counts = len(earlier), self.before.loaded.table
        self.known = set(map(author_key, self.before.loaded.authors))
        self.tables: list[tuple[int, FileTable]] = []
        self.counted_studies: list[tuple[PurePosixPath, Corpus]] = []
        self.listed: set[int] = set()
        self.saved: set[str] = set()  # Labels from a study, which the user has settled already.

    def run(self, files: Iterable[File]) -> Reading:
        context = self.context
        for file in files:
            with context.reading(file.path):
                self._read(file)
        other_tables = self._read_text_tables()
        self._refuse_texts_beside_counts()
        for table in other_tables:
            with context.reading(table.path):
                self._read_other_table(table)
        for path, corpus in self.counted_studies:
            with context.reading(path):
                self._add_counts(path, corpus.documents, corpus.counts)
        if len(self.entries) == self.first_new and not self.listed:
            raise UnreadableError(self._why_nothing())
        from_paths = self._label_files()
        renamed = self._drop_loaded()
        check_corpus([entry.document for entry in self.entries])
        self._settle_labels(renamed, from_paths)
        for value in self.choices.unused():
            context.note("Not used, since nothing here needs or fits it: {}.", f"“{value}”")
        documents = settle_authors(list(with_unique_ids(self.entries, self.first_new)))
        if counted := self.choices.get("count"):  # A study's texts follow the same rule as files.
            documents = tuple(document.counting(counted) for document in documents)
        renamed |= renames(zip(self.before.loaded.documents, documents, strict=False))
        candidates = Corpus(documents).authors if self.labelled else ()
        corpus = Corpus(documents, table=self.counts and mask_table(self.counts, candidates))
        notes = [*filter(None, [set_aside_note(documents)]), *context.notes()]
        notes.sort(key=lambda note: not note.startswith("Authors come"))
        told = (tuple(context.skipped), tuple(notes), tuple(self.choices.questions))
        return Reading(corpus, *told, self.choices.for_later(), renamed)

    def _read(self, file: File) -> None:
        suffix, context = suffix_of(file), self.context
        if not file.data:
            raise UnreadableError("It is empty.")
        if _ABOUT_THE_CORPUS.fullmatch(file.path.name.lower()):
            raise UnreadableError("By its name it describes the corpus: rename it to have it read.")
        if file.path.suffix.lower() == CASE_SUFFIX:
            return self._add_case(file)
        if suffix == SUFFIX:
            return self._add_study(file)
        if suffix in _PLAIN_SUFFIXES:
            context.tally.check_room_for_text(file.data, is_table=suffix in TABLE_SUFFIXES)
        if suffix in TABLE_SUFFIXES:
            return self._add_tables(read_tables(file, context))
        plain = plain_text(file, context)
        if plain and looks_like_table(plain):
            return self._add_tables([from_delimited(file.path, plain, context)])
        self.entries.append(Entry(read_document(file, plain, context), file.path))

    def _add_study(self, file: File) -> None:
        study = open_study(file.data, self.context.tally)
        self.context.note("Authors come from the study {}.")
        if study.counted:
            counted = [*self.choices.get("count"), *study.counted]
            self.choices.earlier = {**self.choices.earlier, "count": counted}
            kinds = " and ".join(study.counted)
            self.context.note(f"{{}} counts {kinds} too: do the same for texts read apart from it.")
        for name in sorted(study.left_out):
            self.context.skip(name, f"It is marked as left out in {file.path}.")
        self._add_saved(file, study.corpus)

    def _add_case(self, file: File) -> None:
        self._add_saved(file, open_case(file.data, self.context.tally).corpus)
        self.context.note("Only the texts of the case {} were read, without its story or answers.")

    def _add_saved(self, file: File, corpus: Corpus) -> None:
        self.saved.update(corpus.authors)
        if corpus.table:
            self.counted_studies.append((file.path, corpus))
        else:
            self.entries += (Entry(document, file.path, True) for document in corpus.documents)

    def _add_tables(self, tables: list[FileTable]) -> None:
        for table in tables:
            if "bestguess" in map(squeeze, table.header):
                self.context.skip(table.path, _VERDICTS)
            else:
                self.tables.append((len(self.entries), table))

    def _read_text_tables(self) -> list[FileTable]:
        """Once every file is known, since a table that names them holds remarks and not texts."""
        files, added, others = FileNames(self.entries), 0, []
        has_texts = len(self.entries) > self.first_new or any(
            "text" in table.columns for _, table in self.tables
        )
        while self.tables:  # Their rows are a second copy of the texts.
            place, table = self.tables.pop(0)
            if files.are_listed_in(table) or not holds_texts(table, self.context):
                others.append(table)
                continue
            limits.DOCUMENTS.check(len(self.entries) + len(table.rows))
            with self.context.reading(table.path):
                if has_texts and not has_text_column(table, self.context):  # A sheet of notes, say.
                    raise UnreadableError(
                        'It has no column headed "text": load it alone to pick one.'
                    )
                entries = list(read_records(table, self.context, keep_blanks=not self.labelled))
                self.entries[place + added : place + added] = entries
                added += len(entries)
        return others

    def _read_other_table(self, table: FileTable) -> None:
        # Short rows get padded, and each cell becomes a number of eight bytes.
        cells = len(table.rows) * max(map(len, [table.header, *table.rows]))
        self.context.tally.add_bytes(limits.UNPACKED, 8 * cells)
        # A list that comes with files is about them, and undoes no correction of the loaded ones.
        for first in dict.fromkeys((self.first_new, 0)):
            if listed := apply_metadata(table, self.entries, first, self.context):
                self.listed |= listed
                return
        self._check_no_texts()
        names, authors, counts = read_frequencies(table, self.context)
        paths = [PurePosixPath(name.replace("/", " ")) for name in names]
        labels = authors or label_paths(paths, self.known, self.context, are_files=False)[0]
        titles = map(title_of, paths, labels)
        self._add_counts(
            table.path, map(Document, names, labels, [None] * len(names), titles), counts
        )

    def _check_no_texts(self) -> None:
        if self.entries and not self.counts:
            raise UnreadableError(
                "It lists no loaded file, and word counts can't be mixed with texts."
            )

    def _add_counts(
        self, path: PurePosixPath, documents: Iterable[Document], counts: Counts
    ) -> None:
        self._check_no_texts()
        if self.counts and self.counts.tokens != counts.tokens:
            self.context.note("Only the words that {} shares with the other table are kept.")
        self.counts = stack(self.counts, counts) if self.counts else counts
        self.entries += (Entry(document, path, True) for document in documents)

    def _refuse_texts_beside_counts(self) -> None:
        if self.counts:
            reason = "It holds text, which can't be mixed with the word counts already loaded."
            for path in dict.fromkeys(entry.source for entry in self.entries[self.first_new :]):
                self.context.skip(path if path.name else "Text", reason)
            del self.entries[self.first_new :]

    def _why_nothing(self) -> str:
        if not (skipped := self.context.skipped):
            return "There are no files to read."
        reasons = " ".join(f"{name}: {reason}" for name, reason in skipped[:_REASONS_GIVEN])
        rest = f" And {len(skipped) - _REASONS_GIVEN:,} more." if skipped[_REASONS_GIVEN:] else ""
        return f"Nothing could be read. {reasons}{rest}"

    def _relabel(self, place: int, author: str | None, title: str = "") -> None:
        document, source, is_row = self.entries[place]
        document = replace(document, author=author, title=title or document.title)
        self.entries[place] = Entry(document, source, is_row)

    def _label_files(self) -> dict[str, bool]:
        """Label the files that no table lists, and return `from_paths` for `unknown_labels`."""
        files = [place for place, entry in enumerate(self.entries) if not entry.is_row]
        unlisted = [place for place in files if place not in self.listed]
        if 2 * len(unlisted) <= len(files):  # A table of a few corrections is no list of authors.
            for place in unlisted:
                name = str(self.entries[place].source)
                self.context.note("Unknown, because no table lists them: {}.", name)
            return {}
        paths = [self.entries[place].source for place in files]
        labels, rule = label_paths(paths, {*self.known, *self.before.renames}, self.context)
        for place, path, label in zip(files, paths, labels, strict=True):
            if place not in self.listed:
                self._relabel(place, label, title_of(path, label))
        if rule in self.choices.stated.get("authors", ()):
            return {}
        return dict.fromkeys(filter(None, labels), rule != FOLDER and "/" not in rule)

    def _drop_loaded(self) -> dict[str, str]:
        """Returns the new names of the labels that the user has changed since they were read."""
        documents = [entry.document for entry in self.entries]
        contents: list[Hashable] = [document.text for document in documents]
        if self.counts and self.first_new:
            contents = [row.tobytes() for row in self.counts.matrix.toarray().astype(float)]
        twins = already_loaded(self.entries, contents, self.first_new)
        for place in twins:
            self.context.skip(documents[place].id, "It is already loaded.")
        kept = [place for place in range(len(self.entries)) if place not in twins]
        self.entries = [self.entries[place] for place in kept]
        self.counts = self.counts.rows(kept) if self.counts and twins else self.counts
        found = renames((documents[new], documents[old]) for new, old in twins.items())
        found |= self.before.renames
        return {label: name for label, name in found.items() if label not in self.known}

    def _settle_labels(self, renamed: dict[str, str], from_paths: dict[str, bool]) -> None:
        """New texts follow the user's corrections, and doubtful labels become unknown."""
        relisted = (place for place in self.listed if place < self.first_new)
        places = (*relisted, *range(self.first_new, len(self.entries)))
        labels = {place: self.entries[place].document.author or "" for place in places}
        known = {*self.before.loaded.authors, *self.saved, *renamed}
        unknown = unknown_labels(Counter(labels.values()), known, from_paths, self.context)
        for place, label in labels.items() if unknown or renamed else ():
            if label in unknown:
                self._relabel(place, "")
            elif renamed and place >= self.first_new and (name := renamed.get(author_key(label))):
                self._relabel(place, name)
                self.context.note("New texts follow your correction of {}.", f"{label} to {name}")
