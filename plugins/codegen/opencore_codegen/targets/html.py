"""Elements as one HTML page with its style sheet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from opencore.document import Document, parse_style
from opencore.files import read_bytes
from opencore_codegen.hooks import Style
from opencore_codegen.reading.assets import Assets
from opencore_codegen.reading.element import Element
from opencore_codegen.spelling import css_string, kebab, unused

_RESET: dict[str, Style] = {
    "*": {"box-sizing": "border-box", "margin": "0", "padding": "0"},
    "img": {"display": "block"},
    "a": {"color": "inherit", "text-decoration": "inherit"},
}
_VOID = frozenset({"img", "br"})
_LICENCE = "OFL.txt"


def font_faces(document: Document, fonts: Iterable[tuple[str, str]], assets: Assets) -> list[Style]:
    """For the fonts that may be passed on: those with the Open Font License beside them, as the bundled Inter has."""
    engine, faces = document.services.text, {}
    for family, style in fonts:
        face = engine.face(family, style)
        file = Path(face.path)
        licence = file.with_name(_LICENCE)
        if engine.available(family, style) and file not in faces and licence.is_file() and not assets.obstacle:
            assets.add(f"{family} licence", read_bytes(licence), "txt")
            faces[file] = {
                "font-family": css_string(family),
                "font-style": "italic" if face.italic else "normal",
                "font-weight": "100 900" if face.variations else str(parse_style(style)[0]),
                "src": f"url({css_string(assets.add(file.stem, read_bytes(file), file.suffix[1:]))})",
            }
    return list(faces.values())


def rule(selector: str, style: Style, margin: str = "") -> str:
    lines = [f"{selector} {{", *(f"  {name}: {value};" for name, value in style.items()), "}"]
    return "\n".join(margin + line for line in lines)


def page(root: Element, faces: list[Style]) -> str:
    sheet = _Sheet()
    body = list(sheet.lines(root, 2))
    rules = [*(("@font-face", each) for each in faces), *_RESET.items(), *sheet.rules.items()]
    head = [
        '<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(root.name)}</title>",
        "<style>",
        "\n\n".join(rule(*each, margin="      ") for each in rules)[4:],
        "</style>",
    ]
    lines = ["<!doctype html>", "<html>", "  <head>", *(f"    {each}" for each in head), "  </head>", "  <body>"]
    return "\n".join([*lines, *body, "  </body>", "</html>", ""])


class _Sheet:
    """Names classes after layers. Elements that look alike share one."""

    def __init__(self) -> None:
        self.rules: dict[str, Style] = {}
        self._classes: dict[tuple[tuple[str, str], ...], str] = {}

    def _opening(self, element: Element) -> str:
        attributes = dict(element.attributes)
        if element.style:
            look = tuple(element.style.items())
            if look not in self._classes:
                name = element.usage.name if element.usage else "text" if element.role == "text" else element.name
                selector = unused("." + kebab(name, "layer" if element.id else element.tag), self.rules, "-")
                self._classes[look], self.rules[selector] = selector[1:], element.style
            attributes = {"class": self._classes[look]} | attributes
        if element.id:
            attributes["data-node-id"] = element.id
        return "<" + " ".join([element.tag, *(f'{name}="{escape(value)}"' for name, value in attributes.items())]) + ">"

    def lines(self, element: Element, depth: int) -> Iterator[str]:
        margin = "  " * depth
        if not element.layers():  # White space would show between the parts of a text.
            yield margin + self._unbroken(element)
            return
        yield margin + self._opening(element)
        for child in element.layers():
            yield from self.lines(child, depth + 1)
        if element.omission:
            yield f"{margin}  <!-- {element.omission} -->"
        yield f"{margin}</{element.tag}>"

    def _unbroken(self, element: Element) -> str:
        opening = self._opening(element)
        inside = [escape(each, False) if isinstance(each, str) else self._unbroken(each) for each in element.children]
        note = f"<!-- {element.omission} -->" * bool(element.omission)
        return opening if element.tag in _VOID else f"{opening}{''.join(inside)}{note}</{element.tag}>"
