"""Times that programs and people write without a zone."""

from datetime import UTC, datetime

from app.formats.reading import Reading
from app.formats.source import Hints


def with_zone(time: datetime, hints: Hints, reading: Reading) -> datetime:
    if time.tzinfo:
        return time
    if hints.timezone is None:
        reading.note("Times without a zone were read as UTC. The option timezone names another.")
    return time.replace(tzinfo=hints.timezone or UTC)


def iso_time(text: str | None) -> datetime | None:
    try:
        return datetime.fromisoformat((text or "").strip())
    except ValueError:
        return None
