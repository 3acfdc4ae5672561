"""Checks with a `size`, drawn as curves over message size."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from app.analysis.units import convert, convertible, quantity
from app.dashboard.comparison import Pair
from app.dashboard.dimensions import SIZE, dimensions_of, name_by, size_in_bytes, value_of
from app.web.charts.axes import Figure, ValueAxis
from app.web.charts.style import Look, label, looks

LEAST_SIZES = 3
MOST_TICKS = 6


class Curves(NamedTuple):
    title: str
    subtitle: str
    pairs: dict[int, Pair]  # by size

    @property
    def series_ids(self) -> list[int]:
        return sorted({sample.series.id for pair in self.pairs.values() for sample in (pair.a, pair.b)})

    def figure(self, names: tuple[str, str]) -> Figure:
        sizes = sorted(self.pairs)
        pairs = [self.pairs[size] for size in sizes]
        first = pairs[0].a.series
        before = [convert(pair.difference.before, pair.a.series.unit, first.unit) for pair in pairs]
        after = [convert(pair.difference.after, pair.a.series.unit, first.unit) for pair in pairs]
        axis = ValueAxis.fitting(before + after, first.unit, first.better, log=min(before + after) > 0)
        memory = first.params.get("mem_type", "")
        styles = (Look("var(--muted)", "circle-open", "4px,3px"), looks([memory])[memory])
        samples = ([pair.a for pair in pairs], [pair.b for pair in pairs])
        traces = [
            {
                "name": label(name),
                "meta": {"name": name},
                "x": sizes,
                "y": axis.scaled(values),
                "text": [
                    f"{quantity(value, first.unit)} at {_size(size)}" for value, size in zip(values, sizes, strict=True)
                ],
                "customdata": [sample.points[-1].run_id for sample in side],
                "mode": "lines+markers",
                "marker": {"color": look.colour, "symbol": look.symbol, "size": 6},
                "line": {"color": look.colour, "dash": look.dash, "width": 1.5},
            }
            for name, values, side, look in zip(names, (before, after), samples, styles, strict=True)
        ]
        ticks = sizes[:: -(-len(sizes) // MOST_TICKS)]
        xaxis = {"type": "log", "tickvals": ticks, "ticktext": list(map(_size, ticks)), "title": {"text": "size"}}
        return {"data": traces, "layout": {"xaxis": xaxis, "yaxis": axis.layout(), "margin": {"t": 10}}}


def size_curves(pairs: Sequence[Pair], compared: str) -> list[Curves]:
    """In the order of `pairs`, so the curve with the largest difference comes first."""
    groups: dict[tuple[str, str], dict[int, Pair]] = defaultdict(dict)
    for pair in pairs:
        series = pair.a.series
        if size := size_in_bytes(value_of(series, SIZE)):
            unsaid = ("check", "metric", "uenv", "channel", SIZE, compared)
            shared = name_by(series, [name for name in dimensions_of([series]) if name not in unsaid])
            group = groups[f"{series.check} · {series.metric}", shared]
            if convertible(series.unit, next(iter(group.values()), pair).a.series.unit):
                group[size] = pair
    return [Curves(*names, group) for names, group in groups.items() if len(group) >= LEAST_SIZES]


def _size(size: int) -> str:
    return quantity(size, "B", digits=4)
