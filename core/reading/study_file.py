"""A study as one file: a zip that holds one JSON document, described in docs/formats.md."""

from typing import Any

import numpy as np
from scipy import sparse

from ..corpus import Corpus, Document
from ..corpus.blocks import SET_ASIDE, Part, Role
from ..corpus.counts import Counts
from ..corpus.labels import settle_authors
from ..corpus.size import check_corpus
from ..corpus.study import Study
from ..runtime import limits
from .sources import corrupt_as
from .stored_json import expect, pack, unpack

SUFFIX = ".publius"
STUDY_VERSION = 1
_FORMAT, _MEMBER, _KIND = "publius-study", "study.json", "a Publius study"
_FIELDS = ("id", "author", "text", "title", "date", "note")


def save_study(study: Study) -> bytes:
    table = study.loaded.table
    content = {
        "settings": {key: list(values) for key, values in study.settings.items()},
        "choices": {key: list(values) for key, values in study.choices.items()},
        "renames": dict(study.renames),
        "documents": [
            {name: getattr(document, name) for name in _FIELDS}
            | {"left_out": document.id in study.left_out, "parts": document.parts}
            for document in study.loaded.documents
        ],
        "table": table
        and {
            "words": table.tokens,
            "relative": table.relative,
            "rows": table.matrix.toarray().tolist(),
        },
    }
    return pack(_MEMBER, _FORMAT, STUDY_VERSION, content)


def _parts(stored: list[list[Any]], text: str) -> tuple[Part, ...]:
    parts, done = [], 0
    for role, start, end, aside, level in stored:
        if not done <= expect(start, int) <= expect(end, int) <= len(text):
            raise ValueError
        parts.append(Part(Role(role), start, end, expect(aside, str), expect(level, int)))
        done = end
    return tuple(parts)


def _document(record: dict[str, Any], has_text: bool) -> Document:
    names = {name: expect(record[name], str) for name in ("id", "title", "date", "note")}
    text = expect(record["text"], str) if has_text else None
    author = expect(record["author"], str, type(None))
    parts = _parts(record.get("parts", []), text or "")
    return Document(author=author, text=text, parts=parts, **names)


def _table(record: dict[str, Any], documents: int) -> Counts:
    relative = expect(record["relative"], bool)
    words = tuple(expect(word, str) for word in record["words"])
    values = np.array(record["rows"], float if relative else np.int64)
    is_sound = np.isfinite(values).all() and (values >= 0).all() and len(set(words)) == len(words)
    if values.shape != (documents, len(words)) or not is_sound:
        raise ValueError
    return Counts(sparse.csr_array(values), words, relative)


def open_study(data: bytes, tally: limits.Tally | None = None) -> Study:
    content = unpack(data, _MEMBER, _FORMAT, STUDY_VERSION, _KIND, tally)
    with corrupt_as(_KIND):
        records, stored = content["documents"], content["table"]
        documents = settle_authors([_document(record, stored is None) for record in records])
        check_corpus(documents)
        corpus = Corpus(documents, table=None if stored is None else _table(stored, len(records)))
        if not documents or len(set(corpus.ids)) < len(corpus):
            raise ValueError
        settings, choices = (
            {key: [expect(v, str) for v in expect(values, list)] for key, values in part.items()}
            for part in (content["settings"], content.get("choices", {}))
        )
        if not set(choices.get("count", ())) <= SET_ASIDE.keys():
            raise ValueError
        renames = {key: expect(name, str) for key, name in content.get("renames", {}).items()}
        left_out = frozenset(record["id"] for record in records if record["left_out"])
        return Study(corpus, left_out, settings, choices, renames)
