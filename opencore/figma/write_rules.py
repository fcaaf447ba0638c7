"""What a write must satisfy, whether it comes through the Plugin API, from JSX or in a script's batch."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from opencore.document import PROPERTIES, Props, references
from opencore.document.node_types import GROUPS, SCENE
from opencore.document.variables import BOUND_LISTS
from opencore.errors import InvalidValueError

if TYPE_CHECKING:
    from opencore.figma.api import FigmaAPI

SMALLEST_LENGTH = 0.01

WRITERS: dict[tuple[str, str], Callable[[Any, str, Any], None]] = {}
"""By node type and property: what carries out a write that has side effects in Figma."""


def has_side_effects(type: str, name: str) -> bool:
    """Whether the write must go through a node, and cannot just be stored."""
    return (type, name) in WRITERS


def checked_value(figma: FigmaAPI, name: str, value: Any) -> Any:
    """The value as it is stored. The variables, images and nodes that it names are looked up."""
    value = PROPERTIES[name].kind(value)
    if name in BOUND_LISTS:
        for item in value:
            _check_references(figma, name, item)
    return value


def _check_references(figma: FigmaAPI, name: str, item: Props) -> None:
    if "boundVariables" in item or "gradientStops" in item:
        for id in references({name: [item]}):
            variable = figma.variables.variable(id)
            if item.get("type") == "SOLID":
                variable.check_paint(item)
    elif "sourceNodeId" in item:
        item["sourceNodeId"] = figma.node(item["sourceNodeId"], SCENE).id
    elif (key := item.get("imageHash")) and figma.document.blobs.get(key) is None:
        figma.document.warn(f'There is no image with the hash "{key}", so the paint draws nothing.')


def least_length(type: str, name: str) -> float:
    """Of the `width` or `height` of a node of this type."""
    return 0 if type == "VECTOR" or type in GROUPS or (type, name) == ("LINE", "height") else SMALLEST_LENGTH


def checked_length(type: str, name: str, length: Any) -> float:
    """The `width` or `height` of a node of this type."""
    value: float = PROPERTIES[name].kind(length)
    if type == "LINE" and name == "height":
        if value:
            raise InvalidValueError("a line's height must be 0. Set its strokeWeight instead")
    elif value < least_length(type, name):
        raise InvalidValueError(f"the {name} must be at least {SMALLEST_LENGTH}, got {value}")
    return value
