"""An index as one file: a zip of NumPy arrays and a JSON header, with no pickle."""

import json
import os
import zipfile
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any, get_args, get_origin, get_type_hints

import numpy as np

from ..errors import PubliusError, UnreadableError
from .evidence import Ranker
from .index import Index
from .judges import Judges
from .postings import Postings

VERSION = 1
_HEADER = "publius-index.json"


def _arrays(value: Any, name: str) -> Iterator[tuple[str, np.ndarray]]:
    """Every array under `value`, named by its path of fields."""
    if isinstance(value, np.ndarray):
        yield name, value
        return
    if is_dataclass(value):
        value = {field.name: getattr(value, field.name) for field in fields(value) if field.init}
    for key, child in value.items():
        yield from _arrays(child, f"{name}/{key}")


def _restore(kind: Any, name: str, archive: zipfile.ZipFile) -> Any:
    if kind is np.ndarray:
        with archive.open(f"{name}.npy") as member:
            return np.lib.format.read_array(member, allow_pickle=False)
    if get_origin(kind) is dict:
        inside = [path for path in archive.namelist() if path.startswith(f"{name}/")]
        keys = dict.fromkeys(Path(path.removeprefix(f"{name}/")).parts[0] for path in inside)
        stems = [key.removesuffix(".npy") for key in keys]
        return {stem: _restore(get_args(kind)[1], f"{name}/{stem}", archive) for stem in stems}
    hints = get_type_hints(kind)
    names = [field.name for field in fields(kind) if field.init]
    value = kind(**{key: _restore(hints[key], f"{name}/{key}", archive) for key in names})
    if isinstance(value, Postings):
        # SciPy trusts these numbers as addresses, and the file may come from anyone.
        value.table(value.counts).check_format(full_check=True)
    return value


def save_index(index: Index, path: Path | str) -> None:
    """Written beside `path` and then renamed, so `path` never holds half an index."""
    path = Path(path)
    header = {
        "version": VERSION,
        "method": index.method,
        "cuts_documents": index.cuts_documents,
        "authors": index.authors,
    }
    with NamedTemporaryFile(dir=path.parent, prefix=".publius-", delete=False) as file:
        try:
            with zipfile.ZipFile(file, "w") as archive:
                archive.writestr(_HEADER, json.dumps(header))
                for name, array in (
                    *_arrays(index.ranker, "ranker"),
                    *_arrays(index.judges, "judges"),
                ):
                    with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                        np.lib.format.write_array(member, array, allow_pickle=False)
            file.flush()
            os.fsync(file.fileno())
            file.close()
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)


def is_index(path: Path | str) -> bool:
    """True also for an index that is cut short, so that loading can say what is wrong."""
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as file:
        start = file.read(30 + len(_HEADER))
    # A zip opens with 30 fixed bytes and then the name of its first member.
    return start.startswith(b"PK") and start.endswith(_HEADER.encode())


def load_index(path: Path | str) -> Index:
    name = Path(path).name
    if not is_index(path):
        raise UnreadableError(f"{name} is not an index. Make one with: publius index")
    try:
        with zipfile.ZipFile(path) as archive:
            header = json.loads(archive.read(_HEADER))
            if header["version"] > VERSION:
                raise UnreadableError(
                    f"{name} was saved by a newer Publius (index format {header['version']}). "
                    "Update Publius to open it."
                )
            ranker, judges = (
                _restore(Ranker, "ranker", archive),
                _restore(Judges, "judges", archive),
            )
        if len(header["authors"]) != len(ranker.scorer.author_words):
            raise ValueError("The names don't match the scores.")
        index = Index(tuple(header["authors"]), "rerank", ranker, judges, header["cuts_documents"])
        return index.using(header["method"])
    except PubliusError:
        raise
    except (zipfile.BadZipFile, EOFError, LookupError, RuntimeError, TypeError, ValueError):
        raise UnreadableError(f"{name} is damaged. Make it again with: publius index") from None
