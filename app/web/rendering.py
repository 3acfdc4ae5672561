"""Templates, and the few functions that they all use."""

from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

import humanize
from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.analysis.units import quantity
from app.auth.sign_ins import csrf_token
from app.fields import now
from app.web.access import COOKIE


def url(request: Request, path: str, /, **query: object) -> str:
    """A link to one of our pages, under the site's path prefix. A list repeats its key; None is left out."""
    given = {name: value for name, value in query.items() if value is not None}
    return f"{request.app.root_path}{quote(path)}?{urlencode(given, doseq=True)}".removesuffix("?")


def redirect(request: Request, path: str, /, **query: object) -> RedirectResponse:
    return RedirectResponse(url(request, path, **query), status_code=303)


def render(request: Request, template: str, /, status_code: int = 200, **values: Any) -> HTMLResponse:
    page = templates.get_template(template).render(
        request=request,
        url=lambda path, /, **query: url(request, path, **query),
        actor=getattr(request.state, "actor", None),
        csrf=csrf_token(request.cookies.get(COOKIE, "")),
        banner=request.app.state.config.banner,
        **values,
    )
    return HTMLResponse(page, status_code)


def ago(time: datetime) -> str:
    return humanize.naturaltime(now() - time)


templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters |= {"quantity": quantity, "ago": ago}
