"""The fonts that the browser drew with, as fonts of the design. Icon fonts become outlines."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from typing import Any

from opencore.document import Props, style_name
from opencore.services import TextEngine
from opencore_html import css
from opencore_html.page import Page, UsedFont, font_key

_GENERIC = ("serif", "sans-serif", "monospace", "cursive", "system-ui", "ui-", "-apple-system", "blinkmacsystemfont")


class Fonts:
    def __init__(self, page: Page, engine: TextEngine, warn: Callable[[str], None]) -> None:
        self._page, self.engine, self._warn = page, engine, warn
        self._families: dict[tuple[str, str, str], str] = {}
        self._opened: dict[bytes, Any] = {}
        self._auto_heights: dict[tuple[str, str, float], float] = {}
        self.replaced: dict[str, str] = {}
        """What the browser drew with, for each first choice of the page's that it lacks."""

    def used(self, style: dict[str, str], text: str = "") -> UsedFont:
        size = css.pixels(style["font-size"])
        return self._page.fonts.get(font_key(style, text)) or UsedFont("", False, size * 1.2, size, size / 4)

    def name(self, style: dict[str, str]) -> Props:
        used = self.used(style)
        wanted = style_name(float(style["font-weight"]), style["font-style"] != "normal")
        key = (style["font-family"], used.family, wanted)
        if key not in self._families:
            self._families[key] = self._family(style["font-family"], used, wanted)
        family = self._families[key]
        return {
            "family": family,
            "style": self.engine.face(family, wanted).style if self.engine.styles(family) else wanted,
        }

    def _family(self, written: str, used: UsedFont, style: str) -> str:
        choices = [each.strip("\"'") for each in css.split(written)] or ["Inter"]
        files = self._page.font_files.get(used.family, []) if used.is_web_font else []
        # A static font's file may call itself "Nunito ExtraLight" whatever its weight.
        named = [each for each in choices if _squeezed(used.family).startswith(_squeezed(each))]
        if used.is_web_font:
            for family in (*named[:1], used.family):
                self.engine.request(family, style)
                if self.engine.available(family, style) or (self.engine.styles(family) and not files):
                    return family
            if faces := [face for data in files for face in self.engine.keep(self._unpacked(data))]:
                return faces[0].family
        is_substitute = not used.is_web_font and choices[0] not in named
        if is_substitute and not choices[0].lower().startswith(_GENERIC):
            self.replaced[choices[0]] = used.family
        return next((each for each in (used.family, *choices) if each and self.engine.styles(each)), "Inter")

    def auto_line_height(self, font: Props, size: float) -> float:
        key = (font["family"], font["style"], size)
        if key not in self._auto_heights:
            self._auto_heights[key] = self.engine.measure(
                {"characters": "x", "fontName": font, "fontSize": size}, None
            ).height
        return self._auto_heights[key]

    def glyph(self, style: dict[str, str], character: str) -> tuple[str, int] | None:
        """An icon's path data, with y upwards, and the units in its em."""
        from fontTools.pens.svgPathPen import SVGPathPen

        files = self._page.font_files.get(self.used(style, character).family, [])
        fonts = [font for font in map(self._open, files) if font is not None]
        weight = float(style["font-weight"])
        for font in sorted(fonts, key=lambda each: abs(each["OS/2"].usWeightClass - weight)):
            with suppress(Exception):  # A damaged table fails in any way.
                if name := font.getBestCmap().get(ord(character)):
                    pen = SVGPathPen(glyphs := font.getGlyphSet())
                    glyphs[name].draw(pen)
                    return pen.getCommands(), font["head"].unitsPerEm
        return None

    def _open(self, data: bytes) -> Any:
        from fontTools.ttLib import TTFont

        if data not in self._opened:
            self._opened[data] = None
            with suppress(Exception):
                font = TTFont(BytesIO(data))
                font["OS/2"]
                self._opened[data] = font
        return self._opened[data]

    def _unpacked(self, data: bytes) -> bytes:
        from fontTools.ttLib import TTFont

        with suppress(Exception):
            font, output = TTFont(BytesIO(data), recalcTimestamp=False), BytesIO()
            font.flavor = None
            font.save(output)
            return output.getvalue()
        return b""


def _squeezed(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
