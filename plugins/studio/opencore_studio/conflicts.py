"""A conflict between the design and a proposal, in a designer's words."""

from __future__ import annotations

import re
from typing import Any

from opencore.geometry import format_number
from opencore.merging import Conflict
from opencore_studio import wording
from opencore_studio.view import JSON

_LONGEST_VALUE = 80
_ID = re.compile(r" \([\d:]+\)$")


def described(conflict: Conflict, chosen: str | None) -> JSON:
    name, within, layer = conflict.property.partition(" in ")
    words = wording.property_word(name) + within + _ID.sub("", layer)
    return {
        "key": conflict.key,
        "id": conflict.id,
        "title": f"{words[:1].upper()}{words[1:]} of {conflict.name}" if conflict.kind == "value" else conflict.name,
        "ours": _short(conflict.ours.value),
        "theirs": _short(conflict.theirs.value),
        "chosen": chosen,
    }


def _short(value: Any) -> str:
    text = _shown(value)
    return text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 1] + "…"


def _shown(value: Any) -> str:
    match value:
        case None | []:
            return "None"
        case bool():
            return "On" if value else "Off"
        case int() | float():
            return format_number(value, 2)
        case [*items]:
            return ", ".join(map(_shown, items))
        case {"type": str(type)}:
            return type.replace("_", " ").capitalize()
        case dict():
            return " ".join(map(_shown, value.values()))
    return str(value)
