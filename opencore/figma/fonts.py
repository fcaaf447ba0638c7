"""Loading and listing fonts."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from opencore.document import Props, kinds
from opencore.errors import NotFoundError, show, suggest
from opencore.figma.base import checked
from opencore.figma.creation import Creation
from opencore.figma.members import member
from opencore.prerequisites import will_repeat

_MOST_STYLES_NAMED = 20
_font_or_family = kinds.record(
    {"family": kinds.string}, style=kinds.string, variationSettings=kinds.map_of(kinds.number())
)


class Fonts(Creation):
    @member(js="loadFontAsync")
    def load_font(self, font_name: Mapping[str, Any]) -> None:
        """Fetch the font if need be, and fail unless it is available. Texts can be edited without this."""
        font, engine = checked("loadFontAsync", _font_or_family, font_name), self.document.services.text
        family, style = font["family"], font.get("style")
        obstacle = engine.request(family, style or "Regular")
        if engine.styles(family) if style is None else engine.available(family, style):
            return
        if obstacle and will_repeat():  # The script goes on, so that one attempt finds all that it needs.
            return
        if obstacle:
            advice = f" {obstacle} Use Inter, which is always there."
        elif styles := engine.styles(family):
            advice = f"{suggest(style or '', styles)} Its styles are: {', '.join(styles[:_MOST_STYLES_NAMED])}."
        else:
            advice = self._advice_on_unknown(family)
        name = family if style is None else f"{family} {style}"
        raise NotFoundError(f"The font {show(name)} could not be loaded.{advice}")

    @member(js="listAvailableFontsAsync")
    def list_available_fonts(self) -> list[Props]:
        """Those that are here, and those that loading would fetch."""
        engine = self.document.services.text
        styles = {offer.family: list(offer.styles) for offer in engine.offers()}
        for family in engine.families():
            here = engine.styles(family)
            offered = [] if family == "Inter" else styles.get(family, [])
            styles[family] = here + [style for style in offered if not engine.available(family, style)]
        return [{"fontName": {"family": name, "style": style}} for name in sorted(styles) for style in styles[name]]

    @member()
    def get_font_family_variation_axes(self, family: str) -> list[str] | None:
        family, engine = checked("getFontFamilyVariationAxes", kinds.string, family), self.document.services.text
        if not engine.styles(family) and not engine.offer(family):
            raise NotFoundError(f"There is no font {show(family)}.{self._advice_on_unknown(family)}")
        return list(engine.axes(family)) or None

    def _advice_on_unknown(self, family: str) -> str:
        engine = self.document.services.text
        known = [*engine.families(), *(offer.family for offer in engine.offers())]
        return (
            f"{suggest(family, known)} Use Inter, which is "
            "always there, or one from listAvailableFontsAsync, or put the font's files in the project's fonts folder."
        )

    @property
    @member()
    def has_missing_font(self) -> bool:
        records = self.document.walk(self.document.root)
        return any(self.wrap(record).has_missing_font for record in records if record.type == "TEXT")
