"""The checked properties of one node, as they are gathered from its props."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from opencore import FigmaAPI, Node
from opencore.document import BINDABLE, PROPERTIES, Props, Resolver, solid_paint, value_of
from opencore.document.node_types import FRAMES, NODE_TYPES
from opencore.errors import InvalidValueError, show
from opencore.figma import Variable, checked_value
from opencore_builtin.script.jsx import css
from opencore_builtin.script.jsx.gradients import Size, gradient

_solid = lru_cache(maxsize=1024)(solid_paint)


def names_variable(value: Any) -> bool:
    return isinstance(value, str) and value.startswith("$")


@cache
def initial_props(type: str) -> Props:
    """Figma's, except that a frame is bare and text is 14 px, as prompts expect."""
    props = NODE_TYPES[type].initial or {"name": type.replace("_", " ").title().removesuffix(" Operation")}
    if type in FRAMES:
        return {"name": props["name"]}
    if type == "TEXT":
        return {"fills": props["fills"], "strokeAlign": props["strokeAlign"], "fontSize": 14}
    return props | {"fills": [solid_paint("#d9d9d9")]} if type == "BOOLEAN_OPERATION" else props


class NodeSpec:
    __slots__ = ("base", "figma", "hints", "later", "plugin_props", "props", "type", "variables")

    def __init__(self, figma: FigmaAPI, type: str, base: Props, variables: dict[str, Variable]) -> None:
        self.figma, self.type = figma, type
        self.variables = variables
        """Those that this call has looked up, by name."""
        self.base = base
        """What holds where no prop speaks: the defaults, or the values of an instance or of the text around."""
        self.props: Props = {}
        self.hints: dict[str, Any] = {}
        """What is no property by itself, such as `w="fill"`, which depends on the parent."""
        self.later: list[Callable[[Node], object]] = []
        """What needs the finished tree."""
        self.plugin_props: dict[str, Any] = {}

    def copy(self) -> NodeSpec:
        twin = NodeSpec(self.figma, self.type, self.base, self.variables)
        twin.props, twin.hints, twin.later = self.props.copy(), self.hints.copy(), self.later.copy()
        twin.plugin_props = self.plugin_props
        return twin

    def get(self, name: str) -> Any:
        return self.props[name] if name in self.props else value_of(self.base, name)

    def put(self, name: str, value: Any) -> None:
        if isinstance(value, str):
            if name in BINDABLE and value.startswith("$") and name != "characters":
                self.bind(name, value)
                return
            if PROPERTIES[name].length:
                value = css.pixels(value)
        self.props[name] = checked_value(self.figma, name, value)
        if "bindings" in self.props:
            self.props["bindings"] = {field: id for field, id in self.props["bindings"].items() if field != name}

    def bind(self, field: str, name: str) -> None:
        self.props["bindings"] = self.props.get("bindings", {}) | {field: self.variable(name, BINDABLE[field])}

    def variable(self, name: str, type: str) -> str:
        if name not in self.variables:
            self.variables[name] = self.figma.variables.variable(name.removeprefix("$"))
        variable = self.variables[name]
        if (actual := variable.value("resolvedType")) != type:
            raise InvalidValueError(f"{show(name)} is a {actual} variable, and this needs a {type}")
        return str(variable.id)

    def put_paints(self, name: str, value: Any) -> None:
        """From a CSS colour or gradient, a variable, a paint, or an array of these."""
        if isinstance(value, str) and value.startswith("#"):
            self.props[name] = [_solid(value)]
            return
        if any(map(self._is_pattern_by_name, value if isinstance(value, list) else [value])):
            self.props[name] = []
            self.later.append(lambda node: node.assign(name, self._paints(value, (node.width, node.height))))
            return
        self.put(name, self._paints(value, (100, 100)))
        if "gradient(" in str(value).lower():  # Its angle depends on the node's proportions.
            check = PROPERTIES[name].kind
            self.later.append(lambda node: node.store({name: check(self._paints(value, (node.width, node.height)))}))

    def _paints(self, value: Any, size: Size) -> list[Any]:
        if isinstance(value, list):
            return [paint for each in value for paint in self._paints(each, size)]
        if isinstance(value, dict) and "type" not in value:
            return [solid_paint(value)]
        if self._is_pattern_by_name(value):
            return [value | {"sourceNodeId": _named_layer(self.figma, value["sourceNodeId"]).id}]
        if not isinstance(value, str):
            return [value]
        if value.strip().lower() in ("none", "transparent", ""):
            return []
        if "gradient(" not in value.lower():
            return [self.colored({"type": "SOLID", "color": value}) if names_variable(value) else _solid(value)]
        if len(layers := css.split(value, ",")) > 1:
            return self._paints(layers[::-1], size)
        return [gradient(value.strip(), size, self.colored)]

    def _is_pattern_by_name(self, paint: Any) -> bool:
        source = paint.get("sourceNodeId") if isinstance(paint, dict) else None
        return isinstance(source, str) and self.figma.get_node_by_id(source) is None

    def colored(self, item: Props) -> Props:
        """A paint, stop or effect, bound to the variable that its colour names, if it names one."""
        if not names_variable(item.get("color")):
            return item
        alias = {"type": "VARIABLE_ALIAS", "id": self.variable(item["color"], "COLOR")}
        color = Resolver(self.figma.document.records, None).variable(alias["id"]) or "#000"
        return item | {"color": color, "boundVariables": {"color": alias}}


def _named_layer(figma: FigmaAPI, name: str) -> Node:
    layers = [each for each in figma.current_page.record.subtree() if each.props.get("name") == name]
    if len(layers) != 1:
        raise InvalidValueError(
            f"a pattern needs one source, and {len(layers)} layers are named {show(name)}. Give an id"
        )
    return figma.wrap(layers[0])
