"""A case as a report's origin: how a command names it, and the checksums of its files."""

from ..report.origin import Origin
from . import Case


def origin_of(case: Case, with_text: bool) -> Origin:
    """The files that a case opens from and, `with_text`, those that its text was read from."""
    files = case.checksums(with_text)
    return Origin(["--case", case.name], files, advice="")
