"""Stored series as the lines of a plot."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy.orm import Session

from app.analysis.units import convert, convertible
from app.dashboard.dimensions import distinguishing_names
from app.results.series import read_points
from app.results.tables import Series, Standing
from app.web.charts.style import Look, looks
from app.web.charts.timeplot import Kind, Line, TimePlot

POINTS_PER_LINE = 800


def history_plot(
    db: Session, series: Sequence[Series], start: datetime | None = None, end: datetime | None = None
) -> TimePlot:
    """One line for each series, in the first one's unit. Add limits, spans and marks, then take `.figure()`."""
    plot = TimePlot(series[0].unit, series[0].better, start=start, end=end)
    series = [one for one in series if convertible(one.unit, plot.unit)]
    names = distinguishing_names(series)
    styles = looks(one.params.get("mem_type", names[one.id]) for one in series)
    seen: list[Look] = []
    for one in series:
        look = styles[one.params.get("mem_type", names[one.id])]
        add_lines(db, plot, one, names[one.id], look.variation(seen.count(look)))
        seen.append(look)
    return plot


def add_lines(db: Session, plot: TimePlot, series: Series, name: str, look: Look, most: int = POINTS_PER_LINE) -> None:
    """The series' counted points, and apart from them those of failed and of excluded runs."""
    kinds: dict[Standing, Kind] = {
        Standing.COUNTED: "workaround" if series.workaround else "counted",
        Standing.FAILED: "failed",
        Standing.EXCLUDED: "excluded",
    }
    for standing, kind in kinds.items():
        points = read_points(db, series.id, plot.start, plot.end, most, [standing])
        if series.unit != plot.unit:
            points = points._replace(values=[convert(value, series.unit, plot.unit) for value in points.values])
        if points.total:
            plot.lines.append(Line(name, series.id, points, look, kind))
