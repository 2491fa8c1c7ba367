"""From files to one corpus: a first, plain version."""

import io
import zipfile
from collections.abc import Iterable
from html import unescape
from pathlib import Path, PurePosixPath

import numpy as np
import pandas as pd
from scipy import sparse

from ..corpus import Corpus, Document
from ..counts import Counts
from ..errors import UnreadableError
from .result import Reading

_UNKNOWN = {"", "unknown", "disputed", "dispt", "anonymous", "?"}


def _author(label: str) -> str | None:
    return None if label.strip().lower() in _UNKNOWN else label.strip()


def read_path(path: Path, *, labelled: bool = True) -> Reading:
    root = path if path.is_dir() else path.parent
    paths = sorted(p for p in path.rglob("*") if p.is_file()) if path.is_dir() else [path]
    return read_files((p.relative_to(root).as_posix(), p.read_bytes()) for p in paths)


def read_files(files: Iterable[tuple[str, bytes]], *, labelled: bool = True) -> Reading:
    documents: list[Document] = []
    for name, data in files:
        path = PurePosixPath(name)
        if path.suffix == ".zip":
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                members = [(n, archive.read(n)) for n in archive.namelist() if n[-1] != "/"]
            documents += read_files(members).corpus.documents
        elif path.suffix in (".csv", ".parquet"):
            reader = pd.read_csv if path.suffix == ".csv" else pd.read_parquet
            table = reader(io.BytesIO(data)).rename(columns=str.lower).fillna("").astype(str)
            documents += [
                Document(row.get("id", str(number)), _author(row.get("author", "")), row["text"])
                for number, row in enumerate(table.to_dict("records"), 1)
            ]
        elif "frequencies" in name:
            table = pd.read_csv(io.BytesIO(data), sep=" ", keep_default_na=False).T
            counts = Counts(sparse.csr_array(np.array(table)), tuple(table.columns), True)
            rows = tuple(Document(n, _author(n.split("_")[0])) for n in table.index)
            return Reading(Corpus(rows, table=counts))
        else:
            label = path.parent.name or (path.name.split("_")[0] if "_" in path.name else "")
            text = unescape(data.decode(errors="replace")).replace("\r\n", "\n")
            documents.append(Document(path.name, _author(label), text))
    if not documents:
        raise UnreadableError("No text was found.")
    return Reading(Corpus(tuple(documents)))
