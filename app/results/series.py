"""Reads a series' points, thinned out for a plot where they are many, and corrects its unit."""

from collections.abc import Collection, Sequence
from datetime import datetime
from math import ceil, floor
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Connection, Select, and_, bindparam, func, select, update
from sqlalchemy.orm import Session

from app.analysis.units import Direction
from app.database import batches, lock
from app.errors import NotFound
from app.results.ingest import new_revision, queue_for_analysis
from app.results.tables import Point, Series, Standing, Variant

FOREVER = 2**40

# Built once: building a statement takes longer than reading a short history.
WANTED = and_(
    Point.series_id == bindparam("series"),
    Point.standing.in_(bindparam("standings", expanding=True)),
    Point.time.between(bindparam("start"), bindparam("end")),
)
IN_ORDER = (
    select(Point.time, Point.value, Point.run_id)
    .where(WANTED)
    .order_by(Point.time, Point.run_id)
    .limit(bindparam("most", type_=BigInteger))
)
LAST_TIME = select(Point.time).where(WANTED).order_by(Point.time.desc()).limit(1)


AT_TIMES = IN_ORDER.where(Point.time.in_(bindparam("times", expanding=True))).limit(None)


def _extremes() -> Select[int, float, int, float, int]:
    """For each stretch of time: how many points it has, and its lowest and highest value, each with its time."""
    first, width = bindparam("first", type_=BigInteger), bindparam("width", type_=BigInteger)
    number = ((Point.time - first) // width).label("number")
    summary = (func.min(Point.value).label("low"), func.max(Point.value).label("high"), func.count().label("points"))
    stretch = select(number, *summary).where(WANTED).group_by(number).subquery().c
    begins = first + stretch.number * width
    # Subqueries, because as a join PostgreSQL may choose to compare every point with every stretch.
    within = select(Point.time).where(Point.time >= begins, Point.time < begins + width, WANTED).limit(1)
    low, high = (within.where(Point.value == value).scalar_subquery() for value in (stretch.low, stretch.high))
    return select(stretch.points, stretch.low, low, stretch.high, high)


EXTREMES = _extremes()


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
    connection = db.connection()
    wanted = {
        "series": series_id,
        "standings": [standing.value for standing in standings],
        "start": ceil(start.timestamp()) if start else 0,
        "end": floor(end.timestamp()) if end else FOREVER,
    }
    rows: Sequence[Any] = connection.execute(IN_ORDER, wanted | {"most": (max_points or FOREVER) + 1}).all()
    total = len(rows)
    if max_points and total > max_points:
        rows, total = _thinned(connection, wanted, rows[0].time, max_points)
    return Points([row[0] for row in rows], [row[1] for row in rows], [row[2] for row in rows], total)


def correct_series(db: Session, series: Series, unit: str | None, better: Direction | None) -> None:
    """Relabel a series. Its stored numbers stay as they are."""
    lock(db, f"ingest {series.system}")
    series.unit = series.unit if unit is None else unit
    series.better = better or series.better
    db.execute(update(Variant).filter_by(system=series.system, check=series.check).values(revision=new_revision()))
    first_run = select(Point.run_id).filter_by(series_id=series.id).order_by(Point.time).limit(1)
    queue_for_analysis(db, db.scalars(first_run).all())


def _thinned(connection: Connection, wanted: dict[str, Any], first: int, most: int) -> tuple[list[Any], int]:
    last = connection.execute(LAST_TIME, wanted).scalar_one()
    width = (last - first) // max(most // 2, 1) + 1
    total, extremes = 0, set()
    for points, low, low_time, high, high_time in connection.execute(
        EXTREMES, wanted | {"first": first, "width": width}
    ):
        total += points
        extremes |= {(low_time, low), (high_time, high)}
    rows = {
        (time, value): (time, value, run_id)
        for times in batches(sorted({time for time, _ in extremes}))
        for time, value, run_id in connection.execute(AT_TIMES, wanted | {"times": times})
        if (time, value) in extremes
    }
    return list(rows.values()), total
