"""What every store promises, and the form in which all of them keep a room."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from kingme.rooms.room import Presence, Room

SCHEMA_VERSION = 1
IDLE_SECONDS = 30 * 24 * 60 * 60
BEAT_SECONDS = 0.5
LONGEST_GAP_SECONDS = 2 * BEAT_SECONDS  # A longer silence is an outage, and is charged to nobody.

_ROOM = TypeAdapter(Room)


class StoreError(Exception):
    """The store could not do what was asked. The message names the cause, for the log."""


class ConflictError(Exception):
    """The room is no longer at the version that the change was made against."""


class Sighting(NamedTuple):
    """A room's stored version (0 if it is gone), and who is in it on other servers."""

    version: int
    elsewhere: Presence


class Store(ABC):
    """Keeps rooms, and the service time: seconds that pass only while some server can save moves.

    A store that is `shared` also carries presence and notices between servers.
    """

    shared = False

    def __init__(self) -> None:
        self._service_time = 0.0
        self._read_at = time.monotonic()

    def now(self) -> float:
        """The service time. It stands still soon after `beat` last succeeded."""
        return self._service_time + min(time.monotonic() - self._read_at, LONGEST_GAP_SECONDS)

    def _set_time(self, service_time: float) -> None:
        self._service_time, self._read_at = service_time, time.monotonic()

    @abstractmethod
    async def load(self, code: str) -> Room | None:
        """The room, or None if there is none or it has been idle too long."""

    @abstractmethod
    async def save(self, room: Room) -> None:
        """Commits the room if the stored one is a version older (or absent, for version 1).

        Raises `ConflictError` otherwise. On return the room survives the death of this process.
        """

    @abstractmethod
    async def beat(self) -> None:
        """Says that this server is running. Call it every `BEAT_SECONDS`."""

    @abstractmethod
    async def close(self) -> None: ...

    async def attend(self, here: Mapping[str, Presence]) -> dict[str, Sighting]:
        """Records who is in each room on this server, and reports what other servers know.

        A store that is not shared has nothing to report.
        """
        return {}

    async def tell_others(self, code: str, message: str) -> None:  # noqa: B027
        """Passes a message to the other servers that attend a room, at most once."""

    async def listen(self, on_notice: Callable[[str, str], None]) -> None:  # noqa: B027
        """Reports notices as a code and a message, which is empty for "read the room again"."""


def encode(room: Room) -> bytes:
    return _ROOM.dump_json(room)


def decode(data: bytes) -> Room:
    try:
        return _ROOM.validate_json(data)
    except ValidationError:
        raise StoreError("A stored room is damaged.") from None  # The details hold names.


def check_schema(found: int) -> None:
    if found != SCHEMA_VERSION:
        raise StoreError(
            f"The store has schema version {found}, but this KingMe reads {SCHEMA_VERSION}."
        )
