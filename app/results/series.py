"""Reads a series' points, thinned out for a plot where they are many, and corrects its unit."""

from collections.abc import Collection
from datetime import datetime
from math import ceil, floor
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import Session

from app.analysis.units import Direction
from app.database import lock
from app.errors import NotFound
from app.results.ingest import new_revision, queue_for_analysis
from app.results.tables import Point, Series, Standing, Variant


class Points(NamedTuple):
    """Oldest first. `total` counts them before thinning."""

    seconds: list[int]
    values: list[float]
    run_ids: list[int]
    total: int


def get_series(db: Session, series_id: int) -> Series:
    if series := db.get(Series, series_id):
        return series
    raise NotFound(f"there is no series {series_id}")


def read_points(
    db: Session,
    series_id: int,
    start: datetime | None = None,
    end: datetime | None = None,
    max_points: int | None = None,
    standings: Collection[Standing] = (Standing.COUNTED,),
) -> Points:
    """Beyond `max_points`, each stretch of time keeps its lowest and highest point, so spikes survive."""
    wanted = [Point.series_id == series_id, Point.standing.in_([standing.value for standing in standings])]
    if start:
        wanted.append(Point.time >= ceil(start.timestamp()))
    if end:
        wanted.append(Point.time <= floor(end.timestamp()))
    connection = db.connection()
    in_order = select(Point.time, Point.value, Point.run_id).where(*wanted).order_by(Point.time, Point.run_id)
    rows: list[Any] = list(connection.execute(in_order.limit(max_points and max_points + 1)))
    total = len(rows)
    if max_points and total > max_points:
        rows, total = _extremes(db, wanted, rows[0].time, max_points)
    return Points([row[0] for row in rows], [row[1] for row in rows], [row[2] for row in rows], total)


def correct_series(db: Session, series: Series, unit: str | None, better: Direction | None) -> None:
    """Relabel a series. Its stored numbers stay as they are."""
    lock(db, f"ingest {series.system}")
    series.unit = series.unit if unit is None else unit
    series.better = better or series.better
    db.execute(update(Variant).filter_by(system=series.system, check=series.check).values(revision=new_revision()))
    first_run = select(Point.run_id).filter_by(series_id=series.id).order_by(Point.time).limit(1)
    queue_for_analysis(db, db.scalars(first_run).all())


def _extremes(db: Session, wanted: list[ColumnElement[bool]], first: int, most: int) -> tuple[list[Any], int]:
    connection = db.connection()
    last = connection.execute(select(Point.time).where(*wanted).order_by(Point.time.desc()).limit(1)).scalar_one()
    width = (last - first) // max(most // 2, 1) + 1
    stretch = ((Point.time - first) // width).label("stretch")
    stretches = (
        select(
            stretch, func.min(Point.value).label("low"), func.max(Point.value).label("high"), func.count().label("n")
        )
        .where(*wanted)
        .group_by(stretch)
        .subquery()
    )
    begins = first + stretches.c.stretch * width
    found = (
        select(Point.time, Point.value, Point.run_id, stretches.c.stretch, stretches.c.n)
        .join_from(stretches, Point, (Point.time >= begins) & (Point.time < begins + width))
        .where(*wanted, (Point.value == stretches.c.low) | (Point.value == stretches.c.high))
    )
    kept, counts = {}, {}
    for time, value, run_id, number, count in connection.execute(found):
        kept[number, value] = (time, value, run_id)
        counts[number] = count
    return sorted(kept.values(), key=lambda row: (row[0], row[2])), sum(counts.values())
