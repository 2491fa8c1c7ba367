"""An index as one file: a zip of NumPy arrays and a JSON header, with no pickle."""

import json
import zipfile
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np

from ..corpus.shared_passages import NO_RUNS, KnownRuns
from ..errors import PubliusError, UnreadableError
from ..judging.network import Network
from ..runtime.files import replacing
from .evidence import Ranker
from .index import Index
from .koppel import MetaLearners
from .learners import Learners
from .postings import Postings
from .profiles import Profiles
from .scorer import Scorer
from .trials import Trials

INDEX_VERSION = 2
_HEADER = "publius-index.json"
_FAMILIES = ("tokens", "grams", "pairs", "shapes")
_PROFILED = ("tokens", "pairs", "shapes")

# The stored format: each folder of the zip, where it lies in an `Index`, and its arrays.
# Folders and arrays keep these names whatever the code comes to call them.
_SCHEMA = {
    **{
        f"ranker/scorer/postings/{family}": (
            f"ranker.scorer.postings.{family}",
            ("ids", "starts", "authors", "counts", "repeats", "sizes"),
        )
        for family in _FAMILIES
    },
    "ranker/scorer": ("ranker.scorer", ("is_function_word",)),
    "ranker/scorer/profiles/ids": ("ranker.scorer.profiles.ids", _PROFILED),
    "ranker/scorer/profiles": ("ranker.scorer.profiles", ("center", "axes", "authors")),
    "ranker": ("ranker", ("usual", "spread")),
    "judges/reranker": ("learners.reranker", ("center", "scale", "linear", "hidden", "output")),
    "judges/meta_learners": ("learners.meta_learners", ("svms", "platt")),
    "judges/calibration": (
        "learners.calibration",
        ("words", "ranks", "strength", "rival", "right", "outsider", "listed"),
    ),
    "judges": ("learners", ("genre_limit",)),
    "passages": ("runs", ("hashes", "one_in")),
}


def _child(parent: Any, name: str) -> Any:
    return parent[name] if isinstance(parent, dict) else getattr(parent, name)


def save_index(index: Index, path: Path | str) -> None:
    """Write an index to one file, whole or not at all, readable only by its owner.

    Parameters
    ----------
    index
        From `build_index`.
    path
        Where to write it. A file that is there is replaced.

    Examples
    --------
    >>> from publius.core import build_index, read_path, save_index
    >>> save_index(build_index(read_path("known").corpus), "writers.index")
    """
    header = {
        "version": INDEX_VERSION,
        "method": index.method,
        "cuts_documents": index.cuts_documents,
        "authors": index.authors,
    }
    with replacing(path, private=True) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(_HEADER, json.dumps(header))
        for folder, (place, names) in _SCHEMA.items():
            for name in names:
                array: Any = reduce(_child, [*place.split("."), name], index)
                with archive.open(f"{folder}/{name}.npy", "w", force_zip64=True) as member:
                    np.lib.format.write_array(member, np.asarray(array), allow_pickle=False)


def _read_array(archive: zipfile.ZipFile, version: int, name: str) -> np.ndarray:
    """Version 1 lacks four arrays, which are given values that claim nothing."""
    if version == 1 and name.startswith("passages/"):
        return np.asarray(getattr(NO_RUNS, name.removeprefix("passages/")))
    if version == 1 and name == "judges/genre_limit":
        return np.array(np.inf)
    if version == 1 and name == "judges/calibration/listed":
        return np.ones(len(_read_array(archive, version, "judges/calibration/words")))
    return np.lib.format.read_array(archive.open(f"{name}.npy"), allow_pickle=False)


def _restore(archive: zipfile.ZipFile, version: int) -> tuple[Ranker, Learners, KnownRuns]:
    def read(folder: str) -> list[np.ndarray]:
        return [_read_array(archive, version, f"{folder}/{name}") for name in _SCHEMA[folder][1]]

    postings = {each: Postings(*read(f"ranker/scorer/postings/{each}")) for each in _FAMILIES}
    for each in postings.values():
        # SciPy trusts these numbers as addresses, and the file may come from anyone.
        each.table(each.counts).check_format(full_check=True)
    ids = dict(zip(_PROFILED, read("ranker/scorer/profiles/ids"), strict=True))
    profiles = Profiles(ids, *read("ranker/scorer/profiles"))
    ranker = Ranker(Scorer(postings, read("ranker/scorer")[0], profiles), *read("ranker"))
    learners = Learners(
        Network(*read("judges/reranker")),
        MetaLearners(*read("judges/meta_learners")),
        Trials(*read("judges/calibration")),
        float(read("judges")[0]),
    )
    hashes, one_in = read("passages")
    return ranker, learners, KnownRuns(hashes, max(int(one_in), 1))


def is_index(path: Path | str) -> bool:
    """True also for an index that is cut short, so that loading can say what is wrong."""
    if not Path(path).is_file():
        return False
    with Path(path).open("rb") as file:
        start = file.read(30 + len(_HEADER))
    # A zip opens with 30 fixed bytes and then the name of its first member.
    return start.startswith(b"PK") and start.endswith(_HEADER.encode())


def load_index(path: Path | str) -> Index:
    """Open an index that this or any earlier release saved.

    Parameters
    ----------
    path
        A file from `save_index` or `publius index`.

    Returns
    -------
    Index
        To pass to `attribute` in place of the known texts.

    Raises
    ------
    UnreadableError
        If the file is no index, is damaged, or comes from a newer release.

    Examples
    --------
    >>> from publius.core import attribute, load_index, read_path
    >>> unknown = read_path("unknown", labelled=False).corpus
    >>> verdicts = attribute(load_index("writers.index"), unknown).verdicts()
    """
    name = Path(path).name
    if not is_index(path):
        raise UnreadableError(f"{name} is not an index. Make one with: publius index")
    try:
        with zipfile.ZipFile(path) as archive:
            header = json.loads(archive.read(_HEADER))
            if header["version"] > INDEX_VERSION:
                raise UnreadableError(
                    f"{name} was saved by a newer Publius (index format {header['version']}). "
                    "Update Publius to open it."
                )
            ranker, learners, runs = _restore(archive, header["version"])
        if len(header["authors"]) != len(ranker.scorer.author_words):
            raise ValueError("The names don't match the scores.")
        index = Index(
            tuple(header["authors"]), "rerank", ranker, learners, header["cuts_documents"], runs
        )
        return index.using(header["method"])
    except PubliusError:
        raise
    except (zipfile.BadZipFile, EOFError, LookupError, RuntimeError, TypeError, ValueError):
        raise UnreadableError(f"{name} is damaged. Make it again with: publius index") from None
