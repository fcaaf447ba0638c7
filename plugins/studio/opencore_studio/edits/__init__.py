"""What a person can do to layers. The page sends the intention, and it is worked out here on the document as it is.

An edit is a function of `figma`, the layers that it is aimed at, and its own arguments.
"""

from __future__ import annotations

from typing import Any

from pydantic import ValidationError

from opencore import FigmaAPI, NotFoundError
from opencore.errors import show
from opencore_studio.edits import (  # noqa: F401  Importing them fills EDITS.
    auto_layout,
    creating,
    design_system,
    entries,
    notes,
    placing,
    properties,
    structure,
    text,
)
from opencore_studio.edits.base import EDITS, Done
from opencore_studio.view import invalid_request

__all__ = ["EDITS", "carry_out"]


def carry_out(figma: FigmaAPI, name: str, ids: list[str], arguments: dict[str, Any]) -> Done:
    if name not in EDITS:
        raise NotFoundError(f"There is no edit {show(name)}. Reload the page.")
    nodes = [node for node in map(figma.get_node_by_id, dict.fromkeys(ids)) if node]
    if not nodes:
        raise NotFoundError("That layer has been deleted." if ids else "Select a layer first.")
    try:
        return EDITS[name].run(figma, nodes, **arguments)
    except ValidationError as error:
        raise invalid_request(error) from None
