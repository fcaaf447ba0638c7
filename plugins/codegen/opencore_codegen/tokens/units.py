"""What a number variable measures. Figma stores a bare number, and CSS needs its unit."""

from __future__ import annotations

import re
from enum import Enum

from opencore.document import Document, Props, Record, Resolver, is_alias, value_of
from opencore_codegen.spelling import slug


class Measure(Enum):
    LENGTH = "length"
    OPACITY = "opacity"
    WEIGHT = "weight"
    RATIO = "ratio"
    """Of a line's height to the font size."""
    ORDER = "order"
    MILLISECONDS = "milliseconds"
    SECONDS = "seconds"
    ANGLE = "angle"
    COUNT = "count"

    @property
    def unit(self) -> str:
        return {"length": "px", "opacity": "%", "milliseconds": "ms", "seconds": "s", "angle": "deg"}.get(
            self.value, ""
        )


_FIELDS = {"opacity": Measure.OPACITY, "fontWeight": Measure.WEIGHT, "characters": Measure.COUNT}
_SCOPES = {"OPACITY": Measure.OPACITY, "TEXT_CONTENT": Measure.COUNT}
_SCOPES |= dict.fromkeys(("FONT_WEIGHT", "FONT_STYLE"), Measure.WEIGHT)
_IMPORTED = {"px": Measure.LENGTH, "ms": Measure.MILLISECONDS, "deg": Measure.ANGLE}
_LARGEST_RATIO = 4
_MOST_SECONDS = 10
_WEIGHT_NAMES = r"weights?|thin|(?:extra|ultra|semi|demi)?(?:light|bold)|regular|medium|heavy|black"
_LENGTH_NAMES = r"stroke|border|size|sizing|width|height|spac\w+|gap|padding|radius|breakpoints?|container"


def measure_of_field(field: str) -> Measure:
    return _FIELDS.get(field, Measure.LENGTH)


def imported_unit(props: Props) -> str:
    """The unit that a variable had in a token file, or `none` for a bare number."""
    return str(value_of(props, "pluginData").get("opencore", {}).get("unit", ""))


def measure_of(document: Document, variable: Record) -> Measure:
    """By its uses, or else its imported unit, its name or its scopes, or else by what it is an alias of."""
    seen = set()
    while variable not in seen:
        seen.add(variable)
        imported = imported_unit(variable.props)
        named = _IMPORTED.get(imported) or _by_name(document, variable)
        if found := _by_uses(document, variable) or named or _by_scopes(variable):
            return found
        if imported == "none":
            return Measure.COUNT
        targets = (each["id"] for each in value_of(variable.props, "valuesByMode").values() if is_alias(each))
        variable = document.records.get(next(targets, ""), variable)
    return Measure.LENGTH


def _by_uses(document: Document, variable: Record) -> Measure | None:
    found = {
        measure_of_field(field)
        for user in document.users(variable.id)
        for field, id in value_of(user.props, "bindings").items()
        if id == variable.id and field != "characters"  # A style guide prints its tokens.
    }
    return found.pop() if len(found) == 1 else Measure.LENGTH if found else None


def _by_scopes(variable: Record) -> Measure | None:
    found = {
        _SCOPES.get(scope, Measure.LENGTH) for scope in value_of(variable.props, "scopes") if scope != "ALL_SCOPES"
    }
    return found.pop() if len(found) == 1 else None


def _by_name(document: Document, variable: Record) -> Measure | None:
    assert variable.parent is not None
    own = slug(value_of(variable.props, "name"))
    name = f"{slug(value_of(variable.parent.props, 'name'))}-{own}"
    value = Resolver(document.records, None).variable(variable.id)
    if not isinstance(value, int | float):
        return None

    def says(words: str, text: str = name) -> bool:
        return bool(re.search(rf"\b(?:{words})\b", text))

    if says("line-?heights?|leading") or value_of(variable.props, "scopes") == ["LINE_HEIGHT"]:
        return Measure.RATIO if 0 < value < _LARGEST_RATIO else Measure.LENGTH
    if says("opacity|opacities|alpha"):
        return Measure.COUNT if 0 < value < 1 else Measure.OPACITY
    if says("z-?index|z-?indices|z-order") or re.match(r"z-", own):
        return Measure.ORDER
    if says("durations?|delays?|timing|transitions?") and not says("distance|offset"):
        return Measure.SECONDS if 0 < value < _MOST_SECONDS else Measure.MILLISECONDS
    if says("angles?|rotations?|degrees") and not says(f"{_LENGTH_NAMES}|distance|offset|origin", own):
        return Measure.ANGLE
    if says(_WEIGHT_NAMES) and says("weights?|fonts?|typography") and not says(_LENGTH_NAMES, own):
        return Measure.WEIGHT if 100 <= value <= 1000 else None
    return Measure.COUNT if says("count|columns|ratio|multiplier", own) and not says(_LENGTH_NAMES, own) else None
