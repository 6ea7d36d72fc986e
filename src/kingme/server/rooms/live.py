"""A room that someone on this server is using: its latest version, and whom to tell of changes."""

import asyncio
import time
from random import getrandbits

from kingme.rooms.errors import CrowdedError, NoRoomError, RefusedError
from kingme.rooms.machine import Change, advance
from kingme.rooms.options import Seat
from kingme.rooms.room import Context, Player, Presence, Room
from kingme.rooms.store import ConflictError, Store, StoreError
from kingme.server.limits import MAX_SOCKETS_PER_SEAT, MAX_WATCHERS, SECONDS_BETWEEN_REACTIONS
from kingme.server.rooms.views import as_json, history_view, state_view
from kingme.server.rooms.visitor import Visitor

# Each conflict means that another server got its change in, so a long run of them is a fault.
MOST_ATTEMPTS = 20
# Stands in until the first `catch_up`, which the hub awaits before it hands the room to anyone.
_UNREAD = Room("", Player("", ""), version=0)


class LiveRoom:
    """Changes run one at a time, and nobody hears of one until the store has it."""

    __slots__ = (
        "_lock",
        "_reacted_at",
        "_store",
        "_timed_codes",
        "_told_presence",
        "_told_room",
        "_visitors",
        "code",
        "elsewhere",
        "here",
        "holders",
        "room",
    )

    def __init__(self, code: str, store: Store, timed_codes: set[str]) -> None:
        """The room adds its code to `timed_codes` once time alone can change it."""
        self.code = code
        self.room = _UNREAD
        self.holders = 0
        self.here = self.elsewhere = Presence()
        self._store = store
        self._visitors: tuple[Visitor, ...] = ()
        self._lock = asyncio.Lock()
        self._timed_codes = timed_codes
        self._told_room, self._told_presence = self.room, self.here
        self._reacted_at: dict[Seat, float] = {}

    @property
    def presence(self) -> Presence:
        return self.here.plus(self.elsewhere) if self._store.shared else self.here

    def context(self, seed: int = 0) -> Context:
        return Context(self._store.now(), self.presence, seed)

    async def change(self, change: Change | None = None) -> None:
        """Applies a change, or just the passing of time. Raises `RefusedError` or `StoreError`."""
        async with self._lock:
            for _ in range(MOST_ATTEMPTS):
                try:
                    room = advance(self.room, self.context(getrandbits(32)), change)
                    if room is not self.room:
                        await self._store.save(room)
                        await self._adopt(room)
                    return
                except ConflictError:
                    await self._reload()
                except RefusedError:
                    # The refusal may rest on an old version, if a notice was lost.
                    if not (self._store.shared and await self._reload()):
                        raise
            raise StoreError("A room kept changing under a write.")

    async def catch_up(self) -> None:
        """Reads the room again, and tells its visitors what other servers have done."""
        async with self._lock:
            await self._reload()

    async def catch_up_to(self, room: Room) -> None:
        """Takes a version that another server has saved, unless a later one has overtaken it."""
        async with self._lock:
            if room.version > self.room.version:
                await self._adopt(room)

    def admit(self, visitor: Visitor) -> None:
        """Adds a visitor and sends them the whole state. May raise `RefusedError`."""
        if objection := visitor.objection(self.room):
            raise objection
        seat = visitor.seat = self.room.seat_held_by(visitor.token_hash or "")
        if seat is None and self.presence.watchers >= MAX_WATCHERS:
            raise CrowdedError(f"This room already has {MAX_WATCHERS} people watching.")
        if seat is not None and self.presence.of(seat) >= MAX_SOCKETS_PER_SEAT:
            raise CrowdedError("This seat is open in too many tabs. Close some of them.")
        self._set_visitors(*self._visitors, visitor)
        state = state_view(self.room, self.presence, self._store.now())
        visitor.send(as_json(state | history_view(self.room) | {"you": seat}))
        self.tell_state(skip=visitor)

    def remove(self, visitor: Visitor) -> None:
        self._drop(visitor)
        self.tell_state()

    async def react(self, seat: Seat, reaction: str) -> None:
        now = time.monotonic()
        if seat in self._reacted_at and now - self._reacted_at[seat] < SECONDS_BETWEEN_REACTIONS:
            raise RefusedError("Wait a moment before the next one.")
        self._reacted_at[seat] = now
        message = as_json({"type": "reaction", "by": seat, "reaction": reaction})
        self.tell(message)
        await self._store.tell_others(self.code, message.decode())

    def tell(self, message: bytes, skip: Visitor | None = None) -> None:
        for visitor in self._visitors:
            if visitor is not skip:
                visitor.send(message)

    def tell_state(self, skip: Visitor | None = None) -> None:
        """Sends the state to everyone, unless it is the one that they were last sent."""
        room, presence = self.room, self.presence
        told_room, told_presence = self._told_room, self._told_presence
        self._told_room, self._told_presence = room, presence
        if not self._visitors or (
            told_room is room and _online(told_presence) == _online(presence)
        ):
            return
        state = state_view(room, presence, self._store.now())
        if not _follows_on(room, told_room):
            state |= history_view(room)
        self.tell(as_json(state), skip)

    async def _reload(self) -> bool:
        """Whether the stored room differed from ours."""
        room = await self._store.load(self.code)
        if room is None:
            for visitor in self._visitors:
                await visitor.dismiss(NoRoomError())
            raise NoRoomError
        if room == self.room:
            return False
        await self._adopt(room)
        return True

    async def _adopt(self, room: Room) -> None:
        before, self.room = self.room, room
        if room.options.clock or room.club:
            self._timed_codes.add(self.code)
        if (room.host, room.guest, room.watching) != (before.host, before.guest, before.watching):
            await self._dismiss_the_unwelcome()
        self.tell_state()

    async def _dismiss_the_unwelcome(self) -> None:
        for visitor in self._visitors:
            if objection := visitor.objection(self.room):
                self._drop(visitor)
                await visitor.dismiss(objection)

    def _drop(self, visitor: Visitor) -> None:
        self._set_visitors(*(other for other in self._visitors if other is not visitor))

    def _set_visitors(self, *visitors: Visitor) -> None:
        self._visitors = visitors
        seats = [visitor.seat for visitor in visitors]
        self.here = Presence(seats.count(Seat.HOST), seats.count(Seat.GUEST), seats.count(None))


def _online(presence: Presence) -> tuple[bool, bool, int]:
    """Nobody is told of tabs."""
    return presence.host > 0, presence.guest > 0, presence.watchers


def _follows_on(room: Room, earlier: Room) -> bool:
    """Whether a page that knows the earlier game needs at most the last move to catch up."""
    if room.game is None or earlier.game is None:
        return room.game is None
    return room.line == earlier.line and 0 <= len(room.game.moves) - len(earlier.game.moves) <= 1
