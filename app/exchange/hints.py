"""What the site and the sender together know about a file before it is read."""

from collections.abc import Iterable
from zoneinfo import ZoneInfo

from app.config.file import Config
from app.formats.options import ReadOptions
from app.formats.source import Hints


def hints_for(
    options: ReadOptions, config: Config, lines_before: int | None, stored_uenvs: Iterable[str] = ()
) -> Hints:
    return Hints(
        param_aliases=config.param_aliases,
        known_uenvs=[*(uenv.label for system in config.systems.values() for uenv in system.uenvs), *stored_uenvs],
        unit=options.unit,
        timezone=ZoneInfo(options.timezone) if options.timezone else None,
        date_order=options.date_order,
        decimal=options.decimal,
        lines_before=lines_before or 0,
    )
