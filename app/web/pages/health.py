"""For load balancers and container health checks."""

from fastapi import APIRouter
from sqlalchemy import select

from app.web.context import Reader

router = APIRouter()


@router.get("/healthz")
def health(db: Reader) -> dict[str, str]:
    db.execute(select(1))
    return {"status": "ok"}
