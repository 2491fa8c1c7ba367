"""Cases that come as one file: made on the page Make a case, or simply a saved study."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import sha256
from pathlib import PurePath

from ..corpus import Corpus
from ..corpus.study import Study
from ..errors import NoTextError, UnreadableError
from ..lesson.plan import read_lesson
from ..reading.case_file import CASE_SUFFIX, CaseFile, open_case
from ..reading.study_file import SUFFIX, open_study
from ..report.wording import as_markdown
from ..runtime.progress import Progress, silent
from .case import Case


@dataclass(frozen=True, eq=False, kw_only=True)
class HomeMadeCase(Case):
    """It holds its texts, or only their counts. It is `public` if all visitors may see it."""

    file: CaseFile = field(repr=False)
    public: bool
    read_from: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, name: str, file: CaseFile, public: bool) -> "HomeMadeCase":
        """A teacher's prose is text, whatever marks it has."""
        unknown = [document.id for document in file.corpus if document.author is None]
        authors = file.corpus.authors
        return cls(
            name=name,
            title=as_markdown(file.title),
            plain_title=file.title,
            question=as_markdown(file.question),
            story=as_markdown(file.story),
            lesson=replace(read_lesson(), words=file.words),
            page="" if file.rivals else "style_map",
            rivals=file.rivals,
            answers=file.answers,
            closed=bool(unknown) and all(file.answers.get(name) in authors for name in unknown),
            file=file,
            public=public,
        )

    @cached_property
    def counts(self) -> Corpus:
        return self.claim(self.file.corpus, self.public)

    @property
    def names(self) -> frozenset[str]:
        return self.file.names

    @property
    def has_text(self) -> bool:
        return self.file.corpus.has_text

    def with_text(self, progress: Progress = silent) -> Corpus:
        if not self.has_text:
            raise NoTextError("This case has only the word counts of its texts.")
        return self.counts

    def checksums(self, with_text: bool) -> list[tuple[str, str]]:
        return list(self.read_from)


def open_home_made(file_name: str, data: bytes, public: bool) -> HomeMadeCase:
    """A case from a case file or a saved study, under the file's stem in lower case."""
    path = PurePath(file_name)
    if path.suffix.lower() == CASE_SUFFIX:
        file = open_case(data)
    elif path.suffix.lower() == SUFFIX:
        file = _from_study(path.stem, open_study(data))
    else:
        raise UnreadableError(f"Its name ends in neither {CASE_SUFFIX} nor {SUFFIX}.")
    case = HomeMadeCase.of(path.stem.lower(), file, public)
    return replace(case, read_from=((path.name, sha256(data).hexdigest()),))


def _from_study(stem: str, study: Study) -> CaseFile:
    """A study has no story, but its settings may name two authors and some words."""
    corpus = study.corpus
    if not corpus:
        raise UnreadableError("All of its texts are marked as left out.")
    chosen = [name for key in ("first", "second") for name in study.settings.get(key, ())]
    authors = [name for name in (*chosen, *corpus.authors_by_size) if name in corpus.authors]
    rivals = tuple(dict.fromkeys(authors))[:2]
    title = " ".join(stem.replace("_", " ").replace("-", " ").split()) or stem
    if len(rivals) < 2:
        rivals, question = (), "Which of these texts are written alike?"
    elif corpus.known.all():
        question = f"Can you tell {rivals[0]} from {rivals[1]}?"
    else:
        question = "Who wrote the unknown texts?"
    words = tuple(filter(None, study.settings.get("words", ())))
    return CaseFile(title[:1].upper() + title[1:], question, "", corpus, rivals, words)
