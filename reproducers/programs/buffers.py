"""Message buffers of each memory type, and the bytes that are put into them.

They come straight from the allocator under test. NumPy would ask for huge pages, and CuPy's pool would round
sizes up and hand out the same memory again.
"""

from __future__ import annotations

import ctypes
import os
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from reporting import Skipped

MEMORY_TYPES = ("host", "mpi_alloc", "pinned_host", "device")
GPU_MEMORY_TYPES = ("pinned_host", "device")
# A prime, so that a page delivered to the wrong place does not match.
PATTERN_BYTES = 1_048_573


@dataclass(frozen=True)
class Buffer:
    address: int
    free: Callable[[], object]
    copy: Callable[[int, int, int], object] = ctypes.memmove

    def first(self, size: int) -> Any:
        """The first bytes, for MPI. Python itself must not read them: they may be on a GPU."""
        return (ctypes.c_char * size).from_address(self.address)

    def fill(self, size: int, seed: int) -> None:
        pattern = ctypes.create_string_buffer(_pattern(size, seed))
        for offset, length in _pieces(size):
            self.copy(self.address + offset, ctypes.addressof(pattern), length)

    def first_wrong_byte(self, size: int, seed: int) -> int | None:
        pattern = _pattern(size, seed)
        piece = ctypes.create_string_buffer(len(pattern))
        for offset, length in _pieces(size):
            self.copy(ctypes.addressof(piece), self.address + offset, length)
            found = ctypes.string_at(piece, length)
            if found != pattern[:length]:
                return offset + next(index for index in range(length) if found[index] != pattern[index])
        return None


def allocate(mem_type: str, size: int, mpi: Any, cupy: Any) -> Buffer:
    # Linux grants far more than it has, and kills the process once it is used.
    if mem_type != "device" and 2 * size > os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"):
        raise Skipped(f"{size} bytes is more than half of this node's memory")
    try:
        if mem_type == "host":
            return _malloc(size)
        if mem_type == "mpi_alloc":
            memory = mpi.Alloc_mem(size)
            return Buffer(memory.address, lambda: mpi.Free_mem(memory))
        return _pinned(size, cupy.cuda.runtime) if mem_type == "pinned_host" else _device(size, cupy.cuda.runtime)
    except (MemoryError, OverflowError, RuntimeError) as problem:
        raise Skipped(f"cannot allocate {size} bytes of {mem_type} memory: {problem}") from None


def _malloc(size: int) -> Buffer:
    libc = ctypes.CDLL(None)
    libc.malloc.restype = ctypes.c_void_p
    address = libc.malloc(ctypes.c_size_t(size))
    if not address:
        raise MemoryError("malloc returned NULL")
    return Buffer(address, lambda: libc.free(ctypes.c_void_p(address)))


def _pinned(size: int, runtime: Any) -> Buffer:
    address = runtime.hostAlloc(size, 0)
    return Buffer(address, lambda: runtime.freeHost(address))


def _device(size: int, runtime: Any) -> Buffer:
    def copy(target: int, source: int, length: int) -> None:
        runtime.memcpy(target, source, length, runtime.memcpyDefault)
        runtime.deviceSynchronize()  # a copy to the GPU can return before it has arrived

    address = runtime.malloc(size)
    return Buffer(address, lambda: runtime.free(address), copy)


def _pattern(size: int, seed: int) -> bytes:
    return random.Random(seed).randbytes(min(size, PATTERN_BYTES))


def _pieces(size: int) -> Iterator[tuple[int, int]]:
    return ((offset, min(PATTERN_BYTES, size - offset)) for offset in range(0, size, PATTERN_BYTES))
