"""The count of each star rating. Nothing is kept about who gave one, or when."""

import sqlite3
from contextlib import closing

import redis

from kingme.web.settings import Settings

STARS = range(1, 6)
REDIS_KEY = "kingme:ratings:v1"
REDIS_TIMEOUT_SECONDS = 3
SCHEMA = "CREATE TABLE IF NOT EXISTS ratings_v1 (stars INTEGER PRIMARY KEY, votes INTEGER NOT NULL)"
ADD = "INSERT INTO ratings_v1 VALUES (?, 1) ON CONFLICT (stars) DO UPDATE SET votes = votes + 1"

STORE_ERRORS = (sqlite3.Error, redis.RedisError, OSError)


class SqliteTally:
    """In a file beside the rooms' own, so that neither waits for the other."""

    def __init__(self, settings: Settings) -> None:
        self._path = settings.sqlite_path.with_suffix(".ratings.db")

    def add(self, stars: int) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with closing(self._connect()) as database, database:
            database.execute(ADD, (stars,))

    def totals(self) -> dict[int, int]:
        if not self._path.exists():
            return {}
        with closing(self._connect()) as database:
            return dict(database.execute("SELECT stars, votes FROM ratings_v1"))

    def _connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(self._path)
        database.execute(SCHEMA)
        return database


class RedisTally:
    def __init__(self, settings: Settings) -> None:
        self._url = settings.store

    def add(self, stars: int) -> None:
        with self._connect() as connection:
            connection.zincrby(REDIS_KEY, 1, stars)

    def totals(self) -> dict[int, int]:
        with self._connect() as connection:
            counts = connection.zscan_iter(REDIS_KEY)
            return {int(stars): int(votes) for stars, votes in counts}

    def _connect(self) -> redis.Redis:
        wait = REDIS_TIMEOUT_SECONDS
        return redis.Redis.from_url(self._url, socket_timeout=wait, socket_connect_timeout=wait)


def tally_for(settings: Settings) -> SqliteTally | RedisTally:
    return RedisTally(settings) if settings.uses_redis else SqliteTally(settings)
