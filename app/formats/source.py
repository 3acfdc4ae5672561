"""What a format reads: a file's text, and what its sender and the site know about it."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import tzinfo
from functools import cached_property
from typing import Literal

from app.formats.cleaning import clean

DateOrder = Literal["dmy", "mdy"]
DecimalMark = Literal["point", "comma"]

LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
HEAD_LENGTH = 64 * 1024


@dataclass(frozen=True)
class Hints:
    param_aliases: Mapping[str, str] = field(default_factory=dict)
    known_uenvs: Collection[str] = ()
    timezone: tzinfo | None = None
    date_order: DateOrder | None = None
    decimal: DecimalMark | None = None
    # For one piece of a larger file: how many of the file's lines were cut out above its rows.
    lines_before: int = 0


@dataclass
class Source:
    text: str
    hints: Hints

    @cached_property
    def head(self) -> str:
        return self.text[:HEAD_LENGTH].lstrip()

    @cached_property
    def log(self) -> str:
        return clean(self.text)

    def raw_lines(self) -> Iterator[str]:
        return (line[0] for line in LINE.finditer(self.text))

    def log_lines(self) -> Iterator[tuple[int, str]]:
        """The cleaned lines that are not blank, stripped, each with its number."""
        for number, line in enumerate(LINE.finditer(self.log), start=1):
            if text := line[0].strip():
                yield number, text


def decode(content: bytes) -> str:
    """Bytes that are not UTF-8 stay recognisable: a log may hold some, but in a table they would spoil names."""
    return content.decode("utf-8-sig", errors="surrogateescape")
