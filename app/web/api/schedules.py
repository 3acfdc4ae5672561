"""The config's schedules. Over HTTP they can only be paused and resumed."""

from fastapi import APIRouter

from app.auth.actor import Actor
from app.config.file import Config
from app.database import Database
from app.fields import Name
from app.jobs.schedules import ScheduleRecord, describe_schedule, describe_schedules, get_schedule, set_paused
from app.web.access import Operator
from app.web.context import Reader, SiteConfig, SiteDatabase
from app.web.paging import Page

router = APIRouter(tags=["jobs"])


@router.get("/schedules")
def list_schedules(db: Reader, config: SiteConfig) -> Page[ScheduleRecord]:
    return Page(items=describe_schedules(db, config))


@router.put("/schedules/{name:path}/pause")
def pause(actor: Operator, name: Name, database: SiteDatabase, config: SiteConfig) -> ScheduleRecord:
    """Jobs that it has already asked for go on."""
    return _switch(actor, name, database, config, paused=True)


@router.delete("/schedules/{name:path}/pause")
def resume(actor: Operator, name: Name, database: SiteDatabase, config: SiteConfig) -> ScheduleRecord:
    return _switch(actor, name, database, config, paused=False)


def _switch(actor: Actor, name: str, database: Database, config: Config, paused: bool) -> ScheduleRecord:
    schedule = get_schedule(config, name)
    actor.require_systems([schedule.system])
    with database.writing() as db:
        set_paused(db, schedule, actor.name if paused else None)
        return describe_schedule(db, schedule)
