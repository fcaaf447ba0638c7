"""Every property, declared once. Node proxies inherit these classes for their accessors."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from math import tau
from typing import Any

from opencore.document import fonts
from opencore.document import structures as shape
from opencore.document.colors import solid_paint
from opencore.document.declaration import PROPERTIES, Invalidates, Property
from opencore.document.kinds import (
    boolean,
    choice,
    integer,
    json_value,
    list_of,
    map_of,
    number,
    optional,
    point,
    real,
    record,
    size,
    string,
    unit,
)
from opencore.document.node_types import (
    ASSETS,
    BLENDED,
    BOXES,
    COLLECTION,
    COMPONENTS,
    EVERYTHING,
    FOREIGN,
    FRAMES,
    IN_LAYOUT,
    INSTANCE,
    NODES,
    PAGE,
    PAINTED,
    ROUNDED,
    SCENE,
    SECTIONS,
    SHAPES,
    SLOT_CONTENT,
    TEXT,
    VARIABLE,
)

NOTHING, CONTENT, STROKE, PLACE, CHILDREN, SUBTREE = Invalidates
CORNERS = ("topLeftRadius", "topRightRadius", "bottomRightRadius", "bottomLeftRadius")
SIDES = ("strokeTopWeight", "strokeRightWeight", "strokeBottomWeight", "strokeLeftWeight")
MAX_TRACKS = 1000
__all__ = ["CORNERS", "DEFAULTS", "PROPERTIES", "SIDES", "NodeProperties", "StoredProperties", "value_of"]

_TYPESET = TEXT | {"TEXT_STYLE"}
_PUBLISHED = COMPONENTS | ASSETS
_LOCAL: dict[str, Any] = {"inherited": False}
_PLACED: dict[str, Any] = {"inherited": False, "overridable": False}
_LENGTH: dict[str, Any] = {"bind": "FLOAT", "length": True}
_TYPE: dict[str, Any] = {"style": "textStyleId", "ranged": True}
_axis_sizing = choice("FIXED", "AUTO")
_cell_align = choice("AUTO", "MIN", "CENTER", "MAX")
_tracks = integer(1, MAX_TRACKS)
_corner = partial(Property, size, 0, BOXES | SECTIONS, CONTENT, fallback="cornerRadius", **_LENGTH)
_side = partial(Property, size, 1, BOXES, STROKE, fallback="strokeWeight", **_LENGTH)
_space = partial(Property, size, 0, FRAMES, PLACE, **_LENGTH)
_limit = partial(Property, optional(number(0)), None, SCENE, PLACE, **_LENGTH)
_auto_measure = record({"unit": choice("AUTO", "PIXELS", "PERCENT")}, value=real)


def _only(*types: str) -> frozenset[str]:
    return frozenset(types)


class NodeProperties:
    """Properties that the Plugin API reads and writes under the same name."""

    __slots__ = ()

    name = Property(string, "", EVERYTHING)
    visible = Property(boolean, True, SCENE, SUBTREE, bind="BOOLEAN", **_LOCAL)
    locked = Property(boolean, False, SCENE, **_LOCAL)
    expanded = Property(boolean, True, FRAMES | {"GROUP", "BOOLEAN_OPERATION"}, **_LOCAL)
    description = Property(string, "", _PUBLISHED, **_LOCAL)
    documentation_links = Property(list_of(record({"uri": string})), [], _PUBLISHED, **_LOCAL)
    export_settings = Property(list_of(shape.export_setting), [], SCENE | PAGE)
    guides = Property(list_of(record({"axis": choice("X", "Y"), "offset": real})), [], FRAMES | PAGE)
    backgrounds = Property(shape.paints, [solid_paint("#f5f5f5")], PAGE | FRAMES)

    opacity = Property(unit, 1, BLENDED | SECTIONS, bind="FLOAT")
    blend_mode = Property(shape.blend_mode, "PASS_THROUGH", BLENDED)
    is_mask = Property(boolean, False, BLENDED, PLACE, **_PLACED)
    mask_type = Property(choice("ALPHA", "VECTOR", "LUMINANCE"), "ALPHA", BLENDED, **_PLACED)
    effects = Property(shape.effects, [], BLENDED | {"EFFECT_STYLE"}, style="effectStyleId")
    effect_style_id = Property(string, "", BLENDED)
    fills = Property(shape.paints, [], PAINTED | {"PAINT_STYLE"}, style="fillStyleId", ranged=True)
    fill_style_id = Property(string, "", PAINTED, ranged=True)
    clips_content = Property(boolean, False, FRAMES)
    layout_grids = Property(list_of(shape.layout_grid), [], FRAMES | {"GRID_STYLE"}, style="gridStyleId")
    grid_style_id = Property(string, "", FRAMES)
    section_contents_hidden = Property(boolean, False, SECTIONS)

    strokes = Property(shape.paints, [], PAINTED, STROKE, style="strokeStyleId")
    stroke_style_id = Property(string, "", PAINTED, STROKE)
    stroke_weight = Property(size, 1, PAINTED, STROKE, resets=SIDES, **_LENGTH)
    stroke_top_weight = _side()
    stroke_right_weight = _side()
    stroke_bottom_weight = _side()
    stroke_left_weight = _side()
    stroke_align = Property(choice("INSIDE", "CENTER", "OUTSIDE"), "INSIDE", PAINTED, STROKE)
    stroke_cap = Property(shape.stroke_cap, "NONE", PAINTED, STROKE)
    stroke_join = Property(shape.stroke_join, "MITER", PAINTED, STROKE)
    stroke_miter_limit = Property(size, 4, PAINTED, STROKE)
    dash_pattern = Property(list_of(size), [], PAINTED, STROKE, length=True)

    corner_radius = Property(size, 0, ROUNDED, CONTENT, resets=CORNERS, **_LENGTH)
    top_left_radius = _corner()
    top_right_radius = _corner()
    bottom_right_radius = _corner()
    bottom_left_radius = _corner()
    corner_smoothing = Property(unit, 0, ROUNDED, CONTENT)
    arc_data = Property(
        shape.arc, {"startingAngle": 0, "endingAngle": tau, "innerRadius": 0}, _only("ELLIPSE"), CONTENT
    )
    point_count = Property(integer(3, 1000), 3, _only("POLYGON", "STAR"), CONTENT, overridable=False)
    inner_radius = Property(unit, 0.382, _only("STAR"), CONTENT, overridable=False)
    handle_mirroring = Property(shape.handle_mirroring, "NONE", _only("VECTOR"))
    boolean_operation = Property(
        choice("UNION", "SUBTRACT", "INTERSECT", "EXCLUDE"),
        "UNION",
        _only("BOOLEAN_OPERATION"),
        CONTENT,
        overridable=False,
    )

    layout_mode = Property(
        choice("NONE", "HORIZONTAL", "VERTICAL", "GRID"), "NONE", FRAMES, CHILDREN, overridable=False
    )
    layout_wrap = Property(choice("NO_WRAP", "WRAP"), "NO_WRAP", FRAMES, CHILDREN)
    primary_axis_sizing_mode = Property(_axis_sizing, "AUTO", FRAMES, CHILDREN)
    counter_axis_sizing_mode = Property(_axis_sizing, "FIXED", FRAMES, CHILDREN)
    primary_axis_align_items = Property(choice("MIN", "CENTER", "MAX", *shape.AUTOMATIC_GAPS), "MIN", FRAMES, CONTENT)
    counter_axis_align_items = Property(choice("MIN", "CENTER", "MAX", "BASELINE"), "MIN", FRAMES, CONTENT)
    counter_axis_align_content = Property(choice("AUTO", "SPACE_BETWEEN"), "AUTO", FRAMES, CONTENT)
    padding_left = _space()
    padding_right = _space()
    padding_top = _space()
    padding_bottom = _space()
    item_spacing = Property(real, 0, FRAMES, CONTENT, **_LENGTH)
    counter_axis_spacing = Property(optional(size), None, FRAMES, CONTENT, fallback="itemSpacing", **_LENGTH)
    item_reverse_z_index = Property(boolean, False, FRAMES)
    strokes_included_in_layout = Property(boolean, False, FRAMES, PLACE)
    grid_row_count = Property(_tracks, 1, FRAMES, CONTENT)
    grid_column_count = Property(_tracks, 1, FRAMES, CONTENT)
    grid_auto_tracks = Property(choice("NONE", "ROWS"), "NONE", FRAMES, CONTENT, overridable=False)
    grid_items_positioning = Property(choice("MANUAL", "ROW_AUTO_FLOW"), "MANUAL", FRAMES, overridable=False)
    grid_row_gap = _space()
    grid_column_gap = _space()
    grid_row_sizes = Property(list_of(shape.track), [], FRAMES, CONTENT)
    grid_column_sizes = Property(list_of(shape.track), [], FRAMES, CONTENT)

    constraints = Property(shape.constraints, {"horizontal": "MIN", "vertical": "MIN"}, IN_LAYOUT, PLACE, **_PLACED)
    layout_grow = Property(size, 0, IN_LAYOUT, PLACE, **_LOCAL)
    layout_align = Property(choice("INHERIT", "STRETCH", "MIN", "CENTER", "MAX"), "INHERIT", IN_LAYOUT, PLACE, **_LOCAL)
    layout_positioning = Property(choice("AUTO", "ABSOLUTE"), "AUTO", IN_LAYOUT, PLACE, **_LOCAL)
    min_width = _limit()
    max_width = _limit()
    min_height = _limit()
    max_height = _limit()
    grid_row_span = Property(_tracks, 1, IN_LAYOUT, PLACE, **_PLACED)
    grid_column_span = Property(_tracks, 1, IN_LAYOUT, PLACE, **_PLACED)
    grid_child_horizontal_align = Property(_cell_align, "AUTO", IN_LAYOUT, PLACE, **_LOCAL)
    grid_child_vertical_align = Property(_cell_align, "AUTO", IN_LAYOUT, PLACE, **_LOCAL)

    characters = Property(string, "", TEXT, CONTENT, bind="STRING", resets=("textRuns",))
    auto_rename = Property(boolean, False, TEXT)
    text_style_id = Property(string, "", TEXT, CONTENT, ranged=True)
    font_name = Property(fonts.font_name, {"family": "Inter", "style": "Regular"}, _TYPESET, CONTENT, **_TYPE)
    font_size = Property(number(1, 100_000), 12, _TYPESET, CONTENT, **_TYPE, **_LENGTH)
    line_height = Property(shape.line_height, {"unit": "AUTO"}, _TYPESET, CONTENT, **_TYPE, **_LENGTH)
    letter_spacing = Property(
        shape.letter_spacing, {"unit": "PERCENT", "value": 0}, _TYPESET, CONTENT, **_TYPE, **_LENGTH
    )
    paragraph_spacing = Property(size, 0, _TYPESET, CONTENT, **_TYPE, **_LENGTH)
    paragraph_indent = Property(size, 0, _TYPESET, CONTENT, **_TYPE, **_LENGTH)
    list_spacing = Property(size, 0, _TYPESET, CONTENT, length=True, **_TYPE)
    text_case = Property(
        choice("ORIGINAL", "UPPER", "LOWER", "TITLE", "SMALL_CAPS", "SMALL_CAPS_FORCED"),
        "ORIGINAL",
        _TYPESET,
        CONTENT,
        **_TYPE,
    )
    text_decoration = Property(choice("NONE", "UNDERLINE", "STRIKETHROUGH"), "NONE", _TYPESET, **_TYPE)
    text_decoration_style = Property(choice("SOLID", "WAVY", "DOTTED"), "SOLID", TEXT, ranged=True)
    text_decoration_offset = Property(_auto_measure, {"unit": "AUTO"}, TEXT, ranged=True)
    text_decoration_thickness = Property(_auto_measure, {"unit": "AUTO"}, TEXT, ranged=True)
    text_decoration_color = Property(
        record({"value": lambda value: value if value == "AUTO" else shape.paint(value)}),
        {"value": "AUTO"},
        TEXT,
        ranged=True,
    )
    text_decoration_skip_ink = Property(boolean, False, TEXT, ranged=True)
    open_type_features = Property(map_of(boolean), {}, _TYPESET, CONTENT, **_TYPE)
    hyperlink = Property(optional(record({"type": choice("URL", "NODE"), "value": string})), None, TEXT, ranged=True)
    leading_trim = Property(choice("NONE", "CAP_HEIGHT"), "NONE", _TYPESET, CONTENT, style="textStyleId")
    text_wrap_style = Property(choice("AUTO", "BALANCE", "PRETTY"), "AUTO", _TYPESET, CONTENT, **_TYPE)
    hanging_list = Property(boolean, False, _TYPESET, CONTENT, style="textStyleId")
    hanging_punctuation = Property(boolean, False, _TYPESET, CONTENT, style="textStyleId")
    text_align_horizontal = Property(choice("LEFT", "CENTER", "RIGHT", "JUSTIFIED"), "LEFT", TEXT, CONTENT)
    text_align_vertical = Property(choice("TOP", "CENTER", "BOTTOM"), "TOP", TEXT, CONTENT)
    text_auto_resize = Property(choice("NONE", "WIDTH_AND_HEIGHT", "HEIGHT", "TRUNCATE"), "NONE", TEXT, PLACE)
    text_truncation = Property(choice("DISABLED", "ENDING"), "DISABLED", TEXT, CONTENT)
    max_lines = Property(optional(integer(1)), None, TEXT, CONTENT)
    text_direction = Property(choice("AUTO", "LTR", "RTL"), "AUTO", TEXT, CONTENT)

    is_exposed_instance = Property(boolean, False, INSTANCE, **_PLACED)

    # Prototyping and hand-off notes. They never change the picture.
    reactions = Property(list_of(map_of(json_value)), [], BLENDED)
    flow_starting_points = Property(list_of(record({"nodeId": string, "name": string})), [], PAGE)
    overflow_direction = Property(choice("NONE", "HORIZONTAL", "VERTICAL", "BOTH"), "NONE", FRAMES)
    number_of_fixed_children = Property(integer(0), 0, FRAMES)
    overlay_position_type = Property(shape.overlay_position, "CENTER", FRAMES)
    overlay_background = Property(shape.overlay_background, {"type": "NONE"}, FRAMES)
    overlay_background_interaction = Property(choice("NONE", "CLOSE_ON_CLICK_OUTSIDE"), "NONE", FRAMES)
    prototype_backgrounds = Property(shape.paints, [solid_paint("#000")], PAGE)
    annotations = Property(list_of(map_of(json_value)), [], FRAMES | SHAPES | TEXT, **_LOCAL)
    dev_status = Property(
        optional(record({"type": choice("READY_FOR_DEV", "COMPLETED")}, description=string)),
        None,
        FRAMES | SECTIONS,
        **_LOCAL,
    )


class StoredProperties:
    """Properties that the Plugin API presents in another shape, or not at all."""

    x = Property(real, 0, SCENE, PLACE, length=True, **_PLACED)
    y = Property(real, 0, SCENE, PLACE, length=True, **_PLACED)
    width = Property(size, 100, SCENE, PLACE, **_LENGTH)
    height = Property(size, 100, SCENE, PLACE, **_LENGTH)
    linear = Property(optional(list_of(real, 4)), None, SCENE, PLACE, **_PLACED)
    """Rotation, flip and skew: the (a, b, c, d) of the node's transform."""
    constraint_base = Property(optional(list_of(size, 2)), None, SCENE, PLACE, length=True, **_PLACED)
    """The size that the enclosing frame had when x, y, width and height were written."""
    held_width = Property(size, 0, FRAMES, PLACE, length=True)
    held_height = Property(size, 0, FRAMES, PLACE, length=True)
    """The length that a frame had when it began to hug children that depend on it. See `layout.holds_size`."""
    aspect_ratio = Property(optional(point), None, SCENE, PLACE)
    grid_anchor = Property(optional(list_of(integer(0, MAX_TRACKS), 2)), None, SCENE, PLACE, **_PLACED)
    """[row, column]. Without one, a child takes the next free cell."""

    network = Property(
        shape.vector_network,
        {"vertices": [], "segments": [], "regions": []},
        _only("VECTOR", FOREIGN),
        CONTENT,
        overridable=False,
        resets=("packedNetwork",),
    )
    packed_network = Property(
        optional(shape.packed_network), None, _only("VECTOR", FOREIGN), CONTENT, overridable=False
    )
    """An imported `network` in base 64 of Figma's binary layout. `Document.values` gives it unpacked."""
    network_size = Property(optional(list_of(size, 2)), None, _only("VECTOR", FOREIGN), CONTENT)
    """The node size at which the network's coordinates hold. Other sizes stretch it."""

    text_runs = Property(list_of(map_of(json_value)), [], TEXT, CONTENT)
    """Sorted, disjoint `{start, end, ...}` in code points, with ranged properties and `bindings`."""
    list_options = Property(
        record({"type": choice("NONE", "ORDERED", "UNORDERED")}), {"type": "NONE"}, TEXT, CONTENT, ranged=True
    )
    indentation = Property(integer(0, 5), 0, TEXT, CONTENT, ranged=True)

    component_id = Property(string, "", INSTANCE, PLACE)
    overrides_by_path = Property(map_of(map_of(json_value)), {}, INSTANCE, CONTENT)
    """Properties by source path: the ids of the nested instances and the target, joined by `;`."""
    property_values = Property(map_of(json_value), {}, INSTANCE, CONTENT, merges=True)
    property_definitions = Property(map_of(shape.property_definition), {}, COMPONENTS, **_PLACED)
    property_references = Property(
        record({}, visible=string, characters=string, mainComponent=string, slotContentId=string),
        {},
        SCENE,
        CONTENT,
        **_PLACED,
    )
    slot_key = Property(string, "", _only(SLOT_CONTENT), CONTENT)
    """The slot that it fills: the source path of the nested instance, if any, and the property's key."""
    slot_origin = Property(string, "", SCENE, **_PLACED)
    """On a copy of a slot's default content: the source path of the layer that it replaced."""
    scale_factor = Property(number(1e-3), 1, INSTANCE, PLACE, **_PLACED)
    detached_from = Property(string, "", FRAMES, **_PLACED)
    key = Property(string, "", _PUBLISHED, **_PLACED)
    remote = Property(boolean, False, _PUBLISHED, **_PLACED)
    deleted = Property(boolean, False, _PUBLISHED, **_PLACED)
    """Figma keeps a deleted asset for the layers that still use it. No list shows it."""

    bindings = Property(map_of(string), {}, SCENE | {"TEXT_STYLE"}, PLACE, merges=True)
    """Variable ids by field. Paints, effects and grids carry their own, as in Figma."""
    variable_modes = Property(map_of(string), {}, SCENE | PAGE, merges=True)
    """Mode ids by collection id. An extension's mode stands under the id of its root collection."""
    modes = Property(list_of(record({"modeId": string, "name": string}, parentModeId=string)), [], COLLECTION, CONTENT)
    """The first is the default. An extension's ids are its own id, a slash and any text."""
    parent_collection_id = Property(string, "", COLLECTION, CONTENT)
    """Makes it an extension, which has no variables of its own."""
    variable_overrides = Property(map_of(map_of(json_value)), {}, COLLECTION, CONTENT)
    """An extension's values, by variable id and mode id."""
    resolved_type = Property(choice("COLOR", "FLOAT", "STRING", "BOOLEAN"), "COLOR", VARIABLE)
    values_by_mode = Property(map_of(json_value), {}, VARIABLE, CONTENT)
    scopes = Property(list_of(string), ["ALL_SCOPES"], VARIABLE)
    code_syntax = Property(record({}, WEB=string, ANDROID=string, iOS=string), {}, VARIABLE)
    hidden_from_publishing = Property(boolean, False, VARIABLE | COLLECTION)

    plugin_data = Property(map_of(map_of(string)), {}, EVERYTHING, merges=True)
    """Strings by namespace and key. `plugin_data.py` tells shared namespaces from private ones."""
    relaunch_data = Property(map_of(string), {}, NODES)
    internal = Property(boolean, False, PAGE)
    """A hidden page, which holds components that come from libraries."""
    foreign = Property(map_of(json_value), {}, EVERYTHING, **_PLACED)
    """What a file format keeps for itself, under its own name. Copies do not take it along."""
    foreign_type = Property(string, "", NODES, **_PLACED)
    stored_text = Property(optional(map_of(json_value)), None, TEXT)
    """Imported text layout. It stands while its `key` equals `text_key` of the node's values."""
    stand_ins = Property(map_of(integer(0, 1 << 32)), {}, frozenset({"DOCUMENT"}))
    """The fonts that were missing when text was measured. See `stand_ins.py`."""
    fixed_optical_size = Property(boolean, False, frozenset({"DOCUMENT"}))
    """In a design from format version 1: optical size never follows the font size, so its text looks as it did."""
    stored_boxes = Property(optional(map_of(json_value)), None, INSTANCE, **_PLACED)
    """Imported [x, y, width, height] by source path; nulls fall back. A relayout drops them."""
    stored_values = Property(map_of(map_of(json_value)), {}, INSTANCE, **_PLACED)
    """Imported derived properties, such as `storedText`, by source path."""


DEFAULTS: dict[str, Any] = {name: declaration.default for name, declaration in PROPERTIES.items()}


def value_of(values: Mapping[str, Any], name: str) -> Any:
    """Read a property from sparse values."""
    value = values.get(name)
    if value is not None:
        return value
    fallback = PROPERTIES[name].fallback
    return value_of(values, fallback) if fallback else DEFAULTS[name]
