"""What a plot shows besides its values: references, crashes, and when a new driver arrived."""

from collections.abc import Collection, Sequence
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.database import IDS_PER_QUERY
from app.results.identity import Place
from app.results.tables import PointDetail, Series, StoredRun, Variant

MOST_CRASHES = 300


def references(db: Session, points: Collection[tuple[int, int]]) -> dict[int, float]:
    """By series, the reference of each point that has one. A point is given as (series id, run id)."""
    query = select(PointDetail.series_id, PointDetail.run_id, PointDetail.reference).where(
        PointDetail.series_id.in_({series_id for series_id, _ in points}),
        PointDetail.run_id.in_({run_id for _, run_id in points}),
    )
    rows = db.execute(query)
    return {
        series_id: value for series_id, run_id, value in rows if value is not None and (series_id, run_id) in points
    }


def failed_runs(
    db: Session, series: Sequence[Series], start: datetime | None, end: datetime | None
) -> list[tuple[datetime, int]]:
    """The newest failed runs that might have measured one of `series`, oldest first."""
    nearby = select(Variant).where(
        Variant.check.in_({one.check for one in series}), Variant.system.in_({one.system for one in series})
    )
    measured: dict[Place, list[dict[str, str]]] = {}
    for one in series:
        measured.setdefault(Place.of(one), []).append(one.params)
    variant_ids = [
        variant.id
        for variant in db.scalars(nearby)
        if any(variant.params.items() <= params.items() for params in measured.get(Place.of(variant), ()))
    ]
    query = select(StoredRun.time, StoredRun.id).filter_by(status="failed", exclusion=None)
    query = query.where(StoredRun.variant_id.in_(variant_ids[:IDS_PER_QUERY]))
    if start:
        query = query.where(StoredRun.time >= start)
    if end:
        query = query.where(StoredRun.time <= end)
    return sorted((time, run_id) for time, run_id in db.execute(query))[-MOST_CRASHES:]


def new_drivers(db: Session, run_ids: Sequence[int]) -> list[tuple[datetime, str]]:
    """When each driver but the oldest first appears. A fleet in mid-update flips back and forth, which is no news."""
    driver = StoredRun.facts["driver"].as_string().label("driver")
    runs = select(StoredRun.time, driver).where(StoredRun.id.in_(run_ids[:IDS_PER_QUERY])).subquery()
    firsts = select(func.min(runs.c.time), runs.c.driver).where(runs.c.driver.is_not(None)).group_by(runs.c.driver)
    return sorted((time, name) for time, name in db.execute(firsts))[1:]
