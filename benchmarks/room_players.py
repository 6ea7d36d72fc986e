"""Pairs of programs that play real games in rooms, for the room benchmarks."""

import asyncio
import json
import random
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from http.client import HTTPConnection
from typing import Any, Self, TypeVar

from pydantic_core import from_json
from websockets.asyncio.client import ClientConnection, connect

T = TypeVar("T")
Json = dict[str, Any]


async def each(jobs: Iterable[Callable[[], Awaitable[T]]], at_once: int) -> list[T]:
    """Runs the jobs, a limited number at a time."""
    waiting, results = iter(jobs), []

    async def work() -> None:
        for job in waiting:
            results.append(await job())

    await asyncio.gather(*(work() for _ in range(at_once)))
    return results


def post(port: int, path: str, **body: object) -> Json:
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
        response = connection.getresponse()
        answer: Json = json.load(response)
    if response.status != 200:
        raise RuntimeError(answer["message"])
    return answer


async def open_socket(port: int, path: str) -> ClientConnection:
    url = f"ws://127.0.0.1:{port}{path}"
    return await connect(url, proxy=None, compression=None, ping_interval=None, open_timeout=60)


async def until(socket: ClientConnection, is_wanted: Callable[[Json], object]) -> Json:
    while True:
        message: Json = from_json(await socket.recv(decode=False))
        if message["type"] == "error":
            raise RuntimeError(message["message"])
        if is_wanted(message):
            return message


class Pair:
    """Two sockets that take turns."""

    def __init__(self, host: ClientConnection, guest: ClientConnection) -> None:
        self.host, self.guest = host, guest

    async def move(self) -> float:
        """Sends one move, and returns the seconds that it took to reach the other side."""
        self.host, self.guest = self.guest, self.host
        sent = time.perf_counter()
        await self.host.send('{"type":"move","game":1,"ply":0,"move":"11-15"}')
        await self.guest.recv()
        return time.perf_counter() - sent

    async def close(self) -> None:
        await asyncio.gather(self.host.close(), self.guest.close())


class Players(Pair):
    """A host and a guest who play random legal moves, and a rematch after each game."""

    state: Json

    @classmethod
    async def meet(cls, host_port: int, guest_port: int) -> Self:
        room = await asyncio.to_thread(post, host_port, "/api/rooms", name="Ann", size=8)
        path = f"/api/rooms/{room['code']}"
        seat = await asyncio.to_thread(post, guest_port, f"{path}/join", name="Ben")
        sockets = [await open_socket(port, f"{path}/socket") for port in (host_port, guest_port)]
        for socket, token in zip(sockets, (room["token"], seat["token"]), strict=True):
            await socket.send(json.dumps({"type": "hello", "token": token}))
        players = cls(*sockets)
        await players.host.send('{"type":"start","black":"host"}')
        await players._until(lambda state: state["game"] == 1)
        return players

    async def move(self) -> float:
        if self.state["result"]:
            await self.rematch()
        state, position = self.state, self.state["position"]
        is_hosts_turn = (position["turn"] == "black") == (state["black"] == "host")
        mover, other = (self.host, self.guest) if is_hosts_turn else (self.guest, self.host)
        move, ply = random.choice(position["legal"])["move"], len(state["moves"])
        sent = time.perf_counter()
        await mover.send(f'{{"type":"move","game":{state["game"]},"ply":{ply},"move":"{move}"}}')
        self.state = await until(other, lambda state: len(state["moves"]) > ply)
        arrived = time.perf_counter()
        await until(mover, lambda state: len(state["moves"]) > ply)
        if self.state["moves"] != [*state["moves"], move]:
            raise RuntimeError("A move was lost or doubled.")
        return arrived - sent

    async def resign(self) -> None:
        await self.host.send('{"type":"resign"}')
        await self._until(lambda state: state["result"])

    async def rematch(self) -> None:
        for socket in (self.host, self.guest):
            await socket.send('{"type":"offer","kind":"rematch"}')
        await self._until(lambda state: not state["result"])

    async def _until(self, is_wanted: Callable[[Json], object]) -> None:
        for socket in (self.host, self.guest):
            self.state = await until(socket, is_wanted)
