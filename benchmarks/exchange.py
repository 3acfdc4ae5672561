"""Speed and peak memory of `push` and `export` on synthetic runs, at two sizes ten times apart.

python -m benchmarks.exchange [sqlite|postgresql]
"""

import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from benchmarks.sites import DATABASES, new_site
from tests.support.live import REPROWATCH

VALUES_PER_RUN = 2_000
MOST_MEGABYTES = 400
SIZES = (100_000, 1_000_000)


def write_runs(path: Path, values: int) -> None:
    with path.open("w") as file:
        for number in range(values // VALUES_PER_RUN):
            measurements = [
                {"metric": f"metric{index}", "value": 1 + (number + index) % 97 / 1000, "unit": "s"}
                for index in range(VALUES_PER_RUN)
            ]
            run = {"system": "synthetic", "check": "bulk", "time": 1_600_000_000 + number * 3600}
            print(json.dumps(run | {"measurements": measurements}), file=file)


def measure(site: Any, server: psutil.Process, values: int, *words: str) -> float:
    """Prints one row, and returns the higher of the two processes' peaks."""
    started = time.monotonic()
    client = psutil.Popen([REPROWATCH, *words], cwd=site.folder, env=site.env, stdout=subprocess.DEVNULL)
    peaks = {server: 0.0, client: 0.0}
    while client.poll() is None:
        for process in peaks:
            with suppress(psutil.NoSuchProcess):
                peaks[process] = max(peaks[process], process.memory_info().rss / 1e6)
        time.sleep(0.02)
    assert client.returncode == 0, words
    rate = values / (time.monotonic() - started)
    step = f"{words[0]} {Path(words[-1]).suffix}"
    print(f"{step:14}{values:>11,}{rate:>11,.0f}{peaks[server]:>11.0f}{peaks[client]:>11.0f}", flush=True)
    return max(peaks.values())


def round_trip(kind: str, folder: Path, values: int) -> float:
    write_runs(folder / "runs.jsonl", values)
    exports = [("export", "-o", str(folder / name)) for name in ("out.json", "out.csv")]
    peaks = []
    for steps in ([("push", str(folder / "runs.jsonl")), *exports], [("push", exports[1][-1])]):
        with new_site(kind) as (site, _, _):
            peaks += [measure(site, psutil.Process(site.processes[0].pid), values, *words) for words in steps]
    return max(peaks)


def main() -> None:
    peak = 0.0
    for kind in sys.argv[1:] or DATABASES:
        print(f"{kind:14}{'values':>11}{'values/s':>11}{'server MB':>11}{'client MB':>11}")
        for values in SIZES:
            with tempfile.TemporaryDirectory() as folder:
                peak = max(peak, round_trip(kind, Path(folder), values))
    print(f"The highest peak is {peak:.0f} MB; the target is under {MOST_MEGABYTES} MB.")
    sys.exit(peak > MOST_MEGABYTES)


if __name__ == "__main__":
    main()
