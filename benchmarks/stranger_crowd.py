"""How long people wait for an opponent when a crowd of them begins to look in the same instant.

python -m benchmarks.stranger_crowd [--people 500] [--redis]
"""

import argparse
import asyncio
import json
import random
import re
import secrets
import time
from contextlib import closing

import uvloop

from benchmarks.room_crowd import allow_sockets, room_servers
from benchmarks.serving import spread

# As the page does.
ASK_EVERY_SECONDS = 0.7
RATINGS = range(600, 1401)
LONGEST_RUN_SECONDS = 120


async def wait_for_opponent(port: int) -> float:
    """Speaks HTTP by hand, because a client library would cost more than the server does."""
    began = time.monotonic()
    body = json.dumps({"token": secrets.token_urlsafe(24), "rating": random.choice(RATINGS)})
    head = "POST /api/find HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json"
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        while True:
            writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
            (length,) = re.findall(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))
            answer = json.loads(await reader.readexactly(int(length)))
            if "message" in answer:
                raise RuntimeError(answer["message"])
            if answer["room"]:
                return time.monotonic() - began
            await asyncio.sleep(ASK_EVERY_SECONDS)


async def run(people: int, on_redis: bool) -> None:
    with room_servers(on_redis, "--find-opponent") as servers:
        ports = (servers[number % len(servers)].port for number in range(people))
        waits = await asyncio.gather(*map(wait_for_opponent, ports))
    print(f"  until told of a room: {spread(waits)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=500, help="an even number")
    parser.add_argument("--redis", action="store_true", help="two servers and one Redis")
    options = parser.parse_args()
    allow_sockets(options.people)
    uvloop.run(asyncio.wait_for(run(options.people, options.redis), LONGEST_RUN_SECONDS))
