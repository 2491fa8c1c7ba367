"""A case's files: from the folder that PUBLIUS_DATA names, or downloaded once to a cache."""

import hashlib
import os
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ..errors import NoTextError
from ..runtime.progress import Progress, silent

TIMEOUT_SECONDS = 5
_AT_ONCE = 4  # Downloads. The value is not critical.


@dataclass(frozen=True)
class PinnedFile:
    """`path` follows the source's address, and `saved_as` the cache folder."""

    path: str
    sha256: str
    saved_as: str
    id: str = ""
    author: str | None = None
    note: str = "Unknown"

    @property
    def name(self) -> str:
        return PurePosixPath(self.saved_as).name


@dataclass(frozen=True)
class TextSource:
    """`stand_in` is a zip or folder under PUBLIUS_DATA, and `drop` a pattern to cut from texts.

    `edition` names a module here, for a source that is not one text a file.
    """

    address: str
    files: tuple[PinnedFile, ...]
    stand_in: str = ""
    drop: str = ""
    edition: str = ""

    def is_pinned(self, contents: list[bytes]) -> bool:
        sums = [hashlib.sha256(content).hexdigest() for content in contents]
        return sums == [file.sha256 for file in self.files]

    def fetch(self, progress: Progress = silent) -> list[bytes]:
        """Each file's bytes, or `NoTextError` with the name of the first that can't be had."""
        if folder := data_folder():
            return [self._stand_in(folder, file) for file in self.files]
        return self._download(progress)

    def _stand_in(self, folder: Path, file: PinnedFile) -> bytes:
        for path in (folder / self.stand_in / file.name, folder / file.saved_as):
            if path.is_file():
                return path.read_bytes()
        if zipfile.is_zipfile(folder / self.stand_in):
            with zipfile.ZipFile(folder / self.stand_in) as packed:
                for member in packed.namelist():
                    if PurePosixPath(member).name == file.name:
                        return packed.read(member)
        raise NoTextError(
            f"The folder that PUBLIUS_DATA names has no {file.saved_as}, and nothing is downloaded "
            "while it is set. Put the file there, or start Publius without PUBLIUS_DATA."
        )

    def _download(self, progress: Progress) -> list[bytes]:
        import pooch

        pooch.get_logger().setLevel("WARNING")
        store = pooch.create(
            cache_folder(),
            self.address,
            registry={file.saved_as: file.sha256 for file in self.files},
            urls={file.saved_as: self.address + file.path for file in self.files},
            retry_if_failed=1,
        )
        downloader = pooch.HTTPDownloader(timeout=TIMEOUT_SECONDS)

        def download(file: PinnedFile) -> bytes:
            # Pooch's own way to make the folder fails when two threads do it at once.
            (store.abspath / file.saved_as).parent.mkdir(parents=True, exist_ok=True)
            return Path(store.fetch(file.saved_as, downloader=downloader)).read_bytes()

        contents: list[bytes] = []
        pool = ThreadPoolExecutor(_AT_ONCE)
        try:
            fetches = [pool.submit(download, file) for file in self.files]
            for file, fetch in zip(self.files, fetches, strict=True):
                done, total = len(contents), len(self.files)
                progress(done / total, f"Downloading file {done + 1} of {total}")
                try:
                    contents.append(fetch.result())
                except (OSError, ValueError) as error:
                    # Pooch raises a plain ValueError for a checksum, and requests its subclasses.
                    why = ": its checksum is wrong" if type(error) is ValueError else ""
                    raise NoTextError(f"{file.name} could not be downloaded{why}.") from error
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return contents


def data_folder() -> Path | None:
    """The folder that stands in for all downloads, if one is named."""
    return Path(named) if (named := os.environ.get("PUBLIUS_DATA")) else None


def cache_folder() -> Path:
    """Where downloads are kept."""
    import pooch

    return Path(pooch.os_cache("publius"))
