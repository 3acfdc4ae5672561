"""The REST reference, as Swagger UI from our own origin."""

from fastapi import APIRouter, Request, Response

from app.web.rendering import render

router = APIRouter()


@router.get("/docs")
def docs(request: Request) -> Response:
    return render(request, "docs.html")
