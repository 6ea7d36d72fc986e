"""Pairs strangers. The queue is in the store, so that people on different servers meet."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from random import SystemRandom

from kingme.rooms.errors import CrowdedError
from kingme.rooms.lobby import room_for_strangers
from kingme.rooms.queue import Matching, Queue
from kingme.rooms.store import ConflictError, StoreError
from kingme.rooms.store.batcher import Batcher
from kingme.server.rooms.hub import Hub

MOST_ATTEMPTS = 50
# Short beside the time between a page's requests, and long enough for other servers to write.
REST_SECONDS = 0.05

_Request = Callable[[Matching], None]


class Matchmaker:
    """Requests that come together share one reading and one writing of the queue.

    With a turn each, a crowd would wait so long for theirs that they would count as gone.
    """

    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._batcher = Batcher[_Request, Matching](self._serve, REST_SECONDS)

    async def aclose(self) -> None:
        await self._batcher.drain()

    async def read(self) -> Matching:
        queue = await self._hub.store.load_queue() or Queue()
        return Matching(queue, self._hub.store.now())

    def ask(self, token_hash: str, device_hash: str, rating: int) -> Awaitable[Matching]:
        return self._batcher.submit(lambda everyone: everyone.ask(token_hash, device_hash, rating))

    def leave(self, token_hash: str) -> Awaitable[Matching]:
        return self._batcher.submit(lambda everyone: everyone.leave(token_hash))

    async def _serve(self, requests: Sequence[_Request]) -> list[Matching | CrowdedError]:
        # If the queue cannot be saved with one of these, nobody hears of it and it expires.
        rooms: dict[tuple[str, str], str] = {}

        async def make_room(pair: tuple[str, str]) -> None:
            rooms[pair] = (await self._hub.create(room_for_strangers(*pair, SystemRandom()))).code

        for _ in range(MOST_ATTEMPTS):
            everyone = await self.read()
            answers = [_answer(request, everyone) for request in requests]
            await asyncio.gather(*(make_room(pair) for pair in everyone.pairs if pair not in rooms))
            for pair in everyone.pairs:
                everyone.seat(pair, rooms[pair])
            try:
                await self._hub.store.save(everyone.close())
            except ConflictError:
                continue
            return answers
        raise StoreError("The queue kept changing under a write.")


def _answer(request: _Request, everyone: Matching) -> Matching | CrowdedError:
    try:
        request(everyone)
    except CrowdedError as error:
        return error
    return everyone
