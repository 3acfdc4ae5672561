"""Reads and triages incidents. Their sentences are made when read, so an event added later is taken into account."""

from collections.abc import Collection, Sequence
from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import Select, case, exists, func, select
from sqlalchemy.orm import Session, contains_eager

from app.analysis.causes import Kind, describe_cause, describe_step, kind_of
from app.changes.changes import series_label
from app.changes.tables import Change, Incident, Triage
from app.errors import NotFound
from app.events.events import events_between
from app.events.tables import Event
from app.results.schemas import PRODUCTION
from app.results.selection import ANY_CHANNEL
from app.results.tables import Series

REGRESSIONS_FIRST = case(
    (Series.better.is_(None), 1), ((Change.after > Change.before) == (Series.better == "higher"), 2), else_=0
)


class IncidentRecord(BaseModel):
    id: int
    system: str
    channel: str
    time: datetime
    kind: Kind = Field(description="`regression` if any of its changes is one.")
    summary: str
    cause: str
    series_id: int = Field(description="The series that `summary` speaks of.")
    change_count: int = Field(description="0 once later data has withdrawn all its changes.")
    state: Triage
    ticket: str | None
    note: str | None
    triaged_by: str | None
    triaged_at: datetime | None


def select_incidents(
    states: Collection[Triage] = (), systems: Collection[str] = (), channel: str = PRODUCTION
) -> Select[Incident]:
    query = select(Incident).where(exists().where(Change.incident_id == Incident.id, ~Change.withdrawn))
    if states:
        query = query.where(Incident.state.in_(states))
    if systems:
        query = query.where(Incident.system.in_(systems))
    return query if channel == ANY_CHANNEL else query.where(Incident.channel == channel)


def open_incidents(db: Session, systems: Collection[str] = (), limit: int = 10) -> list[IncidentRecord]:
    """The newest incidents in production that nobody has triaged."""
    newest = select_incidents(["open"], systems).order_by(Incident.time.desc(), Incident.id.desc()).limit(limit)
    return [describe_incident(db, incident) for incident in db.scalars(newest).all()]


def get_incident(db: Session, incident_id: int) -> Incident:
    if incident := db.get(Incident, incident_id):
        return incident
    raise NotFound(f"there is no incident {incident_id}")


def select_changes(incident: Incident) -> Select[Change]:
    """The largest regression first, and withdrawn changes last."""
    return (
        select(Change)
        .filter_by(incident_id=incident.id)
        .join(Change.series)
        .options(contains_eager(Change.series))
        .order_by(Change.withdrawn, REGRESSIONS_FIRST, Change.size.desc(), Change.id)
    )


def lead_change(db: Session, incident: Incident) -> Change:
    return db.scalars(select_changes(incident).limit(1)).one()


def events_of(db: Session, incident: Incident) -> Sequence[Event]:
    return events_between(db, incident.start, incident.time, [incident.system])


def describe_incident(db: Session, incident: Incident, lead: Change | None = None) -> IncidentRecord:
    """`lead` is the change to speak of, by default the largest regression."""
    lead = lead or lead_change(db, incident)
    count = db.execute(select(func.count()).where(Change.incident_id == incident.id, ~Change.withdrawn)).scalar_one()
    step = describe_step(lead.before, lead.after, lead.series.unit)
    events = [event.title for event in events_of(db, incident)]
    return IncidentRecord(
        id=incident.id,
        system=incident.system,
        channel=incident.channel,
        time=incident.time,
        kind=kind_of(lead.before, lead.after, lead.series.better),
        summary=f"On {incident.system}, {series_label(lead.series)} {step}.",
        cause=describe_cause(lead.facts, events, max(count - 1, 0), lead.only_node),
        series_id=lead.series_id,
        change_count=count,
        state=incident.state,
        ticket=incident.ticket,
        note=incident.note,
        triaged_by=incident.triaged_by,
        triaged_at=incident.triaged_at,
    )
