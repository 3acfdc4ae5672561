"""Multiplies matrices on all GPUs at once and verifies every product, to find a slow, hot or faulty one.

srun -N 1 -n 1 python3 gpu_burn.py --precision=double --duration=60
"""

from __future__ import annotations

import argparse
import re
import time
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from threading import Barrier
from typing import Any

from gpus import load_cupy, temperature
from reporting import Failed, Report, Skipped, integer_between

DTYPES = {"single": "float32", "double": "float64"}
SECONDS_BETWEEN_TEMPERATURES = 0.25


@dataclass
class Gpu:
    number: int
    pci_bus_id: str
    gflops: float = 0
    products: int = 0
    fault: str | None = None
    temperatures: list[float] = field(default_factory=list)


def gpu_numbers(text: str) -> str:
    if not re.fullmatch(r"\d+(,\d+)*", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not a list such as 0,2")
    return ",".join(map(str, sorted(set(map(int, text.split(","))))))


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--precision", choices=tuple(DTYPES), default="double", help="default: double")
    parser.add_argument("--duration", type=integer_between(1, 86_400), default=60, help="in seconds; default: 60")
    parser.add_argument("--matrix-size", type=integer_between(64, 16_384), default=8192, help="default: 8192")
    parser.add_argument("--gpus", type=gpu_numbers, help="such as 0,2; default: all")
    return parser.parse_args()


class Problem:
    """Two random matrices, and what their product must be, worked out without a GPU."""

    def __init__(self, size: int, precision: str) -> None:
        import numpy

        generator = numpy.random.default_rng(0)
        self.left, self.right = (generator.standard_normal((size, size)).astype(DTYPES[precision]) for _ in range(2))
        self.flops = 2 * size**3
        self.rounding = 8 * size * float(numpy.finfo(self.left.dtype).eps)
        self.signs = generator.choice([-1.0, 1.0], size)
        self.row_sums = self.left @ (self.right @ self.signs)

    def wrong_rows(self, product: Any) -> int:
        """Freivalds' check: (AB)x must equal A(Bx). A NaN compares as wrong."""
        right = abs(product @ self.signs - self.row_sums) <= self.rounding * len(self.signs) ** 0.5
        return int((~right).sum())


class Burner:
    """One GPU's matrices. The CPU checks its first product, and the GPU compares each later one with that."""

    def __init__(self, cupy: Any, problem: Problem) -> None:
        from cupy.cublas import gemm

        self.cupy, self.gemm, self.problem = cupy, gemm, problem
        self.left, self.right = cupy.asarray(problem.left), cupy.asarray(problem.right)
        self.product = cupy.empty_like(self.left)
        self.multiply()
        if rows := problem.wrong_rows(cupy.asnumpy(self.product)):
            raise Failed(f"{rows} wrong rows in its first product")
        self.expected = self.product.copy()
        self.wrong_elements()  # compiles the comparison before the clock starts

    def multiply(self) -> None:
        self.product.fill(float("nan"))  # so that a product that is never written is noticed
        self.gemm("N", "N", self.left, self.right, out=self.product)

    def wrong_elements(self) -> int:
        if self.cupy.cuda.runtime.is_hip:  # rocBLAS may add in another order each time; cuBLAS repeats every bit
            wrong = ~(abs(self.product - self.expected) <= self.problem.rounding)
        else:
            wrong = self.product != self.expected
        return int(wrong.sum(axis=1).sum())  # by rows, since a whole array may be reduced by a single block

    def burn(self, gpu: Gpu, duration: int) -> None:
        start, wrong = time.perf_counter(), 0
        while (seconds := time.perf_counter() - start) < duration:
            self.multiply()
            wrong += self.wrong_elements()
            gpu.products += 1
        if wrong:
            raise Failed(f"{wrong} wrong elements in {gpu.products} products")
        gpu.gflops = gpu.products * self.problem.flops / seconds / 1e9


def burn_one(cupy: Any, gpu: Gpu, problem: Problem, duration: int, all_ready: Barrier) -> None:
    cuda = cupy.cuda
    try:
        try:
            cuda.Device(gpu.number).use()
            burner = Burner(cupy, problem)
        finally:
            all_ready.wait()
        burner.burn(gpu, duration)
    except (Failed, cuda.runtime.CUDARuntimeError, cuda.driver.CUDADriverError, cuda.cublas.CUBLASError) as fault:
        gpu.fault = str(fault)
    except MemoryError as shortage:
        raise Skipped(f"GPU {gpu.number} has too little free memory: {shortage}") from None
    except (ImportError, RuntimeError, cuda.compiler.CompileException) as problem:
        raise Skipped(f"CuPy cannot build its kernels here: {problem}") from None


def choose_gpus(cupy: Any, listed: str | None) -> list[Gpu]:
    count = cupy.cuda.runtime.getDeviceCount()
    numbers = list(map(int, listed.split(","))) if listed else range(count)
    if numbers[-1] >= count:
        raise Skipped(f"there is no GPU {numbers[-1]}: the job sees {count}, numbered from 0")
    return [Gpu(number, cupy.cuda.Device(number).pci_bus_id) for number in numbers]


def measure(report: Report, precision: str, duration: int, matrix_size: int, gpus: str | None) -> None:
    cupy = load_cupy(report, "cublas")
    chosen = choose_gpus(cupy, gpus)
    problem, all_ready = Problem(matrix_size, precision), Barrier(len(chosen))
    with ThreadPoolExecutor(len(chosen)) as threads:
        burning = [threads.submit(burn_one, cupy, gpu, problem, duration, all_ready) for gpu in chosen]
        while wait(burning, SECONDS_BETWEEN_TEMPERATURES).not_done:
            for gpu in chosen:
                if (degrees := temperature(gpu.pci_bus_id)) is not None:
                    gpu.temperatures.append(degrees)
    # A fault matters more than another GPU's reason to skip.
    faults = [f"GPU {gpu.number}: {gpu.fault}" for gpu in chosen if gpu.fault]
    if not faults:
        for thread in burning:
            thread.result()
    summarise(report, [gpu for gpu, thread in zip(chosen, burning) if not thread.exception()])
    if faults:
        raise Failed("; ".join(faults))


def summarise(report: Report, gpus: list[Gpu]) -> None:
    for gpu in gpus:
        outcome = f"FAULTY, {gpu.fault}" if gpu.fault else f"OK, {gpu.gflops:.0f} Gflop/s over {gpu.products} products"
        heat = f"up to {max(gpu.temperatures):.0f} C" if gpu.temperatures else "temperature unknown"
        report.say(f"GPU {gpu.number} ({gpu.pci_bus_id}): {outcome}, {heat}")
        report.add("gpu_faulty", int(bool(gpu.fault)), "", gpu=gpu.number)
        if not gpu.fault:
            report.add("gpu_perf", gpu.gflops, "Gflop/s", "higher", gpu=gpu.number)
        if gpu.temperatures:
            report.add("gpu_temp", max(gpu.temperatures), "degC", gpu=gpu.number)
    # An extreme over only some of the GPUs would look better than the node is.
    if not any(gpu.fault for gpu in gpus):
        report.add("gpu_perf_min", min(gpu.gflops for gpu in gpus), "Gflop/s", "higher")
    if all(gpu.temperatures for gpu in gpus):
        report.add("gpu_temp_max", max(max(gpu.temperatures) for gpu in gpus), "degC")


if __name__ == "__main__":
    arguments = parse_arguments()
    report = Report("gpu-burn", arguments)
    report.run(lambda: measure(report, **vars(arguments)))
