"""A home-made case as one file: a zip with one JSON document, described in docs/case-files.md."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import sparse

from ..corpus import Corpus, Document
from ..corpus.counts import Counts
from ..corpus.size import check_corpus
from ..runtime import limits
from .sources import corrupt_as
from .stored_json import expect, pack, unpack

CASE_SUFFIX = ".publius-case"
CASE_FILE_VERSION = 1
_FORMAT, _MEMBER, _KIND = "publius-case", "case.json", "a Publius case"
_PROSE = ("title", "question", "story")
_NAMES = ("id", "title", "date", "note")


@dataclass(frozen=True, eq=False)
class CaseFile:
    """What a case's file holds. Its prose is plain text.

    Attributes
    ----------
    corpus
        With its text, or else with a table of counts. Hidden texts have no author here.
    rivals
        The two authors whom the lesson is about.
    words
        The Word lab's starting words. With none, it starts from those that the texts suggest.
    answers
        The true author of each hidden text, by its id.
    names
        Of characters and places, which counts alone no longer show.
    """

    title: str
    question: str
    story: str
    corpus: Corpus
    rivals: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    answers: Mapping[str, str] = field(default_factory=dict)
    names: frozenset[str] = frozenset()


def save_case(case: CaseFile) -> bytes:
    """The bytes of the case's file."""
    corpus = case.corpus
    content = {
        **{name: getattr(case, name) for name in _PROSE},
        "rivals": case.rivals,
        "words": case.words,
        "documents": [_record(corpus, row) for row in range(len(corpus))],
        "tokens": None if corpus.has_text else corpus.counts.tokens,
        "relative": not corpus.has_text and corpus.counts.relative,
        "names": sorted(case.names),
        "answers": dict(case.answers),
    }
    return pack(_MEMBER, _FORMAT, CASE_FILE_VERSION, content)


def _record(corpus: Corpus, row: int) -> dict[str, Any]:
    record = {name: getattr(corpus[row], name) for name in ("author", *_NAMES)}
    if corpus.has_text:
        return record | {"text": corpus[row].text}
    # Columns and sentences are sorted, so that nothing of the text's order is kept.
    counts = corpus.counts.matrix[[row]].sorted_indices()
    record |= {"columns": counts.indices.tolist(), "counts": counts.data.tolist()}
    if corpus.sentence_lengths:
        record["sentences"] = np.sort(corpus.sentence_lengths[row]).tolist()
    return record


def open_case(data: bytes, tally: limits.Tally | None = None) -> CaseFile:
    """Read a case's file, or raise a `PubliusError` that says what is wrong with it."""
    content = unpack(data, _MEMBER, _FORMAT, CASE_FILE_VERSION, _KIND, tally)
    with corrupt_as(_KIND):
        title, question, story = (expect(content[name], str) for name in _PROSE)
        corpus = _corpus(content)
        rivals, words, names = (_strings(content[key]) for key in ("rivals", "words", "names"))
        answers = {name: expect(author, str) for name, author in content["answers"].items()}
        unknown = {document.id for document in corpus if document.author is None}
        are_rivals = len(set(rivals) & set(corpus.authors)) == len(rivals) == 2
        if not (title.strip() and are_rivals and answers.keys() <= unknown):
            raise ValueError
        return CaseFile(title, question, story, corpus, rivals, words, answers, frozenset(names))


def _strings(value: Any) -> tuple[str, ...]:
    return tuple(expect(each, str) for each in expect(value, list))


def _corpus(content: dict[str, Any]) -> Corpus:
    records, has_text = content["documents"], content["tokens"] is None
    documents = tuple(
        Document(
            author=expect(record["author"], str, type(None)) or None,
            text=expect(record["text"], str) if has_text else None,
            **{name: expect(record[name], str) for name in _NAMES},
        )
        for record in records
    )
    check_corpus(documents)
    if len({document.id for document in documents}) < len(documents):
        raise ValueError
    if has_text:
        return Corpus(documents)
    table = _table(records, _strings(content["tokens"]), expect(content["relative"], bool))
    lengths = None
    if "sentences" in records[0]:
        lengths = tuple(_sizes(record["sentences"], np.int64) for record in records)
    return Corpus(documents, table=table, sentence_lengths=lengths)


def _sizes(listed: Any, kind: type) -> np.ndarray:
    values: np.ndarray = np.array(listed, kind)
    if values.ndim != 1 or not (np.isfinite(values) & (values >= 0)).all():
        raise ValueError
    return values


def _table(records: Sequence[Any], tokens: tuple[str, ...], relative: bool) -> Counts:
    columns = [_sizes(record["columns"], np.int64) for record in records]
    counts = [_sizes(record["counts"], float if relative else np.int64) for record in records]
    if list(map(len, columns)) != list(map(len, counts)) or len(set(tokens)) < len(tokens):
        raise ValueError
    rows = np.repeat(np.arange(len(records)), list(map(len, columns)))
    cells = np.concatenate(counts), (rows, np.concatenate(columns))
    # Built from coordinates, which SciPy checks against the shape.
    return Counts(sparse.coo_array(cells, (len(records), len(tokens))).tocsr(), tokens, relative)
