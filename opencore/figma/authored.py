"""Tells what was authored from what merely follows. A `.fig` spells out the latter, and edits pin it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from opencore.document import STYLE_TYPES, Props, Row
from opencore.document.layering import FONT_FIELDS
from opencore.document.node_types import GROUPS, SCENE
from opencore.document.variables import STYLED
from opencore.layout.sizing import fills, hugs, in_flow

IMPORTED = frozenset({"storedText", "storedValues", "storedBoxes", "foreign"})
"""What a format keeps for itself. It differs between any two saves of a `.fig`, and is nobody's edit."""
_SIZING = ("layoutMode", "primaryAxisSizingMode", "counterAxisSizingMode")


def derived(row: Row, row_of: Callable[[str], Row | None]) -> set[str]:
    """The properties whose stored values follow from others."""
    names = {*IMPORTED, "constraintBase", *supplied(row.props)}
    if row.props.get("autoRename"):
        names.add("name")
    if row.type in SCENE:
        main = row_of(row.props.get("componentId", ""))
        values = row.props if main is None else {k: v for k, v in main.props.items() if k in _SIZING} | row.props
        parent = row_of(row.parent or "")
        flows = parent is not None and in_flow(values | {"visible": True}, parent.props)
        filling = fills(values, parent.props["layoutMode"]) if parent and flows else (False, False)
        for name, hugging, fill in zip(("width", "height"), hugs(row.type, values), filling, strict=True):
            names.update([name] if hugging or fill or row.type in GROUPS else ())
        names.update(("x", "y") if flows else ())
    return names


def supplied(props: Props) -> set[str]:
    """The properties that a style or a variable gives."""
    bound = {"fontName" if field in FONT_FIELDS else field for field in props.get("bindings", ())}
    return bound.union(*(STYLED[key] for key in STYLE_TYPES if props.get(key)))


def without_bound(item: Any) -> Any:
    """A paint, effect or grid without the fields that variables give."""
    bound = set(item.get("boundVariables", ()))
    bound |= {"opacity"} if bound and item.get("type") == "SOLID" else set()
    return {
        key: list(map(without_bound, value)) if key == "gradientStops" else value
        for key, value in item.items()
        if key not in bound
    }
