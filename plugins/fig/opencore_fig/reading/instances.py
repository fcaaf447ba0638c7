"""Instances: what they change about their component, and the geometry that Figma derived for them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from opencore.document import CORNERS, PROPERTIES, Props, Record, inherited_props, overlay, rescaled, value_of
from opencore.layout import HELD, hugs
from opencore_fig import names
from opencore_fig.kept import alike
from opencore_fig.raw import Raw, id_of, real, size
from opencore_fig.reading.components import Components, Place, Places, assigned_text, key_path
from opencore_fig.reading.fields import read_fields
from opencore_fig.reading.held import held_lengths
from opencore_fig.reading.index import Index
from opencore_fig.reading.nodes import applicable, box_of, linear_of, sparse
from opencore_fig.reading.slots import slot_overrides
from opencore_fig.reading.text import departs_from_style, layout_of, read_text

INHERITED = frozenset(name for name in applicable("INSTANCE") if PROPERTIES[name].inherited)
MERGED = frozenset(name for name, each in PROPERTIES.items() if each.merges)
OVERRIDABLE = frozenset(name for name, each in PROPERTIES.items() if each.overridable)

_SINGLE = INHERITED - MERGED
_FALLING_BACK = frozenset(name for name, each in PROPERTIES.items() if each.fallback)
_LOOKS = frozenset(
    {"fills", "strokes", "effects", "opacity", "blendMode", "clipsContent", "cornerRadius", "cornerSmoothing"}
    | {"fillStyleId", "strokeStyleId", "effectStyleId", *CORNERS}
)
"""Figma takes these from the component unless an override lists them, whatever the instance's own fields say."""
_NOT_REPEATED = frozenset(
    {"reactions", "numberOfFixedChildren", "overlayPositionType", "overlayBackground", "overlayBackgroundInteraction"}
    | {*HELD}
)
_INSIDE_FIELDS = ("symbolData", "derivedSymbolData", "componentPropAssignments")

DerivedText = tuple[str, Raw]
"""A layer's path and its derived layout."""


class _Inside(NamedTuple):
    """What an instance says of its layers. Copies of an instance share it."""

    overrides: dict[str, Props]
    of_itself: list[Raw]
    """The overrides whose path ends at the instance."""
    assigned: Props
    boxes: Props
    values: Props
    texts: list[DerivedText]


def read_instance(
    index: Index, components: Components, id: str, dense: Props, main: Record | None
) -> tuple[Props, list[DerivedText]]:
    """Reduce the properties of an instance to those that it does not take from `main`."""
    node = index.nodes[id]
    scale = max(1e-3, size(node.get("symbolData", {}).get("uniformScaleFactor", 1)) or 1)
    inside = index.remembered(lambda: _read_inside(index, components, id, scale), *map(node.get, _INSIDE_FIELDS))
    chosen: Props = {}
    for raw in inside.of_itself:
        overlay(chosen, rescaled(read_override(index, components, raw, id, components.component_of(node)), scale))
    inherited = inherited_props(main, scale)
    own = _effective(node, sparse("INSTANCE", dense), inherited, chosen) if main else sparse("INSTANCE", dense)
    if main and index.edition > 1 and ("width" in chosen or not inherited.keys().isdisjoint(HELD)):
        own = {name: value for name, value in own.items() if name not in HELD} | held_lengths(index, id, own, main.id)
    props = _differences(own, inherited, chosen, _keeps_bindings(node))
    if main is None:
        index.warn(f'The component of the instance "{node.get("name", "")}" ({id}) is missing, so it is empty.')
    else:
        props["componentId"] = main.id
        if "name" in props and "name" not in chosen and props["name"] in _former_names(index, main):
            del props["name"]
    has_boxes = "derivedSymbolData" in node or not (inside.overrides or "width" in props)
    extras = {
        "scaleFactor": scale,
        "overridesByPath": {path: override for path, override in inside.overrides.items() if override},
        "propertyValues": (inside.assigned if main else {}) | chosen.get("propertyValues", {}),
        "storedBoxes": inside.boxes if has_boxes else None,
        "storedValues": inside.values,
    }
    return props | sparse("INSTANCE", extras), inside.texts


def _read_inside(index: Index, components: Components, id: str, scale: float) -> _Inside:
    """Figma keeps overrides at the component's scale, and we at the instance's."""
    places, of_itself = components.places(id), []
    overrides: dict[str, Props] = {}
    for path, raw in components.overrides(id).items():
        if not (place := path and places.find(path)):
            continue
        if place.path:
            override = read_override(index, components, raw, place.id, place.component)
            overlay(overrides.setdefault(place.path, {}), rescaled(override, scale))
        else:
            of_itself.append(raw)
    for raw, at in components.assigning(id, places) if index.edition > 1 else ():
        for layer, implied in (
            *_styled_values(index, components, raw, at),
            *slot_overrides(index, components, raw, at),
        ):
            overlay(overrides.setdefault(layer, {}), rescaled(implied, scale))
    boxes, values, texts = _derived(index, id, places)
    _keep_swapped_sizes(index, overrides, boxes, scale)
    return _Inside(overrides, of_itself, places.start.assigned, boxes, values, texts)


def _styled_values(index: Index, components: Components, raw: Raw, place: Place) -> Iterator[tuple[str, Props]]:
    """The value of a text property may have ranges. Here those are overrides of the layers that show it."""
    for each in raw.get("componentPropAssignments", ()):
        text = assigned_text(each)
        key = components.keys(place.component).get(id_of(each["defID"])) if "defID" in each else None
        if key and (text.get("styleOverrideTable") or len(text.get("lines", ())) > 1):
            for id in components.followers(place.component, "characters", key):
                if "textRuns" in (props := read_text(index, text, index.nodes[id])):
                    yield f"{place.path};{id}".lstrip(";"), {name: props[name] for name in ("characters", "textRuns")}


def _effective(node: Raw, own: Props, inherited: Props, chosen: Props) -> Props:
    """Figma repeats the component's values on an instance, where generators leave them out or stale."""
    is_bare = "strokeWeight" not in node or ("layoutMode" in inherited and "stackMode" not in node)
    absent = (_SINGLE - own.keys()) | {"strokeAlign"} if is_bare else _NOT_REPEATED - own.keys()
    taken = _LOOKS | absent | (frozenset() if "size" in node else {"width", "height"})
    layered = dict(inherited)
    overlay(layered, chosen)
    kept = {name: value for name, value in own.items() if name not in taken}
    return kept | sparse("INSTANCE", {name: layered[name] for name in taken & layered.keys()})


def _former_names(index: Index, main: Record) -> list[str]:
    owner = main.parent if main.parent and main.parent.type == "COMPONENT_SET" else main
    entries = index.nodes[owner.id].get("pluginData", ())
    return [
        each.get("value")
        for each in entries
        if (each.get("pluginID"), each.get("key")) == (names.KEEPER_ID, names.FORMER_NAME)
    ]


def read_override(index: Index, components: Components, raw: Raw, id: str, component: str | None) -> Props:
    """Of the layer `id`, which shows `component` if it is an instance."""
    type, source = index.types[id], index.nodes[id]
    props = read_fields(index, raw, source)
    if "size" in raw:
        props["width"], props["height"] = size(raw["size"]["x"]), size(raw["size"]["y"])
    if "characters" in raw.get("textData", ()):
        if "lines" in raw["textData"]:  # They replace the source's, also where they are plain.
            replaced = read_text(index, source.get("textData", {}), source)
            props |= {name: PROPERTIES[name].default for name in names.LINE_PROPERTIES if name in replaced}
        props |= read_text(index, raw["textData"], source | raw)
    if departs_from_style(raw):
        props.pop("textStyleId", None)
    if swap := index.target(raw.get("overriddenSymbolID"), "COMPONENT"):
        props["componentId"] = swap
    if assigned := components.assignments(raw, component):
        props["propertyValues"] = assigned
    allowed = applicable(type)
    return {name: value for name, value in props.items() if name in allowed and name in OVERRIDABLE}


def _keep_swapped_sizes(index: Index, overrides: dict[str, Props], boxes: Props, scale: float) -> None:
    """Figma may leave a swapped layer at the old component's size, with no override to say so."""
    for path, override in overrides.items():
        if "componentId" in override and "width" not in override:
            sides = (box_of(index.nodes[id])[2:] for id in (path.rpartition(";")[2], override["componentId"]))
            for name, derived, old, new in zip(
                ("width", "height"), boxes.get(path, [None] * 4)[2:], *sides, strict=True
            ):
                if old != new and (derived is None or alike(derived, old * scale)):
                    override[name] = old * scale


def _keeps_bindings(node: Raw) -> bool:
    return node.keys().isdisjoint(names.CONSUMPTION_MAPS)


def _differences(own: Props, inherited: Props, chosen: Props, keeps_bindings: bool) -> Props:
    """`chosen` are the values that Figma calls overrides."""
    bound, was_bound = own.get("bindings", {}), inherited.get("bindings", {})
    props = {name: value for name, value in own.items() if name not in INHERITED}
    unlike = {name for name in own.keys() | inherited.keys() if own.get(name) != inherited.get(name)}
    for name in (
        unlike.union(chosen, was_bound, _FALLING_BACK) & (own.keys() | inherited.keys() | chosen.keys()) & _SINGLE
    ):
        value, style = value_of(own, name), PROPERTIES[name].style
        if name in was_bound and name not in bound and (name in chosen or not keeps_bindings):
            props[name] = value
        elif name in was_bound or (style and own.get(style) and own[style] == inherited.get(style)):
            continue
        elif not alike(value, value_of(inherited, name)) or (name in chosen and name not in ("width", "height")):
            props[name] = value
    for name in list(props):  # A write clears what it supersedes, so that is spelled out again.
        props |= {part: own[part] for part in PROPERTIES[name].resets if part in own}
    for name in MERGED & own.keys():
        base = inherited.get(name, {})
        if added := {key: value for key, value in own[name].items() if base.get(key) != value or key in props}:
            props[name] = added
    for name, is_hugged in zip(("width", "height"), hugs("INSTANCE", own), strict=True):
        if is_hugged and name not in bound and name not in was_bound:  # The content gave that size, not an override.
            props.pop(name, None)
    return dict(sorted(props.items()))


def _derived(index: Index, id: str, places: Places) -> tuple[Props, Props, list[DerivedText]]:
    boxes: Props = {}
    values: Props = {}
    texts = []
    for raw in index.nodes[id].get("derivedSymbolData", ()):
        place = places.find(key_path(raw))
        if place is None or not place.path:
            continue
        matrix, extent = raw.get("transform"), raw.get("size")
        if matrix or extent:
            origin = [real(matrix["m02"]), real(matrix["m12"])] if matrix else [None, None]
            boxes[place.path] = origin + ([size(extent["x"]), size(extent["y"])] if extent else [None, None])
        if matrix and (linear := linear_of(raw)) != linear_of(index.nodes[place.id]):
            values.setdefault(place.path, {})["linear"] = linear
        if index.types[place.id] == "TEXT" and (layout := layout_of(raw)):
            texts.append((place.path, layout))
    return boxes, values, texts
