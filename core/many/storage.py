"""An index as one file: a zip of NumPy arrays and a JSON header, with no pickle."""

import json
import struct
import zipfile
import zlib
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from tokenize import TokenError
from typing import IO, Any

import numpy as np

from ..corpus.shared_passages import NO_RUNS, KnownRuns
from ..errors import PubliusError, UnreadableError
from ..judging.network import Network
from ..runtime.files import replacing
from .array_zip import locate, read_array, write_array
from .evidence import Ranker
from .index import Index
from .koppel import MetaLearners
from .learners import Learners
from .postings import Postings
from .profiles import Profiles
from .saved_entries import SavedEntries, are_authors, damaged
from .scorer import Scorer, fit_settings
from .trials import Trials
from .views import ViewSetting
from .weighting import Norms

INDEX_VERSION = 3
_HEADER = "publius-index.json"
_FAMILIES = ("tokens", "grams", "pairs", "shapes")
_PROFILED = ("tokens", "pairs", "shapes")
_VIEWS = {
    "content": "Content TF-IDF",
    "content_binary": "Content binary IDF",
    "style": "Style TF-IDF",
    "rare_words": "Rare words",
    "marks": "Marks",
    "grams": "4-grams",
    "pairs": "Word pairs",
    "shapes": "Shapes",
}

# The stored format: each folder of the zip, where it lies in an `Index`, and its arrays.
# Folders and arrays keep these names whatever the code comes to call them.
_SCHEMA = {
    **{
        f"ranker/scorer/postings/{family}": (
            f"ranker.scorer.postings.{family}",
            ("ids", "starts", "authors", "counts", "repeats", "sizes", "checksums"),
        )
        for family in _FAMILIES
    },
    **{
        f"ranker/scorer/views/{folder}": (
            f"ranker.scorer.settings.{view}",
            ("dense_from", "dense_length"),
        )
        for folder, view in _VIEWS.items()
    },
    **{
        f"ranker/scorer/views/{folder}/norms": (
            f"ranker.scorer.settings.{view}.norms",
            ("authors", "crowd_size", "usual_returns"),
        )
        for folder, view in _VIEWS.items()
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
_SIGNS_OF_DAMAGE = (
    zipfile.BadZipFile,
    struct.error,
    zlib.error,
    SyntaxError,  # This and the next come from the header of an array.
    TokenError,
    EOFError,
    LookupError,
    RuntimeError,
    TypeError,
    ValueError,
)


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
                write_array(archive, f"{folder}/{name}", np.asarray(array))


def _require(is_sound: bool | np.bool_) -> None:
    if not is_sound:
        raise ValueError("The parts of the file don't fit together.")


@dataclass(frozen=True)
class _Stored:
    """An open index file of any version."""

    path: Path
    file: IO[bytes]
    archive: zipfile.ZipFile
    version: int

    def array(self, name: str) -> np.ndarray:
        """Version 1 lacks four arrays, which are given values that claim nothing."""
        if self.version == 1 and name.startswith("passages/"):
            return np.asarray(getattr(NO_RUNS, name.removeprefix("passages/")))
        if self.version == 1 and name == "judges/genre_limit":
            return np.array(np.inf)
        if self.version == 1 and name == "judges/calibration/listed":
            return np.ones(len(self.array("judges/calibration/words")))
        return read_array(self.file, self.archive, name)

    def folder(self, folder: str) -> list[np.ndarray]:
        return [self.array(f"{folder}/{name}") for name in _SCHEMA[folder][1]]

    def postings(self, family: str) -> Postings:
        """The entries are most of a file, so those of a large one are verified only on use."""
        folder = f"ranker/scorer/postings/{family}"
        ids, starts, repeats, sizes = (
            self.array(f"{folder}/{name}") for name in ("ids", "starts", "repeats", "sizes")
        )
        names = f"{folder}/authors", f"{folder}/counts"
        authors_at, counts_at = (locate(self.file, self.archive, name) for name in names)
        if authors_at and counts_at and f"{folder}/checksums.npy" in self.archive.namelist():
            checksums = self.array(f"{folder}/checksums")
            saved = SavedEntries(self.path, authors_at, counts_at, checksums, len(sizes))
            authors, counts = authors_at.mapped(self.file), counts_at.mapped(self.file)
        else:
            saved, (authors, counts) = None, map(self.array, names)
            _require(are_authors(authors, len(sizes)))
        postings = Postings(ids, starts, authors, counts, repeats, sizes, saved)
        # SciPy trusts `starts` as addresses. It checks only the lengths, and the first and last.
        postings.table(counts)
        _require(ids.shape == repeats.shape and (starts[:-1] < starts[1:]).all())
        return postings

    def setting(self, folder: str, author_count: int) -> ViewSetting:
        dense_from, dense_length = self.folder(f"ranker/scorer/views/{folder}")
        authors, crowd_size, usual_returns = self.folder(f"ranker/scorer/views/{folder}/norms")
        _require(authors.shape == (author_count,))
        norms = Norms(authors, float(crowd_size), usual_returns)
        return ViewSetting(norms, int(dense_from), float(dense_length))

    def scorer(self) -> Scorer:
        postings = {family: self.postings(family) for family in _FAMILIES}
        [is_function_word] = self.folder("ranker/scorer")
        _require(is_function_word.shape == postings["tokens"].ids.shape)
        ids = dict(zip(_PROFILED, self.folder("ranker/scorer/profiles/ids"), strict=True))
        profiles = Profiles(ids, *self.folder("ranker/scorer/profiles"))
        if self.version < 3:  # These hold no settings, which follow from the postings.
            settings = fit_settings(postings, is_function_word)
        else:
            count = len(postings["tokens"].sizes)
            settings = {view: self.setting(folder, count) for folder, view in _VIEWS.items()}
        return Scorer(postings, is_function_word, profiles, settings)

    def restore(self) -> tuple[Ranker, Learners, KnownRuns]:
        ranker = Ranker(self.scorer(), *self.folder("ranker"))
        learners = Learners(
            Network(*self.folder("judges/reranker")),
            MetaLearners(*self.folder("judges/meta_learners")),
            Trials(*self.folder("judges/calibration")),
            float(self.folder("judges")[0]),
        )
        hashes, one_in = self.folder("passages")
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

    A large index stays on disk, and a text reads only the parts that it needs. While such an
    index is in use, replace its file only with `save_index`, and don't copy another over it.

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
        If the file is no index, is damaged, or comes from a newer release. In a large index, some
        damage is found only when a text needs that part, and `attribute` then raises this.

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
        with Path(path).open("rb") as file, zipfile.ZipFile(file) as archive:
            _require(all(member.header_offset >= 0 for member in archive.infolist()))
            header = json.loads(archive.read(_HEADER))
            if header["version"] > INDEX_VERSION:
                raise UnreadableError(
                    f"{name} was saved by a newer Publius (index format {header['version']}). "
                    "Update Publius to open it."
                )
            ranker, learners, runs = _Stored(Path(path), file, archive, header["version"]).restore()
        if len(header["authors"]) != len(ranker.scorer.author_words):
            raise ValueError("The names don't match the scores.")
        index = Index(
            tuple(header["authors"]), "rerank", ranker, learners, header["cuts_documents"], runs
        )
        return index.using(header["method"])
    except PubliusError:
        raise
    except _SIGNS_OF_DAMAGE:
        raise damaged(Path(path)) from None
