"""The wrapping of Publius's own files: a zip with one JSON document that names its format."""

import io
import json
import zipfile
from collections.abc import Mapping
from typing import Any

from .. import __version__
from ..errors import UnreadableError
from ..runtime import limits
from ..runtime.memory import MEGABYTE
from .sources import corrupt_as, open_zip, read_member


def pack(member: str, name: str, version: int, content: Mapping[str, Any]) -> bytes:
    """A file in that `version` of the format of that `name`."""
    whole = {"format": name, "version": version, "saved_by": __version__, **content}
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive,
        io.TextIOWrapper(archive.open(member, "w"), "utf-8", errors="replace") as stream,
    ):
        json.dump(whole, stream, ensure_ascii=False)
    return packed.getvalue()


def unpack(
    data: bytes, member: str, name: str, version: int, kind: str, tally: limits.Tally | None
) -> dict[str, Any]:
    """The content of a file of that format, up to that `version`. Messages call it `kind`."""
    limits.UPLOAD.check(len(data) / MEGABYTE)
    archive = open_zip(data, tally := tally or limits.Tally(), kind)
    with corrupt_as(kind):
        stored = read_member(archive, archive.getinfo(member))
        tally.add_table(cells=2 * (stored.count(b"{") + stored.count(b"[")))
        content = json.loads(stored)
        if content["format"] != name:
            raise ValueError
        if expect(content["version"], int) > version:
            raise UnreadableError(
                f"It was saved by a newer Publius, in {name.removeprefix('publius-')} format "
                f"{content['version']}, and this one reads up to format {version}: update Publius "
                "to open it."
            )
        return content


def expect(value: Any, *kinds: type) -> Any:
    """The value, or a `TypeError` if it is of none of these kinds."""
    if not isinstance(value, kinds):
        raise TypeError
    return value
