"""The few parts of CuPy that the reproducers use, done by NumPy, so that their logic is tested without a GPU.

PRETEND_GPUS is their number. PRETEND lists oddities: rocm, no-cublas, no-nvrtc, full-memory, wrong-fft.
"""

import ctypes
import os
import sys
import threading
from types import SimpleNamespace

import numpy

__version__, __path__ = "pretend", []
ODDITIES = os.environ.get("PRETEND", "").split()

asnumpy = numpy.array
_current, _allocations = threading.local(), {}


class GpuError(RuntimeError):
    pass


class Device:
    def __init__(self, number=None):
        self.id = _current.number if number is None else number
        self.pci_bus_id = f"FFFF:C{self.id}:00.0"

    def use(self):
        _current.number = self.id


def asarray(array):
    if "full-memory" in ODDITIES:
        raise MemoryError("Out of memory")
    return numpy.array(array)


def empty_like(array):
    if "no-nvrtc" in ODDITIES:
        raise RuntimeError("CuPy failed to load libnvrtc.so")
    return numpy.empty_like(array)


def _allocate(size, flags=0):
    memory = ctypes.create_string_buffer(size)
    _allocations[ctypes.addressof(memory)] = memory
    return ctypes.addressof(memory)


def _fft(source, spectrum, direction):
    spectrum[...] = numpy.fft.fftn(source)
    if "wrong-fft" in ODDITIES and source.ndim == 2 and source.dtype == "complex128":
        spectrum[1, 1] += 1e-6


class Cuda(SimpleNamespace):
    @property
    def cublas(self):
        if "no-cublas" in ODDITIES:
            raise ImportError("libcublas.so: cannot open shared object file")
        return SimpleNamespace(CUBLASError=GpuError)


cuda = Cuda(
    Device=Device,
    cufft=SimpleNamespace(CUFFT_FORWARD=-1),
    driver=SimpleNamespace(CUDADriverError=GpuError),
    compiler=SimpleNamespace(CompileException=SyntaxError),
    runtime=SimpleNamespace(
        CUDARuntimeError=GpuError,
        is_hip="rocm" in ODDITIES,
        getDeviceCount=lambda: int(os.environ["PRETEND_GPUS"]),
        getDeviceProperties=lambda number: {"name": b"Pretend GPU"},
        runtimeGetVersion=lambda: 1,
        deviceSynchronize=lambda: None,
        hostAlloc=_allocate,
        freeHost=_allocations.pop,
        malloc=_allocate,
        free=_allocations.pop,
        memcpy=lambda target, source, size, kind: ctypes.memmove(target, source, size),
        memcpyDefault=4,
    ),
)
cublas = SimpleNamespace(gemm=lambda _, __, left, right, out: numpy.matmul(left, right, out=out))

sys.modules["cupy.cuda"] = cuda
sys.modules["cupyx.scipy.fftpack"] = SimpleNamespace(get_fft_plan=lambda array: SimpleNamespace(fft=_fft))
sys.modules["cupy.cublas"] = cublas
