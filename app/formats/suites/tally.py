"""What the test suites have in common: each test's time and outcome, the total time, and two counts."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from app.formats.reading import Reading
from app.results.schemas import Measurement


class Counts(NamedTuple):
    tests: int
    failures: int


@dataclass
class Tally:
    """Tests are keyed by name, so that the last attempt counts."""

    failed: dict[str, bool] = field(default_factory=dict)
    seconds: dict[str, tuple[int | None, str]] = field(default_factory=dict)
    summaries: list[Counts] = field(default_factory=list)
    total_seconds: list[float] = field(default_factory=list)

    def add_to(self, reading: Reading, time: datetime | None = None) -> None:
        measurements: list[Measurement] = []
        if counts := self._counts():
            measurements += reading.measure(None, "tests", counts.tests, "", better="higher")
            measurements += reading.measure(None, "failures", counts.failures, "", better="lower")
        if self.total_seconds:
            measurements += reading.measure(None, "total_time", sum(self.total_seconds), "s")
        for name, (line, seconds) in self.seconds.items():
            measurements += reading.measure(line, "test_time", seconds, "s", params={"test": name})
        for name, failed in self.failed.items():
            measurements += reading.measure(None, "test_failed", int(failed), "", better="lower", params={"test": name})
        if measurements:
            reading.default_check = reading.format
            fault = "no test ran" if counts and not counts.tests else None
            reading.add_run(1, fault, time=time, measurements=measurements)

    def _counts(self) -> Counts | None:
        """A log may list only some tests. With several summaries, it may also hold a second try of the failed ones."""
        lists_all = all(len(self.failed) >= summary.tests for summary in self.summaries)
        if self.failed and len(self.summaries) != 1 and lists_all:
            return Counts(len(self.failed), sum(self.failed.values()))
        return Counts(*map(sum, zip(*self.summaries, strict=True))) if self.summaries else None
