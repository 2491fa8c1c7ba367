"""The rules that can take an author from a path: a folder level, or a part of a name."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from pathlib import PurePosixPath
from typing import NamedTuple

import parse

from ..corpus.labels import author_key
from ..errors import PubliusError
from .choices import FOLDER, NONE

Labels = list[str | None]

SPLIT_FOLDER = re.compile(r"(.*[\W\d_])?(train(ing)?|test(ing)?|(primary|secondary).set)([\W_].*)?")
"""A folder that only divides a corpus for an experiment."""

# The first three set fields apart. The others more often stand inside a name or a title.
_FIELD_SEPARATORS = ("_-_", " - ", "_")
_SEPARATORS = (*_FIELD_SEPARATORS, "-", ".", " ")
_PARTICLES = r"(?-i:(?:[a-z]{1,3}_){1,2}(?=[A-ZÀ-Þ]))"  # As in "de_Vere" and "van_der_Meer".
_LONGEST_PARTICLE = 3
_SUFFIX = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}$")
_FIELD_TYPES = {
    "longest": parse.with_pattern("[^/]+")(lambda text: text),
    "surname": parse.with_pattern(rf"{_PARTICLES}?[^/_]+")(lambda text: text),
}
_MOST_FIELDS = 9  # With more, a pattern can take very long to find that it doesn't fit.
_FOLDERS_ABOVE_A_TYPED_PATTERN = 3


class Place(Enum):
    """Where a rule looks for the author."""

    OUTER_FOLDER = auto()
    INNER_FOLDER = auto()
    FIRST_PART = auto()
    FIRST_TWO_PARTS = auto()
    AFTER_A_DASH = auto()
    OTHER_PART = auto()
    SOME_WORDS = auto()
    INSIDE_A_PART = auto()


class PathRule(NamedTuple):
    """`pattern` is the value of the option `authors`. It should fit `expected` of the paths."""

    pattern: str
    description: str
    place: Place
    expected: int


def stem(name: str) -> str:
    """A file's name without its suffix, and with one kind of dash."""
    return _plain_dashes(_SUFFIX.sub("", name))


def _plain_dashes(name: str) -> str:
    return name.replace(" – ", " - ").replace(" — ", " - ")


def apply_rule(pattern: str, paths: Sequence[PurePosixPath], is_typed: bool = False) -> Labels:
    """Each path's label under `FOLDER`, `NONE` or a pattern such as "{author}_{}".

    A pattern fits the end of a path, so the folders that wrap a corpus make no difference. One
    that the user typed may also spell the suffix, or start at a folder without saying so.
    """
    if pattern == NONE:
        return [None] * len(paths)
    return _by_folder(paths) if pattern == FOLDER else _by_pattern(pattern, paths, is_typed)


def _by_pattern(pattern: str, paths: Sequence[PurePosixPath], is_typed: bool) -> Labels:
    first, *rest = _plain_dashes(pattern).split("{author")
    try:
        numbered = first + "".join(f"{{author{n}{piece}" for n, piece in enumerate(rest))
        parser = parse.compile(numbered, _FIELD_TYPES)
        parser.parse("")
    except (ValueError, NotImplementedError):
        rest = []
    has_author = rest and all(piece[:1] in "}:" for piece in rest)
    if not has_author or pattern.count("{") > _MOST_FIELDS:
        raise PubliusError(f'"{pattern}" is not a pattern such as {{author}}_{{}}.')

    def label(tail: str) -> str | None:
        if not (found := parser.parse(stem(tail)) or (is_typed and parser.parse(tail))):
            return None
        name = " ".join(str(found[f"author{n}"]) for n in range(len(rest)))
        return None if "/" in name else name.replace("_", " ").strip()

    least = pattern.count("/") + 1
    for depth in range(least, least + (_FOLDERS_ABOVE_A_TYPED_PATTERN if is_typed else 1)):
        if any(labels := [label("/".join(path.parts[-depth:])) for path in paths]):
            break
    return labels


def _by_folder(paths: Sequence[PurePosixPath]) -> Labels:
    """The outermost folder that sets files apart, or the innermost of those that hold them all."""
    placed = [path.parts[:-1] for path in paths if len(path.parts) > 1]
    for depth in range(max(map(len, placed), default=0)):
        names = {author_key(own[depth]) for own in placed if depth < len(own)}
        is_last = all(len(own) <= depth + 1 for own in placed)
        if (len(names) > 1 or is_last) and not all(map(SPLIT_FOLDER.fullmatch, names)):
            return [p.parts[depth] if depth < len(p.parts) - 1 else None for p in paths]
    return [None] * len(paths)


def possible_rules(paths: Sequence[PurePosixPath], names_of: str) -> Iterator[PathRule]:
    """Each folder level, and each part of the names at a level. `names_of` describes the last."""
    in_folders = sum(len(path.parts) > 1 for path in paths)
    yield PathRule(FOLDER, "folder names", Place.OUTER_FOLDER, in_folders)
    levels = (names_of, "the last folders", "the folders one up", "the folders two up")
    for up, level in enumerate(levels[: max(len(path.parts) for path in paths)]):
        names = [p.parts[-1 - up] if up else stem(p.name) for p in paths if up < len(p.parts)]
        below = "/{}" * up
        # Moodle follows the name of a student's folder with a number. "primary_set" is all one.
        has_fields = not up or all(any(map(str.isdigit, name)) for name in names)
        for fields, part, place, expected in _parts_of(names):
            if not has_fields and place in (Place.FIRST_PART, Place.FIRST_TWO_PARTS):
                place = Place.OTHER_PART
            yield PathRule(fields + below, f"{level}, {part}", place, expected)
        place = Place.INNER_FOLDER if up else Place.OTHER_PART
        yield PathRule("{author}" + below, f"{level}, whole", place, len(names))


def _parts_of(names: Sequence[str]) -> Iterator[PathRule]:
    """Rules for the two strongest separators that a quarter of the names have."""
    uses = {mark: sum(mark in name for name in names) for mark in _SEPARATORS}
    used = [mark for mark in _SEPARATORS if uses[mark] >= len(names) / 4]
    # The "-" in " - " is no separator of its own.
    marks = [mark for mark in used if sum(mark in other for other in used) == 1][:2]
    outer = next((m for m in marks if m in _FIELD_SEPARATORS and uses[m] > len(names) / 2), None)
    for mark in marks:
        shown = f"“{mark.strip()}”" if mark.strip() else "space"
        parts = {
            "{author} {}": f"up to the first {shown}",
            "{:longest} {author}": f"after the last {shown}",
            "{author} {author} {}": f"up to the second {shown}",
            "{author:longest} {}": f"up to the last {shown}",
            "{} {author} {}": f"between the first and second {shown}",
            "{} {author}": f"after the first {shown}",
        }
        places: dict[str, Place] = {}
        if outer not in (None, mark):
            otherwise = Place.INSIDE_A_PART
        elif mark == " ":
            otherwise = Place.SOME_WORDS
            parts = {"{author} {author} {}": ""} | parts  # Among equals, a whole name wins.
        else:
            places, otherwise = _likely_places(mark, names), Place.OTHER_PART
        if "{author:surname} {}" in places:
            parts["{author:surname} {}"] = f"up to the first {shown} after a surname"
        for fields, part in parts.items():
            pattern = fields.replace(" ", mark)
            yield PathRule(pattern, part, places.get(fields, otherwise), uses[mark])


def _likely_places(mark: str, names: Sequence[str]) -> dict[str, Place]:
    """The parts that often hold an author. A space stands for `mark`."""
    if mark == " - ":
        return {"{author} {}": Place.FIRST_PART, "{:longest} {author}": Place.AFTER_A_DASH}
    if mark != "_":
        return {"{author} {}": Place.FIRST_PART} if mark in _FIELD_SEPARATORS else {}
    with_particle = sum(bool(re.match(rf"{_PARTICLES}.+_", name)) for name in names)
    if with_particle and any(name[:1].isupper() for name in names):
        return {"{author:surname} {}": Place.FIRST_PART}
    # "Bronte_Anne_Agnes" may start with a name in two parts. "Capote_Blood_1966" then lacks a
    # title, and "Ann Lee_101_essay" has its whole name already.
    splits = [name.split(mark, 2) for name in names if name.count(mark) > 1]
    places = {"{author} {}": Place.FIRST_PART}
    if all(" " not in first and any(map(str.isalpha, rest)) for first, _, rest in splits):
        # "Van_Dam_Odes" beside "Kim_Odes": only some of the names would have two parts.
        are_particles = all(len(first) <= _LONGEST_PARTICLE for first, _, _ in splits)
        is_mixed = are_particles and 0 < len(splits) < len(names)
        places["{author:longest} {}" if is_mixed else "{author} {author} {}"] = (
            Place.FIRST_TWO_PARTS
        )
    return places
