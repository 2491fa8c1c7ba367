"""How a room refuses."""

from ..errors import PubliusError


class RoomError(PubliusError):
    """The room can't do what was asked."""


class ShutOutError(RoomError):
    """This device's part in a class is over. `heading` says so in a few words."""

    def __init__(self, heading: str, reason: str) -> None:
        super().__init__(reason)
        self.heading = heading
