"""The geometry of a small line drawn as SVG, which needs no script."""

from collections.abc import Sequence
from typing import NamedTuple

WIDTH, HEIGHT, MARGIN = 120, 32, 4
# The height stands for at least this share of the values, so that quiet noise does not look like a change.
LEAST_SPAN = 0.25


class Sparkline(NamedTuple):
    points: list[tuple[float, float]]
    limit: float | None


def sparkline(values: Sequence[float], limit: float | None = None) -> Sparkline:
    shown = [*values, *([] if limit is None else [limit])]
    largest = max(map(abs, shown)) or 1
    low, high = min(shown) / largest, max(shown) / largest
    middle, span = (low + high) / 2, max(high - low, LEAST_SPAN)
    step = (WIDTH - 2 * MARGIN) / max(len(values) - 1, 1)

    def y(value: float) -> float:
        return round(HEIGHT / 2 - (value / largest - middle) / span * (HEIGHT - 2 * MARGIN), 1)

    points = [(round(WIDTH - MARGIN - step * age, 1), y(value)) for age, value in enumerate(reversed(values))]
    return Sparkline(points[::-1], None if limit is None else y(limit))
