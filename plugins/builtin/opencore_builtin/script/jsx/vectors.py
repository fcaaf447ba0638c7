"""The path of a `<Vector>`."""

from __future__ import annotations

from opencore import Node
from opencore.errors import InvalidValueError
from opencore_builtin.script.hooks import Element
from opencore_builtin.script.jsx.reading import Reader
from opencore_builtin.script.jsx.spec import NodeSpec

PROPS = ("d", "vectorPaths", "vectorNetwork")


def shape(reader: Reader, element: Element, spec: NodeSpec, node: Node) -> None:
    """Without x, y, w or h, the node is where its path data puts it."""
    name = next((name for name in PROPS if element.props.get(name) is not None), None)
    if name is None:
        raise InvalidValueError('give it a path, such as d="M0 0 L10 10"')
    with reader.at(element, name):
        value = element.props[name]
        if name == "d":
            node.vector_paths = [{"windingRule": "NONZERO", "data": value}]
        else:
            node.assign(name, value)
    props = spec.props
    node.store({key: props[key] for key in props.keys() & {"x", "y"}})
    if "width" in props or "height" in props:
        node.set_size(props.get("width"), props.get("height"))
