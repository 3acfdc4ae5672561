"""The database, for commands that run on the server's machine and open it directly."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DatabaseError

from app import schema
from app.database import Database
from app.errors import Unavailable
from app.settings import Settings


def open_database(settings: Settings, migrate: bool = False) -> Database:
    database = Database(settings.database_url)
    with plain_errors(database):
        if migrate:
            schema.migrate(database)
        else:
            schema.require_current(database)
    return database


@contextmanager
def plain_errors(database: Database) -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        raise Unavailable(f"cannot use the database {database}: {str(error.orig).splitlines()[0]}") from None
