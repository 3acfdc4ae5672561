"""Times MPI_Send and MPI_Recv between two ranks, from host, pinned or GPU memory.

srun -N 1 -n 2 --cpu-bind=sockets python3 intranode_p2p.py --mem-type=pinned_host
"""

from __future__ import annotations

import argparse
import os
from statistics import median

from buffers import MEMORY_TYPES
from messaging import Pair, launcher_rank
from reporting import Report, Skipped, byte_count

ALLOCATIONS = 2
SENDS_PER_ALLOCATION = 5


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mem-type", choices=MEMORY_TYPES, default="host", help="default: host")
    parser.add_argument("--nodes", type=int, choices=(1, 2), default=1, help="where the ranks are; default: 1")
    parser.add_argument("--size", type=byte_count, default="128MiB", help="of the message; default: 128MiB")
    parser.add_argument("--mpich-smp-single-copy-mode", choices=("CMA", "XPMEM", "NONE"), help="Cray MPICH only")
    return parser.parse_args()


def measure(report: Report, mem_type: str, nodes: int, size: int, mpich_smp_single_copy_mode: str | None) -> None:
    if mpich_smp_single_copy_mode:
        os.environ["MPICH_SMP_SINGLE_COPY_MODE"] = mpich_smp_single_copy_mode
        if mem_type != "device":
            os.environ["MPICH_GPU_SUPPORT_ENABLED"] = "0"  # with it, Cray MPICH does not use XPMEM
    pair = Pair(report, mem_type, nodes)
    if mpich_smp_single_copy_mode and not pair.is_cray:
        raise Skipped("only Cray MPICH has MPICH_SMP_SINGLE_COPY_MODE")

    report.say(f"Warm-up: {pair.time_sends(size, 1)[0] * 1e3:.4f} ms")
    first_sends, warm_sends = [], []
    for allocation in range(1, ALLOCATIONS + 1):
        first, *warm = pair.time_sends(size, SENDS_PER_ALLOCATION)
        first_sends.append(first)
        warm_sends += warm
        later = " ".join(f"{seconds * 1e3:.4f}" for seconds in warm)
        report.say(f"Allocation {allocation}: first send {first * 1e3:.4f} ms, then {later} ms")

    bandwidth = size / median(warm_sends) / 1e9
    report.say(f"Median of the warm sends: {median(warm_sends) * 1e3:.4f} ms, {bandwidth:.3g} GB/s")
    report.add_median("time_value", warm_sends)
    report.add_median("first_send_time", first_sends)
    report.add("bandwidth", bandwidth, "GB/s", "higher")


if __name__ == "__main__":
    arguments = parse_arguments()
    report = Report("intranode-p2p", arguments, prints=launcher_rank() == 0)
    report.run(lambda: measure(report, **vars(arguments)))
