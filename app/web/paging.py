"""Lists in the API: a page of items, and the cursor of the next page."""

from collections.abc import Callable
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Query
from pydantic import BaseModel
from sqlalchemy import Select
from sqlalchemy.orm import InstrumentedAttribute, Session

from app import limits

Item = TypeVar("Item")


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = None


class Pager:
    def __init__(self, cursor: int | None, limit: int) -> None:
        self.cursor, self.limit = cursor, limit

    def page(
        self,
        db: Session,
        query: Select[Any],
        key: InstrumentedAttribute[int],
        describe: Callable[[list[Any]], list[Item]],
        newest_first: bool = False,
    ) -> Page[Item]:
        """One page of `query` in order of `key`. `describe` turns its rows into items."""
        if self.cursor is not None:
            query = query.where(key < self.cursor if newest_first else key > self.cursor)
        rows = list(db.scalars(query.order_by(key.desc() if newest_first else key).limit(self.limit + 1)))
        shown = rows[: self.limit]
        return Page(items=describe(shown), next=str(getattr(shown[-1], key.key)) if len(rows) > self.limit else None)


async def _pager(
    cursor: Annotated[int | None, Query(ge=0, le=limits.LARGEST_ID, description="`next` of the last page")] = None,
    limit: Annotated[int, Query(ge=1, le=limits.PAGE_SIZE)] = 100,
) -> Pager:
    return Pager(cursor, limit)


PageNumber = Annotated[int, Query(ge=1, le=100_000)]
Paging = Annotated[Pager, Depends(_pager)]
