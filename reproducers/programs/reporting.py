"""What all the programs share: their arguments, the ways a run can end, and the last line of their output."""

from __future__ import annotations

import argparse
import json
import os
import platform
import re
import sys
import traceback
from collections.abc import Callable, Sequence
from datetime import datetime, timezone
from fnmatch import fnmatchcase
from statistics import median
from typing import Any, NoReturn

EXIT_CODES = {"ok": 0, "skipped": 0, "failed": 1, "error": 2}
BYTE_UNITS = {"": 1, "b": 1, "kib": 2**10, "mib": 2**20, "gib": 2**30, "kb": 10**3, "mb": 10**6, "gb": 10**9}
LONGEST_TEXT = 2_000


class Stop(Exception):
    """Ends a run early. The message is the reason."""

    status: str


class Skipped(Stop):
    """This machine cannot do what was asked."""

    status = "skipped"


class Failed(Stop):
    """It ran, and computed or delivered something wrong."""

    status = "failed"


class Misconfigured(Stop):
    """It was started in a way that would measure something else."""

    status = "error"


def byte_count(text: str) -> int:
    found = re.fullmatch(r"(\d+) *([a-z]*)", text.strip().lower())
    if not found or found[2] not in BYTE_UNITS or int(found[1]) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 4096 or 128MiB")
    return int(found[1]) * BYTE_UNITS[found[2]]


def integer_between(lowest: int, highest: int) -> Callable[[str], int]:
    def integer(text: str) -> int:
        if not lowest <= int(text) <= highest:
            raise argparse.ArgumentTypeError(f"{text} is not between {lowest} and {highest}")
        return int(text)

    return integer


def variables(*patterns: str) -> dict[str, str]:
    """Only listed variables become facts, because an environment also holds secrets."""
    return {name: os.environ[name] for name in sorted(os.environ) if any(fnmatchcase(name, one) for one in patterns)}


class Report:
    """One run's result. Of an MPI program's processes, only the first prints."""

    def __init__(self, check: str, arguments: argparse.Namespace, prints: bool = True) -> None:
        self.check = check
        self.params = {name: str(value) for name, value in vars(arguments).items() if value is not None}
        self.time = datetime.now(timezone.utc)
        self.prints = prints
        self.workaround: str | None = None
        self.facts = {"kernel": platform.release(), "arch": platform.machine(), "python": platform.python_version()}
        self.measurements: list[dict[str, Any]] = []

    def say(self, line: str) -> None:
        if self.prints:
            print(line, flush=True)

    def add(self, metric: str, value: float, unit: str, better: str = "lower", **params: object) -> None:
        texts = {name: str(one) for name, one in params.items()}
        self.measurements.append({"metric": metric, "value": value, "unit": unit, "better": better, "params": texts})

    def add_median(self, metric: str, seconds: Sequence[float], **params: object) -> None:
        self.add(metric, median(seconds), "s", "lower", **params)
        self.measurements[-1]["samples"] = list(seconds)

    def run(self, measure: Callable[[], None]) -> NoReturn:
        """Call `measure`, print how it ended, and exit."""
        self.say(" ".join([self.check, *(f"{name}={value}" for name, value in self.params.items())]))
        status, reason = "ok", None
        try:
            measure()
        except Stop as stop:
            status, reason = stop.status, str(stop)
        except Exception as crash:
            traceback.print_exc()
            status, reason = "failed", f"{type(crash).__name__}: {crash}"
        self._finish(status, reason)
        # A launcher may kill the process that prints as soon as another one exits with an error.
        sys.exit(EXIT_CODES[status] if self.prints else 0)

    def _finish(self, status: str, reason: str | None) -> None:
        reason = reason and " ".join(reason.split())[:LONGEST_TEXT]
        facts = {name: value[:LONGEST_TEXT] for name, value in self.facts.items()}
        self.say("")
        for name, value in facts.items():
            self.say(f"{name}: {value}")
        if self.workaround:
            self.say(f"Workaround in effect: {self.workaround}")
        self.say(f"Result: {status}" + (f" ({reason})" if reason else ""))
        run = {
            "check": self.check,
            "params": self.params,
            "time": f"{self.time:%Y-%m-%dT%H:%M:%SZ}",
            "status": status,
            "reason": reason,
            "workaround": self.workaround,
            "facts": facts,
            "measurements": self.measurements,
        }
        self.say(f"REPROWATCH {json.dumps(run)}")
