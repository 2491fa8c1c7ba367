"""Counts uploads as they arrive, across files and visitors, and discards what has no room.

Streamlit limits each file by itself, and holds every file that was picked before a page sees any.
In a discarded file's place the page gets the reason. Answered with an error, the upload would
only show the visitor a status code, and the files before it would load as if they were all.
"""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from io import BytesIO

from starlette.datastructures import FormData, Headers, UploadFile
from starlette.requests import Request
from starlette.types import Message

from core.errors import TooLargeError
from core.runtime import limits
from core.runtime.memory import MEGABYTE, free_megabytes

StillHeld = Callable[[str, list[str]], Iterable[str]]
"""Given a session and ids of its files, those that the server has not dropped."""

REFUSAL = "text/x-publius-refusal"
"""The type of the file that holds the reason."""

_FRAMING = 2_000  # Bytes. A request holds a file's name and type too, in far less than this.
_NO_ROOM = (
    "The server has no memory free for these files just now: try again in a minute, load less, "
    "or run Publius on your own computer."
)


class Arrivals:
    """The sizes of the files that are on their way, or have come and wait to be read.

    Only the server's event loop changes them, so they need no lock.
    """

    def __init__(self, still_held: StillHeld) -> None:
        self._still_held = still_held
        self._sizes: dict[str, dict[str, int]] = {}
        self._totals = Counter[str]()
        self._on_their_way: set[tuple[str, str]] = set()
        self._unchecked = 0  # Bytes admitted since free memory was last measured, which is slow.

    async def receive(
        self, request: Request, parse: Callable[[Request], Awaitable[FormData]]
    ) -> FormData:
        """What `parse` makes of an upload's request, or a `REFUSAL` in the file's place."""
        session, file = request.path_params["session_id"], request.path_params["file_id"]
        if session not in self._sizes:
            self._forget_the_dropped()
        received = kept = 0

        async def counted() -> Message:
            nonlocal received
            message = await request.receive()
            received += len(message.get("body", b""))
            if message.get("more_body"):  # A proxy may pass a request on with no length.
                self._admit(session, file, received - _FRAMING)
            return message

        self._on_their_way.add((session, file))
        try:
            declared = int(request.headers.get("content-length", 0))
            self._admit(session, file, max(declared - _FRAMING, 1))
            form = await parse(Request(request.scope, counted))
            kept = sum(each.size or 0 for each in form.values() if isinstance(each, UploadFile))
            return form
        except TooLargeError as error:
            reason = BytesIO(str(error).encode())
        finally:
            self._on_their_way.discard((session, file))
            self._set(session, file, kept)
        async for _ in request.stream():  # A browser reads no answer until it has sent everything.
            pass
        headers = Headers({"content-type": REFUSAL})
        return FormData([("file", UploadFile(reason, filename="refusal.txt", headers=headers))])

    def files_of(self, session: str) -> list[str]:
        """The ids of a session's files. Some may have been dropped since."""
        return list(self._sizes.get(session, ()))

    def _admit(self, session: str, file: str, size: int) -> None:
        """Let a file grow to `size` bytes, or raise `TooLargeError`."""
        growth = size - self._sizes.get(session, {}).get(file, 0)
        if growth <= 0:
            return
        try:
            self._check(session, growth)
        except TooLargeError:
            self._forget_the_dropped()
            self._check(session, growth)
        self._set(session, file, size)

    def _check(self, session: str, growth: int) -> None:
        limits.UPLOAD.check((self._totals[session] + growth) / MEGABYTE)
        if self._unchecked + growth < MEGABYTE:
            self._unchecked += growth
            return
        # There must be room to read them all, and not only to hold them.
        if limits.MEMORY_PER_BYTE * (self._totals.total() + growth) / MEGABYTE > free_megabytes():
            raise TooLargeError(_NO_ROOM)
        self._unchecked = 0

    def _set(self, session: str, file: str, size: int) -> None:
        sizes = self._sizes.setdefault(session, {})
        self._totals[session] += size - sizes.get(file, 0)
        sizes[file] = size

    def _forget_the_dropped(self) -> None:
        """Stop counting files that were read or removed, or whose visitor has left."""
        for session, sizes in list(self._sizes.items()):
            for file in sizes.keys() - set(self._still_held(session, list(sizes))):
                if (session, file) not in self._on_their_way:
                    self._totals[session] -= sizes.pop(file)
            if not sizes:
                del self._sizes[session], self._totals[session]
