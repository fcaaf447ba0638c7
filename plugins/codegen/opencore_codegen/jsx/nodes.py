"""Reads nodes into the elements of the JSX that `render` takes."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from math import atan2, degrees, isclose
from typing import Any

from opencore import Node
from opencore.document import DEFAULTS, PROPERTIES, Props, Record, inherited_props, overlay, solid_paint, value_of
from opencore.document.node_types import FOREIGN, FRAMES, GROUPS, SECTIONS, SHAPES
from opencore.geometry import Box, multiply, parse_path, to_rows, translation, union
from opencore_codegen.jsx.props import Speller
from opencore_codegen.spelling import number, rounded
from opencore_codegen.tokens.names import name_of

_BLACK, _GREY = [solid_paint("#000")], [solid_paint("#d9d9d9")]
_STROKED: Props = {"strokes": _BLACK, "strokeAlign": "CENTER"}
_IMPLIED: dict[str, Props] = {
    "TEXT": {"fills": _BLACK, "fontSize": 14, "strokeAlign": "OUTSIDE"},
    "LINE": _STROKED,
    "VECTOR": _STROKED,
    "STAR": {"fills": _GREY, "pointCount": 5},
    "SECTION": {"fills": [solid_paint("#fff")]},
    **{type: {"fills": _GREY} for type in ("RECTANGLE", "ELLIPSE", "POLYGON", "BOOLEAN_OPERATION")},
}
"""What `render` gives an element that says nothing."""
_LAYOUT_FIRST = ("name", "of", "x", "y", "w", "h", "flex", "grid", "columns", "rows", "wrap", "gap", "p", "px", "py")
_SIZING = ("primaryAxisSizingMode", "counterAxisSizingMode", "layoutGrow", "layoutAlign", "width", "height")
_BEYOND_OVERRIDES = ("textRuns", "layoutPositioning", "gridRowSizes", "gridColumnSizes", "networkSize")


@dataclass(eq=False)
class JsxElement:
    tag: str
    props: Props
    children: list[JsxElement | str] = field(default_factory=list)
    id: str = ""


class _InexpressibleError(Exception):
    """An instance differs from its component in a way that `overrides` cannot say."""


class NodeReader:
    def __init__(self, node: Node) -> None:
        self.figma, self.document = node.figma, node.document
        self.speller = Speller(self.document)
        self.expanded: list[str] = []
        """Instances that are written out as frames."""
        self._owner: Record | None = None
        """The component that is being read."""

    def root(self, node: Node, *, placed: bool) -> JsxElement:
        element = self._node(node, top=True)
        if not placed and "relativeTransform" not in element.props:
            element.props = {name: value for name, value in element.props.items() if name not in ("x", "y")}
        for owner in node.record.ancestors():
            if inherited := self.speller.modes(self.document.authored(owner)):
                element.props["modes"] = inherited["modes"] | element.props.get("modes", {})
        return element

    def _node(self, node: Node, *, top: bool = False) -> JsxElement:
        record, own, type = node.record, self.document.authored(node.record), node.kind
        if type == "INSTANCE":
            try:
                return self._finished(node, self._instance(node), top)
            except _InexpressibleError:
                self.expanded.append(node.id)
        if type in ("INSTANCE", "SLOT", FOREIGN) or (type in GROUPS and not self.document.children(record)):
            type = "VECTOR" if "network" in node.values and not record.children else "FRAME"
        base = _IMPLIED.get(type, {})
        if type in SHAPES - {"LINE"} and (own.get("strokes") or own.get("strokeStyleId")):
            base = base | {"fills": [], "strokes": []}
        elif type == "VECTOR" and (own.get("fills") or own.get("fillStyleId")):
            base = base | {"strokes": []}
        props = self.speller.spell(type, own, self.speller.changed(type, own, base), base) | self.speller.modes(own)
        element = JsxElement(type.title().replace("_", ""), props)
        if type == "TEXT":
            self._text(element, own, node.values)
        elif type == "VECTOR":
            props |= _geometry(node)
        elif type in FRAMES:
            props |= _direction(own)
        if type in ("COMPONENT", "COMPONENT_SET") and (definitions := self._definitions(record, top)):
            props["properties"] = definitions
        if type == "COMPONENT":
            self._owner = record
        children = (self.figma.wrap(each) for each in self.document.children(record) if each.type != "SLICE")
        element.children += map(self._node, children)
        if type == "COMPONENT":
            self._owner = None
        return self._finished(node, element, top)

    def _finished(self, node: Node, element: JsxElement, top: bool) -> JsxElement:
        own, props = self.document.authored(node.record), element.props
        component = self.document.records.get(props.get("of", ""))
        usual = inherited_props(component).get("name", name_of(component)) if component else element.tag
        if not own.get("autoRename") and node.name != usual:
            props["name"] = node.name
        if component:
            props["of"] = component.id
        if self._owner and node.record.source is None and (references := own.get("propertyReferences")):
            known = self._definitions(self._owner, True)
            labels = {name: _label(key) for name, key in references.items() if _label(key) in known}
            if node.kind == "SLOT":
                label = _label(references["slotContentId"])
                if label == node.name and "flex" in props:
                    element.tag, props["name"] = "Slot", label
                else:
                    labels["slotContentId"] = label
            if labels and (element.tag == "Instance" or "mainComponent" not in labels):
                props["componentPropertyReferences"] = labels
        props |= self._size(node, component, top) | self._place(node, top)
        element.props = {name: props[name] for name in _LAYOUT_FIRST if name in props} | props
        element.id = node.id
        return element

    def _definitions(self, record: Record, with_set: bool) -> Props:
        owners = [record, record.parent] if with_set and record.parent else [record]
        return {
            _label(key): each["defaultValue"]
            if each["type"] != "INSTANCE_SWAP"
            else {"type": each["type"], "defaultValue": each["defaultValue"]}
            for owner in owners
            for key, each in owner.props.get("propertyDefinitions", {}).items()
            if isinstance(each["defaultValue"], str | bool) and each["type"] != "SLOT"
            if each["type"] != "INSTANCE_SWAP" or each["defaultValue"] in self.document.records
        }

    def _sizings(self, node: Node, top: bool, *, overriding: bool = False) -> list[Any]:
        """For each axis, "hug", "fill" or the length."""
        own, sizings = self.document.authored(node.record), []
        for name, direction in (("width", "horizontal"), ("height", "vertical")):
            sizing = "FIXED" if node.kind in SECTIONS else getattr(node, f"layout_sizing_{direction}")
            # An override holds at the component's size, before constraints stretch it.
            length = value_of(own, name) if overriding and sizing == "FIXED" else getattr(node, name)
            empty = node.kind != "TEXT" and not self.document.children(node.record)
            if sizing == "FIXED" or (sizing == "FILL" and (top or not node.in_flow)) or (sizing == "HUG" and empty):
                sizings.append(self.speller.variable(own.get("bindings", {}).get(name)) or rounded(length))
            else:
                sizings.append(sizing.lower())
        return sizings

    def _size(self, node: Node, component: Record | None, top: bool) -> Props:
        sizings = self._sizings(node, top)
        if node.kind in GROUPS and self.document.children(node.record):
            return {name: "fill" for name, sizing in zip("wh", sizings, strict=True) if sizing == "fill"}
        usual = self._sizings(self.figma.wrap(component), True) if component else ["hug", "hug"]
        props = {name: now for name, now, then in zip("wh", sizings, usual, strict=True) if now != then}
        if node.kind == "LINE":
            props.pop("h", None)
        if extent := _loose_path(node):
            props = {"w": rounded(extent[2]), "h": rounded(extent[3])}
        if node.kind == "TEXT" and node.value("textAutoResize") == "TRUNCATE":
            props["textAutoResize"] = "truncate"
        if "fill" in sizings and node.value("layoutGrow") not in (0, 1):
            props["grow"] = rounded(node.value("layoutGrow"))
        return props

    def _place(self, node: Node, top: bool) -> Props:
        matrix, parent = self.document.transform(node.record), node.parent
        if extent := _loose_path(node):
            matrix = multiply(matrix, translation(*extent[:2]))
        a, b, c, d, x, y = matrix
        props: Props = {}
        flows = node.in_flow and not top
        stacked = parent is not None and parent.value("layoutMode") != "NONE" and not top
        waits = stacked and node.kind not in SECTIONS and node.value("layoutPositioning") != "ABSOLUTE"
        if not (
            isclose(a, d, abs_tol=1e-4) and isclose(b, -c, abs_tol=1e-4) and isclose(a * a + b * b, 1, abs_tol=1e-3)
        ):
            props["relativeTransform"] = rounded(to_rows(matrix), 6)
        elif angle := rounded(degrees(atan2(-b, a))):
            props["rotate"] = angle
        if not waits:
            if "relativeTransform" not in props:
                props |= {"x": rounded(x), "y": rounded(y)}
            elif stacked:
                props["position"] = "absolute"
            if node.value("constraints") != DEFAULTS["constraints"] and not top and node.kind not in SECTIONS:
                props["constraints"] = node.value("constraints")
        elif node.value("layoutAlign") in ("MIN", "CENTER", "MAX"):
            props["layoutAlign"] = node.value("layoutAlign")
        if flows and parent and parent.value("layoutMode") == "GRID" and (anchor := node.value("gridAnchor")):
            props |= {"rowStart": anchor[0] + 1, "colStart": anchor[1] + 1}
        return props

    def _text(self, element: JsxElement, own: Props, values: Props) -> None:
        characters, at = value_of(values, "characters"), 0
        if variable := self.speller.variable(own.get("bindings", {}).get("characters")):
            element.props["bind"] = {"characters": variable}
        if element.props.get("maxLines") and "textTruncation" not in element.props:
            del element.props["maxLines"]  # It has no effect, and would turn truncation on.
        ranged = {name for name, each in PROPERTIES.items() if each.ranged}
        for run, resolved in zip(own.get("textRuns", ()), values.get("textRuns", ()), strict=False):
            shown = dict(own)
            overlay(shown, {name: value for name, value in run.items() if name not in ("start", "end")})
            for key in ("textStyleId", "fillStyleId"):  # A range that sets what a style supplies has left the style.
                supplied = {name for name in ranged if PROPERTIES[name].style == key}
                if not run.get(key) and own.get(key) and (key in run or supplied & run.keys()):
                    shown |= {name: value_of(values | resolved, name) for name in supplied} | {key: ""}
            names = [name for name in self.speller.changed("TEXT", shown, own) if name in ranged]
            start, end = max(at, run["start"]), run["end"]
            if (props := self.speller.spell("TEXT", shown, names, own)) and characters[start:end]:
                element.children += [characters[at:start], JsxElement("span", props, [characters[start:end]])]
                at = end
        element.children = [each for each in (*element.children, characters[at:]) if each]

    def _instance(self, node: Node) -> JsxElement:
        own = self.document.authored(node.record)
        component = self.document.records.get(own.get("componentId", ""))
        if (
            component is None
            or not isclose(node.scale_factor, 1)
            or (node.record.outer and node.record.outer.scale != 1)
        ):
            raise _InexpressibleError
        props = {"of": component.id} | self._difference("INSTANCE", own, inherited_props(component))
        definitions, chosen = node.component_properties, {}
        for key, value in own.get("propertyValues", {}).items():
            if key in definitions and (definitions[key]["type"] != "INSTANCE_SWAP" or self.document.get(str(value))):
                is_unique = sum(_label(each).casefold() == _label(key).casefold() for each in definitions) == 1
                chosen[_label(key) if is_unique else key] = definitions[key]["value"]
        overrides: Props = {}
        filled = self._overrides(node.record, component, set(own.get("propertyValues", ())), overrides, "")
        names = Counter(name_of(each) for each in self.document.walk(node.record))
        stable = not any(change.keys() & {"of", "name"} for _, change in overrides.values())
        by_name = {
            f"{name if stable and names[name] == 1 and name else path}:{prop}": value
            for path, (name, change) in overrides.items()
            for prop, value in change.items()
        }
        extras = {"properties": chosen, "overrides": by_name}
        slots: list[JsxElement | str] = [self._filled_slot(node.record, slot) for slot in filled]
        return JsxElement("Instance", props | {name: value for name, value in extras.items() if value}, slots)

    def _filled_slot(self, instance: Record, slot: Record) -> JsxElement:
        name = self._slot_name(instance, slot)
        slots = (each for each in self.document.walk(instance) if each.type == "SLOT")
        if next(each for each in slots if self._slot_name(instance, each) == name) is not slot:
            raise _InexpressibleError
        content = [self.figma.wrap(each) for each in self.document.children(slot) if each.type != "SLICE"]
        return JsxElement("Slot", {"name": name}, [*map(self._node, content)], self.figma.wrap(slot).id)

    def _slot_name(self, instance: Record, slot: Record) -> str:
        assert slot.outer is not None
        label, owner = _label(slot.props["propertyReferences"]["slotContentId"]), slot.outer.instance
        return label if owner is instance else f"{self.figma.wrap(owner).name}/{label}"

    def _overrides(
        self, record: Record, original: Record, assigned: set[str], found: Props, prefix: str
    ) -> list[Record]:
        """Compare each layer with the one in the component, and give the slots that have content of their own."""
        children, originals = self.document.children(record), self.document.children(original)
        if record.type == "SLOT" and [each.source for each in children] != [each.source or each for each in originals]:
            return [record]
        filled = []
        if len(children) != len(originals):
            raise _InexpressibleError
        for child, source in zip(children, originals, strict=True):
            own, base = self.document.authored(child), dict(self.document.authored(source))
            assert child.source is not None
            path = prefix + child.source.id
            driven = {name for name, key in own.get("propertyReferences", {}).items() if key in assigned}
            base |= {name: value_of(own, name) for name in driven - {"mainComponent"}}
            change: Props = {}
            if own.get("componentId") != base.get("componentId"):
                if (swapped := self.document.records.get(own["componentId"])) is None or self._is_overridden(source):
                    raise _InexpressibleError
                if "mainComponent" not in driven:
                    change["of"] = swapped.id
                base = inherited_props(swapped) | {
                    key: value for key, value in base.items() if not PROPERTIES[key].inherited
                }
                source = swapped
            change |= self._difference(child.type, own, base)
            if value_of(own, "characters") != value_of(base, "characters"):
                change["characters"] = own["characters"]
                base.pop("textRuns", None)
            elif "characters" in driven and "textRuns" not in own:
                base.pop("textRuns", None)
            if any(value_of(own, name) != value_of(base, name) for name in _BEYOND_OVERRIDES):
                raise _InexpressibleError
            if any(value_of(own, name) != value_of(base, name) for name in _SIZING):
                change |= dict(zip("wh", self._sizings(self.figma.wrap(child), False, overriding=True), strict=True))
                change = {name: value for name, value in change.items() if name != "h" or child.type != "LINE"}
            if value_of(own, "textAutoResize") != value_of(base, "textAutoResize"):
                change["textAutoResize"] = value_of(own, "textAutoResize")
            if change:
                found[path] = (name_of(child), change)
            is_instance = child.type == "INSTANCE"
            filled += self._overrides(
                child, source, set() if is_instance else assigned, found, path + ";" if is_instance else prefix
            )
        return filled

    def _is_overridden(self, instance: Record) -> bool:
        """A swap carries such overrides over to the new component, which then shows more than was asked for."""
        own = self.document.authored(instance)
        component = self.document.records.get(own.get("componentId", ""))
        found: Props = {}
        filled = component and self._overrides(instance, component, set(), found, "")
        return bool(found or filled or own.get("overridesByPath"))

    def _difference(self, type: str, own: Props, base: Props) -> Props:
        names = self.speller.changed(type, own, base)
        props = self.speller.spell(type, own, names, base)
        if None in props.values() or not all(PROPERTIES[name].overridable or name == "isMask" for name in names):
            raise _InexpressibleError
        return props | (self.speller.modes(own) if own.get("variableModes") != base.get("variableModes") else {})


def _label(key: str) -> str:
    return key.rpartition("#")[0] or key


def _direction(own: Props) -> Props:
    mode = value_of(own, "layoutMode")
    if mode != "GRID":
        return {} if mode == "NONE" else {"flex": "row" if mode == "HORIZONTAL" else "col"}
    props: Props = {"grid": True}
    for axis in ("Column", "Row"):
        count = value_of(own, f"grid{axis}Count")
        tracks = (value_of(own, f"grid{axis}Sizes") + [{"type": "FLEX", "value": 1}] * count)[:count]
        words = [
            "auto" if each["type"] == "HUG" else number(each["value"], 4) + ("fr" if each["type"] == "FLEX" else "px")
            for each in tracks
        ]
        props[f"{axis.lower()}s"] = count if set(words) == {"1fr"} else " ".join(words)
    return props


def _loose_path(node: Node) -> Box | None:
    """The bounds of a free vector's path, where they are not its box, as in older files. `render` makes them one."""
    if node.kind != "VECTOR" or node.in_flow:
        return None
    bounds = union(box for path in node.vector_paths if (box := parse_path(path["data"]).bounds()))
    box = (0, 0, node.width, node.height)
    return bounds if bounds and max(abs(a - b) for a, b in zip(bounds, box, strict=True)) > 0.01 else None


def _geometry(node: Node) -> Props:
    """Path data, unless the network holds what that cannot: paints of regions, or caps and corners of vertices."""
    network = node.vector_network
    special = any(region.get("fills") is not None for region in network["regions"]) or any(
        vertex.get(name) not in (None, node.value(name))
        for vertex in network["vertices"]
        for name in ("strokeCap", "strokeJoin", "cornerRadius")
    )
    paths = node.vector_paths
    if special or not paths:
        return {"vectorNetwork": rounded(network)}
    is_simple = len(paths) == 1 and paths[0]["windingRule"] == "NONZERO"
    return {"d": paths[0]["data"]} if is_simple else {"vectorPaths": rounded(paths)}
