"""What the socket protocol does about a line that falls silent."""

import asyncio
from contextlib import asynccontextmanager

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode

from kingme.server.rooms import protocol
from kingme.server.rooms.alarms import Alarm

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
PING, CLOSE = b"\x89\x00", b"\x88"


async def listen(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    while (await receive())["type"] == "websocket.receive":
        pass


@asynccontextmanager
async def line():
    config = uvicorn.Config(listen, log_config=None)
    listening = asyncio.get_running_loop().create_server(
        lambda: protocol.SocketProtocol(config, ServerState(), {}), "127.0.0.1", 0
    )
    async with asyncio.timeout(20), await listening as server:
        reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
        writer.write(HANDSHAKE)
        await reader.readuntil(b"\r\n\r\n")
        try:
            yield reader, writer
        finally:
            writer.close()


@pytest.mark.parametrize("answer", [Opcode.PONG, Opcode.TEXT])
def test_a_line_is_kept_while_it_answers_pings_and_dropped_once_it_does_not(monkeypatch, answer):
    monkeypatch.setattr(protocol, "PING_SECONDS", 0.01)
    monkeypatch.setattr(protocol, "PONG_SECONDS", 0.5)

    async def exchange():
        async with line() as (reader, writer):
            assert await reader.readexactly(2) == PING
            writer.write(Frame(answer, b"").serialize(mask=True))
            assert await reader.readexactly(2) == PING
            assert (await reader.read()).startswith(CLOSE)

    asyncio.run(exchange())


def test_an_alarm_rings_once_for_its_latest_setting_and_never_if_cancelled():
    async def rung():
        loop, heard, done = asyncio.get_running_loop(), [], asyncio.Event()
        moved, cancelled, last = (Alarm(loop) for _ in range(3))
        moved.set(loop.time(), lambda: heard.append("early"))
        cancelled.set(loop.time(), lambda: heard.append("cancelled"))
        moved.set(loop.time() + 0.1, lambda: heard.append("moved"))
        cancelled.cancel()
        last.set(loop.time() + 0.3, done.set)
        await done.wait()
        return heard

    assert asyncio.run(rung()) == ["moved"]
