"""A worker's heartbeat comes through the broker, so it also stops when the worker is alive but deaf."""

from app.jobs.heartbeats import BEAT_SECONDS, beat
from workers.site import Site
from workers.tasks import task


@task(every=BEAT_SECONDS)
def record_heartbeat(site: Site) -> None:
    with site.database.writing() as db:
        beat(db, "worker")


@task(every=300)
def prune_broker(site: Site) -> None:
    site.broker.forget_delivered()
