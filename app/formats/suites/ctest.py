"""CTest's console output."""

import re

from app.formats.reading import Reading
from app.formats.source import Source
from app.formats.suites.tally import Counts, Tally

RESULT = re.compile(
    r"(?:\d++/\d++\s++)?(?:Test|MemCheck)\s++#\d++: (?P<name>.+?) \.++\s*+"
    r"(?P<status>Passed\s++\d|[\w ]{0,60}+\*\*\*.*+)"
)
SECONDS = re.compile(r"\s(\d++[.,]\d++) sec$")
SUMMARY = re.compile(r"\d++% tests passed(?:, (\d{1,9}) tests? failed)? out of (\d{1,9})")
TOTAL = re.compile(r"Total Test time \(real\) =\s*+(\d{1,12}[.,]\d++) sec")
NO_TESTS = "No tests were found!!!"
SIGN = re.compile(r"Test\s++#\d++: |% tests passed|Total Test time \(real\)|No tests were found!!!")


def recognises(source: Source) -> bool:
    return SIGN.search(source.log) is not None


def read(source: Source, reading: Reading) -> None:
    tally = Tally()
    # A failed regular expression is printed in full, which pushes the time to a later line.
    awaiting_time = None
    for number, line in source.log_lines():
        if result := RESULT.match(line):
            name, status = result["name"], result["status"]
            tally.seconds.pop(name, None)
            did_not_run = status.startswith(("***Not Run", "***Skipped"))
            awaiting_time = None if did_not_run else name
            if did_not_run:
                reading.leave_out(number, f"the time of {name[:200]}, which did not run")
            if not status.startswith("***Not Run (Disabled)"):
                tally.failed[name] = None if status.startswith("***Skipped") else not status.startswith("Passed")
        elif summary := SUMMARY.match(line):
            tally.summaries.append(Counts(int(summary[2]), int(summary[1] or 0)))
        elif total := TOTAL.match(line):
            tally.total_seconds.append(float(total[1].replace(",", ".")))
        elif line == NO_TESTS:
            tally.summaries.append(Counts(0, 0))
        if awaiting_time and (result or line.startswith("]")) and (seconds := SECONDS.search(line[-40:])):
            tally.seconds[awaiting_time] = (number, seconds[1].replace(",", "."))
            awaiting_time = None
    tally.add_log_to(reading, source.log)
