"""What the pickers offer: fonts, variables, styles and components."""

from __future__ import annotations

from base64 import b64encode
from contextlib import suppress
from typing import Literal

from opencore import Node, OpenCoreError
from opencore.document import to_hex
from opencore.figma import Style
from opencore_studio.canvas.mirror import Mirror
from opencore_studio.panels import properties
from opencore_studio.view import JSON

_THUMBNAIL_EDGE = 192


class Assets:
    """Each choice has an `id` and a `name`, and may have a `detail` and a `color`."""

    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror

    def fonts(self) -> list[JSON]:
        """Those in the file first, then those that are here, then those that would be fetched."""
        with self._mirror.read() as figma:
            engine, records = figma.document.services.text, figma.document.records.values()
            here = engine.families()
            used = {each.props["fontName"]["family"] for each in records if "fontName" in each.props}
            offers = {offer.family: offer.category for offer in engine.offers()}
            details = dict.fromkeys(sorted(used & {*here, *offers} | {"Inter"}), "In this file")
            for family, detail in (*((each, "Installed") for each in here), *sorted(offers.items())):
                details.setdefault(family, detail.replace("-", " ").capitalize())
            return [{"id": family, "name": family, "detail": detail} for family, detail in details.items()]

    def variables(self, type: Literal["COLOR", "FLOAT", "STRING", "BOOLEAN"], id: str) -> list[JSON]:
        """With the values that they would have on that layer."""
        rows = []
        with self._mirror.read() as figma:
            node = figma.node(id)
            for variable in figma.variables.get_local_variables(type):
                row = {"id": variable.id, "name": variable.name}
                with suppress(OpenCoreError):  # An alias that leads nowhere has no value to show.
                    if isinstance(value := variable.resolve(node), dict):
                        row |= {"color": to_hex(value), "detail": variable.collection.name}
                    elif value is not None:
                        row["detail"] = f"{value:g}" if type == "FLOAT" else str(value)
                rows.append(row)
        return rows

    def styles(self, type: Literal["PAINT", "TEXT", "EFFECT", "GRID"]) -> list[JSON]:
        with self._mirror.read() as figma:
            return [{"id": each.id, "name": each.name} | _look(each) for each in figma.local_styles(type)]

    def components(self) -> list[JSON]:
        """A set stands for its variants."""
        with self._mirror.read() as figma:
            found = [each for each in figma.components() if _is_offered(each)]
            rows = [{"id": each.id, "name": each.name, "detail": _home(each)} for each in found]
            return sorted(rows, key=lambda row: (row["detail"], row["name"].casefold()))

    def thumbnail(self, id: str) -> str:
        with self._mirror.read() as figma:
            return b64encode(figma.export([figma.component(id)], scale=2, max_edge=_THUMBNAIL_EDGE).data).decode()

    def span(self, id: str, start: int, end: int) -> JSON | None:
        """The properties of a part of a text. None while the text here is shorter than the one being typed."""
        with self._mirror.read() as figma:
            node = figma.node(id, ["TEXT"])
            fits = 0 <= start < end <= len(node.characters.encode("utf-16-le")) // 2
            return properties.describe(figma, [node], (start, end)) if fits else None


def _look(style: Style) -> JSON:
    if style.kind == "TEXT_STYLE":
        return {"detail": f"{style.value('fontSize'):g} {style.value('fontName')['style']}"}
    solids = [each for each in style.value("fills") if each["type"] == "SOLID"]
    return {"color": to_hex(solids[-1]["color"])} if solids else {}


def _is_offered(component: Node) -> bool:
    parent = component.record.parent
    return parent is not None and parent.type != "COMPONENT_SET" and not component.value("deleted")


def _home(component: Node) -> str:
    page = component.page
    return "Libraries" if page is None or page.value("internal") else str(page.name)
