"""Component properties, and the layers that the paths in an instance's overrides lead to."""

from __future__ import annotations

from typing import Any, NamedTuple

from opencore.document import Props
from opencore_fig import names
from opencore_fig.raw import NO_GUID, Raw, id_of
from opencore_fig.reading.fields import consumed
from opencore_fig.reading.index import Index

KeyPath = tuple[str, ...]
"""A `guidPath`. Each step is a layer's `overrideKey`, or its id where it has none."""


def key_path(raw: Raw) -> KeyPath:
    return tuple(map(id_of, raw.get("guidPath", {}).get("guids", ())))


def definition_ids(node: Raw) -> dict[str, str]:
    """The property definition that each of a layer's fields follows."""
    found = {
        reference.get("componentPropNodeField", "VISIBLE"): id_of(reference["defID"])
        for reference in node.get("componentPropRefs", ())
        if "defID" in reference and not reference.get("isDeleted")
    }
    for field, data in consumed(node).items():
        if guid := data.get("value", {}).get("propRefValue", {}).get("defId"):
            found[field] = id_of(guid)
    return found


def assigned_text(assignment: Raw) -> Raw:
    """The `TextData` of a text property's value, if it is one."""
    new = assignment.get("varValue", {}).get("value", {})
    text: Raw = {} if "alias" in new else new.get("textDataValue") or assignment.get("value", {}).get("textValue", {})
    return text


def assigned_frame(assignment: Raw) -> str | None:
    guid = assignment.get("varValue", {}).get("value", {}).get("slotContentIdValue", {}).get("guid", NO_GUID)
    return None if guid == NO_GUID else id_of(guid)


class Place(NamedTuple):
    """Where a path has led."""

    path: str
    """In real ids. It is empty at the instance itself."""
    id: str
    component: str | None
    """What the instance there shows, swaps applied."""
    assigned: Props
    layers: tuple[tuple[dict[KeyPath, Raw], KeyPath], ...]
    """The overrides of each instance on the way, innermost first, and the path from it to here."""


class Components:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._keys: dict[str, dict[str, str]] = {}
        self._slot_layers: dict[str, str] | None = None
        self._members: dict[str, dict[str, str]] = {}
        self._overrides: dict[str, dict[KeyPath, Raw]] = {}

    def keys(self, component: str | None) -> dict[str, str]:
        """Our `Name#id` for each definition id. Variants have ids of their own for their set's properties."""
        index = self._index
        if component is None:
            return {}
        parent = index.parents.get(component, "")
        owner = parent if index.types.get(parent) == "COMPONENT_SET" else component
        if owner not in self._keys:
            variants = index.children.get(owner, []) if index.types[owner] == "COMPONENT_SET" else []
            keys = self._keys[owner] = {}
            for id in (owner, *variants):
                for raw in index.nodes[id].get("componentPropDefs", ()):
                    inherited = keys.get(id_of(raw["parentPropDefId"])) if "parentPropDefId" in raw else None
                    if key := inherited or _own_key(index, raw):
                        keys[id_of(raw["id"])] = key
        return self._keys[owner]

    def definitions(self, node: Raw) -> Props:
        definitions = {}
        for raw in sorted(node.get("componentPropDefs", ()), key=lambda each: each.get("sortPosition", "")):
            if "parentPropDefId" in raw or not (key := _own_key(self._index, raw)):
                continue
            type = names.PROPERTY_TYPES[raw["type"]]
            default = self.value(raw.get("initialValue"), raw.get("varValue"))
            definition = {
                "type": type,
                "defaultValue": (False if type == "BOOLEAN" else "") if default is None else default,
            }
            if type in ("INSTANCE_SWAP", "SLOT") and (
                preferred := raw.get("preferredValues", {}).get("instanceSwapValues")
            ):
                definition["preferredValues"] = [
                    {"type": names.PREFERRED_TYPES.get(each.get("type"), "COMPONENT"), "key": str(each.get("key", ""))}
                    for each in preferred
                ]
            if raw.get("description"):
                definition["description"] = str(raw["description"])
            if type == "SLOT":
                settings = raw.get("slotPropConfig", {})
                settings = {name: settings[field] for field, name in names.SLOT_SETTINGS.items() if field in settings}
                settings |= {"maxChildren": None} if settings.get("maxChildren") == 0 else {}
                definition |= {"defaultValue": ""} | ({"slotSettings": settings} if settings else {})
            definitions[key] = definition
        return definitions

    def references(self, node: Raw, component: str | None) -> Props:
        keys = self.keys(component)
        return {
            names.REFERENCE_FIELDS[field]: keys[id]
            for field, id in definition_ids(node).items()
            if field in names.REFERENCE_FIELDS and id in keys
        }

    def assignments(self, raw: Raw, component: str | None) -> Props:
        if "componentPropAssignments" not in raw:
            return {}
        keys = self.keys(component)
        return {
            keys[id]: value
            for each in raw["componentPropAssignments"]
            if "defID" in each and (id := id_of(each["defID"])) in keys
            if (value := self.value(each.get("value"), each.get("varValue"))) is not None
        }

    def slot_assignments(self, raw: Raw, component: str | None) -> dict[str, str]:
        """The frame of content for each slot's key."""
        keys = self.keys(component)
        return {
            keys[id]: frame
            for each in raw.get("componentPropAssignments", ())
            if (frame := assigned_frame(each)) and "defID" in each and (id := id_of(each["defID"])) in keys
        }

    def assigning(self, instance: str, places: Places) -> list[tuple[Raw, Place]]:
        """The instance and those of its overrides that give values to properties, each with its place."""
        raws = [((), self._index.nodes[instance]), *self.overrides(instance).items()]
        found = ((raw, places.find(path)) for path, raw in raws if "componentPropAssignments" in raw)
        return [(raw, place) for raw, place in found if place]

    def followers(self, component: str | None, field: str, key: str) -> list[str]:
        """The layers of a component whose field follows a property."""
        index = self._index
        layers = (id for id in index.descendants(component or "") if index.types[id] in ("TEXT", "SLOT"))
        return [id for id in layers if self.references(index.nodes[id], component).get(field) == key]

    def value(self, old: Raw | None, new: Raw | None) -> Any:
        if alias := self._index.alias(new):
            return alias
        value = (new or {}).get("value") or {}
        if value.keys().isdisjoint(("boolValue", "textDataValue", "textValue", "symbolIdValue", "slotContentIdValue")):
            value = old or {}
        if (text := value.get("textDataValue", value.get("textValue"))) is not None:
            return text if isinstance(text, str) else str(text.get("characters", ""))
        if reference := value.get("symbolIdValue") or value.get("guidValue"):
            return self._index.target(reference, "COMPONENT")
        return bool(value["boolValue"]) if "boolValue" in value else None

    def component_of(self, instance: Raw) -> str | None:
        return self._index.target(instance.get("symbolData", {}).get("symbolID"), "COMPONENT")

    def overrides(self, id: str) -> dict[KeyPath, Raw]:
        if id not in self._overrides:
            merged: dict[KeyPath, Raw] = {}
            for raw in self._index.nodes[id].get("symbolData", {}).get("symbolOverrides", ()):
                path = key_path(raw)
                merged[path] = merged[path] | raw if path in merged else raw
            self._overrides[id] = merged
        return self._overrides[id]

    def members(self, component: str) -> dict[str, str]:
        """The component and its layers, by what paths call them. Copies from a library share keys."""
        if component not in self._members:
            nodes, ids = self._index.nodes, [component, *self._index.descendants(component)]
            keyed = {id_of(nodes[id]["overrideKey"]): id for id in ids if "overrideKey" in nodes[id]}
            self._members[component] = {id: id for id in ids} | keyed
        return self._members[component]

    def _slot_layer(self, key: str) -> str | None:
        index = self._index
        if self._slot_layers is None and index.owners:
            layers = [id for frame in index.owners for id in index.descendants(frame)]
            keyed = {id_of(own): id for id in layers if (own := index.field(id, "overrideKey"))}
            self._slot_layers = keyed | {id: id for id in layers}
        return self._slot_layers.get(key) if self._slot_layers else None

    def places(self, instance: str) -> Places:
        node = self._index.nodes[instance]
        component = self.component_of(node)
        start = Place("", instance, component, self.assignments(node, component), ((self.overrides(instance), ()),))
        return Places(self, start)

    def step(self, place: Place, key: str) -> Place | None:
        id = (self.members(place.component).get(key) or self._slot_layer(key)) if place.component else None
        if id is None or id == place.component:
            return place if id else None
        index, path = self._index, f"{place.path};{id}" if place.path else id
        if index.types[id] != "INSTANCE":
            return Place(path, id, None, {}, ())
        node = index.nodes[id]
        layers = tuple((overrides, (*keys, key)) for overrides, keys in place.layers)
        amendments = [overrides[keys] for overrides, keys in layers if keys in overrides]
        component = self.component_of(node)
        for raw in amendments:
            component = index.target(raw.get("overriddenSymbolID"), "COMPONENT") or component
        chosen = place.assigned.get(self.references(node, place.component).get("mainComponent", ""))
        if isinstance(chosen, str) and index.types.get(chosen) == "COMPONENT":
            component = chosen
        assigned = {
            key: value for raw in (node, *amendments) for key, value in self.assignments(raw, component).items()
        }
        return Place(path, id, component, assigned, ((self.overrides(id), ()), *layers))


class Places:
    """Follows paths from one instance. A path that leads nowhere is left over from an older component."""

    def __init__(self, components: Components, start: Place) -> None:
        self.start, self._components = start, components
        self._known: dict[KeyPath, Place | None] = {(): start}

    def find(self, path: KeyPath) -> Place | None:
        if path not in self._known:
            before = self.find(path[:-1])
            self._known[path] = before and self._components.step(before, path[-1])
        return self._known[path]


def _own_key(index: Index, raw: Raw) -> str | None:
    usable = "id" in raw and "name" in raw and not (raw.get("isDeleted") or index.lacks(raw.get("type")))
    return f"{raw['name']}#{id_of(raw['id'])}" if usable and raw.get("type") in names.PROPERTY_TYPES else None
