"""Every case that this installation offers: the built-in ones, then those in the host's folder."""

import os
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from ..errors import PubliusError, UnreadableError
from .built_in import BuiltInCase, read_case
from .case import Case

DEFAULT = "federalist"
_BESIDE_THE_APP = Path(__file__).parents[2] / "cases"
_opening = threading.Lock()  # A class that arrives together must all get the same cases.


@dataclass(frozen=True)
class _Shelf:
    cases: dict[str, Case]
    broken: dict[str, str]


@cache
def _built_in() -> dict[str, BuiltInCase]:
    cases = map(read_case, Path(__file__).parent.glob("*.toml"))
    ranked = sorted(cases, key=lambda case: (case.name != DEFAULT, not case.rivals, case.name))
    return {case.name: case for case in ranked}


def built_in_cases() -> dict[str, BuiltInCase]:
    """By name. The default comes first, and then any others that teach the Lesson."""
    with _opening:
        return _built_in()


def _files_in(folder: Path) -> list[Path]:
    """Less what a repository keeps in a folder to explain it, or to keep it from vanishing."""
    files = sorted(path for path in folder.iterdir() if path.is_file())
    return [path for path in files if not path.name.lower().startswith((".", "readme."))]


@cache
def _read_shelf(named_folder: str) -> _Shelf:
    shelf = _Shelf({**_built_in()}, {})
    try:
        paths = _files_in(Path(named_folder or _BESIDE_THE_APP).expanduser())
    except OSError as error:
        if named_folder:
            shelf.broken["PUBLIUS_CASES"] = f"Its folder can't be opened: {error.strerror}."
        return shelf
    for path in paths:
        from .home_made import open_home_made  # With no such file, the readers are not needed.

        try:
            if path.stem.lower() in shelf.cases:
                raise UnreadableError(f'There is already a case "{path.stem.lower()}": rename it.')
            case = open_home_made(path.name, path.read_bytes(), public=True)
        except PubliusError as error:
            shelf.broken[path.name] = str(error)
        except OSError as error:
            shelf.broken[path.name] = f"It can't be opened: {error.strerror}."
        else:
            shelf.cases[case.name] = case
    return shelf


def _shelf() -> _Shelf:
    """The folder is read once, so a change to it needs a restart."""
    with _opening:
        return _read_shelf(os.environ.get("PUBLIUS_CASES", ""))


def all_cases() -> dict[str, Case]:
    """By name: the built-in cases, then those in the folder that PUBLIUS_CASES names."""
    return _shelf().cases


def broken_cases() -> list[tuple[str, str]]:
    """The name of each file in that folder that gave no case, and the reason."""
    return list(_shelf().broken.items())


def get_case(name: str = DEFAULT) -> Case:
    """Open a built-in case, or one from the folder that PUBLIUS_CASES names.

    Parameters
    ----------
    name : str, default "federalist"
        Such as "oz", "brontes", "red-chamber", or the stem of a home-made case's file.

    Returns
    -------
    Case
        Its `counts` is a corpus that needs no network, and `with_text()` one with running text.

    Raises
    ------
    PubliusError
        If there is no such case, or its file is broken.

    Examples
    --------
    >>> from publius.core import get_case
    >>> get_case("oz").counts.authors
    ('Baum', 'Thompson')
    """
    if case := built_in_cases().get(name.lower()) or all_cases().get(name.lower()):
        return case
    for file_name, reason in broken_cases():
        if Path(file_name).stem.lower() == name.lower():
            raise PubliusError(f"The case in {file_name} was skipped. {reason}")
    raise PubliusError(f'There is no case "{name}". The cases are {", ".join(all_cases())}.')


def get_built_in(name: str) -> BuiltInCase:
    """For what only a case with a published source can do, such as being fetched."""
    case = get_case(name)
    if not isinstance(case, BuiltInCase):
        raise PubliusError(f'The case "{case.name}" is home-made, and its file holds all it needs.')
    return case
