"""All the rooms in use on this server, and the background work that keeps them current."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from msgspec.structs import replace

from kingme.rooms.codes import new_code
from kingme.rooms.errors import NoRoomError
from kingme.rooms.play import pass_time
from kingme.rooms.room import Context, Presence, Room
from kingme.rooms.store import ConflictError, Store, StoreError
from kingme.rooms.store.base import BEAT_SECONDS
from kingme.server.rooms.collector import pace_collector
from kingme.server.rooms.live import LiveRoom

# Notices can be lost, so every room in use is also checked this often.
POLL_SECONDS = 2.0
ROOMS_PER_CHECK = 250
QUIET_LOG_SECONDS = 30.0

logger = logging.getLogger(__name__)


class Hub:
    """A room is in memory only between `hold` and `release`. The hub owns every task it starts."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._rooms: dict[str, LiveRoom] = {}
        self._timed_codes: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._unchecked: set[str] = set()
        self._check_wanted = asyncio.Event()
        self._checking = asyncio.Lock()
        self._next_log = 0.0
        self.start(self._keep_time())
        self.start(pace_collector(self._rooms))
        if store.shared:
            self.start(store.listen(self._on_notice, self._on_saved))
            self.start(self._check_when_wanted())
            self.start(self._poll())

    async def aclose(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.store.close()

    async def create(self, room: Room) -> Room:
        """Saves the room under a code of its own."""
        while True:
            room = replace(room, code=new_code())
            try:
                await self.store.save(room)
            except ConflictError:
                continue  # The code is in use.
            return room

    async def read(self, code: str) -> Room | None:
        """The room for a glance from outside, with any flag fallen. May raise `StoreError`."""
        room = await self.store.load(code)
        return room and pass_time(room, Context(self.store.now(), Presence(), seed=0))

    async def hold(self, code: str) -> LiveRoom:
        """The room, up to date. Raises `NoRoomError` or `StoreError`; otherwise release it."""
        if code not in self._rooms:
            self._rooms[code] = LiveRoom(code, self.store, self._timed_codes)
        live = self._rooms[code]
        live.holders += 1
        try:
            await live.catch_up()
            if self.store.shared:
                await self._check([code])
        except BaseException:
            self.release(live)
            raise
        return live

    def release(self, live: LiveRoom) -> None:
        live.holders -= 1
        if not live.holders:
            del self._rooms[live.code]

    async def refresh(self, codes: list[str]) -> None:
        """Brings held rooms up to date with other servers, notice or no notice."""
        if self.store.shared and codes:
            for live in await self._sight(codes):
                await live.catch_up()

    def announce(self, code: str) -> None:
        """Soon tells other servers who is in the room here, and catches up with them."""
        if self.store.shared:
            self._unchecked.add(code)
            self._check_wanted.set()

    def report(self, error: StoreError) -> None:
        """Logs a failure of the store, but not thousands of times a second."""
        now = asyncio.get_running_loop().time()
        if now >= self._next_log:
            self._next_log = now + QUIET_LOG_SECONDS
            logger.error("%s", error)

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs background work until the hub closes."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._on_done)

    def _on_done(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, StoreError):
            self.report(error)  # The next beat or poll does the work again.
        elif error is not None and not isinstance(error, NoRoomError):
            logger.error("Background work for rooms failed", exc_info=error)

    async def _keep_time(self) -> None:
        while True:
            try:
                await self.store.beat()
                self._watch_clocks()
            except StoreError as error:
                self.report(error)
            await asyncio.sleep(BEAT_SECONDS)

    def _watch_clocks(self) -> None:
        for code in list(self._timed_codes):
            live = self._rooms.get(code)
            if live is None:
                self._timed_codes.remove(code)
            elif pass_time(live.room, live.context()) is not live.room:
                self.start(live.change())

    def _on_notice(self, code: str, message: str) -> None:
        if live := self._rooms.get(code):
            if message:
                live.tell(message.encode())
            else:
                self.announce(code)

    def _on_saved(self, room: Room) -> None:
        if live := self._rooms.get(room.code):
            self.start(live.catch_up_to(room))

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            self._check_wanted.set()  # Tries again whatever a failure left unchecked.
            codes = list(self._rooms)
            try:
                for start in range(0, len(codes), ROOMS_PER_CHECK):
                    await self._check(codes[start : start + ROOMS_PER_CHECK])
            except StoreError as error:
                self.report(error)

    async def _check_when_wanted(self) -> None:
        while await self._check_wanted.wait():
            self._check_wanted.clear()
            while self._unchecked:
                count = min(ROOMS_PER_CHECK, len(self._unchecked))
                codes = [self._unchecked.pop() for _ in range(count)]
                try:
                    await self._check(codes)
                except StoreError as error:
                    self.report(error)
                    self._unchecked.update(codes)
                    break

    async def _check(self, codes: list[str]) -> None:
        for live in await self._sight(codes):
            self.start(live.catch_up())

    async def _sight(self, codes: list[str]) -> list[LiveRoom]:
        """Trades news of who is in these rooms. Returns those that have changed elsewhere."""
        async with self._checking:  # So that an older count of visitors never overwrites a newer.
            here = {c: self._rooms[c].here if c in self._rooms else Presence() for c in codes}
            sightings = await self.store.attend(here)
        behind = []
        for code, sighting in sightings.items():
            if live := self._rooms.get(code):
                live.elsewhere = sighting.elsewhere
                live.tell_state()
                if sighting.version != live.room.version:
                    behind.append(live)
        return behind
