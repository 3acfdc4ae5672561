"""Finds a site check's metrics in its output by their regular expressions."""

import re
from collections import defaultdict
from statistics import median

from app.config.site_checks import PatternMetric
from app.errors import Refused
from app.formats.reading import as_number, printable
from app.results.schemas import Measurement


def find_metric(metric: PatternMetric, log: str) -> list[Measurement]:
    """Named groups other than `value` become params. Of several matches with the same params, the median counts."""
    samples: defaultdict[tuple[tuple[str, str], ...], list[float]] = defaultdict(list)
    for match in re.finditer(metric.pattern, log, re.MULTILINE):
        groups = match.groupdict()
        text = groups.pop("value") if "value" in groups else match[1]
        if (value := as_number(text)) is None:
            raise Refused(f"the pattern of {metric.name} found {printable(text)!r}, which is not a number")
        samples[tuple((name, text) for name, text in groups.items() if text)].append(value)
    if not samples:
        raise Refused(f"the pattern of {metric.name} matches nothing in the output")
    return [
        Measurement(
            metric.name, median(values), metric.unit, metric.better, dict(params), values if values[1:] else None
        )
        for params, values in samples.items()
    ]
