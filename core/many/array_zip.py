"""NumPy arrays in an uncompressed zip, laid out so that the large ones can be mapped from disk.

NumPy maps a single .npy file, but reads every member of a zip whole.
"""

import math
import os
import struct
import zipfile
from typing import IO, Literal, NamedTuple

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


class Location(NamedTuple):
    """How an array is laid out in a file, where its data begins at byte `start`."""

    dtype: np.dtype
    start: int
    shape: tuple[int, ...]
    order: Literal["C", "F"]

    def mapped(self, file: IO[bytes]) -> np.ndarray:
        return np.asarray(np.memmap(file, self.dtype, "r", self.start, self.shape, self.order))


def locate(file: IO[bytes], archive: zipfile.ZipFile, name: str) -> Location | None:
    """Where the member `name`.npy lies in the `file` of `archive`, if it is to be left there.

    None is for a small array, and for one that is compressed or out of alignment.
    """
    member = archive.getinfo(f"{name}.npy")
    file.seek(member.header_offset)
    lengths = _MEMBER_HEADER.unpack(file.read(_MEMBER_HEADER.size))
    start = file.seek(sum(lengths), os.SEEK_CUR)
    is_packed = member.compress_type != zipfile.ZIP_STORED
    if member.file_size < MAPPED_FROM_BYTES or is_packed or start % _ALIGNMENT:
        return None
    npy.read_magic(file)
    shape, is_fortran, dtype = npy.read_array_header_1_0(file)
    end = file.tell() + math.prod(shape) * dtype.itemsize
    if dtype.hasobject or end != start + member.file_size:
        raise ValueError(f"{name} is not what its header says.")
    return Location(dtype, file.tell(), shape, "F" if is_fortran else "C")


def read_array(file: IO[bytes], archive: zipfile.ZipFile, name: str) -> np.ndarray:
    """The member `name`.npy, with its checksum verified. A large array is mapped."""
    location = locate(file, archive, name)
    with archive.open(f"{name}.npy") as stream:
        if location is None:
            return npy.read_array(stream, allow_pickle=False)
        while stream.read(_BYTES_AT_ONCE):
            pass  # The stream raises at its end if the checksum is wrong.
    return location.mapped(file)
