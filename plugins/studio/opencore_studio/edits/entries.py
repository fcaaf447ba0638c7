"""One entry of a list of paints, effects or layout guides. The others, and its other fields, stay as they now are."""

from __future__ import annotations

import re
from base64 import b64decode
from itertools import pairwise
from math import atan2, degrees
from typing import Any, Literal, NamedTuple

from opencore import FigmaAPI, InvalidValueError, Node, NotFoundError
from opencore.document import parse_color
from opencore.figma import MIXED, to_json
from opencore.geometry import from_rows, multiply, rotation, to_rows, translation
from opencore_studio import wording
from opencore_studio.edits.base import Done, edit
from opencore_studio.edits.entry_types import NEW_ENTRIES, Entry, converted
from opencore_studio.edits.spans import Span, read, write

ListName = Literal["fills", "strokes", "effects", "backgrounds", "layoutGrids"]

_NAMES_ALPHA = re.compile(r"^#?([\da-f]{4}){1,2}$|/|(,.*){3}", re.IGNORECASE)


class Place(NamedTuple):
    """An entry as the user saw it. The list may have changed since."""

    name: ListName
    at: int
    length: int
    was: Entry

    def find(self, entries: list[Entry]) -> int:
        if len(entries) != self.length and entries[self.at : self.at + 1] != [self.was]:
            if self.was in entries:
                return entries.index(self.was)
            if len(entries) < self.length:
                raise NotFoundError("It has been removed meanwhile.")
        return self.at


def _entries(node: Node, name: str, span: Span) -> list[Entry]:
    entries = read(node, name, span)
    return [] if entries is MIXED else to_json(entries)


@edit()
def add_entry(figma: FigmaAPI, nodes: list[Node], name: ListName, span: Span = None) -> Done:
    """Where the layers' lists differ, it replaces them all."""
    lists = [_entries(node, name, span) for node in nodes]
    shared = lists[0] if all(each == lists[0] for each in lists) else []
    for node in nodes:
        write(node, name, [*shared, NEW_ENTRIES[name]], span)
    return Done(wording.changed([name], wording.layers(nodes)))


@edit()
def change_entry(
    figma: FigmaAPI,
    nodes: list[Node],
    place: Place,
    action: Literal["set", "toggle", "remove", "raise", "bind", "add_stop", "remove_stop", "image"] = "set",
    path: tuple[str | int, ...] = (),
    value: Any = None,
    span: Span = None,
) -> Done:
    """`path` leads to the field that takes `value`."""
    for node in nodes:
        entries = _entries(node, place.name, span)
        try:
            _change(figma, entries, place.find(entries), action, path, value)
        except (LookupError, TypeError):
            raise NotFoundError("It has been changed meanwhile. Try again.") from None
        write(node, place.name, entries, span)
    return Done(wording.changed([place.name], wording.layers(nodes)))


def _change(figma: FigmaAPI, entries: list[Entry], at: int, action: str, path: tuple[Any, ...], value: Any) -> None:
    entry = entries[at]
    match action, path:
        case "remove", _:
            del entries[at]
        case "raise", _:
            entries.insert(at + 1, entries.pop(at))
        case "toggle", _:
            entry["visible"] = not entry.get("visible", True)
        case "image", _:
            image = figma.create_image(b64decode(value))
            entries[at] = converted(entry, "IMAGE") | {"imageHash": image.hash}
        case "bind", _:
            entries[at] = _bound(figma, entry, str(path[0]), value)
        case "add_stop", _:
            _add_stop(entry["gradientStops"])
        case "remove_stop", _:
            del entry["gradientStops"][value]
        case "set", ("type" | "pattern" | "blurType",):
            entries[at] = converted(entry, value)
        case "set", ("angle",):
            entry["gradientTransform"] = _turned(entry["gradientTransform"], value)
        case _:
            _set_field(entry, path, value)
    entry.get("gradientStops", []).sort(key=lambda stop: stop["position"])


def _set_field(entry: Entry, path: tuple[Any, ...], value: Any) -> None:
    """A value that is typed in no longer follows its variable."""
    holders: list[Any] = [entry]
    for key in path[:-1]:
        holders.append(holders[-1][key])
    holder, name = holders[-1], path[-1]
    if name in ("color", "secondaryColor") and isinstance(value, str):
        value = _typed_color(value, holder, name)
    holder[name] = value
    for each, key in zip(holders, path, strict=True):
        if isinstance(each, dict):
            each.get("boundVariables", {}).pop(f"offset{name.upper()}" if key == "offset" else key, None)
    if name == "noiseSize":
        entry.pop("noiseSizeVector", None)


def _typed_color(text: str, holder: Entry, name: str) -> dict[str, float]:
    """It changes the opacity only if it names one."""
    text = re.sub(r"^[\da-f]{3}$", r"#\g<0>", text.strip(), flags=re.IGNORECASE)
    color = dict(parse_color(text))
    names_alpha = color["a"] < 1 or _NAMES_ALPHA.search(text)
    if holder.get("type") != "SOLID":
        return color if names_alpha else color | {"a": holder[name].get("a", 1)}
    if names_alpha:
        holder["opacity"] = color["a"]
    return color | {"a": 1}


def _bound(figma: FigmaAPI, entry: Entry, field: str, variable: str | None) -> Entry:
    api = figma.variables
    target = api.variable(variable) if variable else None
    if entry.get("type") == "SOLID":
        return dict(api.set_bound_variable_for_paint(entry, field, target))
    bind = api.set_bound_variable_for_layout_grid if "pattern" in entry else api.set_bound_variable_for_effect
    return dict(bind(entry, field, target))


def _add_stop(stops: list[Entry]) -> None:
    """In the middle of the widest gap, with the colour that is there."""
    pairs = list(pairwise(stops)) or [(stops[0], stops[0] | {"position": 1})]
    first, second = max(pairs, key=lambda pair: pair[1]["position"] - pair[0]["position"])
    color = {channel: (first["color"][channel] + second["color"][channel]) / 2 for channel in "rgba"}
    stops.append({"position": (first["position"] + second["position"]) / 2, "color": color})


def _turned(rows: list[list[float]], angle: Any) -> list[list[float]]:
    """The gradient, turned about the layer's centre to run at `angle`: 0° to the right, and 90° down."""
    if not isinstance(angle, int | float):
        raise InvalidValueError("An angle is a number of degrees.")
    turn = rotation(angle - degrees(atan2(rows[0][1], rows[0][0])))
    return to_rows(multiply(from_rows(rows), multiply(translation(0.5, 0.5), multiply(turn, translation(-0.5, -0.5)))))
