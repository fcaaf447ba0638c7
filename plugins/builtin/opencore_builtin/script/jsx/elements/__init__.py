"""Our own elements. They come through the same hook as a plugin's."""

from __future__ import annotations

from opencore_builtin.script.hooks import JsxElement
from opencore_builtin.script.jsx import html
from opencore_builtin.script.jsx.builder import CREATABLE
from opencore_builtin.script.jsx.elements.images import image
from opencore_builtin.script.jsx.elements.instances import instance
from opencore_builtin.script.jsx.elements.slots import slot
from opencore_builtin.script.jsx.elements.svg import icon, inline_svg
from opencore_builtin.script.jsx.text import IMPLIED_PROPS

_TYPES = {type.title().replace("_", ""): type for type in CREATABLE}
_TYPES |= {"View": "FRAME", "Rect": "RECTANGLE", "component-set": "COMPONENT_SET"}
_TYPES |= dict.fromkeys(html.FRAME_TAGS, "FRAME") | {tag: "TEXT" for tag in IMPLIED_PROPS if tag != "text"}


def _plain(tag: str, type: str) -> JsxElement:
    return JsxElement(tag, lambda builder, element: builder.create(type, element))


ELEMENTS = [
    *(_plain(tag, type) for tag, type in _TYPES.items()),
    JsxElement("Instance", instance),
    JsxElement("Slot", slot),
    JsxElement("Icon", icon),
    JsxElement("Image", image),
    JsxElement("img", image),
    JsxElement("svg", inline_svg),
]
