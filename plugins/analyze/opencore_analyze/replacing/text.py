"""Fonts and words."""

from __future__ import annotations

import re
from typing import Any
from unicodedata import normalize

from opencore import FigmaAPI, InvalidValueError, Node
from opencore.document import Document, Props, Record, changed_font, value_of
from opencore.errors import show
from opencore_analyze.replacing.sweep import Replacement

_USES = dict.fromkeys(("fontFamily", "fontStyle", "FONT_FAMILY", "FONT_STYLE"), "font")
_USES |= dict.fromkeys(("characters", "TEXT_CONTENT"), "words")


def _font(text: str) -> tuple[str, str | None]:
    family, _, style = (part.strip() for part in text.partition("/"))
    if not family:
        raise InvalidValueError(f'{show(text)} names no font. Write "Inter", or "Inter/Bold" for one style.')
    return family, style or None


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]", "", name.casefold())


def _uses(document: Document, variable_id: str) -> set[str]:
    """`font`, `words`, both or neither: what a string variable and its aliases are bound to, or else scoped for."""
    fields, scopes, variables = set[str](), set[str](), [variable_id]
    for id in variables:
        scopes.update(value_of(document.records[id].props, "scopes") if id in document.records else ())
        for user in document.users(id):
            if user.type == "VARIABLE" and user.id not in variables:
                variables.append(user.id)
            layers = [user.props, *user.props.get("overridesByPath", {}).values()]
            for props in [*layers, *(run for layer in layers for run in layer.get("textRuns", ()))]:
                fields.update(field for field, bound in props.get("bindings", {}).items() if bound == id)
    return {_USES[each] for each in fields or scopes if each in _USES}


class FontReplacement(Replacement):
    """Without a new style, each text keeps its weight and slant."""

    def __init__(self, figma: FigmaAPI, find: str, replacement: str) -> None:
        super().__init__(figma)
        self._find, self._new = _font(find), _font(replacement)

    def _matches(self, font: Props) -> bool:
        pairs = zip(self._find, (font["family"], font["style"]), strict=True)
        return all(wanted is None or _squeezed(wanted) == _squeezed(name) for wanted, name in pairs)

    def edits(self, props: Props, record: Record, *, is_range: bool = False) -> Props:
        sets_font = not is_range or "fontName" in props or props.get("textStyleId")
        if record.type not in ("TEXT", "TEXT_STYLE") or not sets_font:
            return {}
        bound = props.get("bindings", {})
        style = self.document.records.get(props.get("textStyleId", ""))
        font = value_of(props if is_range and not style else self.document.values(style or record), "fontName")
        if not self._matches(font):
            return {}
        fields = ("fontFamily", "fontStyle", "fontWeight")[: 3 if self._new[1] else 1]
        if giver := (style and style.id) or next((bound[field] for field in fields if field in bound), None):
            self.skip(giver)
            return {}
        new = self._spelt(changed_font(font, *self._new))
        return {} if new == font else {"fontName": new} | ({"bindings": bound} if bound else {})

    def reaches(self, variable_id: str) -> bool:
        return _uses(self.document, variable_id) != {"words"}

    def variable_value(self, value: Any) -> Any:
        is_family = isinstance(value, str) and _squeezed(value) == _squeezed(self._find[0])
        return self._new[0] if is_family and not (self._find[1] or self._new[1]) else value

    def _spelt(self, font: Props) -> Props:
        engine, family, style = self.document.services.text, font["family"], font["style"]
        engine.request(family, style, font.get("variationSettings"))
        face = engine.face(family, style)
        if engine.available(family, style):
            return font | {"family": face.family, "style": face.style}
        self.document.warn(f"The font {show(f'{family} {style}')} is missing, so {face.family} {face.style} stands in.")
        return font


class TextReplacement(Replacement):
    """The new words take the style of the first character that they replace."""

    def __init__(self, figma: FigmaAPI, find: str, replacement: str, match_case: bool, whole_word: bool) -> None:
        super().__init__(figma)
        forms = "|".join(
            re.escape(each) for each in dict.fromkeys([find, normalize("NFC", find), normalize("NFD", find)])
        )
        inside = r"[\w\u0300-\u036f]"
        pattern = rf"(?<!{inside})(?:{forms})(?!{inside})" if whole_word else rf"(?:{forms})(?![\u0300-\u036f])"
        self._pattern, self._new = re.compile(pattern, 0 if match_case else re.IGNORECASE), replacement

    def _replaced(self, text: str) -> str:
        return self._pattern.sub(lambda match: self._new, text)

    def edits(self, props: Props, record: Record, *, is_range: bool = False) -> Props:
        if record.type != "TEXT" or is_range:
            return {}
        old = value_of(self.document.values(record), "characters")
        if (new := self._replaced(old)) == old:
            return {}
        if variable := props.get("bindings", {}).get("characters"):
            self.skip(variable)
            return {}
        return {"characters": new}

    def write(self, node: Node, edits: Props) -> None:
        text = node.characters
        if not node.value("textRuns") or self._replaced(text) != edits["characters"]:
            node.replace_text(edits["characters"])
            return
        end, position = _units(text), len(text)
        for match in reversed(list(self._pattern.finditer(text))):
            end -= _units(text[match.end() : position])
            start, added = end - _units(match[0]), _units(self._new)
            if added:
                node.insert_characters(start, self._new, "AFTER")
            node.delete_characters(start + added, end + added)
            end, position = start, match.start()

    def reaches(self, variable_id: str) -> bool:
        return _uses(self.document, variable_id) != {"font"}

    def variable_value(self, value: Any) -> Any:
        return self._replaced(value) if isinstance(value, str) else value


def _units(text: str) -> int:
    """Its length in UTF-16, in which the Plugin API counts."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2
