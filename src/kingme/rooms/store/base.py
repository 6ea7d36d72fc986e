"""What every store promises, and the form in which all of them keep a room or a club."""

import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import msgspec

from kingme.rooms.clubs.club import Club
from kingme.rooms.queue import Queue
from kingme.rooms.room import Presence, Room

SCHEMA_VERSION = 2
IDLE_SECONDS = 30 * 24 * 60 * 60
CLUB_IDLE_SECONDS = 400 * 24 * 60 * 60  # A club that meets once a year is still there.
BEAT_SECONDS = 0.5
LONGEST_GAP_SECONDS = 2 * BEAT_SECONDS  # A longer silence is an outage, and is charged to nobody.

Document = Room | Club | Queue
D = TypeVar("D", bound=Document)
# Takes a room's code and a message, which is empty for "someone has come or gone".
OnNotice = Callable[[str, str], None]
OnSaved = Callable[[Room], None]

_KINDS: dict[type, str] = {Room: "room", Club: "club", Queue: "queue"}
KINDS = tuple(_KINDS.values())


class StoreError(Exception):
    """The store could not do what was asked. The message names the cause, for the log."""


class ConflictError(Exception):
    """The document is no longer at the version that the change was made against."""


class Sighting(NamedTuple):
    """A room's stored version (0 if it is gone), and who is in it on other servers."""

    version: int
    elsewhere: Presence


class Store(ABC):
    """Keeps documents, and the service time: which passes only while a server can save moves.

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

    async def load(self, code: str) -> Room | None:
        """The room, or None if there is none or it has been idle too long."""
        return await self._load(Room, code)

    async def load_club(self, code: str) -> Club | None:
        return await self._load(Club, code)

    async def load_queue(self) -> Queue | None:
        return await self._load(Queue, Queue.ONLY)

    async def _load(self, kind: type[D], code: str) -> D | None:
        data = await self._read(_KINDS[kind], code)
        return decode(data, kind) if data else None

    @abstractmethod
    async def _read(self, kind: str, code: str) -> bytes | None: ...

    @abstractmethod
    def save(self, document: Document) -> Awaitable[None]:
        """Commits it if the stored one is a version older (or absent, for version 1).

        Raises `ConflictError` otherwise. Once awaited, it survives the death of this process.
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

    async def attend_club(self, club: Club, here: Sequence[int]) -> tuple[int, frozenset[int]]:
        """Records which members are on this server. Gives the stored version, and the others."""
        return club.version, frozenset()

    async def tell_others(self, code: str, message: str) -> None:  # noqa: B027
        """Passes a message to the other servers that attend a room, at most once."""

    async def listen(self, on_notice: OnNotice, on_saved: OnSaved) -> None:  # noqa: B027
        """Reports what other servers do in the rooms that this one attends. Some may be lost."""


def kind_of(document: Document) -> str:
    return _KINDS[type(document)]


def lifetime_of(document: Document) -> int:
    """How long it is kept after its last change. A club's games last as long as a club."""
    is_of_a_club = document.club if isinstance(document, Room) else isinstance(document, Club)
    return CLUB_IDLE_SECONDS if is_of_a_club else IDLE_SECONDS


def conflicts(saved: Iterable[object]) -> list[ConflictError | None]:
    """The answers to a batch of saves, from whether each was made."""
    return [None if each else ConflictError() for each in saved]


def encode(document: Document) -> bytes:
    return msgspec.json.encode(document)


def decode(data: bytes, kind: type[D] = Room) -> D:  # type: ignore[assignment]
    try:
        return msgspec.json.decode(data, type=kind)
    except ValueError:  # Its details may hold names.
        raise StoreError(f"A stored {_KINDS[kind]} is damaged.") from None


def check_schema(found: int) -> None:
    if found != SCHEMA_VERSION:
        raise StoreError(
            f"The store has schema version {found}, but this KingMe reads {SCHEMA_VERSION}."
        )
