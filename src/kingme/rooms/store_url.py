"""The address of a store. It stands apart from the stores, so that settings need not load them."""

from pathlib import Path
from urllib.parse import urlsplit

_SQLITE_PREFIX = "sqlite:///"
_REDIS_PREFIXES = ("redis://", "rediss://")


def is_redis(url: str) -> bool:
    return url.startswith(_REDIS_PREFIXES)


def of_file(path: Path) -> str:
    return f"{_SQLITE_PREFIX}{path}"


def sqlite_path(url: str) -> Path:
    """The file of a SQLite store. Its folder may not exist yet."""
    return Path(url.removeprefix(_SQLITE_PREFIX)).expanduser()


def checked(url: str) -> str:
    """Raises a `ValueError` that quotes nothing, since the address may hold a password."""
    if is_redis(url):
        try:
            _ = urlsplit(url).port
        except ValueError:
            raise ValueError("expected redis://HOST:PORT, with a number for the port") from None
    elif url == _SQLITE_PREFIX or not url.startswith(_SQLITE_PREFIX):
        raise ValueError("expected sqlite:///FILE or redis://HOST:PORT")
    return url
