"""Many live rooms playing real games on one server, beside a bare relay under the same load.

python -m benchmarks.room_crowd [--rooms 5000] [--moves-per-second 1500] [--seconds 30] [--redis]
"""

import argparse
import asyncio
import gc
import random
import resource
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
import uvloop

from benchmarks.relay import Relay
from benchmarks.room_players import Pair, Players, each, open_socket
from benchmarks.serving import spread, temporary_server
from tests.support.processes import RedisServer, Server

OPENED_AT_ONCE = 50
FLAT_OUT_PAIRS = 200
SPARE_FILES = 1024
LONGEST_RUN_SECONDS = 900


class Cost(NamedTuple):
    """The servers' processor time for one move, in microseconds."""

    paced: float
    flat_out: float


async def play_paced(pairs: Sequence[Pair], rate: float, seconds: float) -> list[float]:
    """Each pair moves to a timetable, so a slow server does not lighten its own load."""
    delays: list[float] = []
    interval, start = len(pairs) / rate, time.monotonic()

    async def play(pair: Pair) -> None:
        due = random.uniform(0, interval)
        while due < seconds:
            await asyncio.sleep(start + due - time.monotonic())
            delays.append(await pair.move())
            due += interval

    await asyncio.gather(*map(play, pairs))
    print(f"  {len(delays) / (time.monotonic() - start):.0f} moves a second: {spread(delays)}")
    return delays


async def play_flat_out(pairs: Sequence[Pair], most_plies: int) -> list[float]:
    """Each pair makes some moves as fast as it can, which also leaves games at every stage."""
    delays: list[float] = []

    async def play(pair: Pair) -> None:
        delays.extend([await pair.move() for _ in range(random.randint(1, most_plies))])

    await each((partial(play, pair) for pair in pairs), FLAT_OUT_PAIRS)
    return delays


def processor_seconds(processes: Sequence[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


async def cost_of(play: Awaitable[list[float]], processes: Sequence[psutil.Process]) -> float:
    before = processor_seconds(processes)
    moves = len(await play)
    return (processor_seconds(processes) - before) / moves * 1e6


async def measure(
    meet: Callable[[int], Awaitable[Pair]], servers: Sequence[Server], options: argparse.Namespace
) -> Cost:
    processes = [psutil.Process(server.process.pid) for server in servers]
    pairs = await each((partial(meet, number) for number in range(options.rooms)), OPENED_AT_ONCE)
    flat_out = await cost_of(play_flat_out(pairs, options.plies), processes)
    print(f"  {2 * len(pairs)} sockets are open", flush=True)
    paced = await cost_of(play_paced(pairs, options.moves_per_second, options.seconds), processes)
    if processes:
        memory = sum(process.memory_info().rss for process in processes) / 1e6
        print(f"  processor time a move: {paced:.0f} µs at that pace, {flat_out:.0f} µs flat out")
        print(f"  memory: {memory:.0f} MB")
    await each((pair.close for pair in pairs), OPENED_AT_ONCE)
    return Cost(paced, flat_out)


@contextmanager
def room_servers(on_redis: bool, *more_flags: str) -> Iterator[list[Server]]:
    with ExitStack() as stack:
        flags = ["--rate-scale", "1000", *more_flags]
        if on_redis:
            folder = stack.enter_context(TemporaryDirectory())
            flags += ["--store", stack.enter_context(RedisServer(folder)).url]
        print("Two servers on Redis, a player on each" if on_redis else "One server on SQLite")
        yield [stack.enter_context(temporary_server(*flags)) for _ in range(1 + on_redis)]


def allow_sockets(count: int) -> None:
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (count + SPARE_FILES, most_files))


async def measure_rooms(options: argparse.Namespace) -> Cost:
    with room_servers(options.redis) as servers:
        ports = servers[0].port, servers[-1].port
        return await measure(lambda _: Players.meet(*ports), servers, options)


async def measure_relay(options: argparse.Namespace) -> Cost:
    async def meet(number: int) -> Pair:
        return Pair(*[await open_socket(relay.port, f"/{number}") for _ in range(2)])

    with TemporaryDirectory() as folder, Relay(folder) as relay:
        print("Bare uvicorn relay")
        return await measure(meet, [relay], options)


async def run(options: argparse.Namespace) -> None:
    if options.port:
        await measure(lambda _: Players.meet(options.port, options.port), [], options)
        return
    rooms, relay = await measure_rooms(options), await measure_relay(options)
    print(f"A move costs {rooms.paced / relay.paced:.1f}x a relayed message at that pace,", end=" ")
    print(f"and {rooms.flat_out / relay.flat_out:.1f}x flat out")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rooms", type=int, default=5000)
    parser.add_argument("--moves-per-second", type=float, default=1500)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--plies", type=int, default=30, help="most moves a room makes beforehand")
    parser.add_argument("--redis", action="store_true", help="two servers and one Redis")
    parser.add_argument("--port", type=int, help="load a server that is running on 127.0.0.1")
    options = parser.parse_args()
    allow_sockets(2 * options.rooms)
    gc.disable()  # This program's own pauses would be counted against the server.
    uvloop.run(asyncio.wait_for(run(options), LONGEST_RUN_SECONDS))


if __name__ == "__main__":
    main()
