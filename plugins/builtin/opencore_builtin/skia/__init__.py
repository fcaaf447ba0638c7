"""Skia: PNG, JPG, WEBP and PDF renderers, and the `paths` and `images` services."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any

from opencore import Check, NotInstalledError, Renderer, Service, hookimpl

if TYPE_CHECKING:
    from opencore import Session
    from opencore.protocols import ImageCodecs, PathOperations
    from opencore.scene import Scene


def _load(module: str) -> Any:
    """Import a part of this plugin, and with it Skia."""
    try:
        import_module("skia")
    except ImportError as error:
        if "cannot open shared object" not in str(error):
            raise NotInstalledError(f"Skia did not load: {error}. Run `pip install skia-python`.") from None
        raise NotInstalledError(
            f"Skia needs a system library ({error}). On Debian or Ubuntu run "
            "`sudo apt-get install libegl1 libgl1 libexpat1`, and on Fedora "
            "`sudo dnf install libglvnd-egl libglvnd-glx expat`."
        ) from None
    return import_module(f"{__name__}.{module}")


def _renderer(name: str, mime_type: str, extensions: tuple[str, ...], module: str) -> Renderer:
    def render(scene: Scene) -> bytes:
        data: bytes = getattr(_load(module), f"render_{name.lower()}")(scene)
        return data

    return Renderer(name, mime_type, extensions, render)


@hookimpl
def opencore_renderers() -> Iterator[Renderer]:
    yield _renderer("PNG", "image/png", (".png",), "raster")
    yield _renderer("JPG", "image/jpeg", (".jpg", ".jpeg"), "raster")
    yield _renderer("WEBP", "image/webp", (".webp",), "raster")
    yield _renderer("PDF", "application/pdf", (".pdf",), "pdf")


def _paths(registry: object) -> PathOperations:
    _load("paths")
    from opencore_builtin.skia.paths import SkiaPaths

    return SkiaPaths()


def _images(registry: object) -> ImageCodecs:
    _load("images")
    from opencore_builtin.skia.images import SkiaImages

    return SkiaImages()


@hookimpl
def opencore_services() -> Iterator[Service]:
    yield Service("paths", _paths)
    yield Service("images", _images)


def _check(session: Session) -> str:
    with session.transaction() as figma:
        picture = figma.export([figma.create_ellipse()], "PNG")
    return f"drew a PNG of {picture.width} x {picture.height}"


@hookimpl
def opencore_checks() -> list[Check]:
    return [Check("skia", _check)]
