"""The view of a check that has many tests."""

from fastapi import APIRouter, Request, Response

from app.dashboard.suites import read_suite, suite_variants
from app.errors import NotFound
from app.fields import Name, RowId, Value
from app.web.context import Reader
from app.web.rendering import render

router = APIRouter()


@router.get("/suites")
def suite_page(
    request: Request, db: Reader, check: Name, system: Value = "", variant: RowId | None = None, test: Value = ""
) -> Response:
    variants = suite_variants(db, check)
    asked = [one for one in variants if variant == one.id or (variant is None and system in ("", one.system))]
    if not asked:
        raise NotFound(f"there are no results of {check}" + (f" on {system}" if system else ""))
    shown = asked[0]
    return render(request, "suite.html", variants=variants, variant=shown, suite=read_suite(db, shown), test=test)
