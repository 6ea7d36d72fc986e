"""The yardstick for rooms: a bare uvicorn application that passes messages between two sockets."""

import os
import sys
from collections import defaultdict
from pathlib import Path

import uvicorn
from starlette.types import Receive, Scope, Send

from tests.support.processes import Server

pairs: defaultdict[str, list[Send]] = defaultdict(list)


async def relay(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})
        return
    await receive()
    await send({"type": "websocket.accept"})
    pair = pairs[scope["path"]]
    pair.append(send)
    while (event := await receive())["type"] == "websocket.receive":
        other = pair[pair[0] is send]
        await other({"type": "websocket.send", "text": event["text"]})


class Relay(Server):
    """The relay as a child process."""

    def __init__(self, folder: str | Path) -> None:
        super().__init__(folder)  # type: ignore[no-untyped-call]
        self.command = [sys.executable, __file__, str(self.port)]
        self.environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[1])}


if __name__ == "__main__":
    uvicorn.run(
        relay,
        port=int(sys.argv[1]),
        lifespan="off",
        log_level="warning",
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        ws_ping_interval=None,
    )
