"""Whether a layer keeps to the size of a finger, the grid, the file's variables and the fonts at hand."""

from __future__ import annotations

from collections.abc import Iterator

from opencore.document import CORNERS, to_hex, value_of
from opencore_analyze.findings import quoted, rounded
from opencore_analyze.hooks import Finding
from opencore_analyze.inspection import Inspection
from opencore_analyze.lettering import spans
from opencore_analyze.roles import control_role
from opencore_analyze.spacing import snapped, spacings
from opencore_analyze.survey import Placed
from opencore_analyze.variable_index import fill_scope

_WCAG_TARGET = 24
_TALLEST_CONTROL = 96


def small_target(inspection: Inspection, layer: Placed) -> Iterator[Finding]:
    width, height = layer.box[2:]
    least = inspection.min_target
    if min(width, height) >= least - 0.01 or not (role := control_role(layer)):
        return
    # The control around it takes the touch. A screen that is a link is no such control.
    if any(control_role(each) and each.box[3] <= _TALLEST_CONTROL for each in layer.ancestors()):
        return
    main = layer.document.records.get(layer["componentId"]) if layer.type == "INSTANCE" else None
    yield layer.finding(
        "warning" if min(width, height) < _WCAG_TARGET - 0.01 else "info",
        f"This {role} is {rounded(width)} × {rounded(height)}, and a touch target needs {least:g} × {least:g}.",
        f"Enlarge it{f' or its component {main.id}' if main else ''}, or pad it with a frame that takes the touch.",
    )


def _raw(layer: Placed, name: str) -> bool:
    return layer.owns(name) and name not in layer["bindings"]


def off_grid(inspection: Inspection, layer: Placed) -> Iterator[Finding]:
    grid = inspection.grid
    off = {
        name: value for name, value in spacings(layer).items() if snapped(value, grid) != value and _raw(layer, name)
    }
    if off:
        now = ", ".join(f"{name} {rounded(value)}" for name, value in off.items())
        better = ", ".join(f"{name} {rounded(snapped(value, grid))}" for name, value in off.items())
        yield layer.finding("info", f"Off the {grid:g} px grid: {now}.", f"Set {better}.")


def unbound_values(inspection: Inspection, layer: Placed) -> Iterator[Finding]:
    if not inspection.variables:
        return
    fields: dict[tuple[str | float, str, str], list[str]] = {}
    for field, value, scope in _raw_values(layer):
        if variable := inspection.variables.best(value, layer.record, scope):
            fields.setdefault((value, variable.id, value_of(variable.props, "name")), []).append(field)
    for (value, id, name), names in fields.items():
        yield layer.finding(
            "info",
            f"{value if isinstance(value, str) else rounded(value)} is the value of the variable {quoted(name)}.",
            f"Bind {', '.join(names)} to {id}.",
        )


def _raw_values(layer: Placed) -> Iterator[tuple[str, str | float, str]]:
    """Each field as `bind_variable` names it, with its value and the scope of a variable for it."""
    fill = fill_scope(layer.type)
    for name, style, scope in (("fills", "fillStyleId", fill), ("strokes", "strokeStyleId", "STROKE_COLOR")):
        for index, paint in enumerate(layer[name] if layer.owns(name) and not layer[style] else ()):
            if paint["type"] == "SOLID" and paint.get("visible", True) and not paint.get("boundVariables"):
                yield f"{name}/{index}", to_hex(paint["color"], paint.get("opacity", 1)), scope
    yield from ((name, value, "GAP") for name, value in spacings(layer).items() if _raw(layer, name))
    own_corners = [name for name in CORNERS if name in layer.values]
    for name in own_corners or ["cornerRadius"]:
        if layer[name] and _raw(layer, name):
            yield name, layer[name], "CORNER_RADIUS"
    if layer.type == "TEXT" and _raw(layer, "fontSize") and not layer["textStyleId"]:
        yield "fontSize", layer["fontSize"], "FONT_SIZE"


def missing_fonts(inspection: Inspection, text: Placed) -> Iterator[Finding]:
    engine = text.document.services.text
    fonts = (value_of(span.values, "fontName") for span in spans(text.values))
    for family, style in dict.fromkeys((font["family"], font["style"]) for font in fonts):
        if not engine.available(family, style):
            face = engine.face(family, style)
            yield text.finding(
                "warning",
                f"The font {quoted(f'{family} {style}')} is missing.",
                f"Install it, add its folder to the font_dirs setting, or use {face.family} {face.style}.",
                f"{family} {style}",
            )
