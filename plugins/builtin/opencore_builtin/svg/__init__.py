"""SVG: the renderer, the `svg` service and import_svg."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from opencore import Importer, Renderer, Service, Tool, hookimpl, tools_in

if TYPE_CHECKING:
    from opencore.protocols import SvgImporter
    from opencore.scene import Scene


def _render(scene: Scene) -> bytes:
    from opencore_builtin.svg.writing.writer import render_svg

    return render_svg(scene)


def _importer(registry: object) -> SvgImporter:
    from opencore_builtin.svg.reading.importer import SvgReader

    return SvgReader()


@hookimpl
def opencore_renderers() -> Iterator[Renderer]:
    yield Renderer("SVG", "image/svg+xml", (".svg",), _render)


@hookimpl
def opencore_services() -> Iterator[Service]:
    yield Service("svg", _importer)


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore_builtin.svg import tools

    return tools_in(tools)


@hookimpl
def opencore_importers() -> list[Importer]:
    return [Importer("svg", (".svg", ".svgz"), "import_svg", "svg")]
