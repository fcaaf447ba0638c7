"""Long lists, a page at a time."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Annotated, Any, TypeVar

from opencore.framework.tool import Param

__all__ = ["Limit", "Offset", "paged"]

T = TypeVar("T")

Limit = Annotated[int | None, Param(minimum=1)]
Offset = Annotated[int, Param(minimum=0)]


def paged(
    key: str, items: Sequence[T], limit: int | None, offset: int, show: Callable[[T], Any] | None = None
) -> dict[str, Any]:
    """The items asked for under `key`, each through `show`, and `nextOffset` where more follow."""
    end = len(items) if limit is None else offset + limit
    page = list(map(show, items[offset:end]) if show else items[offset:end])
    return {key: page, "nextOffset": end} if end < len(items) else {key: page}
