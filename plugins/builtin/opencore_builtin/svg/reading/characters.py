"""The characters of a text element, each with its style and what its attributes say of its place."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from unicodedata import bidirectional

from opencore.document import Props
from opencore_builtin.svg.reading.scope import Scope
from opencore_builtin.svg.reading.type_styles import baseline_drop, layout, scale_of, type_style

_SHIFTS = {"super": "0.34em", "sub": "-0.2em", "baseline": "0"}
_RIGHT_TO_LEFT = ("R", "AL")
_LIGATURES = {"LIGA": True, "CLIG": True}


@dataclass
class Character:
    text: str
    scope: Scope
    style: Props
    drop: float = 0
    """Of its baseline, by alignment and baseline shifts."""
    place: dict[str, float] = field(default_factory=dict)
    """Its own x, y, dx, dy and rotate."""
    spacing: float = 0
    """After it, beyond the letter spacing."""
    stretch: float = 1
    track: Scope | None = None
    """The textPath that it is in."""


def is_vertical(scope: Scope) -> bool:
    return scope.get("writing-mode").startswith(("tb", "vertical"))


def has_right_to_left(characters: Sequence[Character]) -> bool:
    return any(bidirectional(each.text) in _RIGHT_TO_LEFT for each in characters)


def characters_of(scope: Scope) -> list[Character]:
    characters: list[Character] = []
    _collect(scope, characters, "central" if is_vertical(scope) else "alphabetic")
    while characters and characters[-1].text == " " and not _preserves(characters[-1].scope):
        characters.pop()
    return characters


def _preserves(scope: Scope) -> bool:
    return scope.get("xml:space") == "preserve" or scope.get("white-space") in ("pre", "pre-wrap", "break-spaces")


def _collect(scope: Scope, characters: list[Character], baseline: str) -> None:
    style, drop = type_style(scope), baseline_drop(scope, baseline)
    word_spacing, preserves = scope.length("word-spacing", whole=scope.em), _preserves(scope)

    def add(text: str | None) -> None:
        for letter in re.sub(r"[\t\r\n]", " ", re.sub(r"\n$", "", text or "") if preserves else text or ""):
            if letter != " " or preserves or (characters and characters[-1].text != " "):
                characters.append(Character(letter, scope, style, drop, spacing=word_spacing * (letter in " \xa0")))

    if scope.get("text-shadow", "none") != "none":
        scope.source.skip("The text-shadow of text")
    first, is_path = len(characters), scope.element.tag == "textPath"
    add(scope.element.text)
    for child in scope.children():
        if child.element.tag in ("tspan", "a") or (child.element.tag == "textPath" and not is_path):
            if child.get("display") != "none" and child.applies():
                _collect(child, characters, baseline)
        elif child.element.tag not in ("title", "desc", "metadata"):
            scope.source.skip(f"{child} in text")
        add(child.element.tail)
    own = characters[first:]
    for name in () if is_path else ("x", "y", "dx", "dy", "rotate"):
        numbers = scope.lengths(name)
        for character, value in zip(own, numbers + numbers[-1:] * len(own) * (name == "rotate"), strict=False):
            character.place.setdefault(name, value)
    text = _SHIFTS.get(scope.get("baseline-shift"), scope.get("baseline-shift", "0"))
    shift = replace(scope, style={"baseline-shift": text}).length("baseline-shift", whole=scope.em)
    for character in own:
        character.drop -= shift
        character.track = scope if is_path else character.track
    if "textLength" in scope.style:
        _fit(scope, own[:-1] if own and own[-1].text == " " and not preserves else own)


def _fit(scope: Scope, characters: list[Character]) -> None:
    wanted = scope.length("textLength", -1, whole=scope.viewport[0])
    if wanted < 0 or not characters or (natural := advance(characters)) <= 0:
        return
    if any(each.place.keys() & {"x", "y"} for each in characters[1:]):
        scope.source.skip("The textLength of text that is placed in parts")
    elif scope.get("lengthAdjust") == "spacingAndGlyphs":
        for each in characters:
            each.stretch = max(wanted / natural, 0.01)
    else:
        for each in characters[:-1]:
            each.spacing += (wanted - natural) / (len(characters) - 1)


def advance(characters: Sequence[Character]) -> float:
    """In user units, with the spacing after the last character and before any stretch."""
    scope, props = characters[0].scope, content(characters)
    return _width(scope, props) / scale_of(scope)


def _width(scope: Scope, props: Props) -> float:
    """Trailing spaces and spacing have a width only before something else."""
    known = scope.source.measured
    if (key := repr(props)) not in known:
        marked = (props | {"characters": props["characters"] + "|"}, props | {"characters": "|", "textRuns": []})
        whole, mark = (sum(run.width for run in layout(scope, each).runs) for each in marked)
        known[key] = (whole - mark,)
    return known[key][0]


def trailing_space(character: Character) -> float:
    """The spacing after it, in user units. A node has none after its last letter."""
    spacing: float = character.style["letterSpacing"]["value"]
    return character.spacing + spacing / scale_of(character.scope)


def kerning(first: Character, second: Character) -> float:
    if first.style["fontName"] != second.style["fontName"] or has_right_to_left((first, second)):
        return 0
    pair = [replace(each, style=first.style, spacing=0) for each in (first, second)]
    return advance(pair) - advance(pair[:1]) - advance(pair[1:])


def content(characters: Sequence[Character], fills: dict[int, list[Props]] | None = None) -> Props:
    """The characters and their styles. `fills` has those of each scope, by its id."""
    runs: list[tuple[int, int, Props]] = []
    is_spaced = any(each.spacing and each.text != " " for each in characters)
    for _, same in groupby(characters, lambda each: (id(each.scope), id(each.style), each.spacing)):
        start, (lead, *rest) = runs[-1][1] if runs else 0, same
        spacing = lead.style["letterSpacing"]["value"]
        style: Props = dict(lead.style)
        if fills:
            style["fills"] = fills[id(lead.scope)]
        style["letterSpacing"] = {"unit": "PIXELS", "value": round(spacing + lead.spacing * scale_of(lead.scope), 4)}
        if is_spaced and not spacing:  # Or spaced letters would lose their ligatures, and with them their kerning.
            style["openTypeFeatures"] = _LIGATURES | style["openTypeFeatures"]
        end = start + 1 + len(rest)
        runs[-1:] = [(runs[-1][0], end, style)] if runs and runs[-1][2] == style else [*runs[-1:], (start, end, style)]
    base = runs[0][2]
    ranges = [
        {"start": start, "end": end} | {name: value for name, value in style.items() if value != base[name]}
        for start, end, style in runs
        if style != base
    ]
    return base | {"characters": "".join(each.text for each in characters), "textRuns": ranges}


def directed(characters: list[Character]) -> list[Character]:
    """A text node takes its direction from its first letter. Where that would reorder the line, a mark leads."""
    lead = characters[0]
    kinds = [bidirectional(each.text) for each in characters]
    starts_right = next((kind for kind in kinds if kind in ("L", *_RIGHT_TO_LEFT)), "L") != "L"
    own = {*_RIGHT_TO_LEFT, "NSM", "WS"} if starts_right else {"L", "NSM", "WS"}
    if starts_right == (lead.scope.get("direction") == "rtl") or own.issuperset(kinds):
        return characters
    return [Character("\u200e" if starts_right else "\u200f", lead.scope, lead.style), *characters]
