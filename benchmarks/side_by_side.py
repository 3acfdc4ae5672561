"""Runs a reproducer and its compiled yardstick in turn. Needs only Python, so that it works on a compute node."""

import json
import subprocess
from collections.abc import Callable
from pathlib import Path
from statistics import median

PROGRAMS = Path(__file__).parents[1] / "reproducers" / "programs"


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def reported(metric: str, output: str) -> float:
    run = json.loads(output.rpartition("REPROWATCH ")[2])
    if run["status"] != "ok":
        raise SystemExit(f"{run['check']} is {run['status']}: {run['reason']}")
    return next(float(one["value"]) for one in run["measurements"] if one["metric"] == metric)


def medians(ours: Callable[[], float], yardstick: Callable[[], float], rounds: int) -> tuple[float, float]:
    """Who goes first changes every round, so that a machine that heats up or gets busy favours neither."""
    results: dict[Callable[[], float], list[float]] = {ours: [], yardstick: []}
    for number in range(rounds):
        for contestant in (ours, yardstick) if number % 2 else (yardstick, ours):
            results[contestant].append(contestant())
    return median(results[ours]), median(results[yardstick])
