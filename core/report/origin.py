"""What a referee needs to make a result again: the command, and checksums of its inputs."""

import hashlib
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..corpus import Corpus, Document

_AGAIN = "again.html"


@dataclass(frozen=True)
class Origin:
    """Where the texts of a report came from.

    Parameters
    ----------
    arguments : sequence of str
        How a command names the texts, such as ``["study.publius"]`` or ``["--case", "oz"]``.
    files : sequence of (str, str)
        The name and SHA-256 of each file that was read.
    advice : str
        What to do before running the command, such as saving the study.
    typed : sequence of str
        The words after ``publius``, if a command made the report. They are printed as they are.
    """

    arguments: Sequence[str] = ("TEXTS",)
    files: Sequence[tuple[str, str]] = ()
    advice: str = "Put the path of your texts in place of TEXTS."
    typed: Sequence[str] = ()


@dataclass(frozen=True)
class Command:
    """A `publius` command, less the texts that it reads, which the report's `Origin` adds.

    Parameters
    ----------
    name : str
        Such as "map".
    options : mapping of str to object
        By flag. True is a bare flag, a list or tuple repeats the flag, and a set is one value with
        commas. None, False and anything empty are left out.
    files : sequence of str
        Further paths, which follow the texts.
    on_counts : bool
        Whether a verdict came from word counts alone. A case then needs ``--counts``.
    source : sequence of str
        How it names the texts, for a command that takes no others than these.

    Examples
    --------
    >>> Command("map", {"--top": 50, "--leave-out": {"she", "he"}}).line(Origin(["novels.zip"]))
    'publius map novels.zip --top 50 --leave-out he,she --report again.html'
    """

    name: str
    options: Mapping[str, object] = field(default_factory=dict)
    files: Sequence[str] = ()
    on_counts: bool = False
    source: Sequence[str] = ()

    def line(self, origin: Origin) -> str:
        """The command as it is typed into a shell. It writes a report, to compare with this."""
        if origin.typed:
            return shlex.join(["publius", *origin.typed])
        words = ["publius", self.name, *(self.source or origin.arguments), *self.files]
        if self.on_counts and "--case" in origin.arguments:
            words.append("--counts")
        for flag, value in self.options.items():
            words.extend(_spelled(flag, value))
        return shlex.join([*words, "--report", _AGAIN])


def _spelled(flag: str, value: object) -> Iterator[str]:
    if isinstance(value, set | frozenset):
        value = ",".join(sorted(value))
    if value is None or value is False or value == "":
        return
    if value is True:
        yield flag
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _spelled(flag, each)
    elif str(value).startswith("-"):  # On its own, it would be taken for another flag.
        yield f"{flag}={value}"
    else:
        yield from (flag, str(value))


def file_checksums(path: Path) -> Iterator[tuple[str, str]]:
    """The name and SHA-256 of a file, or of each file in a folder that is not hidden."""
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        is_hidden = any(part.startswith(".") for part in file.relative_to(path).parts)
        if file.is_file() and not is_hidden:
            with file.open("rb") as content:
                yield file.as_posix(), hashlib.file_digest(content, "sha256").hexdigest()


def text_checksums(corpus: Corpus) -> list[str]:
    """The SHA-256 of each document as it was read, whatever file or study it came in.

    A text is taken in UTF-8. A row of counts is taken as one line for each word that it has,
    "word<tab>count", sorted.
    """
    if corpus.has_text:
        return [checksum(document.text or "") for document in corpus]
    counts, sums = corpus.counts, []
    for row in range(len(corpus)):
        cells = counts.matrix[[row]].tocoo()
        pairs = zip(cells.col.tolist(), cells.data.tolist(), strict=True)
        lines = sorted(f"{counts.tokens[column]}\t{count}\n" for column, count in pairs if count)
        sums.append(checksum("".join(lines)))
    return sums


def outside_checksum(document: Document) -> dict[str, object]:
    """For `Section.settings`: a text that came from outside the corpus, which has its own list."""
    return {f"SHA-256 of “{document.name}”, as read": checksum(document.text or "")}


def checksum(text: str) -> str:
    """The SHA-256 of a text in UTF-8."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
