"""Auto-layout members, and what Figma keeps when a node stops hugging, filling or flowing."""

from __future__ import annotations

from typing import Any

from opencore.document import PROPERTIES, Props, check_expansion, kinds, value_of
from opencore.document.node_types import FRAMES, GROUPS, IN_LAYOUT
from opencore.errors import ToolError
from opencore.figma import pinning
from opencore.figma.base import checked, writes
from opencore.figma.members import member
from opencore.figma.placement import Placement
from opencore.geometry import Box
from opencore.layout import HELD, fills, holds_size, hugs, in_flow
from opencore.layout.engine import Layout

_sizing = kinds.choice("FIXED", "HUG", "FILL")
_AXES = ("Horizontal", "Vertical")


class AutoLayout(Placement):
    __slots__ = ()

    def _parent_values(self) -> Props:
        parent = self.record.parent
        return self.document.values(parent) if parent else {}

    def _sizings(self, values: Props) -> list[str]:
        parent = self._parent_values()
        flowing = in_flow(values | {"visible": True}, parent)
        filled = fills(values, parent["layoutMode"]) if flowing else (False, False)
        hugged = hugs(self.kind, values)
        return ["FILL" if filled[axis] else "HUG" if hugged[axis] else "FIXED" for axis in (0, 1)]

    def _store_keeping_size(self, layer: Props) -> None:
        """An axis that becomes fixed keeps the length that it has."""
        values = self.values
        before, after = self._sizings(values), self._sizings(values | layer)
        hugged, hugging = hugs(self.kind, values), hugs(self.kind, values | layer)
        fixed = tuple(
            name
            for axis, name in enumerate(("width", "height"))
            if not hugging[axis] and (hugged[axis] or (before[axis] == "FILL" and after[axis] != "FILL"))
        )
        if fixed and self.kind in GROUPS:
            pinning.pin(self.document, self.record)
        elif fixed:
            pinning.write_boxes(self.document, {self.id: self._present_box(fixed, before)}, fixed)
        for axis, name in enumerate(HELD if self.kind in FRAMES else ()):
            if after[axis] != "HUG" or "layoutMode" in layer:
                length = 0.0
            elif before[axis] != "HUG":
                length = self._length_to_hold(values | layer, axis)
            else:
                continue
            if length != self.value(name):
                layer = layer | {name: length}
        self.store(layer)

    def _length_to_hold(self, values: Props, axis: int) -> float:
        children = map(self.document.values, self.document.children(self.record))
        filling = (fills(each, values["layoutMode"])[axis] for each in children if in_flow(each, values))
        return self.document.box(self.record)[2 + axis] if holds_size(values, axis, filling) else 0

    def _present_box(self, axes: tuple[str, ...], sizings: list[str]) -> Box:
        """A box with the node's length on these axes.

        Where that depends on nothing outside the node, the rest stays unsettled: a script that sets FILL on each row
        as it appends it would otherwise lay out the whole list each time.
        """
        document, record = self.document, self.record
        imposed = sizings[0] == "FILL" or (sizings[1] == "FILL" and "height" in axes)
        is_mirrored = document.shown(record).source is not None
        if imposed or not document.dirty or is_mirrored or not pinning.is_plain(record):
            return document.box(record)
        inside = set(record.subtree())
        if record.box is not None and not any(each.id in document.dirty for each in inside):
            return record.box
        if instances := [each for each in inside if each.type == "INSTANCE"]:
            check_expansion(document, instances)
        layout = Layout(document, inside)
        width = layout.width(record)
        return (0, 0, width, layout.height(record, width))

    @writes("primaryAxisSizingMode", "counterAxisSizingMode", "layoutGrow", "layoutAlign", "textAutoResize")
    def _write_sizing(self, name: str, value: Any) -> None:
        self._store_keeping_size({name: value})

    @writes("layoutMode")
    def _write_layout_mode(self, name: str, value: str) -> None:
        old = self.value(name)
        if value == old:
            return
        if self.kind == "INSTANCE":
            raise self.not_overridable(name)
        if value == "GRID" and self.kind == "SLOT":
            raise ToolError("in set_layoutMode: a slot cannot be a grid. Put a grid frame into it.")
        if value == "NONE":
            pinning.pin(self.document, *self.record.children)
        layer: Props = {name: value}
        if value == "GRID" and old == "NONE":
            layer |= {"primaryAxisSizingMode": "FIXED", "counterAxisSizingMode": "FIXED"}
        if value != "HORIZONTAL":  # A row that is turned stops wrapping, as it does in the editor.
            layer["layoutWrap"] = "NO_WRAP"
        self._store_keeping_size(layer)

    @writes("layoutWrap")
    def _write_wrap(self, name: str, value: str) -> None:
        if value == "WRAP" and self.value("layoutMode") not in ("HORIZONTAL", "VERTICAL"):
            raise ToolError("in set_layoutWrap: only a HORIZONTAL or VERTICAL frame wraps. Set layoutMode first.")
        self.store({name: value})

    @writes("layoutPositioning")
    def _write_positioning(self, name: str, value: str) -> None:
        if value == "ABSOLUTE":
            self._require_auto_layout_parent("set_layoutPositioning", "ABSOLUTE")
            pinning.pin(self.document, self.record)
        self.store({name: value})
        pinning.rebase(self.document, self.id, pinning.frame_size(self.document, self.record))

    def _require_auto_layout_parent(self, where: str, what: str) -> None:
        if value_of(self._parent_values(), "layoutMode") == "NONE":
            raise ToolError(
                f"in {where}: {what} can only be set on children of auto-layout frames. "
                f"Append {self.id} to one first, or set layoutMode on its parent."
            )

    def _set_sizing(self, axis: int, value: str) -> None:
        where = f"set_layoutSizing{_AXES[axis]}"
        sizing = checked(where, _sizing, value)
        if sizing == "FILL":
            self._require_auto_layout_parent(where, "FILL")
            if self.value("layoutPositioning") == "ABSOLUTE":
                raise ToolError(f"in {where}: FILL cannot be set on an absolutely positioned child. Use constraints.")
        elif sizing == "HUG" and self.kind != "TEXT" and self.value("layoutMode") == "NONE":
            raise ToolError(
                f"in {where}: HUG can only be set on auto-layout frames and text. Set layoutMode on {self.id} first."
            )
        self._store_keeping_size(self._sizing_props(axis, sizing, self.values))

    @property
    @member(IN_LAYOUT)
    def layout_sizing_horizontal(self) -> str:
        return self._sizings(self.values)[0]

    @layout_sizing_horizontal.setter
    @member(IN_LAYOUT)
    def layout_sizing_horizontal(self, value: str) -> None:
        self._set_sizing(0, value)

    @property
    @member(IN_LAYOUT)
    def layout_sizing_vertical(self) -> str:
        return self._sizings(self.values)[1]

    @layout_sizing_vertical.setter
    @member(IN_LAYOUT)
    def layout_sizing_vertical(self, value: str) -> None:
        self._set_sizing(1, value)

    @property
    @member(FRAMES)
    def horizontal_padding(self) -> float:
        return float(self.value("paddingLeft"))

    @horizontal_padding.setter
    @member(FRAMES)
    def horizontal_padding(self, value: float) -> None:
        self.store(dict.fromkeys(("paddingLeft", "paddingRight"), PROPERTIES["paddingLeft"].check(value)))

    @property
    @member(FRAMES)
    def vertical_padding(self) -> float:
        return float(self.value("paddingTop"))

    @vertical_padding.setter
    @member(FRAMES)
    def vertical_padding(self, value: float) -> None:
        self.store(dict.fromkeys(("paddingTop", "paddingBottom"), PROPERTIES["paddingTop"].check(value)))
