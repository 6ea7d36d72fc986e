"""The default store: one SQLite file, used from one thread of its own."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TypeVar

from kingme.rooms.store import base
from kingme.rooms.store.base import ConflictError, Document, Store, StoreError
from kingme.rooms.store.batcher import Batcher

T = TypeVar("T")

PURGE_EVERY_SECONDS = 6 * 60 * 60
# Long enough for a server that has been told to stop to let go of the file.
LOCK_WAIT_SECONDS = 2.0
# Enough for some ten thousand rooms in play, so that a move need not read its room back first.
CACHE_KILOBYTES = 16_000

_COLUMNS = (
    "code TEXT PRIMARY KEY, version INTEGER NOT NULL, changed REAL NOT NULL, data BLOB NOT NULL"
)
_LIFETIME = f"lifetime INTEGER NOT NULL DEFAULT {base.IDLE_SECONDS}"
# Each step leads from the schema version that is its index to the next. A new file is at 0.
_MIGRATIONS = (
    f"""
    CREATE TABLE rooms ({_COLUMNS});
    CREATE TABLE service (time REAL NOT NULL, last_deadline REAL NOT NULL);
    INSERT INTO service VALUES (0, 0);
    """,
    f"""
    ALTER TABLE rooms ADD COLUMN {_LIFETIME};
    CREATE TABLE clubs ({_COLUMNS}, {_LIFETIME});
    CREATE TABLE queues ({_COLUMNS}, {_LIFETIME});
    """,
)
_SET = "version = ?2, changed = ?3, data = ?4, lifetime = ?5"
_INSERTS = {
    kind: f"INSERT INTO {kind}s VALUES (?1, ?2, ?3, ?4, ?5) "
    f"ON CONFLICT (code) DO UPDATE SET {_SET} WHERE changed + lifetime <= ?3"
    for kind in base.KINDS
}
_UPDATES = {
    kind: f"UPDATE {kind}s SET {_SET} WHERE code = ?1 AND version = ?2 - 1" for kind in base.KINDS
}
_KEEP_TIME = "UPDATE service SET time = max(time, ?), last_deadline = max(last_deadline, ?)"

Write = tuple[str, tuple[str, int, float, bytes, int]]


class SqliteStore(Store):
    _database: sqlite3.Connection

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="rooms")
        self._batcher = Batcher[Document, None](self._commit)
        self._last_deadline = 0.0  # Past this moment no clock in any room can be running.
        self._next_purge = 0.0
        self._connections = ExitStack()

    @classmethod
    async def open(cls, path: Path) -> "SqliteStore":
        store = cls(path)
        try:
            service_time, store._last_deadline = await store._in_thread(store._connect)
        except StoreError:
            await store.close()
            raise
        store._set_time(service_time)
        return store

    async def _read(self, kind: str, code: str) -> bytes | None:
        query = f"SELECT data FROM {kind}s WHERE code = ? AND changed + lifetime > ?"
        values = (code, time.time())
        row = await self._in_thread(lambda: self._database.execute(query, values).fetchone())
        return row[0] if row else None

    def save(self, document: Document) -> Awaitable[None]:
        return self._batcher.submit(document)

    async def beat(self) -> None:
        if self._service_time <= self._last_deadline:  # With no clock running, spare the disk.
            await self._commit([])
        self._set_time(self.now())
        if time.time() >= self._next_purge:
            self._next_purge = time.time() + PURGE_EVERY_SECONDS
            await self._in_thread(self._purge)

    async def close(self) -> None:
        await self._batcher.drain()
        await self._in_thread(self._connections.close)
        self._thread.shutdown()

    async def _commit(self, documents: Sequence[Document]) -> list[ConflictError | None]:
        changed = time.time()
        writes = [
            (
                (_INSERTS if each.version == 1 else _UPDATES)[base.kind_of(each)],
                (each.code, each.version, changed, base.encode(each), base.lifetime_of(each)),
            )
            for each in documents
        ]
        deadlines = (each.deadline or 0 for each in documents)
        self._last_deadline = max([self._last_deadline, *deadlines])
        return base.conflicts(await self._in_thread(lambda: self._write(writes)))

    async def _in_thread(self, work: Callable[[], T]) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except (sqlite3.Error, OSError) as error:
            raise StoreError(f"The room store {self._path} failed: {error}.") from error

    def _connect(self) -> tuple[float, float]:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._keep_other_servers_out()
        database = self._connections.enter_context(closing(sqlite3.connect(self._path)))
        self._database = database
        self._migrate()
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")  # A confirmed move outlives a power cut too.
        database.execute("PRAGMA fullfsync = ON")  # On macOS, a plain sync stops short of the disk.
        database.execute(f"PRAGMA cache_size = -{CACHE_KILOBYTES}")
        service_time, last_deadline = database.execute("SELECT * FROM service").fetchone()
        return service_time, last_deadline

    def _keep_other_servers_out(self) -> None:
        """The lock is on a file of its own, so that backups work. It dies with the process."""
        lock = sqlite3.connect(f"{self._path.resolve()}-lock", timeout=LOCK_WAIT_SECONDS)
        self._connections.callback(lock.close)
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise StoreError(
                f"Another KingMe is already using {self._path}, and two servers on one SQLite file "
                "would not see each other's moves. Stop the other one, give this one its own "
                "--data-dir, or put both on Redis with --store redis://..."
            ) from None

    def _migrate(self) -> None:
        (found,) = self._database.execute("PRAGMA user_version").fetchone()
        is_empty = self._database.execute("SELECT count(*) FROM sqlite_master").fetchone() == (0,)
        if is_empty or 0 < found < base.SCHEMA_VERSION:
            steps, found = "".join(_MIGRATIONS[found:]), base.SCHEMA_VERSION
            self._database.executescript(f"BEGIN; {steps} PRAGMA user_version = {found}; COMMIT;")
        base.check_schema(found)

    def _write(self, writes: list[Write]) -> list[bool]:
        with self._database as database:
            cursor = database.execute(_KEEP_TIME, (self.now(), self._last_deadline))
            return [cursor.execute(*write).rowcount == 1 for write in writes]

    def _purge(self) -> None:
        with self._database as database:
            for kind in base.KINDS:
                database.execute(
                    f"DELETE FROM {kind}s WHERE changed + lifetime <= ?", [time.time()]
                )
