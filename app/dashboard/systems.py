"""What a system's page shows besides its status map."""

from collections.abc import Sequence
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.results.tables import StoredRun, Variant

MOST_UENVS = 12


def uenvs_of(db: Session, system: str) -> list[tuple[str, datetime]]:
    """With the time of their last run, the newest first."""
    last = func.max(Variant.last_run_time)
    query = select(Variant.uenv, last).filter_by(system=system).group_by(Variant.uenv).order_by(last.desc())
    return [(uenv, time) for uenv, time in db.execute(query.limit(MOST_UENVS)) if uenv]


def latest_runs(db: Session, system: str, count: int) -> Sequence[StoredRun]:
    """The newest run of each of the variants that ran last."""
    runs = select(StoredRun.id).where(StoredRun.variant_id == Variant.id)
    newest = runs.order_by(StoredRun.time.desc(), StoredRun.id.desc()).limit(1).scalar_subquery()
    query = select(newest).where(Variant.system == system).order_by(Variant.last_run_time.desc()).limit(count)
    found = select(StoredRun).where(StoredRun.id.in_(db.scalars(query).all()))
    return db.scalars(found.order_by(StoredRun.time.desc())).all()
