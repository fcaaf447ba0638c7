"""Position, size, rotation and constraints."""

from __future__ import annotations

from functools import partial
from math import atan2, degrees
from typing import Any

from opencore.document import CORNERS, PROPERTIES, SIDES, Props, kinds, value_of
from opencore.document.layering import rescaled, with_default_lengths
from opencore.document.node_types import BOXES, GROUPS, IN_LAYOUT, SCENE, SECTIONS
from opencore.document.slots import holder_of
from opencore.errors import ToolError
from opencore.figma import pinning
from opencore.figma.base import Handle, checked, reads, writes
from opencore.figma.members import member
from opencore.figma.values import MIXED, freeze
from opencore.figma.write_rules import checked_length
from opencore.geometry import Box, Matrix, apply, from_rows, invert, multiply, rotation, to_rows, transform_box
from opencore.layout import alone, fills, hugs, in_flow, size_of
from opencore.layout.engine import Layout
from opencore.layout.free import Boxes, Frame, fit_group

_scale = kinds.number(0.01, 1e4)


def rect(box: Box) -> dict[str, float]:
    return dict(zip(pinning.BOX_FIELDS, box, strict=True))


class Placement(Handle):
    __slots__ = ()

    @property
    def in_flow(self) -> bool:
        """Whether an auto-layout parent places the node."""
        record = self.record
        return record.parent is not None and in_flow(self.values, self.document.values(record.parent))

    @property
    def bounds(self) -> Box:
        """The upright box on the page."""
        document, record = self.document, self.record
        return transform_box(pinning.page_transform(document, record), (0, 0, *size_of(document, record)))

    def _transform(self) -> Matrix:
        return pinning.frame_transform(self.document, self.record)

    def _position(self, axis: int) -> float:
        record, document = self.record, self.figma.document
        if document.dirty and (authored := pinning.authored_frame_transform(document, record)):
            return authored[4 + axis] + 0
        position = alone.position_in_flow(document, record, axis) if alone.is_worthwhile(document, record) else None
        if position is not None:
            return position + 0
        point, above = document.box(record)[:2], record.parent
        while above is not None and above.type in GROUPS:
            point, above = apply(document.transform(above), *point), above.parent
        return point[axis] + 0  # Never minus zero.

    def _set_transform(self, name: str, matrix: Matrix) -> None:
        if self.record.source is not None:
            raise self.not_overridable(name)
        invert(matrix)
        to_group = invert(pinning.editing_space(self.document, self.record))
        self.store(pinning.transform_props(multiply(to_group, matrix)))

    def _pin(self) -> None:
        if not pinning.is_plain(self.record):
            pinning.editing_space(self.document, self.record)

    def _move(self, name: str, value: Any) -> None:
        record, value = self.record, PROPERTIES[name].check(value)
        if record.parent is not None and "layoutMode" in self.document.values(record.parent) and self.in_flow:
            self.document.warn(
                f"Auto-layout places {self.id}, so its x and y have no effect. "
                'Set layoutPositioning to "ABSOLUTE" first, or reorder the children.'
            )
        if record.source is None and pinning.is_plain(record):
            self.figma.document.set(record, {name: value})
        else:
            a, b, c, d, x, y = self._transform()
            self._set_transform(name, (a, b, c, d, value, y) if name == "x" else (a, b, c, d, x, value))

    @property
    @member(SCENE)
    def x(self) -> float:
        return self._position(0)

    @x.setter
    @member(SCENE)
    def x(self, value: float) -> None:
        self._move("x", value)

    @property
    @member(SCENE)
    def y(self) -> float:
        return self._position(1)

    @y.setter
    @member(SCENE)
    def y(self, value: float) -> None:
        self._move("y", value)

    @property
    @member(SCENE)
    def width(self) -> float:
        return size_of(self.figma.document, self.record)[0]

    @property
    @member(SCENE)
    def height(self) -> float:
        return size_of(self.figma.document, self.record)[1]

    @property
    @member(IN_LAYOUT)
    def rotation(self) -> float:
        a, b, *_ = self._transform()
        return round(degrees(atan2(-b, a)), 9) + 0.0

    @rotation.setter
    @member(IN_LAYOUT)
    def rotation(self, value: float) -> None:
        turn = rotation(checked("set_rotation", kinds.real, value) - self.rotation)
        a, b, c, d, x, y = self._transform()
        self._set_transform("rotation", (*multiply(turn, (a, b, c, d, 0, 0))[:4], x, y))

    @property
    @member(SCENE)
    def relative_transform(self) -> list[list[float]]:
        return freeze(to_rows(self._transform()))  # type: ignore[no-any-return]

    @relative_transform.setter
    @member(SCENE)
    def relative_transform(self, value: list[list[float]]) -> None:
        self._set_transform("relativeTransform", from_rows(checked("set_relativeTransform", kinds.transform, value)))

    @property
    @member(SCENE)
    def absolute_transform(self) -> list[list[float]]:
        return to_rows(pinning.page_transform(self.document, self.record))

    @property
    @member(SCENE)
    def absolute_bounding_box(self) -> dict[str, float]:
        return rect(self.bounds)

    @member(SCENE)
    def resize(self, width: float, height: float) -> None:
        """Fix both axes. Children follow their constraints."""
        width, height = checked("resize", _size_pair, (width, height))
        self.set_size(width, height)

    def set_size(self, width: float | None = None, height: float | None = None) -> None:
        """Fix the given axes, and leave the other as it is: fixed, hugging or filling."""
        record = self.record
        if record.type not in SCENE:
            raise self.missing("resize")
        layer: Props = {
            name: checked("resize", partial(checked_length, record.type, name), length)
            for name, length in (("width", width), ("height", height))
            if length is not None
        }
        self._pin()
        if record.type in GROUPS:
            self._resize_group(layer.get("width"), layer.get("height"))
        values = self.values
        if values.get("textAutoResize") == "HEIGHT" and width is not None and height == self.height:
            height = None  # Figma's own recipe for wrapping text gives the height only because `resize` asks for one.
        if "layoutMode" in values or "textAutoResize" in values or "layoutGrow" in values or "layoutAlign" in values:
            if width is None and record.type == "TEXT":
                layer["width"] = self.width
            for axis, length in enumerate((width, height)):
                if length is not None:
                    layer |= self._sizing_props(axis, "FIXED", values | layer)
        if "aspectRatio" in values and values["aspectRatio"] and width and height:
            layer["aspectRatio"] = {"x": layer["width"], "y": layer["height"]}
        self.store(layer)

    def _sizing_props(self, axis: int, sizing: str, values: Props) -> Props:
        """The properties that make one axis FIXED, HUG or FILL."""
        record = self.record
        layer: Props = {}
        assert record.parent is not None
        parent_mode = value_of(self.document.values(record.parent), "layoutMode")
        if fills(values, parent_mode)[axis] != (sizing == "FILL"):
            if axis == (parent_mode == "VERTICAL"):
                layer["layoutGrow"] = int(sizing == "FILL")
            else:
                layer["layoutAlign"] = "STRETCH" if sizing == "FILL" else "INHERIT"
        return layer | _hug_props(record.type, values, axis, sizing == "HUG")

    def _resize_group(self, width: float | None, height: float | None) -> None:
        record = self.record
        old = self.document.box(record)[2:]
        kx, ky = (new / was if was and new is not None else 1 for new, was in zip((width, height), old, strict=True))
        boxes: Boxes = {}
        fit_group(Layout(self.document, set()), record, Frame((kx, ky), stretching=True), boxes)
        pinning.write_boxes(self.document, {each.id: box for each, box in boxes.items()})

    @member(SCENE)
    def resize_without_constraints(self, width: float, height: float) -> None:
        children = self.document.children(self.record)
        held = [each for each in children if self.kind not in GROUPS and pinning.is_constrained(self.document, each)]
        pinning.pin(self.document, *held)
        self.resize(width, height)
        size = [self.width, self.height]
        for child in held:
            pinning.rebase(self.document, child.id, size)

    @member(IN_LAYOUT)
    def rescale(self, scale: float) -> None:
        """Scale everything, strokes, text and effects too, about the node's origin."""
        factor, root = checked("rescale", _scale, scale), self.record
        if root.source is not None:
            raise self.not_overridable("rescale")
        self._pin()
        holder = holder_of(root)  # What is in a slot grows with its instance's scale factor.
        for record in [each for each in root.subtree() if holder_of(each) is holder]:
            if record.type == "INSTANCE":
                props = rescaled(record.props, factor)
                props["scaleFactor"] = value_of(props, "scaleFactor") * factor
                overrides = props.get("overridesByPath", {})
                props["overridesByPath"] = {path: rescaled(layer, factor) for path, layer in overrides.items()}
            else:
                props = rescaled(with_default_lengths(record.type, record.props), factor)
            if record is root:
                props |= {name: record.props[name] for name in record.props.keys() & {"x", "y"}}
            self.document.replace_props(
                record,
                {name: PROPERTIES[name].check(value) if name in PROPERTIES else value for name, value in props.items()},
            )
        if pinning.is_constrained(self.document, root):
            pinning.rebase(self.document, root.id, pinning.frame_size(self.document, root))

    @writes("constraints")
    def _write_constraints(self, name: str, value: Props) -> None:
        """Groups have none of their own: as in Figma's editor, their contents take them."""
        self._pin()
        if self.kind == "TEXT" or "layoutMode" in self.values:
            pinning.write_boxes(self.document, {self.id: self.document.box(self.record)}, ("width", "height"))
        for record in pinning.through_groups(self.document, self.record):
            self.document.set(record, {name: value})
        pinning.rebase(self.document, self.id, pinning.frame_size(self.document, self.record))

    @property
    @member(SCENE)
    def target_aspect_ratio(self) -> dict[str, float] | None:
        return freeze(self.value("aspectRatio"))  # type: ignore[no-any-return]

    @member(SCENE)
    def lock_aspect_ratio(self) -> None:
        if not self.width or not self.height:
            raise ToolError(f"in lockAspectRatio: {self.id} has no area, so it has no aspect ratio.")
        self.store({"aspectRatio": {"x": self.width, "y": self.height}})

    @member(SCENE)
    def unlock_aspect_ratio(self) -> None:
        self.store({"aspectRatio": None})

    @property
    @member(SCENE)
    def constrain_proportions(self) -> bool:
        return self.value("aspectRatio") is not None

    @constrain_proportions.setter
    @member(SCENE)
    def constrain_proportions(self, value: bool) -> None:
        if checked("set_constrainProportions", kinds.boolean, value):
            self.lock_aspect_ratio()
        else:
            self.unlock_aspect_ratio()

    @reads("cornerRadius", types=BOXES | SECTIONS)
    @reads("strokeWeight", types=BOXES)
    def _read_uniform(self, name: str) -> Any:
        parts = {self.value(part) for part in (CORNERS if name == "cornerRadius" else SIDES)}
        return parts.pop() if len(parts) == 1 else MIXED


def _hug_props(type: str, values: Props, axis: int, hug: bool) -> Props:
    current = hugs(type, values)
    if current[axis] == hug:
        return {}
    if type == "TEXT":
        across, down = (hug, current[1] or hug) if axis == 0 else (current[0], hug)
        return {"textAutoResize": "NONE" if not down else "WIDTH_AND_HEIGHT" if across else "HEIGHT"}
    primary = axis == (values.get("layoutMode") == "VERTICAL")
    return {"primaryAxisSizingMode" if primary else "counterAxisSizingMode": "AUTO" if hug else "FIXED"}


_size_pair = kinds.list_of(kinds.size, 2)
