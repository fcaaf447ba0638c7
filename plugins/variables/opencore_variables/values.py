"""Variable values as callers type them, and as results show them."""

from __future__ import annotations

import json
from typing import Annotated, Any, TypeVar

from opencore import FigmaAPI, Param
from opencore.document import is_alias, to_hex
from opencore.errors import NotFoundError, show
from opencore.figma import Style, Variable, VariableCollection
from opencore.paging import paged

Asset = TypeVar("Asset", Variable, VariableCollection, Style)
Value = Annotated[str, Param("A value, or a variable's id to alias it", format="json")]


def existing(asset: Asset) -> Asset:
    """A `.fig` keeps a deleted variable, collection or style for the layers that still use it."""
    if is_deleted(asset):
        raise NotFoundError(
            f"{show(asset.name)} was deleted, and stays only for the layers that use it. Choose another."
        )
    return asset


def is_deleted(asset: Variable | VariableCollection | Style) -> bool:
    return any(each.props.get("deleted") for each in (asset.record, *asset.record.ancestors()))


def deletion(variable: Variable) -> dict[str, bool]:
    return {"deleted": True} if is_deleted(variable) else {}


def typed_value(figma: FigmaAPI, type: str, text: str) -> Any:
    """What `set_value_for_mode` takes. In a STRING variable, all but an alias stays text."""
    if text.startswith("VariableID:"):
        return existing(figma.variables.variable(text))
    if text.startswith("{") and text.endswith("}"):
        try:
            value = json.loads(text)
        except ValueError:  # Design-token files write an alias as {name}.
            return text if type == "STRING" else existing(figma.variables.variable(text[1:-1]))
        if is_alias(value) or type != "STRING":
            return value
    return text


def shown(figma: FigmaAPI, value: Any) -> Any:
    """Colours as hex, numbers rounded, and aliases with their variable's name."""
    if is_alias(value):
        target = figma.variables.get_variable_by_id(value["id"])
        return dict(value) | ({"name": target.name} | deletion(target) if target else {})
    if isinstance(value, dict):
        is_color = value.keys() >= {"r", "g", "b"}
        return to_hex(value) if is_color else {key: shown(figma, item) for key, item in value.items()}
    if isinstance(value, list):
        return [shown(figma, item) for item in value]
    return round(value, 4) if isinstance(value, float) else value


def brief(variable: Variable) -> dict[str, Any]:
    return variable.summary() | {"valuesByMode": shown(variable.figma, variable.values_by_mode)}


def listing(key: str, entries: list[Any], limit: int | None, offset: int) -> dict[str, Any]:
    return {"count": len(entries)} | paged(key, entries, limit, offset)
