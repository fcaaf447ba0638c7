"""Warns where JSX means something else than the same markup would in CSS, with the prop that gives CSS's result."""

from __future__ import annotations

from functools import partial

from opencore import Node
from opencore.document import value_of
from opencore.document.node_types import FRAMES
from opencore_builtin.script.hooks import Element
from opencore_builtin.script.jsx import html, vectors
from opencore_builtin.script.jsx.arranging import has_place
from opencore_builtin.script.jsx.reading import Reader
from opencore_builtin.script.jsx.sizing import Destination
from opencore_builtin.script.jsx.spec import NodeSpec

_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_FRAME_TAGS = frozenset({"frame", "view", *html.FRAME_TAGS})
_BLOCKS = frozenset({"text", "p", *_HEADINGS, *_FRAME_TAGS})
_FEWEST_SPACES_IN_PROSE = 2
_OUT_OF_FLOW = ("x", "y", "left", "top", "right", "bottom", "relativeTransform", "constraints", *vectors.PROPS)


def check(reader: Reader, element: Element, spec: NodeSpec, children: list[Element], destination: Destination) -> None:
    if spec.type == "TEXT":
        _check_text(reader, element, spec, destination)
    elif spec.type in FRAMES:
        if destination.mode == "GRID":
            _check_cell(reader, element, spec, destination)
        if children and "layoutMode" not in spec.props:
            _check_plain_frame(reader, element, spec, children)
        elif spec.props.get("primaryAxisAlignItems") == "SPACE_BETWEEN":
            _check_space_between(reader, element, spec, children)
        if "style" in element.props or "boxShadow" in element.props or spec.props.get("layoutMode") == "GRID":
            _check_box(reader, element, spec, children)
    if "cornerRadius" in spec.props:
        _check_radius(reader, element, spec)
    if spec.props.get("layoutPositioning") == "AUTO" and (spec.props.get("x") or spec.props.get("y")):
        reader.warn(element, "position", 'nothing in a flow can be offset. Use position="absolute", or padding.')
    if "linear" in spec.props and isinstance(angle := element.get("rotate", "rotation"), str) and "deg" in angle:
        reader.warn(element, "rotate", "angles turn anticlockwise, as in Figma. For CSS's direction, negate rotate.")


def _flowing(children: list[Element]) -> list[Element]:
    return [each for each in children if each.get(*_OUT_OF_FLOW) is None and each.get("position") != "absolute"]


def _check_plain_frame(reader: Reader, element: Element, spec: NodeSpec, children: list[Element]) -> None:
    flowing = _flowing(children)
    unsized = [name for name in ("width", "height") if name not in spec.hints]
    fix = f'Give it flex="col".{html.advice(reader.registry) if element.tag in html.FRAME_TAGS else ""}'
    if unsized and len(flowing) == len(children):
        sides = " and ".join(unsized)
        reader.warn(element, "", f"<{element.tag}> does not fit its children, and has a {sides} of 100. {fix}")
    elif len(flowing) == len(children) and sum(each.tag.lower() in _BLOCKS for each in flowing) > 1:
        reader.warn(element, "", f"the children of <{element.tag}> lie on top of each other. {fix}")


def _check_space_between(reader: Reader, element: Element, spec: NodeSpec, children: list[Element]) -> None:
    main = "width" if spec.get("layoutMode") == "HORIZONTAL" else "height"
    flowing = _flowing(children)
    if len(flowing) != 1 or spec.hints.get(main, "hug") == "hug" or spec.get("layoutWrap") == "WRAP":
        return
    if flowing[0].get(main, main[0]) not in ("fill", "100%") and not flowing[0].get("grow", "flexGrow", "layoutGrow"):
        reader.warn(
            element, "justify", 'as in Figma, "between" centres an only child. For CSS\'s, use justify="start".'
        )


def _check_box(reader: Reader, element: Element, spec: NodeSpec, children: list[Element]) -> None:
    mode = spec.get("layoutMode")
    if mode == "GRID" and element.get("justify", "justifyContent") not in (None, "start", "flex-start"):
        reader.warn(element, "justify", "justify moves nothing in a grid. Use justifyItems.")
    if element.get("boxShadow") not in (None, "none") and not spec.get("fills") and not spec.get("fillStyleId"):
        reader.warn(element, "boxShadow", "without a fill, only what is inside casts a shadow. Give the frame a bg.")
    is_css_column = mode == "VERTICAL" and element.get("display", "flexDirection") is not None
    if is_css_column and "stretch" not in spec.hints and spec.hints.get("width", "hug") != "hug":
        boxes = [each for each in _flowing(children) if each.tag.lower() in _FRAME_TAGS]
        if any(each.get("w", "width") is None for each in boxes):
            reader.warn(element, "style", 'children keep their own width. For CSS\'s, add items="stretch".')


def _check_radius(reader: Reader, element: Element, spec: NodeSpec) -> None:
    is_oblong = "width" in spec.props and "height" in spec.props and spec.props["width"] != spec.props["height"]
    if is_oblong and element.get("rounded", "cornerRadius", "borderRadius") == "50%":
        reader.warn(element, "rounded", '"50%" makes a pill, as "full" does. For CSS\'s oval, use an <Ellipse>.')


def _check_overflow(reader: Reader, element: Element, text: Node) -> None:
    document, record = text.document, text.record
    width, around = document.box(record)[2], [each for each in record.ancestors() if each.type in FRAMES]
    if all(width <= document.box(each)[2] for each in around) or not text.in_flow:
        return
    frame = next((each for each in map(text.figma.wrap, around) if each.layout_sizing_horizontal != "HUG"), None)
    if frame is not None and width > frame.width:
        reader.warn(element, "", 'text is one line until it has a w, and this is wider than its frame. Add w="fill".')


def _check_cell(reader: Reader, element: Element, spec: NodeSpec, destination: Destination) -> None:
    if "width" in spec.hints or spec.props.get("layoutGrow") or has_place(element):
        return
    tracks = value_of(reader.figma.document.values(destination.parent), "gridColumnSizes")
    if spec.get("gridChildHorizontalAlign") == "AUTO" and not (tracks and all(t["type"] == "HUG" for t in tracks)):
        reader.warn(element, "", 'a child does not fill its grid cell. Give it w="fill", or the grid items="stretch".')


def _check_text(reader: Reader, element: Element, spec: NodeSpec, destination: Destination) -> None:
    props = spec.props
    if element.tag in _HEADINGS and props.keys().isdisjoint(("fontSize", "textStyleId", "bindings")):
        reader.warn(
            element, "", f"headings are 14 px like all text. Give size and weight.{html.advice(reader.registry)}"
        )
    is_one_line = props["textAutoResize"] == "WIDTH_AND_HEIGHT" and "width" not in spec.hints
    if is_one_line and spec.get("characters").count(" ") >= _FEWEST_SPACES_IN_PROSE:
        spec.later.append(partial(_check_overflow, reader, element))
    if "textAlignHorizontal" not in props or "width" in spec.hints or destination.mode != "VERTICAL":
        return
    parent = reader.figma.document.values(destination.parent)
    has_room = value_of(parent, "counterAxisSizingMode") == "FIXED" or parent.get("layoutAlign") == "STRETCH"
    at_start = value_of(parent, "counterAxisAlignItems") == "MIN" and not destination.stretch
    is_aligned = props["textAlignHorizontal"] in ("CENTER", "RIGHT")
    if has_room and at_start and is_aligned and "\n" not in spec.get("characters") and not has_place(element):
        reader.warn(
            element, "textAlign", 'text is only as wide as its words, so textAlign moves nothing. Add w="fill".'
        )
