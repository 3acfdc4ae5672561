"""The stretch of a series that one analysis looks at. It is bounded, so a new point costs the same at any age."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from math import inf
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from app.analysis.changes import Values
from app.database import batches
from app.results.tables import Point, Standing, StoredRun

CONTEXT = 500  # points read on each side of the new ones
EDGE = 100  # so close to where a window was cut, a step has too little around it to be judged
MOST_NEW = 2_000  # new points in one window; a longer back-fill takes several
BACK_FILL_AGE = timedelta(days=4)  # a result that took longer to arrive is history, not news

_COUNTED = select(Point.time, Point.run_id, Point.value).where(
    Point.series_id == bindparam("series_id"), Point.standing == Standing.COUNTED.value
)
_BEFORE = _COUNTED.where(Point.time < bindparam("time")).order_by(Point.time.desc(), Point.run_id.desc())
_FROM = _COUNTED.where(Point.time >= bindparam("time")).order_by(Point.time, Point.run_id)


@dataclass(frozen=True)
class Window:
    seconds: NDArray[np.int64]
    run_ids: NDArray[np.int64]
    values: Values
    # The times, in seconds, between which it has the last word: infinite where it reaches an end of the series.
    judged: tuple[float, float]
    # The time from which the next window must go on, if this one could not hold all the new points.
    resume_at: int | None

    @property
    def has_start(self) -> bool:
        return self.judged[0] == -inf

    @property
    def has_end(self) -> bool:
        return self.judged[1] == inf

    def time(self, position: int) -> datetime:
        return datetime.fromtimestamp(int(self.seconds[position]), UTC)

    def position(self, time: datetime) -> int:
        return int(np.searchsorted(self.seconds, time.timestamp()))

    def judges(self, time: datetime) -> bool:
        return self.judged[0] < time.timestamp() < self.judged[1]

    def without(self, run_ids: Collection[int]) -> Self:
        if not run_ids:
            return self
        kept = ~np.isin(self.run_ids, list(run_ids))
        return replace(self, seconds=self.seconds[kept], run_ids=self.run_ids[kept], values=self.values[kept])


class RunDetail(NamedTuple):
    nodelist: list[str]
    is_live: bool


def read_window(db: Session, series_id: int, earliest: int, latest: int) -> Window:
    """The points between two times, in seconds, with those around them."""
    connection, at = db.connection(), {"series_id": series_id, "time": earliest}
    before = connection.execute(_BEFORE.limit(CONTEXT), at).all()
    after = connection.execute(_FROM.limit(MOST_NEW + CONTEXT), at).all()
    has_end = len(after) < MOST_NEW + CONTEXT
    unfinished = not has_end and after[MOST_NEW].time <= latest
    columns: list[Any] = list(zip(*before[::-1], *after, strict=True)) or [(), (), ()]
    return Window(
        seconds=np.array(columns[0], dtype=np.int64),
        run_ids=np.array(columns[1], dtype=np.int64),
        values=np.array(columns[2], dtype=np.float64),
        judged=(before[-EDGE].time if len(before) == CONTEXT else -inf, inf if has_end else after[-EDGE].time),
        resume_at=max(after[MOST_NEW].time, earliest + 1) if unfinished else None,
    )


class RunDetails:
    """Many series share their runs, so what is read about a run is kept for one batch of analyses."""

    def __init__(self, db: Session) -> None:
        self.db = db
        self._details: dict[int, RunDetail] = {}
        self._facts: dict[int, dict[str, str]] = {}

    def of(self, run_ids: Collection[int]) -> list[RunDetail]:
        query = select(StoredRun.id, StoredRun.nodelist, StoredRun.time, StoredRun.received)
        for missing in batches(list(set(run_ids).difference(self._details))):
            for run_id, nodelist, time, received in self.db.execute(query.where(StoredRun.id.in_(missing))):
                self._details[run_id] = RunDetail(nodelist, received - time <= BACK_FILL_AGE)
        return [self._details[run_id] for run_id in run_ids]

    def facts(self, run_ids: Collection[int]) -> list[dict[str, str]]:
        if missing := set(run_ids).difference(self._facts):
            found = self.db.execute(select(StoredRun.id, StoredRun.facts).where(StoredRun.id.in_(missing)))
            self._facts |= dict(found.all())
        return [self._facts[run_id] for run_id in run_ids]
