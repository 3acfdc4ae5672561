"""Finding the node's GPUs, and reading their driver and temperature: through NVML for NVIDIA, sysfs for AMD."""

from __future__ import annotations

import ctypes
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from reporting import Report, Skipped, variables

GPU_VARIABLES = ("CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "HIP_VISIBLE_DEVICES", "HSA_XNACK")
SYSFS = Path("/sys")
NVML_SUCCESS = 0
NVML_TEMPERATURE_GPU = 0


def load_cupy(report: Report, library: str | None = None) -> Any:
    """CuPy, once it is known to see a GPU and to find `library`, such as "cufft"."""
    try:
        import cupy

        if library:
            getattr(cupy.cuda, library)  # CuPy loads each library on first use
    except (ImportError, RuntimeError) as problem:
        raise Skipped(f"CuPy cannot be imported: {problem}") from None
    runtime = cupy.cuda.runtime
    try:
        count = runtime.getDeviceCount()
    except (RuntimeError, ImportError) as problem:
        raise Skipped(f"CuPy finds no GPU: {problem}") from None
    if count == 0:
        raise Skipped("CuPy finds no GPU")
    report.facts |= driver_facts() | variables(*GPU_VARIABLES)
    report.facts |= {
        "gpu": runtime.getDeviceProperties(0)["name"].decode(),
        "gpu_runtime": f"{'HIP' if runtime.is_hip else 'CUDA'} {runtime.runtimeGetVersion()}",
        "cupy": cupy.__version__,
    }
    return cupy


def driver_facts() -> dict[str, str]:
    """Needs no CuPy, since a GPU driver can slow down even a program that never uses the GPU."""
    facts = {}
    if nvml := _nvml():
        text, device = ctypes.create_string_buffer(96), ctypes.c_void_p()
        if nvml.nvmlSystemGetDriverVersion(text, len(text)) == NVML_SUCCESS:
            facts["driver"] = text.value.decode()
        found = nvml.nvmlDeviceGetHandleByIndex_v2(0, ctypes.byref(device)) == NVML_SUCCESS
        if found and nvml.nvmlDeviceGetName(device, text, len(text)) == NVML_SUCCESS:
            facts["gpu"] = text.value.decode()
        return facts
    for name, pattern in (("driver", "module/amdgpu/version"), ("gpu", "bus/pci/drivers/amdgpu/*/product_name")):
        if texts := _read_sysfs(pattern):
            facts[name] = texts[0]
    return facts


def temperature(pci_bus_id: str) -> float | None:
    """In degrees Celsius. The PCI address names a GPU whichever ones the job is allowed to see."""
    if nvml := _nvml():
        device, degrees = ctypes.c_void_p(), ctypes.c_uint()
        if nvml.nvmlDeviceGetHandleByPciBusId_v2(pci_bus_id.encode(), ctypes.byref(device)) == NVML_SUCCESS:
            outcome = nvml.nvmlDeviceGetTemperature(device, NVML_TEMPERATURE_GPU, ctypes.byref(degrees))
            return degrees.value if outcome == NVML_SUCCESS else None
    # amdgpu has up to three sensors (edge, junction, memory), and which of them exist depends on the model.
    millidegrees = _read_sysfs(f"bus/pci/devices/{pci_bus_id.lower()}/hwmon/hwmon*/temp*_input")
    return max((int(text) / 1000 for text in millidegrees), default=None)


@cache
def _nvml() -> ctypes.CDLL | None:
    try:
        library = ctypes.CDLL("libnvidia-ml.so.1")
    except OSError:
        return None
    return library if library.nvmlInit_v2() == NVML_SUCCESS else None


def _read_sysfs(pattern: str) -> list[str]:
    texts = []
    for path in sorted(SYSFS.glob(pattern)):
        with suppress(OSError):  # a sensor that the model lacks has a file that cannot be read
            texts.append(path.read_text().strip())
    return [text for text in texts if text]
