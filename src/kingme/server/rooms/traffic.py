"""How a socket's messages wait, on their way in and out. Both are on the path of every move."""

import asyncio
from functools import cache, lru_cache
from typing import Generic, TypeVar

from websockets.frames import Frame, Opcode

T = TypeVar("T")


class Inbox(Generic[T]):
    """The part of `asyncio.Queue` that uvicorn uses, made cheaper by having only one reader."""

    __slots__ = ("_loop", "_reader", "_unread")

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._unread: list[T] = []
        self._reader: asyncio.Future[T] | None = None

    def empty(self) -> bool:
        return not self._unread

    def put_nowait(self, event: T) -> None:
        reader, self._reader = self._reader, None
        if reader is None or reader.cancelled():
            self._unread.append(event)
        else:
            reader.set_result(event)

    def get(self) -> asyncio.Future[T]:
        reader: asyncio.Future[T] = self._loop.create_future()
        if self._unread:
            reader.set_result(self._unread.pop(0))
        else:
            self._reader = reader
        return reader


class Outbox:
    """A socket's texts, which are written with every other socket's as the loop's turn ends."""

    __slots__ = ("_due", "_loop", "_transport", "_unsent")

    def __init__(self, loop: asyncio.AbstractEventLoop, transport: asyncio.Transport) -> None:
        self._loop = loop
        self._transport = transport
        self._due = _outboxes_due(loop)
        self._unsent = b""

    def add(self, text: bytes) -> None:
        if not self._due:
            self._loop.call_soon(self._flush_all)
        if not self._unsent:
            self._due.append(self)
        self._unsent += _head(len(text)) + text

    def flush(self) -> None:
        unsent, self._unsent = self._unsent, b""
        if unsent and not self._transport.is_closing():
            self._transport.write(unsent)

    def _flush_all(self) -> None:
        """A run of writes costs less than as many made between other work."""
        due = self._due.copy()
        self._due.clear()
        for outbox in due:
            outbox.flush()


@cache
def _outboxes_due(_: asyncio.AbstractEventLoop) -> list[Outbox]:
    return []


@lru_cache(maxsize=4096)
def _head(length: int) -> bytes:
    """What goes before a text of so many bytes, which from a server is always the same."""
    return Frame(Opcode.TEXT, bytes(length)).serialize(mask=False)[:-length]
