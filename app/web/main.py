"""Puts the web application together. Every module in api/ and pages/ contributes its `router`."""

from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules
from types import ModuleType

from fastapi import APIRouter, Depends, FastAPI
from starlette.middleware.sessions import SessionMiddleware

from app.auth.tokens import digest
from app.config.file import Config
from app.database import Database
from app.settings import Settings
from app.web import api, pages, problems
from app.web.access import may_read
from app.web.assets import serve_assets
from app.web.guards import Guards
from app.web.prefix import API_PREFIX, UnderPrefix

BUSIEST = ("runs", "series")  # FastAPI tries the routes one by one


def create_app(settings: Settings, config: Config, database: Database) -> FastAPI:
    app = FastAPI(
        title="Reprowatch",
        version=version("reprowatch"),
        docs_url=None,
        redoc_url=None,
    )
    app.state.settings, app.state.config, app.state.database = settings, config, database
    for router in _routers(api):
        app.include_router(router, prefix=API_PREFIX, dependencies=[Depends(may_read)], responses=problems.DOCUMENTED)
    for router in _routers(pages):
        app.include_router(router, dependencies=[Depends(may_read)], include_in_schema=False)
    serve_assets(app)
    problems.handle_errors(app)
    if config.oidc:
        # Holds a sign-in's state while the browser is with the provider. Every web process derives the same key.
        app.add_middleware(
            SessionMiddleware,
            secret_key=digest(f"sign-in state {config.oidc.client_secret.read()}").hex(),
            session_cookie="reprowatch-oidc",
            max_age=900,
            path=f"{settings.path_prefix}/sign-in",
            https_only=settings.public_url.startswith("https:"),
        )
    app.add_middleware(Guards)
    app.add_middleware(UnderPrefix, prefix=settings.path_prefix)
    return app


def _routers(package: ModuleType) -> Iterator[APIRouter]:
    for module in sorted(iter_modules(package.__path__), key=lambda module: module.name not in BUSIEST):
        yield import_module(f"{package.__name__}.{module.name}").router
