"""Ending a search from another thread."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Stop:
    """Once set, it ends every search that it was given to, now or later."""

    def __init__(self) -> None:
        self._is_set = False
        self._lock = threading.Lock()
        self._listeners: list[Callable[[], None]] = []

    def set(self) -> None:
        with self._lock:
            self._is_set = True
            for listener in self._listeners:
                listener()

    def is_set(self) -> bool:
        return self._is_set

    @contextmanager
    def calling(self, listener: Callable[[], None]) -> Iterator[None]:
        """Call `listener` if this is set before or during the block, and never after it."""
        with self._lock:
            self._listeners.append(listener)
            if self._is_set:
                listener()
        try:
            yield
        finally:
            with self._lock:
                self._listeners.remove(listener)
