"""What must not be guessed: a class's code, its teacher's recovery code, and its seal."""

import secrets

# No vowel, so that a code spells nothing, and nothing that looks like another character.
_ALPHABET = "CDFGHJKLMNPQRTVWXY34679"

CLASS_CODE_LENGTH = 9
"""There are 1.8e12 such codes. Four hours of 200 guesses a second have a chance below 1 in 10,000
of finding one of 50 rooms, so wrong codes need not make anyone wait."""

RECOVERY_CODE_LENGTH = 15
_GROUP = 3


def new_code(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def new_seed() -> int:
    """For a room's seal, which must differ from that of a room that a student opens."""
    return secrets.randbits(64)


def as_code(typed: str) -> str:
    """Without the case, spaces and dashes that it was typed with."""
    return "".join(filter(str.isalnum, typed.upper()))[: 2 * RECOVERY_CODE_LENGTH]


def in_groups(code: str) -> list[str]:
    """Pieces that can be read out, and kept in mind while typing."""
    return [code[start : start + _GROUP] for start in range(0, len(code), _GROUP)]
