"""What `afp serve` leaves in the data folder, so that any console can write the widget's tag."""

import contextlib
from pathlib import Path

import msgspec

_FILE = "installation.json"


class Installation(msgspec.Struct):
    url: str
    has_web_chat: bool
    origins: list[str]

    @classmethod
    def read(cls, data: Path) -> Installation | None:
        """None if the bot has never been started with this data folder."""
        try:
            return msgspec.json.decode((data / _FILE).read_bytes(), type=cls)
        except OSError, msgspec.DecodeError:
            return None

    def save(self, data: Path) -> None:
        # The bot can do without it, as on a read-only disk.
        with contextlib.suppress(OSError):
            (data / _FILE).write_bytes(msgspec.json.encode(self))
