"""`reprowatch health`, for container health checks."""

from typing import Literal

import httpx2
import typer

from app.cli.site import open_database
from app.jobs.heartbeats import pulses
from app.settings import load_settings


def health(part: Literal["web", "worker", "scheduler"]) -> None:
    """Exit 0 if the server at REPROWATCH_URL answers, or a worker or scheduler was seen in the last minute; else 1."""
    settings = load_settings()
    if part == "web":
        try:
            healthy = httpx2.get(f"{settings.url.rstrip('/')}/healthz").is_success
        except httpx2.TransportError:
            healthy = False
    else:
        with open_database(settings).reading() as db:
            healthy = any(pulse.alive for pulse in pulses(db) if pulse.part == part)
    print(f"{part}: {'healthy' if healthy else 'not healthy'}")
    raise typer.Exit(0 if healthy else 1)
