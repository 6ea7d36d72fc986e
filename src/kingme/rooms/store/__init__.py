"""Where rooms are kept: SQLite for one server, Redis or Valkey for any number."""

from pathlib import Path

from kingme.rooms.store.base import ConflictError, Store, StoreError
from kingme.rooms.store.sqlite import SqliteStore

__all__ = ["ConflictError", "Store", "StoreError", "open_store"]


async def open_store(url: str) -> Store:
    """Opens `sqlite:///FILE` or `redis://...`. Raises `StoreError` with the cause if it cannot."""
    if url.startswith("sqlite:///"):
        return await SqliteStore.open(Path(url.removeprefix("sqlite:///")).expanduser())
    if url.startswith(("redis://", "rediss://")):
        from kingme.rooms.store.redis import RedisStore  # Slow to import, and seldom wanted.

        return await RedisStore.open(url)
    raise StoreError("The store must be sqlite:///FILE or redis://HOST.")
