"""Results that take a whole history to work out, kept in the process under a key that changes with the data."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Lock
from typing import Generic, TypeVar

from cachetools import LRUCache

Result = TypeVar("Result")


class Remembered(Generic[Result]):
    def __init__(self, most: int) -> None:
        self._results: LRUCache[Hashable, Result] = LRUCache(most)
        self._lock = Lock()

    def get(self, key: Hashable, work_out: Callable[[], Result]) -> Result:
        with self._lock, suppress(KeyError):
            return self._results[key]
        result = work_out()
        with self._lock:
            self._results[key] = result
        return result
