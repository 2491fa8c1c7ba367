"""How much one visitor or one command may load, and how a host changes that."""

from dataclasses import dataclass

from ..errors import TooLargeError
from . import environment
from .memory import MEGABYTE, free_megabytes

# A text is held as read, again without names, and as counts, at up to two bytes a character.
MEMORY_PER_BYTE = 4

# A row that becomes a document peaks at about 800 bytes, and a cell at 60. Both are rounded well
# up, which leaves room for other visitors.
_BYTES_A_ROW, _BYTES_A_CELL = 1_400, 100
_COPIES_WHILE_READ, _BYTES_A_LINE = 7, 300  # Of one text: about 6 and 200, rounded up likewise.
_EMOJI_START = b"\xf0\x9f"  # In UTF-8.
_ALWAYS_ROOM_FOR = 4  # Megabytes. A few essays load even on a server that is full.

SHORT_TEXT_WORDS = 100
"""A text with fewer words is flagged as too short to judge well."""


@dataclass(frozen=True)
class Limit:
    """A ceiling in `unit`s, which the environment variable `variable` replaces."""

    variable: str
    default: int
    unit: str

    @property
    def value(self) -> float:
        return environment.number(self.variable, self.default)

    def __str__(self) -> str:
        return f"{self.value:,.10g} {self.unit}"

    def check(self, amount: float) -> None:
        if amount > self.value:
            raise TooLargeError(
                f"This is past the limit of {self}: load less, or run Publius on your own "
                f"computer with a higher {self.variable}."
            )


UPLOAD = Limit("PUBLIUS_MAX_UPLOAD_MB", 500, "MB of files")
UNPACKED = Limit("PUBLIUS_MAX_UNPACKED_MB", 1_000, "MB once unpacked")
FILES = Limit("PUBLIUS_MAX_FILES", 200_000, "files")
DOCUMENTS = Limit("PUBLIUS_MAX_DOCUMENTS", 1_000_000, "documents")
WORDS = Limit("PUBLIUS_MAX_WORDS", 100_000_000, "words")
ALL = (UPLOAD, UNPACKED, FILES, DOCUMENTS, WORDS)


def _bytes_a_character(data: bytes) -> int:
    """Python gives every character of a string as many bytes as its widest one needs."""
    if data.isascii():
        return 1
    return 4 if _EMOJI_START in data else 2


class Tally:
    """Running totals for one load, which stop it as soon as one passes its limit.

    `held` is the size in bytes of the texts that the load adds to.
    """

    def __init__(self, held: int = 0) -> None:
        self._totals = dict.fromkeys(ALL, 0.0) | {UNPACKED: held / MEGABYTE}
        self._ceilings = {limit: limit.value for limit in ALL}
        self._room = self._room_left = max(free_megabytes(), _ALWAYS_ROOM_FOR)

    def add(self, limit: Limit, amount: float) -> None:
        """Count `amount`, in the limit's unit, or raise `TooLargeError`."""
        self._totals[limit] += amount
        if self._totals[limit] > self._ceilings[limit]:
            limit.check(self._totals[limit])
        if limit is UNPACKED:
            self._room_left -= MEMORY_PER_BYTE * amount
            if self._room_left < 0:
                raise TooLargeError(
                    f"There is memory free for only about {self._room / MEMORY_PER_BYTE:,.0f} MB "
                    "of text: load less, or run Publius on a computer with more."
                )

    def add_bytes(self, limit: Limit, size: int) -> None:
        self.add(limit, size / MEGABYTE)

    def add_table(self, rows: int = 0, cells: int = 0) -> None:
        """Count the objects that a table is read into. Short rows take far more than their text."""
        self._room_left -= (_BYTES_A_ROW * rows + _BYTES_A_CELL * cells) / MEGABYTE
        if self._room_left < 0:
            raise TooLargeError(
                "A table has more rows or cells than there is memory free for: load part of it, "
                "or run Publius on a computer with more."
            )

    def check_room_for_text(self, data: bytes, is_table: bool = False) -> None:
        """Before a file of plain text is decoded, and for a moment held several times over."""
        width = _bytes_a_character(data)
        if is_table:  # Its cells are read one at a time, and `add_table` counts them.
            peak = 2 * width * len(data)
        else:
            peak = _COPIES_WHILE_READ * width * len(data) + _BYTES_A_LINE * data.count(b"\n")
        if peak / MEGABYTE > max(self._room_left, _ALWAYS_ROOM_FOR):
            raise TooLargeError(
                f"Reading one of these files would take about {peak / MEGABYTE:,.0f} MB of memory, "
                "which is more than is free: split it, or run Publius on a computer with more."
            )
