"""Strangers who are waiting for an opponent, with no clock or store of their own.

Each asks again every second. Two are matched only when one has chosen the other and the other then
asks too, so both have just shown that they are still there.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from kingme.rooms.errors import CrowdedError

MOST_WAITING = 500
# With those who have been matched. All are one document, which is written many times a second.
MOST_SEEKERS = 2000
GONE_AFTER_SECONDS = 2.5
# A match outlives a reload or a lost answer.
MATCH_KEPT_SECONDS = 60.0
CLOSE_RATINGS = 200
WIDER_EACH_SECOND = 50
ANYONE_AFTER_SECONDS = 8.0


class Seeker(Struct, frozen=True, gc=False):
    token_hash: str
    device_hash: str
    rating: int
    since: float
    seen_at: float
    wants: str | None = None  # The token hash of the one whom they have chosen.
    room: str | None = None


class Queue(Struct, frozen=True):
    """What is stored."""

    ONLY: ClassVar[str] = "all"

    code: str = ONLY
    version: int = 0
    seekers: tuple[Seeker, ...] = ()

    @property
    def deadline(self) -> None:
        """No clock runs here."""


class Matching:
    """The queue at one moment, taking any number of requests. Seat the `pairs`, then `close` it."""

    def __init__(self, queue: Queue, now: float) -> None:
        self.pairs: list[tuple[str, str]] = []  # Token hashes of those who have just agreed.
        self._version, self._now = queue.version, now
        self._waiting: dict[str, Seeker] = {}
        self._matched: dict[str, Seeker] = {}
        self._suitors: defaultdict[str | None, dict[str, Seeker]] = defaultdict(dict)
        self._tabs = Counter[str]()  # Of those who wait, by device.
        for seeker in queue.seekers:
            silence = now - seeker.seen_at
            if seeker.room is None and silence <= GONE_AFTER_SECONDS:
                self._add(seeker)
            elif seeker.room is not None and silence <= MATCH_KEPT_SECONDS:
                self._matched[seeker.token_hash] = seeker

    def ask(self, token_hash: str, device_hash: str, rating: int) -> None:
        """Someone asks, first or again, and chooses whom to meet. May raise `CrowdedError`."""
        if token_hash in self._matched:
            return
        me = self._remove(token_hash) or self._newcomer(token_hash, device_hash, rating)
        choice = self._choose(me)
        me = replace(me, seen_at=self._now, wants=choice.token_hash if choice else None)
        if choice and choice.wants == token_hash:
            self._remove(choice.token_hash)
            self._matched |= {choice.token_hash: choice, token_hash: me}
            self.pairs.append((choice.token_hash, token_hash))
        else:
            self._add(me)

    def leave(self, token_hash: str) -> None:
        """One who has been matched meanwhile stays, so that they can be told."""
        self._remove(token_hash)

    def seat(self, pair: tuple[str, str], room: str) -> None:
        for token_hash in pair:
            self._matched[token_hash] = replace(self._matched[token_hash], room=room)

    def close(self) -> Queue:
        """The next version, to be stored."""
        seekers = (*self._waiting.values(), *self._matched.values())
        return Queue(version=self._version + 1, seekers=seekers)

    def room_of(self, token_hash: str) -> str | None:
        me = self._matched.get(token_hash)
        return me.room if me else None

    def count_waiting(self, besides: str = "") -> int:
        """Another tab of the same device is nobody else."""
        me = self._waiting.get(besides) or self._matched.get(besides)
        return len(self._tabs) - (me is not None and me.device_hash in self._tabs)

    def _newcomer(self, token_hash: str, device_hash: str, rating: int) -> Seeker:
        waiting = len(self._waiting)
        if waiting >= MOST_WAITING or waiting + len(self._matched) >= MOST_SEEKERS:
            raise CrowdedError("Too many people are looking just now. Try again in a minute.")
        return Seeker(token_hash, device_hash, rating, self._now, self._now)

    def _add(self, seeker: Seeker) -> None:
        self._waiting[seeker.token_hash] = self._suitors[seeker.wants][seeker.token_hash] = seeker
        self._tabs[seeker.device_hash] += 1

    def _remove(self, token_hash: str) -> Seeker | None:
        if seeker := self._waiting.pop(token_hash, None):
            del self._suitors[seeker.wants][token_hash]
            self._tabs[seeker.device_hash] -= 1
            if not self._tabs[seeker.device_hash]:
                del self._tabs[seeker.device_hash]
        return seeker

    def _choose(self, me: Seeker) -> Seeker | None:
        suitors = self._suitors[me.token_hash].values()
        return self._best(me, suitors) or self._best(me, self._waiting.values())

    def _best(self, me: Seeker, others: Iterable[Seeker]) -> Seeker | None:
        """If all chose the same person, a crowd would be paired off one pair at a time."""
        nearest = None
        for other in sorted(others, key=lambda each: (abs(each.rating - me.rating), each.since)):
            if self._suit(me, other):
                if not self._is_spoken_for(other, me):
                    return other
                nearest = nearest or other
        return nearest

    def _suit(self, one: Seeker, other: Seeker) -> bool:
        waited = self._now - min(one.since, other.since)
        is_near = abs(one.rating - other.rating) <= CLOSE_RATINGS + WIDER_EACH_SECOND * waited
        return one.device_hash != other.device_hash and (is_near or waited >= ANYONE_AFTER_SECONDS)

    def _is_spoken_for(self, other: Seeker, me: Seeker) -> bool:
        """Whether someone at least as near in rating has chosen them."""
        gap = abs(other.rating - me.rating)
        rivals = self._suitors[other.token_hash].values()
        return any(abs(other.rating - rival.rating) <= gap for rival in rivals)
