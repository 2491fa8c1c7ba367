"""NumPy arrays in an uncompressed zip, laid out so that the large ones can be mapped from disk.

NumPy maps a single .npy file, but reads every member of a zip whole.
"""

import math
import struct
import zipfile
from collections.abc import Callable
from typing import IO

import numpy as np
from numpy.lib import format as npy

MAPPED_FROM_BYTES = 8_000_000
"""A smaller array is read whole, so a small index does not depend on its file once it is open."""

_ALIGNMENT = 64  # A .npy header is a multiple of this, so its data is aligned if its start is.
_BYTES_AT_ONCE = 2**20

# From the zip specification, APPNOTE.TXT. A member's header ends with the lengths of its name and
# of its extra fields, which follow it. An extra field opens with its kind and its length.
_MEMBER_HEADER, _FIELD_HEADER = struct.Struct("<26xHH"), struct.Struct("<HH")
_ZIP64_FIELD_BYTES = 20
_PADDING_FIELD = 0xD935  # The kind that Android's zipalign uses for the same purpose


def write_array(archive: zipfile.ZipFile, name: str, array: np.ndarray) -> None:
    """Add the member `name`.npy, with its data aligned as it would be in memory."""
    member = zipfile.ZipInfo(f"{name}.npy")
    header = _MEMBER_HEADER.size + len(member.filename) + _FIELD_HEADER.size + _ZIP64_FIELD_BYTES
    padding = -(archive.start_dir + header) % _ALIGNMENT
    member.extra = _FIELD_HEADER.pack(_PADDING_FIELD, padding) + bytes(padding)
    with archive.open(member, "w", force_zip64=True) as stream:
        npy.write_array(stream, array, allow_pickle=False)


def _start_of(file: IO[bytes], member: zipfile.ZipInfo) -> int:
    file.seek(member.header_offset)
    lengths = _MEMBER_HEADER.unpack(file.read(_MEMBER_HEADER.size))
    return file.tell() + sum(lengths)


def read_array(
    file: IO[bytes],
    archive: zipfile.ZipFile,
    name: str,
    check: Callable[[np.ndarray], None] = lambda values: None,
) -> np.ndarray:
    """The member `name`.npy of the `archive` that is open on `file`.

    A large array passes once through a small buffer, for the sake of its checksum, and is then
    mapped. `check` is shown all the values, some at a time, and may raise.
    """
    member = archive.getinfo(f"{name}.npy")
    start = _start_of(file, member)
    lies_ready = member.compress_type == zipfile.ZIP_STORED and start % _ALIGNMENT == 0
    with archive.open(member) as stream:
        if member.file_size < MAPPED_FROM_BYTES or not lies_ready:
            array = npy.read_array(stream, allow_pickle=False)
            check(array)
            return array
        npy.read_magic(stream)
        shape, is_fortran, dtype = npy.read_array_header_1_0(stream)
        data_bytes = member.file_size - stream.tell()
        if dtype.hasobject or math.prod(shape) * dtype.itemsize != data_bytes:
            raise ValueError(f"{name} is not what its header says.")
        start += stream.tell()
        while piece := stream.read(_BYTES_AT_ONCE):
            check(np.frombuffer(piece, dtype))
    return np.asarray(np.memmap(file, dtype, "r", start, shape, "F" if is_fortran else "C"))
