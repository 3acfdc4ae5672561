"""Uploading a raw file."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.routing import APIRoute

from app.database import OUTAGES
from app.errors import Busy
from app.exchange.importing import Imported, ImportOptions, read_upload, store_upload, stored_uenvs
from app.web.access import Ingester
from app.web.context import RawBody, SiteConfig, SiteDatabase

ANY_FILE = {"required": True, "content": {"application/octet-stream": {"schema": {"type": "string"}}}}


class AsksToRetry(APIRoute):
    """ReFrame's httpjson handler tries again only after a 429, and loses the record on a 503."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_or_ask_to_retry(request: Request) -> Response:
            try:
                return await handle(request)
            except OUTAGES:
                raise Busy("the database is not available; try again shortly") from None

        return handle_or_ask_to_retry


router = APIRouter(tags=["files"], route_class=AsksToRetry)


@router.post("/import", openapi_extra={"requestBody": ANY_FILE})
def import_file(
    actor: Ingester,
    body: RawBody,
    options: Annotated[ImportOptions, Query()],
    database: SiteDatabase,
    config: SiteConfig,
) -> Imported:
    """Store the results in a file, all or nothing. Sending it again adds only what was missing."""
    with database.reading() as db:
        uenvs = stored_uenvs(db)
    reading, runs = read_upload(body, options, config, uenvs)
    actor.require_systems(run.system for run in runs)
    with database.writing() as db:
        return store_upload(db, reading, runs, options)
