"""For load balancers and monitoring."""

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from sqlalchemy import select

from app.web.context import Reader
from app.web.metrics import SiteCollector

router = APIRouter()


@router.get("/healthz")
def health(db: Reader) -> dict[str, str]:
    db.execute(select(1))
    return {"status": "ok"}


@router.get("/metrics")
def metrics(db: Reader) -> Response:
    return Response(generate_latest(SiteCollector(db)) + generate_latest(REGISTRY), media_type=CONTENT_TYPE_LATEST)
