"""What an instance changes about its component."""

from __future__ import annotations

from typing import NamedTuple

from opencore.document import Document, Props, Record, rescaled, value_of
from opencore_fig.raw import Raw, amended, vector
from opencore_fig.reading.components import key_path
from opencore_fig.reading.instances import INHERITED, MERGED, OVERRIDABLE
from opencore_fig.writing.components import write_assignments
from opencore_fig.writing.fields import amend_layer, stored_names
from opencore_fig.writing.output import Output
from opencore_fig.writing.text import CONTENT, write_text

_AT_ROOT = (INHERITED & OVERRIDABLE) - {"componentId", "overridesByPath", "propertyValues"}
_SIZE = frozenset({"width", "height"})


class OverriddenLayer(NamedTuple):
    """One overridden layer, at its component's scale."""

    record: Record
    stored: Props
    """What the override spells out."""
    values: Props
    """Everything in effect."""


def guid_path(out: Output, path: str) -> Raw:
    return {"guids": [out.override_key(id) for id in path.split(";")]}


def stored_by_path(out: Output, id: str, raws: list[Raw]) -> list[tuple[str | None, Raw]]:
    """Each partial node of an imported instance, with our path for it, or None where it leads nowhere."""
    if not raws:
        return []
    places = out.components.places(id)
    found = (places.find(keys) if (keys := key_path(raw)) else None for raw in raws)
    return [(place.path if place else None, raw) for place, raw in zip(found, raws, strict=True)]


def assigned_holders(document: Document, instance: Record) -> list[Record]:
    """The holders of slot content that a property's value can name: the first for each slot that there is."""
    shown = (each for each in reversed(instance.contents) if document.shown(each) is not each)
    return list({each.props["slotKey"]: each for each in shown}.values())[::-1]


def assigned_values(document: Document, instance: Record) -> dict[str, Props]:
    """By the path of the instance and of those nested in it: the values of properties, slots included."""
    layers = {"": instance.props, **value_of(instance.props, "overridesByPath")}
    assigned = {path: dict(layer["propertyValues"]) for path, layer in layers.items() if "propertyValues" in layer}
    for holder in assigned_holders(document, instance):
        path, _, key = holder.props["slotKey"].rpartition(";")
        assigned.setdefault(path, {})[key] = holder.id
    return assigned


def styled_texts(instance: Record | None, path: str) -> Props:
    """The ranges of the layers of a nested instance, which Figma keeps in the values of its text properties."""
    overrides = value_of(instance.props, "overridesByPath") if instance else {}
    return {
        at: each["textRuns"] for at, each in overrides.items() if "textRuns" in each and at.rpartition(";")[0] == path
    }


def _overrides(document: Document, instance: Record | None) -> dict[str, Props]:
    if instance is None:
        return {}
    root = {name: value for name, value in instance.props.items() if name in _AT_ROOT}
    overrides = {"": root, **value_of(instance.props, "overridesByPath")}
    for path, values in assigned_values(document, instance).items():
        overrides |= {path: overrides.get(path, {}) | {"propertyValues": values}} if path else {}
    return overrides


def _layer(document: Document, instance: Record | None, path: str, override: Props) -> OverriddenLayer | None:
    """None where the path no longer leads to a layer."""
    record = instance and (document.get(f"I{instance.id};{path}") if path else instance)
    if instance is None or record is None:
        return None
    source = record.source or document.records.get(value_of(instance.props, "componentId"), instance)
    values = document.values(record) | {name: override.get(name, {}) for name in MERGED}
    for name, side in zip(("width", "height"), document.box(record)[2:], strict=True):
        values[name] = override[name] if path and name in override else side
    values = rescaled(values, 1 / value_of(instance.props, "scaleFactor"))
    stored = {name: value_of(values, name) for name in stored_names(override, document.values(source))}
    if "textRuns" in override:  # Ranges are stored with their text.
        stored["characters"] = value_of(values, "characters")
    if "propertyValues" in stored and (ranges := styled_texts(instance, path)):
        stored["styledTexts"] = ranges
    # The box of a root that hugs or fills may change without any override.
    return OverriddenLayer(record, stored | {name: override[name] for name in _SIZE.intersection(override)}, values)


def write_symbol(out: Output, instance: Record, old: Record | None, raw: Raw) -> Raw:
    """The `SymbolData`. Stored overrides that lead nowhere stay for as long as the component does."""
    data, component = raw.get("symbolData", {}), value_of(instance.props, "componentId")
    is_swapped = old is None or value_of(old.props, "componentId") != component
    stored: dict[str, list[Raw]] = {}
    slots: list[str | Raw] = []
    for path, each in stored_by_path(out, instance.id, data.get("symbolOverrides", []) if old else []):
        if path is not None:
            slots += [] if path in stored else [path]
            stored.setdefault(path, []).append(each)
        elif not is_swapped:
            slots.append(each)
    before, after = _overrides(out.before, old), _overrides(out.document, instance)
    result = []
    for slot in [*slots, *(path for path in after if path not in stored)]:
        if isinstance(slot, dict):
            result.append(slot)
            continue
        raws = stored.get(slot, [])
        merged = {field: value for each in raws for field, value in each.items()}
        if slot in before and slot not in after:  # The layer was reset.
            continue
        was, now = (
            _layer(out.before, old, slot, before.get(slot, {})),
            _layer(out.document, instance, slot, after.get(slot, {})),
        )
        if now is None:
            result += [] if is_swapped or was else raws  # What a deleted layer was given goes with it.
            continue
        entry = _amend(out, merged, was or OverriddenLayer(now.record, {}, {}), now, slot)
        entry = amended(entry, {"guidPath": guid_path(out, slot or component)} if is_swapped or not raws else {})
        result += raws if entry is merged else [entry] if len(entry) > 1 else []
    patch: Raw = {"symbolOverrides": result if result or "symbolOverrides" in data or not data else None}
    if is_swapped and component:
        patch |= {"symbolID": out.guid(component)}
    if old is None or value_of(old.props, "scaleFactor") != value_of(instance.props, "scaleFactor"):
        patch |= {"uniformScaleFactor": value_of(instance.props, "scaleFactor")}
    return amended(data, patch)


def _amend(out: Output, raw: Raw, was: OverriddenLayer, now: OverriddenLayer, path: str) -> Raw:
    entry = amend_layer(out, raw, was.stored, now.stored, now.values)
    differing = {name for name in was.stored.keys() | now.stored.keys() if was.stored.get(name) != now.stored.get(name)}
    patch: Raw = {}
    size = [now.values["width"], now.values["height"]]
    if differing & _SIZE and _SIZE.isdisjoint(now.stored):
        patch["size"] = None
    elif differing & _SIZE or ("size" in raw and size != [was.values.get("width"), was.values.get("height")]):
        patch["size"] = vector(*size)
    has_runs = "styleOverrideTable" in raw.get("textData", ()) and was.values.get("textRuns") != now.values.get(
        "textRuns"
    )
    if differing & CONTENT or has_runs:
        node: Raw = out.raw(path.rpartition(";")[2]) | {"textData": {}} | raw
        patch["textData"] = None if CONTENT.isdisjoint(now.stored) else write_text(out, now.values, node)
    component, old_component = value_of(now.values, "componentId"), was.values.get("componentId")
    if "componentId" in differing:
        patch["overriddenSymbolID"] = out.guid(component) if "componentId" in now.stored else None
    if differing & {"propertyValues", "styledTexts"} or (
        path and "componentPropAssignments" in raw and component != old_component
    ):
        assigned = now.stored.get("propertyValues", {})
        patch |= write_assignments(out, now.record, assigned, raw, old_component)
    return amended(entry, patch)
