"""The store for several servers: Redis 7 or Valkey.

Each server subscribes to channels of its own, and the scripts publish only to the servers that
attend the room, so adding a server adds no work for the others.
"""

import asyncio
import json
import logging
import secrets
from collections.abc import Awaitable, Mapping, Sequence
from importlib.resources import files
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError, ResponseError

from kingme.rooms.clubs.club import Club
from kingme.rooms.room import Presence
from kingme.rooms.store import base
from kingme.rooms.store.base import (
    ConflictError,
    Document,
    OnNotice,
    OnSaved,
    Sighting,
    Store,
    StoreError,
)
from kingme.rooms.store.batcher import Batcher

# A killed server's players count as gone after this long.
LEASE_SECONDS = 4
TIMEOUT_SECONDS = 5
MOST_CONNECTIONS = 16

logger = logging.getLogger(__name__)


class RedisStore(Store):
    shared = True

    def __init__(self, url: str) -> None:
        super().__init__()
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=MOST_CONNECTIONS,
            timeout=TIMEOUT_SECONDS,
            socket_timeout=TIMEOUT_SECONDS,
            socket_connect_timeout=TIMEOUT_SECONDS,
            retry=Retry(NoBackoff(), 1),  # A connection may have died with a restart of Redis.
        )
        self._redis = Redis.from_pool(pool)
        self._script = self._redis.register_script(
            files(__package__).joinpath("rooms.lua").read_bytes()
        )
        self._server = secrets.token_hex(8)
        self._batcher = Batcher[Document, None](self._commit)

    @classmethod
    async def open(cls, url: str) -> "RedisStore":
        store = cls(url)
        try:
            await store._require_lasting_memory()
            base.check_schema(int(await store._call("schema", base.SCHEMA_VERSION)))
            await store.beat()
        except StoreError:
            await store._redis.aclose()
            raise
        return store

    async def _read(self, kind: str, code: str) -> bytes | None:
        data: bytes | None = await self._call("load", f"{kind}:{code}")
        return data

    def save(self, document: Document) -> Awaitable[None]:
        return self._batcher.submit(document)

    async def beat(self) -> None:
        self._set_time(float(await self._call("beat", LEASE_SECONDS, base.LONGEST_GAP_SECONDS)))

    async def close(self) -> None:
        await self._batcher.drain()
        await self._redis.aclose()

    async def attend(self, here: Mapping[str, Presence]) -> dict[str, Sighting]:
        seen = json.loads(await self._call("attend", base.IDLE_SECONDS, json.dumps(here)))
        return {
            code: Sighting(version, Presence(*counts)) for code, (version, *counts) in seen.items()
        }

    async def attend_club(self, club: Club, here: Sequence[int]) -> tuple[int, frozenset[int]]:
        members = " ".join(map(str, here))
        version, others = await self._call("attend_club", club.code, members, base.IDLE_SECONDS)
        return version, frozenset(map(int, others.split()))

    async def tell_others(self, code: str, message: str) -> None:
        await self._call("tell", code, message)

    async def listen(self, on_notice: OnNotice, on_saved: OnSaved) -> None:
        while True:
            try:
                await self._relay_notices(on_notice, on_saved)
            except (RedisError, OSError, StoreError):
                await asyncio.sleep(base.BEAT_SECONDS)  # The hub's polling covers the gap.

    async def _require_lasting_memory(self) -> None:
        try:
            info = await self._redis.info()
        except ResponseError:
            logger.warning("Redis refuses INFO, so check yourself that it has `appendonly yes`")
            return
        except (RedisError, OSError) as error:
            raise StoreError(f"Redis failed: {error}") from error
        if not info.get("aof_enabled"):
            raise StoreError(
                "This Redis does not persist each write, so its restart would lose rooms and "
                "moves. Start it with --appendonly yes."
            )
        if info.get("maxmemory") and info.get("maxmemory_policy") != "noeviction":
            raise StoreError(
                "This Redis evicts keys when its memory is full, which would lose rooms. "
                "Start it with --maxmemory-policy noeviction."
            )

    async def _relay_notices(self, on_notice: OnNotice, on_saved: OnSaved) -> None:
        notices, saved = (f"kingme:{kind}:{self._server}".encode() for kind in ("notices", "saved"))
        async with self._redis.pubsub(ignore_subscribe_messages=True) as subscription:
            await subscription.subscribe(notices, saved)
            while True:
                notice = await subscription.get_message(timeout=TIMEOUT_SECONDS)
                if notice and notice["channel"] == saved:
                    on_saved(base.decode(notice["data"]))
                elif notice:
                    code, _, message = notice["data"].decode().partition(" ")
                    on_notice(code, message)

    async def _commit(self, documents: Sequence[Document]) -> list[ConflictError | None]:
        values: list[str | bytes | float] = []
        for each in documents:
            values += base.kind_of(each), each.code, each.version
            values += base.encode(each), base.lifetime_of(each)
        return base.conflicts(await self._call("save", *values))

    async def _call(self, operation: str, *arguments: str | bytes | float) -> Any:
        try:
            return await self._script(args=[operation, self._server, *arguments])
        except (RedisError, OSError) as error:
            raise StoreError(f"Redis failed: {error}") from error
