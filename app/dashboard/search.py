"""Finds checks, systems, nodes and runs by name. Nodes and job ids match from their start, which an index can seek."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from app import limits
from app.results.tables import RunNode, StoredRun, Variant

MOST_FOUND = 20


class Found(NamedTuple):
    checks: Sequence[str]
    systems: Sequence[str]
    uenvs: Sequence[str]
    nodes: list[tuple[str, StoredRun]]  # each with the run that arrived last
    runs: list[StoredRun]


def search(db: Session, text: str) -> Found:
    return Found(
        checks=_containing(db, Variant.check, text),
        systems=_containing(db, Variant.system, text),
        uenvs=_containing(db, Variant.uenv, text),
        nodes=_nodes(db, text) or _nodes(db, text.lower()),
        runs=_runs(db, text),
    )


def _containing(
    db: Session, column: InstrumentedAttribute[str] | InstrumentedAttribute[str | None], text: str
) -> list[str]:
    names = filter(None, db.scalars(select(column).distinct()))
    words = text.casefold().split()
    return sorted(name for name in names if all(word in name.casefold() for word in words))[:MOST_FOUND]


def _nodes(db: Session, prefix: str) -> list[tuple[str, StoredRun]]:
    found: list[tuple[str, StoredRun]] = []
    node = db.scalar(select(func.min(RunNode.node)).where(RunNode.node >= prefix))
    while node and node.startswith(prefix) and len(found) < MOST_FOUND:
        found.append((node, db.get_one(StoredRun, db.scalar(select(func.max(RunNode.run_id)).filter_by(node=node)))))
        node = db.scalar(select(func.min(RunNode.node)).where(RunNode.node > node))
    return found


def _runs(db: Session, text: str) -> list[StoredRun]:
    """By job id, or by the run's own number."""
    following = select(StoredRun).where(StoredRun.job_id >= text).order_by(StoredRun.job_id).limit(MOST_FOUND)
    runs = [run for run in db.scalars(following) if run.job_id and run.job_id.startswith(text)]
    is_id = text.isascii() and text.isdigit() and int(text) <= limits.LARGEST_ID
    numbered = db.get(StoredRun, int(text)) if is_id else None
    return [*runs, numbered] if numbered and numbered not in runs else runs
