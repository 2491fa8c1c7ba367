"""From a case's files to its texts, and to the counts that are shipped in their place."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict, replace
from importlib import import_module
from pathlib import Path

import numpy as np
from scipy import sparse

from ..corpus import Corpus, Document
from ..corpus.counts import Counts
from ..corpus.names import mask_names
from ..lesson.lengths import sentence_lengths
from ..text.tokens import capitalized_words
from .sources import TextSource


def documents_in(source: TextSource, contents: Sequence[bytes]) -> tuple[Document, ...]:
    """As they are counted and shown: without bylines or the authors' names."""
    if source.edition:
        return import_module(f".{source.edition}", __package__).documents_in(*contents)
    from ..reading import read_files  # The Word lab starts faster without the readers.

    texts = []
    for file, content in zip(source.files, contents, strict=True):
        # A novel's indented passages are its author's own verse and letters.
        (read,) = read_files([(file.name, content)], labelled=False, count="quotations").corpus
        texts.append(re.sub(source.drop, "", read.text or "") if source.drop else read.text or "")
    masked = mask_names(texts, sorted({file.author for file in source.files if file.author}))
    return tuple(
        Document(file.id, file.author, text, note=file.note)
        for file, text in zip(source.files, masked, strict=True)
    )


def count(source: TextSource, documents: tuple[Document, ...]) -> Corpus:
    if source.edition:
        return import_module(f".{source.edition}", __package__).count(documents)
    texts = [document.text or "" for document in documents]
    return Corpus(
        documents,
        table=Counts.from_texts(texts),
        sentence_lengths=tuple(map(sentence_lengths, texts)),
    )


def names_in(source: TextSource, corpus: Corpus) -> list[str]:
    """Of characters and places, which counts alone no longer show. An edition keeps its tokens."""
    known = (document.text or "" for document in corpus.documents if document.author)
    return [] if source.edition else sorted(capitalized_words(known))


def write_counts(corpus: Corpus, names: Sequence[str], path: Path) -> None:
    """Sentence lengths are sorted, so that nothing of the texts' order is kept."""
    matrix, lengths = corpus.counts.matrix, corpus.sentence_lengths or ()
    about = {
        "documents": [asdict(replace(each, text=None)) for each in corpus.documents],
        "tokens": corpus.counts.tokens,
        "vocabulary": corpus.vocabulary,
    }
    with path.open("wb") as file:
        np.savez_compressed(
            file,
            about=np.frombuffer(json.dumps(about, ensure_ascii=False).encode(), np.uint8),
            names=np.frombuffer(" ".join(names).encode(), np.uint8),
            counts=matrix.data,
            column_steps=np.diff(matrix.indices, prepend=0).astype(np.int32),
            row_starts=matrix.indptr,
            sentence_lengths=np.concatenate([np.sort(each) for each in lengths]).astype(np.int32),
            sentences=[len(each) for each in lengths],
        )


def read_counts(path: Path) -> Corpus:
    with np.load(path) as stored:
        about = json.loads(stored["about"].tobytes())
        matrix = sparse.csr_array(
            (stored["counts"], stored["column_steps"].cumsum(), stored["row_starts"]),
            shape=(len(about["documents"]), len(about["tokens"])),
        )
        lengths = np.split(stored["sentence_lengths"], stored["sentences"].cumsum()[:-1])
    return Corpus(
        tuple(Document(**each) for each in about["documents"]),
        table=Counts(matrix, tuple(about["tokens"])),
        sentence_lengths=tuple(lengths),
        vocabulary=about["vocabulary"] and tuple(about["vocabulary"]),
    )


def read_names(path: Path) -> frozenset[str]:
    with np.load(path) as stored:
        return frozenset(stored["names"].tobytes().decode().split())
