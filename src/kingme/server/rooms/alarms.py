"""Timers for thousands of sockets. One of the loop's own costs a fifth as much as a move."""

import asyncio
from collections.abc import Callable
from functools import cache
from math import ceil

TICK_SECONDS = 0.1

_Group = dict["Alarm", Callable[[], None]]


class Alarm:
    """Rings up to a tick late, so that all of one tick's alarms share a timer."""

    __slots__ = ("_group", "_ticks")

    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._ticks = _ticks_of(loop)
        self._group: _Group = {}

    def set(self, when: float, ring: Callable[[], None]) -> None:
        """Replaces any earlier setting. `when` is in the loop's time."""
        self.cancel()
        self._group = self._ticks[ceil(when / TICK_SECONDS)]
        self._group[self] = ring

    def cancel(self) -> None:
        self._group.pop(self, None)


class _Ticks(dict[int, _Group]):
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop

    def __missing__(self, tick: int) -> _Group:
        self._loop.call_at(tick * TICK_SECONDS, self._ring, tick)
        return self.setdefault(tick, {})

    def _ring(self, tick: int) -> None:
        group = self.pop(tick)
        while group:
            _, ring = group.popitem()
            ring()


_ticks_of = cache(_Ticks)
