"""Times the first small MPI_Send from a large, over-allocated buffer against an exact one.

srun -N 1 -n 2 python3 p2p_overalloc.py --mem-type=device
"""

from __future__ import annotations

import argparse
from statistics import median

from buffers import MEMORY_TYPES
from messaging import Pair, launcher_rank
from reporting import Misconfigured, Report, byte_count

ALLOCATIONS = 5
SENDS_PER_ALLOCATION = 3


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--mem-type", choices=MEMORY_TYPES, default="device", help="default: device")
    parser.add_argument("--nodes", type=int, choices=(1, 2), default=1, help="where the ranks are; default: 1")
    parser.add_argument("--size", type=byte_count, default="1KiB", help="of the message; default: 1KiB")
    parser.add_argument("--buffer-size", type=byte_count, default="1GiB", help="of the exact buffer; default: 1GiB")
    parser.add_argument("--overalloc-size", type=byte_count, default="1", help="bytes added to it; default: 1")
    return parser.parse_args()


def measure(report: Report, mem_type: str, nodes: int, size: int, buffer_size: int, overalloc_size: int) -> None:
    pair = Pair(report, mem_type, nodes)
    if size > buffer_size:
        raise Misconfigured(f"a message of {size} bytes does not fit into a buffer of {buffer_size}")

    report.say(f"Warm-up: {pair.time_sends(size, 1)[0] * 1e6:.1f} us")
    times = {
        buffer: time_allocations(report, pair, size, allocated)
        for buffer, allocated in (("overallocated", buffer_size + overalloc_size), ("exact", buffer_size))
    }
    for buffer, (first_sends, warm_sends) in times.items():
        report.say(f"Median first send, {buffer}: {median(first_sends) * 1e6:.1f} us")
        report.add_median("first_send_time", first_sends, buffer=buffer)
        report.add_median("warm_send_time", warm_sends, buffer=buffer)


def time_allocations(report: Report, pair: Pair, size: int, allocated: int) -> tuple[list[float], list[float]]:
    report.say(f"Sending {size} bytes from a buffer of {allocated}:")
    first_sends, warm_sends = [], []
    for allocation in range(1, ALLOCATIONS + 1):
        first, *warm = pair.time_sends(size, SENDS_PER_ALLOCATION, send_buffer_size=allocated)
        first_sends.append(first)
        warm_sends += warm
        later = " ".join(f"{seconds * 1e6:.1f}" for seconds in warm)
        report.say(f"  Allocation {allocation}: first send {first * 1e6:.1f} us, then {later} us")
    return first_sends, warm_sends


if __name__ == "__main__":
    arguments = parse_arguments()
    report = Report("p2p-overalloc", arguments, prints=launcher_rank() == 0)
    report.run(lambda: measure(report, **vars(arguments)))
