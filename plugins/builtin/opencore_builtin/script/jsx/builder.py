"""Creates the nodes for a tree of elements, each once and with its final properties."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from opencore import FigmaAPI, Node, Registry
from opencore.document import PROPERTIES, Props, Record
from opencore.document.node_types import CHILD_TYPES, COMPONENTS, CONTAINERS, GROUPS, LAYER_TYPES, SECTIONS
from opencore.errors import InvalidValueError, LimitError, ToolError, show, suggest
from opencore.prerequisites import will_repeat
from opencore_builtin.script.hooks import Element, JsxElement, PropUse
from opencore_builtin.script.jsx import arranging, css_habits, definitions, vectors
from opencore_builtin.script.jsx.reading import Reader
from opencore_builtin.script.jsx.sizing import Destination, inside, measure_text, settle_sizing
from opencore_builtin.script.jsx.spec import NodeSpec, initial_props
from opencore_builtin.script.jsx.syntax import JsxSource, SourceError, flatten
from opencore_builtin.script.jsx.text import fill_in_text, with_implied_props

CREATABLE = tuple(type for type in LAYER_TYPES if type not in ("INSTANCE", "SLOT"))
_OWN_PROPS = {"VECTOR": vectors.PROPS} | dict.fromkeys(COMPONENTS, ("properties",))
_REFERENCES = "componentPropertyReferences"
_NO_CHILDREN = "it cannot have children. Put them beside it, or use a <Frame>"
_class_of = type
"""Here `type` is a node's."""


class Builder(Reader):
    """The `JsxBuilder` that elements get."""

    def __init__(self, figma: FigmaAPI, source: JsxSource, registry: Registry) -> None:
        super().__init__(figma, source, registry)
        self._kinds = registry.collect("opencore_jsx_elements", JsxElement)
        self._by_lower_case = {name.lower(): kind for name, kind in reversed(self._kinds.items())}
        self.reported: dict[str, dict[str, Any]] = {}
        self._element = Element("")
        self._destination = Destination(figma.current_page_record)
        self._specs: dict[object, NodeSpec] = {}
        self._later: list[tuple[Element, Node, Callable[[Node], object]]] = []
        self._references: list[tuple[Element, Node, Any]] = []
        self._plugin_uses: list[tuple[Element, Node, dict[str, Any]]] = []

    def elements(self, children: list[Any], offset: int) -> list[Element]:
        """The children that become nodes. Neighbouring strings are one text."""
        found: list[Element] = []
        for kind, run in groupby(flatten(children), type):
            if kind is Element:
                found += run
            elif kind is not str:
                raise self.source.error(max(offset, 0), f"an object cannot be a child: {show(next(run))}")
            elif text := "".join(run).strip():
                found.append(Element("Text", {}, [text], offset))
        return found

    def build_at(self, element: Element, destination: Destination) -> Node:
        outer, self._destination = self._destination, destination
        try:
            return self.build(element)
        except SourceError:
            if not will_repeat():
                raise
            # This attempt is lost to a download. Going on finds the others, so that the next one has them all.
            return self.figma.create("FRAME")
        finally:
            self._destination = outer

    def build(self, element: Element) -> Node:
        if element.offset < 0:
            element = replace(element, offset=self.enclosing_offset)
        kind = self._kinds.get(element.tag) or self._by_lower_case.get(element.tag.lower())
        if kind is None:
            known = ", ".join(tag for tag in self._kinds if tag[0].isupper())
            hint = suggest(element.tag, self._kinds) or f" The elements are {known} and svg."
            raise self.source.error(element.offset, f"unknown element <{element.tag}>.{hint}")
        references = element.props.get(_REFERENCES)
        if references is not None:
            element = replace(element, props=element.props | {_REFERENCES: None})
        outer = self._element, self.enclosing_offset
        self._element, self.enclosing_offset = element, element.offset
        try:
            node = kind.build(self, element)
        except (SourceError, LimitError):
            raise
        except ToolError as error:
            raise self.error(element, "", str(error)) from None
        finally:
            self._element, self.enclosing_offset = outer
        if not isinstance(node, Node):
            raise self.error(element, "", f"its plugin gave {show(node)}, and not the builder's node")
        if references is not None:
            if not any(each.type == "COMPONENT" for each in node.record.ancestors()):
                raise self.error(element, "", "only a layer inside a <Component> can be a slot or follow a property")
            self._references.append((element, node, references))
        return node

    def create(self, type: str, element: Element, own: Collection[str] = ()) -> Node:
        if type not in CREATABLE:
            raise InvalidValueError(f"a {show(type)} cannot be made from props. Make it with figma, and adopt it")
        destination, children = self._destination, list[Element]()
        _check_parent(destination.parent, type)
        if type == "TEXT":
            spec = self._new_spec(with_implied_props(element), type, own, children)
            fill_in_text(self, element, spec)
            measure_text(spec)
        else:
            children = self.elements(element.children, element.offset) if element.children else []
            if children and type not in CONTAINERS:
                raise InvalidValueError(_NO_CHILDREN)
            spec = self._new_spec(element, type, (*own, *_OWN_PROPS.get(type, ())), children)
        css_habits.check(self, element, spec, children, destination)
        node = self._store(element, spec, destination)
        self._postpone(element, node, spec)
        if children:
            within = inside(node.record, spec)
            for child in children:
                self.build_at(child, within)
        if type in COMPONENTS:
            with self.at(element, "properties"):
                definitions.define_properties(node, element.props.get("properties") or {})
            if destination.parent.type != "COMPONENT_SET":
                self._refer()
        if type in SECTIONS or type in GROUPS or spec.props.get("layoutMode") == "GRID":
            self.later(node, partial(arranging.fit, spec=spec, children=children))
        return node

    def _new_spec(self, element: Element, type: str, own: Collection[str], children: list[Element]) -> NodeSpec:
        """What the props mean at the destination. The rows of a list repeat theirs, so these are read once."""
        destination, props = self._destination, element.props
        place = destination.mode, destination.stretch, destination.in_cell
        key: object = (type, element.tag, place, *own, *props, *props.values(), *map(_class_of, props.values()))
        try:
            if known := self._specs.get(key):
                return known.copy()
        except TypeError:  # One is an array or an object.
            key = None
        spec = self.read(element, type, initial_props(type), own)
        arranging.prepare(spec, children)
        settle_sizing(spec, destination)
        if key and type not in arranging.FOLLOWING_CHILDREN:
            self._specs[key] = spec.copy()
        return spec

    def _store(self, element: Element, spec: NodeSpec, destination: Destination) -> Node:
        document, props, parent = self.figma.document, spec.base | spec.props, destination.parent
        if spec.type != "VECTOR":
            return self.figma.wrap(document.create(spec.type, parent, props, destination.position))
        # Shaping it inside a half-built group would move the origin that its siblings are placed from.
        home = self.figma.current_page_record if parent.type in GROUPS else parent
        node = self.figma.wrap(document.create("VECTOR", home, props))
        vectors.shape(self, element, spec, node)
        document.move(node.record, parent, destination.position)
        return node

    def adopt(self, node: Node, element: Element, own: Collection[str] = (), *, rigid: bool = False) -> Node:
        destination = self._destination
        _check_parent(destination.parent, node.kind)
        if self.elements(element.children, element.offset):
            raise InvalidValueError(_NO_CHILDREN)
        spec = self.read(element, node.kind, node.values, own)
        spec.hints |= {"rigid": rigid, "adopted": True}
        self.figma.document.move(node.record, destination.parent, destination.position)
        settle_sizing(spec, destination)
        if node.kind == "TEXT":
            measure_text(spec)
        if node.kind == "INSTANCE" and spec.props.pop("layoutMode", None) not in (None, node.value("layoutMode")):
            raise node.not_overridable("layoutMode")
        node.store(spec.props)
        self._postpone(element, node, spec)
        return node

    def restyle(self, node: Node, element: Element, own: Collection[str] = ()) -> None:
        spec = self.read(element, node.kind, node.values, own)
        props = spec.props
        for name in props if node.record.source is not None else ():
            if not PROPERTIES[name].overridable:
                raise node.not_overridable(name)
        driven = props.keys() & node.value("propertyReferences").keys()
        for name in driven:  # The API sets the component property, which would win over an override.
            node.assign(name, props[name])
        node.store({name: value for name, value in props.items() if name not in driven})
        for name, direction in (("width", "Horizontal"), ("height", "Vertical")):
            if name in spec.hints:
                node.assign(f"layoutSizing{direction}", spec.hints[name])
        node.store({name: props[name] for name in props.keys() & {"width", "height"}})
        self._postpone(element, node, spec)

    def fill(self, node: Node, children: list[Any]) -> None:
        destination = Destination(node.container(), node.value("layoutMode"))
        for child in self.elements(children, self.enclosing_offset):
            self.build_at(child, destination)

    def paints(self, value: Any) -> list[Props]:
        spec = NodeSpec(self.figma, "VECTOR", {}, self.variables)
        spec.put_paints("fills", value)
        return list(spec.props["fills"])

    def later(self, node: Node, step: Callable[[Node], object]) -> None:
        self._later.append((self._element, node, step))

    def report(self, key: str, entries: Mapping[str, Any]) -> None:
        self.reported.setdefault(key, {}).update(entries)

    def _postpone(self, element: Element, node: Node, spec: NodeSpec) -> None:
        for step in spec.later:
            self._later.append((element, node, step))
        if spec.plugin_props:
            self._plugin_uses.append((element, node, spec.plugin_props))

    def _refer(self) -> None:
        """Tie layers to the properties that their component has by now declared."""
        for element, node, references in self._references:
            with self.at(element, _REFERENCES):
                definitions.refer(node, references)
        self._references.clear()

    def finish(self) -> None:
        """Do what needed the whole tree and its layout."""
        self._refer()
        for element, node, step in self._later:
            with self.at(element):
                step(node)

    def apply_plugin_props(self, roots: list[Node]) -> None:
        for element, node, props in self._plugin_uses:
            for name, value in props.items():
                with self.at(element, name):
                    self.plugin_props[name].apply(PropUse(node, value, element.props, roots))


def _check_parent(parent: Record, type: str) -> None:
    if type not in CHILD_TYPES.get(parent.type, ()):
        advice = " It holds only <Component>." if parent.type == "COMPONENT_SET" else ""
        raise InvalidValueError(f"it cannot go inside a {parent.type}.{advice}")
    if type in COMPONENTS and any(each.type in ("COMPONENT", "INSTANCE") for each in (parent, *parent.ancestors())):
        raise InvalidValueError("a component cannot go inside another. Define it first, and use an <Instance>")
