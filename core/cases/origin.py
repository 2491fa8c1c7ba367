"""A case as a report's origin: how a command names it, and the checksums of its files."""

from pathlib import Path

from ..report.origin import Origin, file_checksums
from . import Case


def origin_of(case: Case, with_text: bool) -> Origin:
    """The counts that ship with it and, `with_text`, the files that its source is pinned to."""
    files = [(Path(name).name, sha256) for name, sha256 in file_checksums(case.counts_file)]
    if with_text:
        files += [(file.saved_as, file.sha256) for file in case.source.files]
    return Origin(["--case", case.name], files, advice="")
