"""Newly published uenv images: which to pull, and what to measure in them."""

from contextlib import suppress

from pydantic import BaseModel, ValidationError
from sqlalchemy import select
from sqlalchemy.orm import Session

from app.analysis.criteria import Where
from app.config.checks import Check
from app.config.fields import Word
from app.config.file import Config
from app.config.params import canonical
from app.config.schedules import JobRequest
from app.config.systems import System
from app.errors import Refused, explain
from app.fields import now
from app.jobs.requesting import Origin, request_jobs
from app.jobs.systems import system_state
from app.jobs.tables import UenvImage
from app.tickets.store import open_tickets


class Published(BaseModel):
    name: Word
    version: Word
    tag: Word
    digest: Word
    date: str

    @property
    def label(self) -> str:
        return f"{self.name}/{self.version}:{self.tag}"


class Listing(BaseModel):
    records: list[Published]


def note_published(db: Session, name: str, system: System, listing_json: str) -> None:
    """At the first look at a pattern only its newest image is wanted; from then on, every new one."""
    try:
        listing = Listing.model_validate_json(listing_json[listing_json.find("{") :])
    except ValidationError as invalid:
        raise Refused(f"cannot read the answer of `uenv image find`: {explain(invalid.errors())}") from None
    system_state(db, name).uenvs_checked = now()
    known = {image.label: image for image in db.scalars(select(UenvImage).filter_by(system=name))}
    by_label = {found.label: found for found in sorted(listing.records, key=lambda found: (found.date, found.label))}
    for pattern in (uenv for uenv in system.uenvs if uenv.is_pattern):
        fitting = [found for found in by_label.values() if pattern.covers(found.label)]
        first_look = not any(map(pattern.covers, known))
        for found in fitting:
            image = known.setdefault(found.label, UenvImage(system=name, label=found.label))
            if image.digest != found.digest:
                image.digest, image.published = found.digest, found.date
                image.state = "old" if first_look and found is not fitting[-1] else "wanted"
                db.add(image)


def wanted_images(db: Session, name: str) -> list[UenvImage]:
    return list(db.scalars(select(UenvImage).filter_by(system=name, state="wanted")))


def note_pulled(db: Session, config: Config, image: UenvImage) -> None:
    """Ask for the jobs that every open ticket needs in this image, controls included."""
    db.merge(image).state = "pulled"
    for ticket in open_tickets(db):
        definition = ticket.definition
        if not definition.covers(image.system, image.label):
            continue
        for criterion in definition.criteria:
            if check := config.all_checks.get(criterion.check):
                for part in filter(None, (criterion, criterion.control)):
                    with suppress(Refused):  # a ticket may be about params or systems that we cannot run
                        _request(db, config, image, check, part.where, ticket.key)


def _request(db: Session, config: Config, image: UenvImage, check: Check, where: Where, ticket: str) -> None:
    for params in check.combinations(_runnable_values(check, where)):
        values = {name: [value] for name, value in params.items()}
        request = JobRequest(check=check.name, system=image.system, uenv=image.label, params=values)
        # Tickets that need the same job share it.
        key = f"uenv {image.system} {image.label} {image.digest} {check.name} {sorted(params.items())}"
        reason = f"The uenv {image.label} is new, and {ticket} is open."
        request_jobs(db, config, request, Origin(reason, automatic=True, key=key))


def _runnable_values(check: Check, where: Where) -> dict[str, list[str]]:
    """Other names in `where` are measurements' params. An optional param is left out where that matches."""
    values: dict[str, list[str]] = {}
    for name in where.keys() & check.params.keys():
        if None in where[name] and name not in check.defaults:
            continue
        values[name] = []
        for text in filter(None, where[name]):
            with suppress(ValueError):
                values[name].append(canonical(check.params[name], text))
    return values
