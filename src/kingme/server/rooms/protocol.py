"""The socket protocol that the server runs: uvicorn's own, less its patience with slow readers."""

import asyncio
import socket
from collections.abc import Awaitable

from uvicorn._types import ASGIReceiveEvent, ASGISendEvent
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode

from kingme.server.rooms.alarms import Alarm
from kingme.server.rooms.traffic import Inbox, Outbox

# An ASGI extension, by which messages skip the middleware's layers, and sending never waits.
DIRECT_LINE = "kingme.direct_line"
# Room for the state of the longest game allowed. Left alone, the kernel would hold megabytes.
UNREAD_BYTES = 128 * 1024
# A silent connection is noticed within the sum of the two.
PING_SECONDS = 7.0
PONG_SECONDS = 6.0

_PING = Frame(Opcode.PING, b"").serialize(mask=False)


class SocketProtocol(WebSocketsSansIOProtocol):
    """Drops a reader that has stalled, so that sending to a socket never waits.

    A polite close would hold the connection and its unsent bytes for as long as the reader cares
    to leave them unread. Nothing is lost by aborting: a page that reconnects gets the whole state.
    """

    _heard_at: float | None = None  # None if nothing has come since the line was last checked.
    _is_pinged = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self.queue = Inbox(self.loop)  # type: ignore[assignment]
        self._outbox = Outbox(self.loop, self.transport)
        self._alarm = Alarm(self.loop)
        line = transport.get_extra_info("socket")
        line.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, UNREAD_BYTES)

    async def run_asgi(self) -> None:
        self.scope["extensions"][DIRECT_LINE] = {"send": self._outbox.add, "receive": self._next}
        await super().run_asgi()

    def _next(self) -> Awaitable[ASGIReceiveEvent]:
        """With nothing left waiting, reading has not stopped, and `receive` has nothing to add."""
        return self.queue.get() if self.queue.empty() else self.receive()

    def send_receive_event_to_app(self) -> None:
        """uvicorn stops reading at each message. It is enough to stop once one is left waiting."""
        self._heard_at = self.loop.time()
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
            return
        self.read_paused = True  # So that it sees no need to.
        super().send_receive_event_to_app()
        self.read_paused = False

    async def send(self, message: ASGISendEvent) -> None:
        self._outbox.flush()  # A closing must not overtake its reason.
        await super().send(message)

    def pause_writing(self) -> None:
        self.transport.abort()

    def start_keepalive(self) -> None:
        self._heard_at = self.loop.time()
        self._check_line()

    def stop_keepalive(self) -> None:
        self._alarm.cancel()

    def handle_pong(self, event: Frame) -> None:
        self._heard_at = self.loop.time()

    def _check_line(self) -> None:
        """A message shows as well as a pong that the line is alive, so only silence is pinged."""
        if self.close_sent or self.transport.is_closing():
            return
        if self._heard_at is not None:
            self._alarm.set(self._heard_at + PING_SECONDS, self._check_line)
            self._heard_at, self._is_pinged = None, False
        elif not self._is_pinged:
            self._is_pinged = True
            self.transport.write(_PING)
            self._alarm.set(self.loop.time() + PONG_SECONDS, self._check_line)
        else:
            self.keepalive_timeout()
            self.transport.abort()
