"""What a range of a text looks like, in pixels and fonts."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from opencore.document import DEFAULTS, value_of
from opencore_builtin.text.font import Features
from opencore_builtin.text.library import Library
from opencore_builtin.text.matching import Axes

Values = Mapping[str, Any]
_NO_LIGATURES = {"liga": False, "clig": False}
_SMALL_CAPS = {"SMALL_CAPS": {"smcp": True}, "SMALL_CAPS_FORCED": {"smcp": True, "c2sc": True}}


def round_half_up(number: float) -> int:
    return int((number + 0.5) // 1)


def axes_of(settings: Mapping[str, float] | None) -> Axes:
    return tuple(sorted(settings.items())) if settings else ()


class Style:
    __slots__ = ("baseline", "case", "features", "font", "line_height", "shortfall", "size", "spacing", "values")

    def __init__(self, values: Values, library: Library) -> None:
        self.values = values
        name, height = self["fontName"], self["lineHeight"]
        self.size: float = self["fontSize"]
        axes = library.axes_at(self.size, name["family"], name["style"], axes_of(name.get("variationSettings")))
        self.font, self.shortfall = library.resolve(name["family"], name["style"], axes)
        self.case: str = self["textCase"]
        self.spacing = self.pixels(self["letterSpacing"])
        self.line_height: float = self.font.line_height * self.size if height["unit"] == "AUTO" else self.pixels(height)
        if height["unit"] != "PIXELS":
            self.line_height = round_half_up(self.line_height)
        self.baseline: float = (self.line_height + (self.font.ascent - self.font.descent) * self.size) / 2
        features = {tag.lower(): on for tag, on in self["openTypeFeatures"].items() if len(tag) == 4 and tag.isascii()}
        features = (_NO_LIGATURES if self.spacing else {}) | _SMALL_CAPS.get(self.case, {}) | features
        self.features: Features = tuple(features.items())

    def __getitem__(self, name: str) -> Any:
        value = self.values.get(name)
        return DEFAULTS[name] if value is None else value

    def pixels(self, length: Values) -> float:
        value: float = length.get("value", 0)
        return value * self.size / 100 if length["unit"] == "PERCENT" else value


def styles_of(values: Values, library: Library) -> list[Style]:
    """The style of each character, and one more for the place after the last."""
    count = len(value_of(values, "characters"))
    styles = [Style(values, library)] * count
    for run in values.get("textRuns", ()):
        start, end = max(0, run["start"]), min(run["end"], count)
        if start < end:
            styles[start:end] = [Style({**values, **run}, library)] * (end - start)
    return [*styles, styles[-1] if styles else Style(values, library)]
