"""Reads nodes into elements."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from opencore import FigmaAPI
from opencore.document import Record, value_of
from opencore.document.node_types import SLOT_CONTENT
from opencore.geometry import Path
from opencore_codegen.css import appearance, layout, text
from opencore_codegen.css.layer import CssLayer
from opencore_codegen.reading import artwork
from opencore_codegen.reading.element import LayerElement, Usage
from opencore_codegen.reading.findings import Findings
from opencore_codegen.reading.pictures import Pictures
from opencore_codegen.semantics import controls, naming, structure
from opencore_codegen.semantics.roles import CHECKABLES, FIELDS, Roles, component_of, family_of, is_auto_named
from opencore_codegen.tokens.names import TokenNames

_NUMBERING = re.compile(r"[\s_-]*\d+$")
_HALF_A_PIXEL = 0.5


class Connections(Protocol):
    def is_connected(self, layer: CssLayer) -> bool: ...

    def element(self, layer: CssLayer, placed: layout.Placement, reader: Reader) -> LayerElement: ...


class _Setting(NamedTuple):
    """What a layer's surroundings say of it."""

    reused: bool = False
    """It is a part of a component."""
    inside: str = ""
    """The role of the control around it."""
    role: str = ""
    """`link`, `row` or `header row`, where its parent decides."""
    leads: bool = False


class Reader:
    def __init__(self, figma: FigmaAPI, names: TokenNames, pictures: Pictures, connections: Connections | None) -> None:
        self.figma, self.names, self.roles, self.findings = figma, names, Roles(), Findings()
        self._pictures, self._connections = pictures, connections
        self._artwork = artwork.Artwork(lambda layer: bool(self.roles.control(layer)) or self._is_connected(layer))
        self._variants: dict[Hashable, LayerElement] = {}
        self._headings: list[tuple[LayerElement, float]] = []

    def layer(self, record: Record) -> CssLayer:
        return CssLayer(self.figma, self.names, self.figma.document.shown(record))

    def screen(self, record: Record) -> LayerElement:
        """A node that was asked for."""
        layer, self._headings = self.layer(record), []
        element = self._element(layer, None, _Setting(), fluid=layer.type in ("FRAME", "INSTANCE", "COMPONENT"))
        structure.rank_headings(self._headings, is_screen=layout.is_screen(layer))
        element.attributes |= self.names.chosen_modes(layer.record, inherited=True)
        element.shown = True
        return element

    def part(self, record: Record, *, is_row: bool = False) -> LayerElement:
        """A component or an instance by itself, for a parent that is not known."""
        layer = self.layer(record)
        element = self._element(layer, None, _Setting(reused=True, role="row" * is_row))
        if layout.fills_width(layer) and element.tag == "div" and element.children and "width" in element.style:
            element.style["width"] = "auto"
        if element.style.get("width") == "max-content":
            del element.style["width"]
        element.shown = True
        return element

    def is_component(self, family: Record) -> bool:
        """An icon stays a picture, and what the project has already is not written again."""
        layers = [self.layer(each) for each in (family.children if family.type == "COMPONENT_SET" else [family])]
        return any(
            not self._is_connected(each) and (self.roles.control(each) or not self._artwork.is_picture(each))
            for each in layers
        )

    def in_passing(self, record: Record) -> LayerElement:
        """An instance from elsewhere in the document, of which the notes say nothing."""
        assert record.parent is not None
        findings, self.findings = self.findings, Findings()
        layer, parent = self.layer(record), None
        setting = _Setting(reused=True)
        if record.parent.type != "PAGE":
            around = self.layer(record.parent)
            layer = next((each for each in around.children if each.record is layer.record), layer)
            parent = layout.Parent(around, layout.alone(around).hugs) if layer in around.children else None
            setting = setting._replace(role="link" * (layer in self.roles.links_in(around)))
        element = self._element(layer, parent, setting)
        self.findings = findings
        return element

    def _is_connected(self, layer: CssLayer) -> bool:
        return self._connections is not None and self._connections.is_connected(layer)

    def _element(
        self, layer: CssLayer, parent: layout.Parent | None, setting: _Setting, *, fluid: bool = False
    ) -> LayerElement:
        def place(*, rigid: bool = False, replaced: bool = False) -> layout.Placement:
            placed = parent.place(layer, rigid=rigid, replaced=replaced) if parent else layout.alone(layer, rigid=rigid)
            return layout.fluid(layer, placed) if fluid and not rigid else placed

        self.figma.document.budget.check()
        if self._connections and self._is_connected(layer):
            return self._describe(self._connections.element(layer, place(), self), layer)
        role = self._role(layer, setting)
        is_instance = layer.type in ("INSTANCE", "COMPONENT")
        setting = setting._replace(reused=setting.reused or is_instance)
        if self._artwork.is_picture(layer):
            element = self._pictures.drawing(layer, reused=bool(role) or _is_in_component(layer), boxed=bool(role))
            placed, is_instance = place(rigid=True, replaced=element.tag == "img"), is_instance and bool(role)
            self.findings.of_picture(layer)
        elif not role and (photo := self._pictures.photo(layer)):
            element, placed = photo, place(replaced=True)
        elif layer.type == "TEXT":
            placed = place()
            element = self._text(layer, placed.hugs, setting._replace(inside=setting.inside or role))
        else:
            placed = place()
            element = (self._variant if layer.type == "COMPONENT" and not role else self._box)(
                layer, placed.hugs, setting, role
            )
        element.style = placed.style | element.style | placed.style
        if element.tag == "img" and (parent is None or layer.width > _inner_width(parent.layer) + _HALF_A_PIXEL):
            element.style.setdefault("max-width", "none")  # Most resets shrink an image to its parent.
        self._describe(element, layer)
        if (
            is_instance
            and (family := family_of(layer.document, layer.record))
            and (component := component_of(layer.document, layer.record))
        ):
            element.usage = Usage(family.id, component.id)
        if role:
            element.is_control = True
            controls.make_control(element, layer, role, self.roles)
        return element

    def _role(self, layer: CssLayer, setting: _Setting) -> str:
        role = "link" if setting.role == "link" else self.roles.control(layer)
        is_allowed = not setting.inside or (setting.inside in FIELDS and role not in (*FIELDS, *CHECKABLES))
        return role if is_allowed and not setting.role.endswith("row") else ""

    def _describe(self, element: LayerElement, layer: CssLayer) -> LayerElement:
        record = layer.record
        element.id, element.name = record.id, naming.plain_name(layer["name"])
        element.size, element.shown = (layer.width, layer.height), layer["visible"]
        element.references = {
            field: key.rpartition("#")[0] or key for field, key in layer["propertyReferences"].items()
        }
        source = value_of(layer.document.values(record.source), "name") if record.source else layer["name"]
        is_unnamed = layer.type == "TEXT" and is_auto_named(layer)
        element.label = "text" if is_unnamed else _NUMBERING.sub("", naming.plain_name(source))
        element.attributes |= self.names.chosen_modes(record, inherited=False)
        self.findings.of_layer(layer, self.roles.choice(layer))
        return element

    def _text(self, layer: CssLayer, hugs: tuple[bool, bool], setting: _Setting) -> LayerElement:
        made = text.text_element(layer, hugs, partial(self._pictures.image_url, layer))
        element = LayerElement(
            made.tag, made.style | appearance.decoration(layer), made.children, made.attributes, is_text=True
        )
        if element.tag != "p" or setting.inside:
            return element
        if choice := self.roles.choice(layer):
            element.tag = choice if choice in (*naming.HEADINGS, "span", "div", "blockquote") else element.tag
        elif tag := structure.heading_tag(layer, leads=setting.leads):
            element.tag = tag
            self._headings += [] if setting.reused else [(element, layer["fontSize"])]
        return element

    def _variant(self, layer: CssLayer, hugs: tuple[bool, bool], setting: _Setting, role: str) -> LayerElement:
        """A component that is shown is also defined, and one reading serves both."""
        key = (layer.record, hugs, setting._replace(leads=False))
        if key not in self._variants:
            self._variants[key] = self._box(layer, hugs, setting, role)
        read = self._variants[key]
        return replace(
            read, style=dict(read.style), attributes=dict(read.attributes), children=list(read.children), inline={}
        )

    def _box(self, layer: CssLayer, hugs: tuple[bool, bool], setting: _Setting, role: str) -> LayerElement:
        parent = layout.Parent(layer, hugs, reused=setting.reused)
        style = (
            parent.style() | layout.container(layer) | self._pictures.backgrounds(layer) | appearance.decoration(layer)
        )
        element, inside = LayerElement("div", style), setting.inside or role
        choice = "" if inside else self.roles.choice(layer)
        is_table = not inside and (choice or naming.last_word(layer["name"])) == "table" and structure.is_table(layer)
        links = [] if inside else self.roles.links_in(layer)
        outline: Path | None = None
        for index, child in enumerate(parent.children):
            if child["isMask"]:
                outline = artwork.mask_outline(child)
                if not artwork.is_hard_mask(child):
                    self.findings.approximate(child, "a soft mask has a hard edge")
                if child.in_flow:
                    element.children.append(
                        self._describe(LayerElement("div", parent.place(child, rigid=True).style), child)
                    )
                continue
            given = "link" if child in links else ""
            if is_table and not structure.is_rule(child):
                given = "header row" if structure.is_header_row(child, index) else "row"
            leads = not index and len(parent.children) > 1 and layer["layoutMode"] == "VERTICAL"
            made = self._element(child, parent, _Setting(setting.reused, inside, given, leads))
            if outline is not None:
                made.style["clip-path"] = artwork.clip_path(outline, child)
            element.children.append(made)
        _give_keys(element)
        self.findings.of_box(layer)
        if layer.type == "SLOT":
            holders = (each.record.source.parent for each in layer.children if each.record.source)
            element.is_filled = any(each and each.type == SLOT_CONTENT for each in holders)
        if "auto" in style.get("overflow", "") and not inside:
            element.attributes["tabindex"] = "0"  # The keyboard must be able to scroll it.
        if is_table:
            structure.make_table(element)
        elif setting.role.endswith("row"):
            structure.make_row(element, is_header=setting.role != "row")
        elif not inside and layer.type != "COMPONENT_SET":
            self._choose_tag(element, layer, setting, choice, has_links=bool(links))
        return element

    def _choose_tag(
        self, element: LayerElement, layer: CssLayer, setting: _Setting, choice: str, *, has_links: bool
    ) -> None:
        if choice in ("ul", "ol"):
            structure.make_list(element, choice)
        elif choice:
            element.tag = choice if choice in naming.ELEMENTS and choice not in (*naming.CONTROLS, "table") else "div"
        elif layer.divider and not layer.divider.is_vertical and layer.in_flow:
            element.tag = "hr"
        elif element.children and (
            landmark := "nav" if has_links else naming.landmark_named(self.roles.names(layer)[0])
        ):
            element.tag = landmark
        elif structure.is_list(element, layer, by_looks=not setting.reused) and layer.type == "FRAME":
            structure.make_list(element, "ul")
        controls.label_from_neighbours(element)
        if element.tag == "form":
            controls.choose_submit(element)


def _give_keys(parent: LayerElement) -> None:
    children, seen = parent.layers(), Counter[str]()
    has_one_text = sum(child.is_text for child in children) == 1
    for child in children:
        declared = child.references.get("characters") or child.references.get("mainComponent")
        name = declared or ("text" if child.is_text and has_one_text else child.label)
        child.key = (name, seen[name])
        seen[name] += 1


def _inner_width(layer: CssLayer) -> float:
    return float(layer.width - layer["paddingLeft"] - layer["paddingRight"])


def _is_in_component(layer: CssLayer) -> bool:
    return any(each.type in ("INSTANCE", "COMPONENT") for each in layer.record.ancestors())
