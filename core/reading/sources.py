"""Walk folders and zips within the limits, one file in memory at a time."""

import io
import os
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath

from ..errors import PubliusError, UnreadableError
from ..runtime import limits
from .result import Context, File

_JUNK = re.compile(r"__macosx|__pycache__|thumbs\.db|desktop\.ini|icon\r|~\$.*|\.(?!\.?$).*|.*~")
_DIGITS = re.compile(r"[0-9]+")
_DEEPEST_ZIP = 3
_ENCRYPTED_FLAG, _UTF8_NAME_FLAG = 0x1, 0x800


@contextmanager
def corrupt_as(kind: str) -> Iterator[None]:
    """Parsers raise all sorts on a damaged file, and their messages may quote its text."""
    try:
        yield
    except PubliusError:
        raise
    except Exception:
        raise UnreadableError(f"It is corrupt, or not really {kind}.") from None


def _is_junk(path: PurePosixPath) -> bool:
    return any(_JUNK.fullmatch(part.lower()) for part in path.parts)


def _tidy_path(name: str) -> PurePosixPath:
    """Names are only ever labels, never places to write, so ".." is simply dropped."""
    printable = name.encode(errors="replace").decode()
    parts = unicodedata.normalize("NFC", printable).replace("\\", "/").split("/")
    return PurePosixPath("/".join(part for part in parts if part not in ("", "..")))


def _natural_order(name: str) -> tuple[list[str], str]:
    """Puts essay_2 before essay_10."""
    return _DIGITS.sub(lambda digits: digits[0].zfill(12), name.casefold()).split("/"), name


def open_zip(data: bytes, tally: limits.Tally, kind: str = "a zip") -> zipfile.ZipFile:
    """Open an archive, after counting all that it says it holds against the limit."""
    with corrupt_as(kind):
        archive = zipfile.ZipFile(io.BytesIO(data))
    tally.add_bytes(limits.UNPACKED, sum(member.file_size for member in archive.infolist()))
    return archive


def size_unpacked(data: bytes) -> int:
    """In bytes: what a zip, docx or the like says it holds, or else the file's own size."""
    with suppress(UnreadableError), corrupt_as("a zip"):
        return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())
    return len(data)


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """A member's bytes, and never more of them than the archive declared."""
    if member.flag_bits & _ENCRYPTED_FLAG:
        raise UnreadableError("It is encrypted: zip it again without a password.")
    # `zipfile` unpacks the other methods with no bound on the result.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise UnreadableError("It is packed in an unusual way: zip it again with Deflate.")
    with corrupt_as("part of a zip"), archive.open(member) as stream:
        return stream.read(member.file_size)


class Walker:
    """Yields the files to read, and skips those that can't be opened."""

    def __init__(self, context: Context) -> None:
        self.context, self.tally = context, context.tally

    def uploads(self, files: Iterable[tuple[str, bytes]]) -> Iterator[File]:
        named = [File(_tidy_path(name), data) for name, data in files]
        self._admit([len(file.data) for file in named])
        for file in named:
            if not _is_junk(file.path):
                yield from self._unpacked(file, is_alone=len(named) == 1)

    def disk(self, root: Path) -> Iterator[File]:
        if not root.exists():
            raise UnreadableError(f"There is no file or folder at {root}.")
        paths = self._files_under(root) if root.is_dir() else {root.name: root}
        self._admit([path.stat().st_size for path in paths.values()])
        for name in sorted(paths, key=_natural_order):
            try:
                file = File(_tidy_path(name), paths[name].read_bytes())
            except OSError as error:
                self._refused(name, error)
            else:
                yield from self._unpacked(file, is_alone=len(paths) == 1)

    def _refused(self, name: str, error: OSError) -> None:
        self.context.skip(name, f"It can't be opened: {error.strerror}.")

    def _admit(self, sizes: list[int]) -> None:
        self.tally.add(limits.FILES, len(sizes))
        self.tally.add_bytes(limits.UPLOAD, sum(sizes))

    def _files_under(self, root: Path) -> dict[str, Path]:
        found: dict[str, Path] = {}
        visited = set()
        walk = os.walk(root, followlinks=True, onerror=lambda e: self._refused(e.filename, e))
        for folder, folders, names in walk:
            if (real := Path(folder).resolve()) in visited:  # A link back to an earlier folder.
                folders.clear()
                continue
            visited.add(real)
            folders[:] = sorted(name for name in folders if not _JUNK.fullmatch(name.lower()))
            for path in (Path(folder, name) for name in names if not _JUNK.fullmatch(name.lower())):
                if path.is_file():
                    found[path.relative_to(root).as_posix()] = path
            limits.FILES.check(len(found))
        return found

    def _name(self, member: zipfile.ZipInfo) -> str:
        """Without saying so, macOS writes names in UTF-8, and Windows in a code page."""
        if member.flag_bits & _UTF8_NAME_FLAG or member.filename.isascii():
            return member.filename
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
        named = self.context.choices.get
        encoding = [*named("zip_encoding"), *named("encoding"), "cp850"][0]
        self.context.note(
            f"Read the names in {{}} as {encoding}: if they look garbled, name the zip's encoding."
        )
        return member.filename.encode("cp437").decode(encoding, "replace")

    def _unpacked(self, file: File, is_alone: bool, depth: int = 0) -> Iterator[File]:
        if file.path.suffix.lower() != ".zip":
            self.tally.add_bytes(limits.UNPACKED, 0 if depth else len(file.data))
            yield file
            return
        # Beside other files a zip stands for a folder, as in Austen.zip and Dickens.zip.
        folder = file.path.parent if is_alone else file.path.with_suffix("")
        with self.context.reading(file.path):
            if depth >= _DEEPEST_ZIP:
                raise UnreadableError("It is a zip inside too many other zips.")
            archive = open_zip(file.data, self.tally)
            self.tally.add(limits.FILES, len(archive.infolist()))
            named = [(_tidy_path(self._name(m)), m) for m in archive.infolist() if not m.is_dir()]
            members = [(path, member) for path, member in named if not _is_junk(path)]
            if not members:
                raise UnreadableError("It is empty.")
            for path, member in sorted(members, key=lambda pair: _natural_order(str(pair[0]))):
                with self.context.reading(whole := folder / path):
                    inner = File(whole, read_member(archive, member))
                    yield from self._unpacked(inner, len(members) == 1, depth + 1)
