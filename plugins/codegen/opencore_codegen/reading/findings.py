"""What reading learns of a design that its code cannot say."""

from __future__ import annotations

from dataclasses import dataclass, field

from opencore.document import Record
from opencore_codegen.css import paints
from opencore_codegen.css.layer import CssLayer
from opencore_codegen.semantics import reactions
from opencore_codegen.semantics.naming import ELEMENTS
from opencore_codegen.semantics.roles import component_of, family_of
from opencore_codegen.spelling import js_string

_EFFECTS = {
    "NOISE": "noise is a tile of specks in one colour",
    "TEXTURE": "a texture is left out",
    "GLASS": "glass is a blur with a rim, and does not refract",
}


@dataclass
class Findings:
    fonts: dict[tuple[str, str], None] = field(default_factory=dict)
    styles: dict[str, None] = field(default_factory=dict)
    components: dict[Record, None] = field(default_factory=dict)
    annotations: dict[str, list[str]] = field(default_factory=dict)
    interactions: dict[str, str] = field(default_factory=dict)
    approximations: dict[str, dict[str, None]] = field(default_factory=dict)
    """Node ids, by what the code cannot say of them."""

    def approximate(self, layer: CssLayer | str, how: str) -> None:
        self.approximations.setdefault(how, {})[layer if isinstance(layer, str) else layer.record.id] = None

    def of_layer(self, layer: CssLayer, chosen_element: str) -> None:
        id = layer.record.id
        self.styles |= dict.fromkeys(layer.styles())
        if layer.type in ("INSTANCE", "COMPONENT"):
            self.components |= dict.fromkeys(
                filter(None, (family_of(layer.document, layer.record), component_of(layer.document, layer.record)))
            )
        if notes := [
            label for each in layer["annotations"] if (label := each.get("label") or each.get("labelMarkdown"))
        ]:
            self.annotations[id] = notes
        if layer["reactions"] and (effects := "; ".join(reactions.sentences(layer))):
            self.interactions[id] = f"{js_string(layer['name'][:60])} {effects}"
        if chosen_element and chosen_element not in ELEMENTS:
            self.approximate(layer, f"<{chosen_element}> is not used. A name may end in one of: {', '.join(ELEMENTS)}")
        if layer.type == "TEXT":
            self._of_text(layer)
        if len(paints.usable_fills(layer)) < len(layer.shown("fills")):
            self.approximate(layer, "an image that the file lacks is left out")
        for effect in layer.shown("effects"):
            if effect["type"] in _EFFECTS:
                self.approximate(layer, _EFFECTS[effect["type"]])

    def of_box(self, layer: CssLayer) -> None:
        if not paints.is_flat(layer.shown("strokes")):
            self.approximate(layer, "a stroke of several colours is one colour")

    def of_picture(self, layer: CssLayer) -> None:
        inside = list(layer.document.walk(layer.record))[1:]
        if any(paints.blend_mode(layer.document.values(each)) != "normal" for each in inside):
            self.approximate(layer, "layers inside a picture do not blend with what lies behind it")

    def _of_text(self, layer: CssLayer) -> None:
        fonts = [layer["fontName"], *(run["fontName"] for run in layer["textRuns"] if "fontName" in run)]
        self.fonts |= dict.fromkeys((font["family"], font["style"]) for font in fonts)
        if not paints.fits_css(layer):
            self.approximate(layer, "a text's fill is one colour")
        if any(effect["type"] == "INNER_SHADOW" for effect in layer.shown("effects")):
            self.approximate(layer, "a text's inner shadow is left out")
        if layer["hangingPunctuation"]:
            self.approximate(layer, "punctuation hangs only in browsers that have hanging-punctuation")
