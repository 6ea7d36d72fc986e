"""The server's memory while games and connections come and go.

python -m benchmarks.room_memory [--games 100000]
"""

import argparse
import asyncio
from functools import partial

import psutil
import uvloop

from benchmarks.room_players import Players, each
from benchmarks.serving import temporary_server

READINGS = 10
ROOMS_AT_ONCE = 50
LONGEST_RUN_SECONDS = 1800


async def visit(port: int) -> None:
    """One room: two connections, and two short games."""
    players = await Players.meet(port, port)
    for _ in range(2):
        await players.move()
        await players.move()
        await players.resign()
    await players.close()


async def run(games: int) -> None:
    rooms = games // 2 // READINGS
    with temporary_server("--rate-scale", "1000") as server:
        process = psutil.Process(server.process.pid)
        for reading in range(1, READINGS + 1):
            await each([partial(visit, server.port)] * rooms, ROOMS_AT_ONCE)
            memory = process.memory_info().rss / 1e6
            print(f"{2 * rooms * reading} games and connections: {memory:.1f} MB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    uvloop.run(asyncio.wait_for(run(parser.parse_args().games), LONGEST_RUN_SECONDS))
