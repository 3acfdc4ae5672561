"""Does gpu-burn, verifying every product, reach 95% of a bare cuBLAS loop? Needs an NVIDIA GPU, CuPy and nvcc.

python -m benchmarks.gpu_burn_overhead
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks.side_by_side import PROGRAMS, medians, output_of, reported

SMALLEST_SHARE = 0.95


def share_of_bare_loop(bare_loop: Path, precision: str, seconds: int, rounds: int) -> float:
    options = [f"--precision={precision}", f"--duration={seconds}", "--gpus=0"]
    ours, bare = medians(
        lambda: reported("gpu_perf_min", output_of(sys.executable, PROGRAMS / "gpu_burn.py", *options)),
        lambda: float(output_of(bare_loop, precision, str(seconds))),
        rounds,
    )
    print(f"{precision}: gpu-burn {ours:,.0f} Gflop/s, bare cuBLAS {bare:,.0f} Gflop/s, {ours / bare:.1%}", flush=True)
    return ours / bare


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=10)
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bare_loop = Path(folder) / "gpu_burn_overhead"
        output_of("nvcc", "-O3", Path(__file__).with_suffix(".cu"), "-lcublas", "-o", bare_loop)
        shares = [
            share_of_bare_loop(bare_loop, precision, arguments.seconds, arguments.rounds)
            for precision in ("single", "double")
        ]
    if min(shares) < SMALLEST_SHARE:
        raise SystemExit(f"Missed the target: {SMALLEST_SHARE:.0%}")


if __name__ == "__main__":
    main()
