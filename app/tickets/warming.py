"""Walks new results ahead of the question, so that the first visitor of the morning does not wait for every ticket."""

import time
from contextlib import suppress
from typing import NoReturn

from app.database import OUTAGES, Database
from app.isolation import isolated
from app.tickets.judging import judge
from app.tickets.store import all_tickets

PAUSE_SECONDS = 30


def keep_verdicts_warm(database: Database) -> NoReturn:
    while True:
        with suppress(*OUTAGES):
            warm_verdicts(database)
        time.sleep(PAUSE_SECONDS)


def warm_verdicts(database: Database) -> None:
    with database.reading() as db:
        for ticket in all_tickets(db):
            with isolated(f"judge the ticket {ticket.key}"):
                judge(db, ticket.definition)
