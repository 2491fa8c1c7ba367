"""Files whose bytes are all ASCII, which need not be plain text."""

import pytest

from core.errors import UnreadableError
from core.reading.decoding import decode


@pytest.mark.parametrize("encoding", ["ascii", "utf-16-le", "utf-16-be"])
def test_english_is_read_with_or_without_null_bytes(encoding):
    text = "The ferry was late again,\r\n\tand nobody on the quay was surprised.\f" * 3
    assert decode(text.encode(encoding)) == text


def test_an_old_end_of_file_mark_does_not_spoil_a_text():
    text = "The ferry was late again, and nobody on the quay was surprised. " * 2 + "\x1a"
    assert decode(text.encode()) == text


def test_control_codes_are_no_text():
    with pytest.raises(UnreadableError, match="not really text"):
        decode(bytes(range(1, 32)) * 10)
