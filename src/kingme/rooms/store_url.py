"""The address of a store. It stands apart from the stores, so that settings need not load them."""

import os
from pathlib import Path

_SQLITE_PREFIX = "sqlite:///"
_REDIS_PREFIXES = ("redis://", "rediss://")
_BAD_REDIS = (
    "expected redis://HOST:PORT, with a number for the port, a percent-encoded password, "
    "and only options that redis-py knows"
)


def is_redis(url: str) -> bool:
    return url.startswith(_REDIS_PREFIXES)


def of_file(path: Path) -> str:
    return f"{_SQLITE_PREFIX}{path}"


def sqlite_path(url: str) -> Path:
    """The file of a SQLite store. Its folder may not exist yet."""
    # `Path.expanduser` would raise for a name that merely starts with a tilde.
    return Path(os.path.expanduser(url.removeprefix(_SQLITE_PREFIX)))  # noqa: PTH111


def checked(url: str) -> str:
    """Raises a `ValueError` that quotes nothing, since the address may hold a password."""
    if is_redis(url):
        from redis import ConnectionPool  # Slow to import, and seldom wanted.

        try:
            ConnectionPool.from_url(url).make_connection()  # This does not connect yet.
        except (TypeError, ValueError):
            raise ValueError(_BAD_REDIS) from None
    elif not (url.startswith(_SQLITE_PREFIX) and sqlite_path(url).name):
        raise ValueError("expected sqlite:///FILE or redis://HOST:PORT")
    return url
