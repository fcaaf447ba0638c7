"""Photos, icons and illustrations as elements."""

from __future__ import annotations

import re
from collections.abc import Hashable

from opencore.protocols import IMAGES
from opencore_codegen.css import appearance, paints
from opencore_codegen.css.layer import CssLayer
from opencore_codegen.hooks import Style
from opencore_codegen.reading import artwork
from opencore_codegen.reading.assets import Assets, data_url
from opencore_codegen.reading.element import LayerElement
from opencore_codegen.semantics.naming import alt_text
from opencore_codegen.semantics.roles import component_of
from opencore_codegen.spelling import css_string, px
from opencore_codegen.tokens.names import name_of

_MOST_COMPARED = 24
_FITS = {"FILL": "cover", "FIT": "contain"}


class Pictures:
    def __init__(self, assets: Assets, *, embed_shapes: bool) -> None:
        """A page that is opened from disk may load no mask, so it needs `embed_shapes`."""
        self._assets, self._embed_shapes = assets, embed_shapes
        self._drawings: dict[Hashable, list[tuple[CssLayer, list[artwork.Picture]]]] = {}
        self._images: dict[str, str] = {}

    def image_url(self, layer: CssLayer, hash: str) -> str:
        if hash not in self._images:
            codecs = layer.document.services.get(IMAGES)
            data = codecs.without_metadata(layer.document.blobs.get(hash) or b"")
            type = header[0].partition("/")[2] if (header := codecs.header(data)) else "png"
            self._images[hash] = self._assets.add(layer["name"], data, type.replace("jpeg", "jpg"))
        return self._images[hash]

    def backgrounds(self, layer: CssLayer) -> Style:
        noises = (each for each in layer.shown("effects") if each["type"] == "NOISE")
        tiles = [self._assets.add("noise", appearance.noise_tile(each), "svg") for each in noises]
        if paints.fits_css(layer) or (drawn := artwork.fill_picture(layer)) is None:
            return paints.backgrounds(layer, lambda hash: self.image_url(layer, hash), tiles)
        urls = [*tiles, self._assets.add(layer["name"], drawn.data, drawn.extension)]
        return {
            "background-image": ", ".join(f"url({css_string(url)})" for url in urls),
            "background-size": "auto, " * len(tiles) + "100% 100%",
        }

    def photo(self, layer: CssLayer) -> LayerElement | None:
        """An image that is all of a layer is content, and not a background."""
        fills = paints.usable_fills(layer)
        if layer.type == "TEXT" or len(fills) != 1 or fills[0].get("scaleMode") not in _FITS or layer.children:
            return None
        if any(each["type"] == "NOISE" for each in layer.shown("effects")):
            return None
        style = {"object-fit": _FITS[fills[0]["scaleMode"]]} | appearance.decoration(layer)
        source = self.image_url(layer, fills[0]["imageHash"])
        return LayerElement("img", style, [], {"src": source, "alt": alt_text(layer["name"], is_photo=True)})

    def drawing(self, layer: CssLayer, *, reused: bool, boxed: bool) -> LayerElement:
        """A `reused` one may have another colour in each variant. A `boxed` one lies in an element of its own."""
        drawn, style = self._drawn(layer, tinted=reused), appearance.blending(layer)
        parts = [self._part(layer, each) for each in drawn]
        if not parts:
            return LayerElement("div")
        if alt := alt_text(layer["name"], is_photo=False):
            parts[0].attributes |= {"alt": alt} if parts[0].tag == "img" else {"role": "img", "aria-label": alt}
        bounds = drawn[0].bounds
        if bounds == (0, 0, layer.width, layer.height) and len(parts) == 1 and not boxed:
            parts[0].style |= style
            return parts[0]
        # Strokes and shadows reach beyond the layer's box, which is all that layout may see.
        overhang = dict(zip(("left", "top", "width", "height"), map(px, bounds), strict=True))
        if layer["layoutAlign"] == "STRETCH" or layer["layoutGrow"]:
            overhang["width"] = f"calc(100% + {px(bounds[2] - layer.width)})".replace("calc(100% + 0)", "100%")
        for index, part in enumerate(parts):
            part.style = {"position": "absolute", **overhang} | part.style
            part.style |= {"max-width": "none"} if part.tag == "img" else {}
            part.key, part.label = ("picture", index), "icon"
        return LayerElement("div", {"position": "relative"} | style, list(parts))

    def _drawn(self, layer: CssLayer, *, tinted: bool) -> list[artwork.Picture]:
        """A design repeats its icons, and comparing two costs less than drawing one."""
        turn = layer.document.absolute_transform(layer.record)[:4]
        alike = self._drawings.setdefault((layer.type, layer.width, layer.height, turn, tinted), [])
        found = next((pictures for other, pictures in alike if artwork.looks_alike(layer, other)), None)
        if found is None:
            alike.insert(0, (layer, found := artwork.pictures(layer, tinted=tinted)))
            del alike[_MOST_COMPARED:]
        return found

    def _part(self, layer: CssLayer, picture: artwork.Picture) -> LayerElement:
        if picture.tint and self._embed_shapes:
            url = data_url(picture.data, picture.extension)
        else:
            url = self._assets.add(_drawing_name(layer), picture.data, picture.extension)
        if not picture.tint:
            return LayerElement("img", {}, [], {"src": url, "alt": ""})
        mask = {"mask-image": f"url({css_string(url)})", "mask-size": "100% 100%"}
        return LayerElement("span", {"background-color": picture.tint} | mask)


def _drawing_name(layer: CssLayer) -> str:
    """A layer named "Icon" shows a component that says which."""
    component = component_of(layer.document, layer.record) if layer.type == "INSTANCE" else None
    return (
        re.sub("[^,=]*=", " ", name_of(component))
        if component and layer["name"].lower() in ("icon", "icons")
        else str(layer["name"])
    )
