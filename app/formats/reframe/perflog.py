"""ReFrame's performance logs: columns under a header, or the older `name=value` rows, one for each variable."""

import re
from itertools import islice

from app.formats.reading import Reading, require_few
from app.formats.reframe.cases import PLACES, Case, CaseReader, Variable, flattened_variables
from app.formats.source import Source
from app.formats.times import iso_time

OWN_COLUMNS = {"job_completion_time", "job_completion_time_unix", "jobid", "environ", "info", "display_name"}
REFERENCE = re.compile(r"ref=(\S++) \(l=([^\s,]++), u=([^\s)]++)\)")
LONE_COMMA = re.compile(r",(?! )")
RESULTS = ("pass", "fail", "xfail", "xpass")
NOT_VARIABLES = ("jobid", "num_tasks", "ref")


def recognises(source: Source) -> bool:
    lines = [line for line in islice(source.head.splitlines(), 20) if "|" in line or "," in line]
    return any(is_header(line) or ("|" in line and REFERENCE.search(line)) for line in lines)


def is_header(line: str) -> bool:
    if "_value" not in line:
        return False
    cells = _cells(line, "|" in line)
    has_values = "perf_var=perf_value" in cells or any(cell.endswith("_value") for cell in cells)
    return has_values and not OWN_COLUMNS.isdisjoint(cell.removeprefix("check_") for cell in cells)


def read(source: Source, reading: Reading) -> None:
    headings: list[str] = []
    piped, values = True, 0
    cases: dict[tuple[str | None, ...], Case] = {}
    for number, line in enumerate(source.raw_lines(), start=1 + source.hints.lines_before):
        if line.isspace():
            continue
        if is_header(line):
            piped = "|" in line
            headings = [cell.removeprefix("check_") for cell in _cells(line, piped)]
            continue
        cells = _cells(line, piped)
        if len(cells) == len(headings) and "perf_var=perf_value" not in headings:
            fields = dict(zip(headings, cells, strict=True))
            case = Case(number, fields, flattened_variables(fields, ""))
        elif not (case := _named_cells(number, cells)).variables:
            cause = f"{len(cells)} cells under {len(headings)} headings" if headings else "no header above it"
            reading.leave_out(number, f"the row has {cause}, and no NAME=VALUE before a reference")
            continue
        key = tuple(map(case.text, (*sorted(OWN_COLUMNS), "name", "system", "partition", "system:partition")))
        if cases.setdefault(key, case) is not case:
            cases[key].variables += case.variables
        values += len(case.variables)
        require_few(len(cases), values)
    reader = CaseReader(source.hints, reading)
    for case in cases.values():
        reader.add(case)


def _cells(line: str, piped: bool) -> list[str]:
    """ReFrame quotes nothing. In a comma-separated log, only a space tells a comma inside a cell."""
    return [cell.strip() for cell in (line.split("|") if piped or "|ref=" in line else LONE_COMMA.split(line))]


def _named_cells(number: int, cells: list[str]) -> Case:
    fields: dict[str, str] = {}
    limits = variable = None
    for cell in cells:
        name, is_pair, value = cell.rpartition("=")
        if any(place.search(cell) for place in PLACES):
            fields["info"] = cell
        elif reference := REFERENCE.match(cell):
            limits = reference.groups()
        elif name in NOT_VARIABLES:
            fields[name] = value
        elif is_pair and not limits:
            variable = (name, value)
            fields.pop("unit", None)
        elif cell.startswith("reframe "):
            fields["version"] = cell
        elif cell in RESULTS:
            fields["result"] = cell
        elif iso_time(cell):
            fields.setdefault("job_completion_time", cell)
        elif variable and not is_pair:
            fields.setdefault("unit", cell)
    if not variable or not limits:
        return Case(number, fields, [])
    return Case(number, fields, [Variable(*variable, limits[0], limits[1], limits[2], fields.get("unit"))])
