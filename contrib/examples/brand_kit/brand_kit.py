"""Keeps designs on brand: a lint rule, a JSX element, an importer, a font source, settings, a check and a hook."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from opencore import (
    Check,
    FigmaAPI,
    Importer,
    Node,
    Registry,
    Session,
    SettingsTable,
    Tool,
    ToolContext,
    ToolError,
    define_tool,
    hookimpl,
    hookspec,
)
from opencore.document import solid_paint, to_hex
from opencore.files import decode_text
from opencore.protocols import Plugins
from opencore_builtin.script.hooks import Element, JsxBuilder, JsxElement
from opencore_builtin.text.hooks import FontSource

if TYPE_CHECKING:
    from opencore_analyze.hooks import LintRule


class Palette(NamedTuple):
    name: str
    colors: dict[str, str]
    """Upper-case hex colours, by name."""


class BrandHooks:
    @hookspec
    def opencore_palettes(self) -> Iterable[Palette]:  # type: ignore[empty-body]
        """Give palettes. Other plugins may implement this too."""


@dataclass(frozen=True)
class BrandSettings:
    palette: str = "sunset"
    fonts: Path | None = None


def chosen_palette(registry: Plugins) -> Palette:
    palettes, name = registry.collect("opencore_palettes", Palette), registry.settings_of(BrandSettings).palette
    if name not in palettes:
        raise ToolError(f"There is no palette {name}. Set plugin.brand.palette to one of: {', '.join(palettes)}.")
    return palettes[name]


@hookimpl
def opencore_addhooks(pluginmanager: Any) -> None:
    pluginmanager.add_hookspecs(BrandHooks)


@hookimpl
def opencore_palettes() -> list[Palette]:
    return [
        Palette("sunset", {"primary": "#FF6347", "accent": "#FFD700"}),
        Palette("ocean", {"primary": "#006994", "accent": "#7FFFD4"}),
    ]


@hookimpl
def opencore_settings() -> list[SettingsTable]:
    return [SettingsTable("brand", BrandSettings)]


@hookimpl
def opencore_checks() -> list[Check]:
    def check(session: Session) -> str:
        return f"the palette {chosen_palette(session.registry).name}"

    return [Check("brand", check)]


@hookimpl
def opencore_font_sources() -> list[FontSource]:
    def folders(registry: Registry, root: Path | None) -> list[Path]:
        folder = registry.settings_of(BrandSettings).fonts
        return [folder] if folder else []

    return [FontSource("brand", folders)]


@hookimpl
def opencore_jsx_elements() -> list[JsxElement]:
    def swatch(builder: JsxBuilder, element: Element) -> Node:
        """`<Swatch color="accent" />`"""
        colors, name = chosen_palette(builder.figma.ctx.registry).colors, element.get("color") or "primary"
        if name not in colors:
            raise ToolError(f"The palette has no colour {name}. It has: {', '.join(colors)}.")
        own = {key: value for key, value in element.props.items() if key != "color"}
        return builder.build(Element("Ellipse", {"name": name, "w": 48, "h": 48, "bg": colors[name]} | own))

    return [JsxElement("Swatch", swatch)]


@hookimpl
def opencore_lint_rules() -> list["LintRule"]:
    # Only the analyze plugin calls this hook, so the rest works without it.
    from opencore_analyze.hooks import Finding, LintRule, LintRun

    def off_brand(node: Node, run: LintRun) -> Iterator[Finding]:
        allowed = chosen_palette(run.figma.ctx.registry).colors.values()
        for color in (to_hex(paint["color"]).upper() for paint in node.fills if paint["type"] == "SOLID"):
            if color not in allowed:
                yield Finding(node.id, f"{color} is not a brand colour.", f"Use one of {', '.join(allowed)}.")

    return [LintRule("off-brand", "A shape's fill is not in the palette", off_brand, types=("RECTANGLE", "ELLIPSE"))]


@define_tool(category="brand", mutates=True)
def import_palette(figma: FigmaAPI, ctx: ToolContext, path: str) -> dict[str, list[str]]:
    """Make a paint style of each colour in a GIMP palette (.gpl)."""
    rows = re.findall(r"(?m)^\s*(\d+)\s+(\d+)\s+(\d+)[ \t]+(\S.*?)\s*$", decode_text(ctx.read_file(path), path))
    if not rows:
        raise ToolError(f"{path} has no line such as `255 99 71 Tomato`. Save it as a GIMP palette.")
    for red, green, blue, name in rows:
        style = figma.create_paint_style()
        style.name, style.paints = name, [solid_paint(f"rgb({red} {green} {blue})")]
    return {"styles": [row[3] for row in rows]}


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    return [import_palette]


@hookimpl
def opencore_importers() -> list[Importer]:
    return [Importer("gimp-palette", (".gpl",), "import_palette")]
