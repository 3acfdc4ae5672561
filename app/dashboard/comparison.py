"""Pairs up the series of two uenvs, systems, channels or periods, and says how each pair differs."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.analysis.causes import differing_facts
from app.analysis.compare import Difference, Finding, difference
from app.analysis.units import convert, convertible
from app.changes.tables import Change
from app.dashboard.recent import ALL_TIME, Measured, Window, recent_points
from app.database import batches
from app.events.tables import Event
from app.results.selection import Selection
from app.results.tables import Series, StoredRun

By = Literal["uenv", "system", "channel", "event"]

RUNS_PER_SIDE = 20
AROUND_AN_EVENT = timedelta(days=30)
MOST_SERIES = 2_000
MOST_PAIRS_FOR_FACTS = 400


class Side(NamedTuple):
    selection: Selection
    window: Window = ALL_TIME


class Sample(NamedTuple):
    series: Series
    points: list[Measured]

    @property
    def last_time(self) -> datetime:
        return datetime.fromtimestamp(self.points[-1].seconds, UTC)


class Pair(NamedTuple):
    a: Sample
    b: Sample
    difference: Difference


class FactChange(NamedTuple):
    name: str
    before: str
    after: str
    pairs: int


@dataclass
class Comparison:
    pairs: list[Pair]  # real differences first, and the largest first
    only_a: list[Sample]
    only_b: list[Sample]
    facts: list[FactChange]
    is_cut_short: bool

    @property
    def counts(self) -> Counter[Finding]:
        return Counter(pair.difference.finding for pair in self.pairs)


def sides_by_field(selection: Selection, field: str, a: str, b: str) -> tuple[Side, Side]:
    return Side(selection.model_copy(update={field: [a]})), Side(selection.model_copy(update={field: [b]}))


def sides_of_event(selection: Selection, event: Event) -> tuple[Side, Side]:
    """Runs during the event belong to neither."""
    selection = selection.model_copy(update={"system": [event.system]}) if event.system else selection
    start, end = int(event.start.timestamp()), int((event.end or event.start).timestamp())
    reach = int(AROUND_AN_EVENT.total_seconds())
    return Side(selection, Window(start - reach, start - 1)), Side(selection, Window(end, end + reach, from_start=True))


def compare(db: Session, by: By, a: Side, b: Side) -> Comparison:
    found = [_series(db, side) for side in (a, b)]
    is_cut_short = any(len(series) > MOST_SERIES for series in found)
    groups: dict[tuple[object, ...], tuple[list[Sample], list[Sample]]] = defaultdict(lambda: ([], []))
    for position, (side, series) in enumerate(zip((a, b), found, strict=True)):
        points = _at_one_level(db, [one.id for one in series], side.window)
        for one in series:
            if one.id in points:
                groups[_subject(one, by)][position].append(Sample(one, points[one.id]))

    pairs, only_a, only_b = [], [], []
    for olds, news in groups.values():
        matched = [_pair(old, new) for old, new in _match(olds, news) if convertible(new.series.unit, old.series.unit)]
        pairs += matched
        if not matched:
            only_a += olds
            only_b += news
    pairs.sort(key=lambda pair: (not pair.difference.is_real, -pair.difference.size))
    # Beyond the limit, a series' partner may simply not have been read.
    unpaired = ([], []) if is_cut_short else (only_a, only_b)
    return Comparison(pairs, *unpaired, _fact_changes(db, pairs, b.window.from_start), is_cut_short)


def _series(db: Session, side: Side) -> Sequence[Series]:
    in_order = side.selection.series().order_by(Series.check, Series.metric, Series.id)
    return db.scalars(in_order.limit(MOST_SERIES + 1)).all()


def _at_one_level(db: Session, series_ids: list[int], window: Window) -> dict[int, list[Measured]]:
    """Each series' points, back to its nearest detected change. A step among them would pass for noise."""
    points = recent_points(db, series_ids, RUNS_PER_SIDE, window)
    steps = select(Change.series_id, Change.time).where(Change.series_id.in_(points), ~Change.withdrawn)
    for series_id, time in db.execute(steps):
        near = [point for point in points[series_id] if (point.seconds < time.timestamp()) == window.from_start]
        points[series_id] = near or points[series_id]
    return points


def _subject(series: Series, by: By) -> tuple[object, ...]:
    """What must be equal for two series to be about the same thing."""
    system = None if by == "system" else series.system
    partition = series.partition if by in ("uenv", "event") else None
    channel = None if by == "channel" else series.channel
    return series.check, series.metric, frozenset(series.params.items()), series.workaround, system, partition, channel


def _match(olds: list[Sample], news: list[Sample]) -> Iterator[tuple[Sample, Sample]]:
    """In each partition, the newest uenv that both sides have. If they share none, the newest of each."""
    if not (olds and news):
        return
    candidates = [(old, new) for old in olds for new in news]
    candidates = [(old, new) for old, new in candidates if old.series.uenv == new.series.uenv] or candidates
    candidates = [(old, new) for old, new in candidates if old.series.partition == new.series.partition] or candidates
    candidates.sort(key=lambda pair: pair[0].points[-1].seconds + pair[1].points[-1].seconds)
    yield from {(old.series.partition, new.series.partition): (old, new) for old, new in candidates}.values()


def _pair(a: Sample, b: Sample) -> Pair:
    after = [convert(point.value, b.series.unit, a.series.unit) for point in b.points]
    return Pair(a, b, difference([point.value for point in a.points], after, a.series.better))


def _fact_changes(db: Session, pairs: Sequence[Pair], b_from_start: bool) -> list[FactChange]:
    """Judged by three runs on each side: the newest, or those next to the event."""
    runs = [
        [
            [point.run_id for point in points]
            for points in (a.points[-3:], b.points[:3] if b_from_start else b.points[-3:])
        ]
        for a, b, _ in pairs[:MOST_PAIRS_FOR_FACTS]
    ]
    facts: dict[int, dict[str, str]] = {}
    for ids in batches(list({run_id for sides in runs for side in sides for run_id in side})):
        facts |= dict(db.execute(select(StoredRun.id, StoredRun.facts).where(StoredRun.id.in_(ids))).all())
    counts: Counter[tuple[str, str, str]] = Counter()
    for before, after in runs:
        differing = differing_facts([facts[run_id] for run_id in before], [facts[run_id] for run_id in after])
        counts.update((name, old, new) for name, (old, new) in differing.items())
    return [FactChange(*change, count) for change, count in counts.most_common()]
