"""The `css` service, behind `getCSSAsync`."""

from __future__ import annotations

from opencore import Node
from opencore_codegen.css import appearance, layout, paints, text, typography
from opencore_codegen.css.layer import DRAWN, CssLayer
from opencore_codegen.hooks import Style
from opencore_codegen.tokens.names import TokenNames


class Inspector:
    def declarations(self, node: Node) -> Style:
        """The CSS of one node. It writes no file, so an image's URL is its hash."""
        names, record = TokenNames(node.document), node.document.shown(node.record)
        layer, owner = CssLayer(node.figma, names, record), record.parent
        placed = layout.alone(layer)
        if owner is not None and owner.type != "PAGE":
            around = CssLayer(node.figma, names, owner)
            for child in (each for each in around.children if each.record is record):
                placed = layout.Parent(around, layout.alone(around).hugs).place(child)
        if layer.type == "TEXT":
            look = typography.type_style(layer, str) | text.block_style(layer, placed.hugs)
        elif layer.type in DRAWN and not layer.divider:
            return placed.style | _svg_paint(layer)
        else:
            look = layout.container(layer) | paints.backgrounds(layer, str)
        return placed.style | look | appearance.decoration(layer)


def _svg_paint(layer: CssLayer) -> Style:
    style = {name: paints.flat_color(layer, shown) for name in ("fill", "stroke") if (shown := layer.shown(f"{name}s"))}
    if "stroke" in style:
        style["stroke-width"] = layer.length("strokeWeight")
    look = appearance.decoration(layer)
    return style | {name: look[name] for name in ("opacity", "mix-blend-mode", "filter") if name in look}
