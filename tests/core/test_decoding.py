"""Files whose bytes keep to ASCII or UTF-8, which need not be plain text."""

import pytest

from core.errors import UnreadableError
from core.reading.decoding import decode


@pytest.mark.parametrize("encoding", ["ascii", "utf-16-le", "utf-16-be"])
def test_english_is_read_with_or_without_null_bytes(encoding):
    text = "The ferry was late again,\r\n\tand nobody on the quay was surprised.\f" * 3
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_accents_and_curly_quotes_are_read_without_a_byte_order_mark_left_over(encoding):
    text = "“Où est le bac?” Zoë asked at the café, and nobody on the quay knew. " * 3
    assert decode(text.encode(encoding)) == text


def test_an_old_end_of_file_mark_does_not_spoil_a_text():
    text = "The ferry was late again, and nobody on the quay was surprised. " * 2 + "\x1a"
    assert decode(text.encode()) == text


def test_control_codes_are_no_text():
    with pytest.raises(UnreadableError, match="not really text"):
        decode(bytes(range(1, 32)) * 10)
