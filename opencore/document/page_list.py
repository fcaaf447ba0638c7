"""Which pages the user sees, and which of them is open."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from opencore.document.document import Document
    from opencore.document.record import Record


def pages(document: Document) -> list[Record]:
    """All but the hidden ones, which hold deleted and imported components."""
    return [page for page in document.root.children if not page.props.get("internal")]


def current_page(document: Document) -> Record:
    page = document.records.get(document.view.get("page", ""))
    if page is not None and page.type == "PAGE":
        return page
    first = document.root.children[0]
    return pages(document)[0] if first.props.get("internal") else first
