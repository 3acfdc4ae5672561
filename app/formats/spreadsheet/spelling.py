"""Differences in typing that should make no difference."""

import re

from app.analysis.units import SIZES

FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
TYPOGRAPHY = FULL_WIDTH | str.maketrans("\N{MINUS SIGN}\N{EN DASH}\xa0\u202f\u2009\u2019", "--   '")
# Not power or energy, where "mw" could be milli or mega.
UNITS = {name.lower(): name for name, size in reversed(SIZES.items()) if size.dimension not in ("power", "energy")}
COUNTS = ("nodes", "ranks", "tasks", "threads", "gpus", "size", "job_id")


def plain(text: str) -> str:
    return text if text.isascii() else text.translate(TYPOGRAPHY)


def usual_unit(unit: str) -> str:
    """`MB/S` and `mb/s` are `MB/s`. A mixed case, as in `Mb/s`, is meant."""
    if unit in SIZES or not (unit.isupper() or unit.islower()):
        return unit
    return UNITS.get(unit.lower(), unit)


def whole_count(name: str, cell: str) -> str:
    """A count saved as 2.0 belongs to the series of 2. A version such as 12.0 stays."""
    return re.sub(r"^(\d++)[.,]0++$", r"\1", cell) if name in COUNTS else cell
