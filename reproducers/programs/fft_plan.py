"""Times the creation and first execution of GPU FFT plans in a fresh process, and then a second time.

srun -N 1 -n 1 python3 fft_plan.py
"""

from __future__ import annotations

import argparse
import os
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from multiprocessing import get_context
from typing import NamedTuple

from gpus import load_cupy
from reporting import Failed, Report, Skipped, integer_between, variables

DTYPES = {"single": "complex64", "double": "complex128"}
LARGEST_ERROR = {"single": 1e-5, "double": 1e-13}
ATTEMPTS = ("first", "second")
CACHE_VARIABLES = ("ROCFFT_RTC_CACHE_PATH", "ROCFFT_RTC_SYS_CACHE_PATH")
NO_CACHE = ("", "/dev/null", ":memory:")  # what sites set to switch the cache off


class Attempt(NamedTuple):
    plan_seconds: float
    total_seconds: float
    error: float


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--length", type=integer_between(2, 512), default=120, help="of each axis; default: 120")
    return parser.parse_args()


def plan_twice(shape: tuple[int, ...], precision: str) -> list[Attempt]:
    """Runs in a process of its own, so that no earlier plan has loaded or compiled anything."""
    import cupy
    import numpy
    from cupy.cuda import cufft
    from cupyx.scipy.fftpack import get_fft_plan

    real, imaginary = numpy.random.default_rng(0).standard_normal((2, *shape))
    signal = (real + 1j * imaginary).astype(DTYPES[precision])
    expected = numpy.fft.fftn(signal.astype("complex128"))
    attempts = []
    for _ in ATTEMPTS:
        source, spectrum = cupy.asarray(signal), cupy.asarray(numpy.zeros_like(signal))
        cupy.cuda.runtime.deviceSynchronize()
        start = time.perf_counter()
        plan = get_fft_plan(source)  # never stored in CuPy's plan cache, so the second one is new too
        planned = time.perf_counter()
        plan.fft(source, spectrum, cufft.CUFFT_FORWARD)
        cupy.cuda.runtime.deviceSynchronize()
        executed = time.perf_counter()
        del plan
        error = numpy.linalg.norm(cupy.asnumpy(spectrum) - expected) / numpy.linalg.norm(expected)
        attempts.append(Attempt(planned - start, executed - start, float(error)))
    return attempts


def in_fresh_process(shape: tuple[int, ...], precision: str) -> list[Attempt]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        try:
            return process.submit(plan_twice, shape, precision).result()
        except MemoryError as shortage:
            raise Skipped(f"too little free memory: {shortage}") from None


def measure(report: Report, length: int) -> None:
    # Names only: a path that changes from job to job would split the series.
    caches = [name for name in CACHE_VARIABLES if os.environ.get(name, "") not in NO_CACHE]
    report.workaround = ", ".join(caches) or None
    report.facts |= variables("ROCFFT_RTC_*", "CUDA_CACHE_*", "CUDA_MODULE_LOADING")
    load_cupy(report, "cufft")
    report.say(f"{'shape':<13}{'precision':<11}{'attempt':<9}{'plan (ms)':>12}{'and run (ms)':>14}{'error':>10}")
    wrong = []
    for dimensions, precision in product((1, 2, 3), DTYPES):
        shape = "x".join([str(length)] * dimensions)
        for name, attempt in zip(ATTEMPTS, in_fresh_process((length,) * dimensions, precision)):
            times = f"{attempt.plan_seconds * 1e3:12.3f}{attempt.total_seconds * 1e3:14.3f}"
            report.say(f"{shape:<13}{precision:<11}{name:<9}{times}{attempt.error:10.1e}")
            if attempt.error <= LARGEST_ERROR[precision]:
                for metric, seconds in (("plan_time", attempt.plan_seconds), ("total_time", attempt.total_seconds)):
                    report.add(metric, seconds, "s", dimensions=dimensions, precision=precision, attempt=name)
            else:
                wrong.append(f"the {name} {dimensions}-D transform in {precision} precision, by {attempt.error:.1e}")
    if wrong:
        raise Failed(f"results differ from NumPy's: {'; '.join(wrong)}")


if __name__ == "__main__":
    arguments = parse_arguments()
    report = Report("fft-plan", arguments)
    report.run(lambda: measure(report, **vars(arguments)))
