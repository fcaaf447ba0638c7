"""Reads nodes into elements."""

from __future__ import annotations

from collections import Counter
from functools import partial

from opencore import FigmaAPI, Node
from opencore.document import Record
from opencore.geometry import Path
from opencore_codegen import hooks
from opencore_codegen.css import appearance, layout, paints, text
from opencore_codegen.css.layer import Layer
from opencore_codegen.hooks import Style
from opencore_codegen.reading import artwork
from opencore_codegen.reading.assets import Assets, image_extension
from opencore_codegen.reading.element import Element, Usage
from opencore_codegen.spelling import css_string, px
from opencore_codegen.tokens.names import TokenNames, name_of

_LANDMARKS = frozenset({"header", "footer", "nav", "main", "aside", "section", "article"})
_FITS = {"FILL": "cover", "FIT": "contain"}
_ROOT_TYPE = {"overflow-wrap": "break-word", "text-rendering": "geometricPrecision"}
"""As in Figma: a long word breaks, and glyphs are not snapped to pixels."""


class Reader:
    def __init__(self, figma: FigmaAPI, assets: Assets) -> None:
        self.figma, self.assets = figma, assets
        self.variables = TokenNames(figma.document)
        self._artwork = artwork.Artwork()
        self.fonts: dict[tuple[str, str], None] = {}
        self.styles: dict[str, None] = {}
        self.components: dict[Record, None] = {}
        self.annotations: dict[str, list[str]] = {}
        self.approximations: dict[str, list[str]] = {}
        """Node ids, by what CSS cannot say of them."""

    def root(self, node: Node) -> Element:
        element = self._element(Layer(self.figma, self.variables, node.record), None)
        element.attributes |= self.variables.chosen_modes(node.record, inherited=True)
        texts = [each for each in element.walk() if each.id and "font-family" in each.style]
        if texts:
            family = Counter(each.style["font-family"] for each in texts).most_common(1)[0][0]
            for each in texts:
                if each.style["font-family"] == family:
                    del each.style["font-family"]
            element.style |= {"font-family": family} | _ROOT_TYPE
        return element

    def _element(self, layer: Layer, parent: layout.Parent | None) -> Element:
        def place(*, rigid: bool = False, replaced: bool = False) -> layout.Placement:
            return parent.place(layer, rigid=rigid, replaced=replaced) if parent else layout.alone(layer, rigid=rigid)

        if self._artwork.is_picture(layer):
            element = self._picture(layer)
            placed = place(rigid=True, replaced=element.tag == "img")
        elif photo := self._photo(layer):
            element, placed = photo, place(replaced=True)
        elif layer.type == "TEXT":
            placed = place()
            element = self._text(layer, placed.hugs)
        else:
            placed = place()
            element = self._box(layer, placed.hugs)
        element.style = placed.style | element.style | placed.style
        if not layer.divider and layer.type == "LINE" and "border-top" in element.style:
            _seat_rule(layer, element.style)
        if element.tag == "img" and (parent is None or layer.width > _inner_width(parent.layer) + 0.5):
            element.style.setdefault("max-width", "none")  # Most resets shrink an image to its parent.
        self._describe(element, layer)
        return element

    def _describe(self, element: Element, layer: Layer) -> None:
        record, document = layer.record, layer.document
        source = document.authored(record.source or record)
        element.id, element.name, element.size = record.id, layer["name"], (layer.width, layer.height)
        element.role = "text" if layer.type == "TEXT" and source.get("autoRename") else source.get("name", "")
        element.properties = {
            field: key.rpartition("#")[0] or key for field, key in layer["propertyReferences"].items()
        }
        element.attributes |= self.variables.chosen_modes(record, inherited=False)
        self.styles |= dict.fromkeys(layer.styles())
        if notes := [
            label for each in layer["annotations"] if (label := each.get("label") or each.get("labelMarkdown"))
        ]:
            self.annotations[record.id] = notes

    def _usage(self, layer: Layer) -> Usage | None:
        component = layer.record if layer.type == "COMPONENT" else layer.document.records.get(layer["componentId"])
        if component is None:
            return None
        family = component.parent if component.parent and component.parent.type == "COMPONENT_SET" else component
        self.components |= dict.fromkeys((family, component))
        return Usage(family.id, name_of(family), dict(layer.figma.wrap(layer.record).variant_properties or {}))

    def _box(self, layer: Layer, hugs: tuple[bool, bool]) -> Element:
        parent, usage, name = layout.Parent(layer, hugs), self._usage(layer), layer["name"].strip().lower()
        style = parent.style() | layout.container(layer) | self._backgrounds(layer) | appearance.decoration(layer)
        element = Element(name if name in _LANDMARKS and not usage else "div", style, usage=usage)
        if not paints.is_flat(layer.shown("strokes")):
            self._approximate(layer, "a stroke of several colours is one colour")
        outline: Path | None = None
        for child in parent.children:
            if not child["isMask"]:
                element.children.append(made := self._element(child, parent))
                if outline is not None:
                    made.style["clip-path"] = artwork.clip_path(outline, child)
                continue
            outline = artwork.mask_outline(child)
            if not artwork.is_hard_mask(child):
                self._approximate(child, "a soft mask has a hard edge")
            if child.in_flow:
                element.children.append(spacer := Element("div", parent.place(child, rigid=True).style))
                self._describe(spacer, child)
        return element

    def _text(self, layer: Layer, hugs: tuple[bool, bool]) -> Element:
        element = _plain(text.text_element(layer, hugs, partial(self._image_url, layer)))
        element.style |= appearance.decoration(layer)
        fonts = [layer["fontName"], *(run["fontName"] for run in layer["textRuns"] if "fontName" in run)]
        self.fonts |= dict.fromkeys((font["family"], font["style"]) for font in fonts)
        if not paints.fits_css(layer):
            self._approximate(layer, "a text's fill is one colour")
        if any(effect["type"] == "INNER_SHADOW" for effect in layer.shown("effects")):
            self._approximate(layer, "a text's inner shadow is left out")
        return element

    def _backgrounds(self, layer: Layer) -> Style:
        if len(paints.usable_fills(layer)) < len(layer.shown("fills")):
            self._approximate(layer, "an image that the file lacks is left out")
        if paints.fits_css(layer) or (drawn := artwork.fill_picture(layer)) is None:
            return paints.backgrounds(layer, partial(self._image_url, layer))
        url = self.assets.add(layer["name"], drawn.data, drawn.extension)
        return {"background-image": f"url({css_string(url)})", "background-size": "100% 100%"}

    def _image_url(self, layer: Layer, hash: str) -> str:
        data = layer.document.blobs.get(hash) or b""
        return self.assets.add(layer["name"], data, image_extension(data) or "png")

    def _photo(self, layer: Layer) -> Element | None:
        """An image that is all of a layer is content, and not a background."""
        fills = paints.usable_fills(layer)
        if layer.type == "TEXT" or len(fills) != 1 or fills[0].get("scaleMode") not in _FITS or layer.children:
            return None
        style = {"object-fit": _FITS[fills[0]["scaleMode"]]} | appearance.decoration(layer)
        return Element("img", style, [], {"src": self._image_url(layer, fills[0]["imageHash"]), "alt": layer["name"]})

    def _picture(self, layer: Layer) -> Element:
        drawn, style = artwork.picture(layer), appearance.blending(layer)
        if drawn is None:
            return Element("div")
        self._usage(layer)
        if any(paints.blend_mode(each.values) != "normal" for each in layer.figma.wrap(layer.record).descendants()):
            self._approximate(layer, "layers inside a picture do not blend with what lies behind it")
        attributes = {"src": self.assets.add(layer["name"], drawn.data, drawn.extension), "alt": ""}
        if drawn.bounds == (0, 0, layer.width, layer.height):
            return Element("img", style, [], attributes)
        # Strokes and shadows reach beyond the layer's box, which is all that layout may see.
        overhang = dict(zip(("left", "top", "width", "height"), map(px, drawn.bounds), strict=True))
        if layer["layoutAlign"] == "STRETCH" or layer["layoutGrow"]:
            overhang["width"] = f"calc(100% + {px(drawn.bounds[2] - layer.width)})".replace("+ 0)", "+ 0px)")
        image = Element("img", {"position": "absolute", **overhang, "max-width": "none"}, [], attributes)
        return Element("div", {"position": "relative"} | style, [image])

    def _approximate(self, layer: Layer, how: str) -> None:
        self.approximations.setdefault(how, []).append(layer.record.id)


def _plain(part: hooks.Element) -> Element:
    children: list[Element | str] = [
        _plain(each) if isinstance(each, hooks.Element) else str(each) for each in part.children
    ]
    return Element(part.tag, part.style, children, {name: str(value) for name, value in part.attributes.items()})


def _inner_width(layer: Layer) -> float:
    return float(layer.width - layer["paddingLeft"] - layer["paddingRight"])


def _seat_rule(layer: Layer, style: Style) -> None:
    """A line has no height, and its stroke lies above it."""
    weight = px(-layer["strokeWeight"])
    if "margin" not in style:
        style["margin"] = f"{weight} 0 0"
    elif "rotate" not in style:
        style["translate"] = f"0 {weight}"
