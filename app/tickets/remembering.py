"""Results that take a whole history to work out, kept in the process until the data's revision changes."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar

from cachetools import RRCache

Result = TypeVar("Result")


class Remembered(Generic[Result]):
    def __init__(self, room: int, size: Callable[[Result], int] = lambda _: 1) -> None:
        # Evicts at random: questions come round in a fixed order, so the least recently used is the next one asked.
        self._results: RRCache[Hashable, tuple[int, Result]]
        self._results = RRCache(room, getsizeof=lambda entry: min(size(entry[1]), room))
        self._lock = Lock()

    def get(self, key: Hashable, revision: int, work_out: Callable[[], Result]) -> Result:
        with self._lock:
            entry = self._results.get(key)
        if entry is None or entry[0] != revision:
            entry = revision, work_out()
            with self._lock:
                self._results[key] = entry
        return entry[1]
