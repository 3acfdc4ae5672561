"""Errors as RFC 9457 problem documents for programs, and as pages for people."""

import logging
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from app.database import OUTAGES
from app.errors import Refused, explain
from app.web.prefix import own_path
from app.web.rendering import redirect, render

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "1"}, 503: {"Retry-After": "5"}}


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    status: {"description": description, "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}}
    for status, description in {"4XX": "Refused; `detail` names the cause", "503": "The database is away"}.items()
}


def problem_document(status: int, detail: str) -> Response:
    problem = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    return JSONResponse(problem.model_dump(), status, HEADERS.get(status), MEDIA_TYPE)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refused)
    def refused(request: Request, error: Refused) -> Response:
        return _answer(request, error.status, str(error))

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> Response:
        # Each location starts with "body", "query" or "path".
        problems = [problem | {"loc": problem["loc"][1:] or problem["loc"]} for problem in error.errors()]
        return _answer(request, Refused.status, explain(problems))

    @app.exception_handler(HTTPException)
    def http_error(request: Request, error: HTTPException) -> Response:
        response = _answer(request, error.status_code, error.detail)
        response.headers.update(error.headers or {})
        return response

    @app.exception_handler(ClientDisconnect)
    def hung_up(request: Request, error: ClientDisconnect) -> Response:
        return problem_document(400, "the upload was interrupted")

    def database_away(request: Request, error: Exception) -> Response:
        log.warning("database unavailable: %s", getattr(error, "orig", error))
        return _answer(request, 503, "the database is not available; try again shortly")

    for outage in OUTAGES:
        app.add_exception_handler(outage, database_away)


def _answer(request: Request, status: int, detail: str) -> Response:
    if own_path(request).startswith("/api/") or "text/html" not in request.headers.get("accept", ""):
        return problem_document(status, detail)
    if status == 401 and request.method == "GET" and own_path(request) != "/sign-in":
        return redirect(request, "/sign-in", next=f"{quote(own_path(request))}?{request.url.query}".rstrip("?"))
    return render(request, "error.html", status_code=status, title=HTTPStatus(status).phrase, detail=detail)
