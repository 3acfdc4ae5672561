"""Styles and scripts, all served from our own origin."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles


def serve_assets(app: FastAPI) -> None:
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
