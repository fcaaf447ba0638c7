"""CSS custom properties, those of a Tailwind `@theme` among them."""

from __future__ import annotations

import re
from typing import Any

import tinycss2

from opencore.document import name_from_css
from opencore.errors import FileError
from opencore_tokens.css_text import as_call, end_of_call, split
from opencore_tokens.model import Collection, Report, Token
from opencore_tokens.reading import selectors
from opencore_tokens.reading.selectors import BASE, SCHEMES, THEME, Choice
from opencore_tokens.reading.text_styles import with_text_styles

_LIGHT_DARK = re.compile(r"\blight-dark\(")
_TAILWIND_RESET = re.compile(r"--[\w-]*\*\s*:\s*initial\b")


def read(text: str, report: Report) -> list[Collection]:
    sheet = _Sheet(report)
    try:
        sheet.walk(_TAILWIND_RESET.sub("", text), [BASE], "")
    except ValueError:  # tinycss2 passes on Python's refusal to read so long an integer.
        raise FileError("The CSS has a number with thousands of digits. Shorten it.") from None
    return with_text_styles(sheet.collections())


class _Sheet:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._values: dict[str, dict[Choice, str]] = {}
        self._strings: set[str] = set()
        self._pointers: dict[str, str] = {}
        """Entries of `@theme inline` that only give Tailwind another property, and do not exist in the page."""
        self._defaults: dict[Choice, None] = {}
        """The modes that share a rule with `:root`."""

    def walk(self, content: Any, choices: list[Choice], place: str) -> None:
        for node in tinycss2.parse_blocks_contents(content, skip_comments=True, skip_whitespace=True):
            if node.type == "declaration":
                self._declare(node, choices, place)
            elif node.type == "error":
                self._report.note("Some CSS could not be read", f"line {node.source_line}")
            elif node.type == "qualified-rule":
                prelude = _text(node.prelude)
                inner = selectors.of_selectors(prelude)
                if BASE in inner and choices == [BASE]:
                    self._defaults |= dict.fromkeys(each for each in inner if each != BASE)
                    inner = [BASE, *(each for each in inner if each != BASE)]
                self.walk(node.content, selectors.nested(choices, inner), prelude if choices else place)
            elif node.content is not None:
                prelude, keyword = _text(node.prelude).lower(), node.lower_at_keyword
                inner = selectors.nested(choices, selectors.of_at_rule(keyword, prelude))
                self.walk(node.content, inner, f"@{keyword} {prelude}".strip() if choices else place)
            elif node.lower_at_keyword == "import" and "tailwindcss" not in _text(node.prelude):
                self._report.note("An @import is not followed, so import its file first", _text(node.prelude))

    def _declare(self, node: Any, choices: list[Choice], place: str) -> None:
        key, parts = node.name, [each for each in node.value if each.type not in ("whitespace", "comment")]
        if not key.startswith("--"):
            return
        if not choices:
            self._report.note("Properties are left out of rules that are neither the root's nor a mode's", place)
            return
        if ":" in parts:
            self._report.skip(f"a semicolon is missing after line {node.source_line}", key)
            return
        value = _text(node.value).replace("--theme(", "var(").replace("--spacing(", "calc(var(--spacing) * ")
        if len(parts) == 1 and parts[0].type == "string":
            value = parts[0].value
            self._strings.add(key)
        if place.startswith("@theme") and "inline" in place and as_call(value)[0] == "var":
            self._pointers[key] = value
            return
        values = self._values.setdefault(key, {})
        for choice in choices:
            if _LIGHT_DARK.search(value) and choice == BASE:
                values |= {Choice(THEME, scheme): _in_scheme(value, scheme) for scheme in SCHEMES}
            values[choice] = _in_scheme(value, choice.mode)

    def collections(self) -> list[Collection]:
        """The first has the theme's modes and all that has none. Each further kind of mode has its own."""
        self._keep_needed_pointers()
        self._join_themes()
        axes: dict[str, dict[str, None]] = {}
        for choice in (each for values in self._values.values() for each in values if each != BASE):
            axes.setdefault(choice.axis, {})[choice.mode] = None
        order = sorted(axes, key=lambda axis: axis != THEME) or [THEME]
        modes = {axis: self._ordered_modes(axis, list(axes.get(axis, ()))) for axis in order}
        collections = {
            axis: Collection("" if axis == order[0] else _title(axis), [*map(_title, modes[axis])], [])
            for axis in order
        }
        for key, values in self._values.items():
            axis, *others = [each for each in order if any(choice.axis == each for choice in values)] or order[:1]
            for other in others:
                self._report.note(f"A variable has one kind of mode, so the values by {other} are left out", key)
            given = {_title(mode): values.get(Choice(axis, mode), values.get(BASE)) for mode in modes[axis]}
            by_mode = {mode: value for mode, value in given.items() if value is not None}
            type = "string" if key in self._strings else ""
            collections[axis].tokens.append(Token(key, name_from_css(key), by_mode, type))
        for collection in collections.values():
            collection.is_one_mode_of_many = not self._has_base()
        return list(collections.values())

    def _has_base(self) -> bool:
        """A file may hold just the dark theme."""
        return any(BASE in each for each in self._values.values())

    def _keep_needed_pointers(self) -> None:
        referred = {key for values in self._values.values() for each in values.values() for key in _keys_in(each)}
        for key, value in self._pointers.items():
            if key not in self._values and (key in referred or not self._values.keys() >= set(_keys_in(value)[:1])):
                self._values[key] = {BASE: value}

    def _join_themes(self) -> None:
        """`data-bs-theme="dark"` and `prefers-color-scheme: dark` are one mode. Two attributes stay apart."""
        choices = [each for values in self._values.values() for each in values if each.mode.lower() in SCHEMES]
        if len(axes := {each.axis for each in choices} - {THEME}) == 1:

            def joined(choice: Choice) -> Choice:
                return Choice(THEME, choice.mode) if choice.axis in axes else choice

            self._values = {key: {joined(c): v for c, v in values.items()} for key, values in self._values.items()}
            self._defaults = dict.fromkeys(map(joined, self._defaults))

    def _ordered_modes(self, axis: str, modes: list[str]) -> list[str]:
        """The default one is that of `:root`."""
        default = next((each.mode for each in self._defaults if each.axis == axis), None)
        if (
            default is None
            and self._has_base()
            and (schemes := [each.lower() for each in modes if each.lower() in SCHEMES])
        ):
            default = "dark" if schemes == ["light"] else "light"
        has_base = any(BASE in each and any(c.axis == axis for c in each) for each in self._values.values())
        default = default or ("default" if has_base else modes[0] if modes else "")
        default = next((each for each in modes if _title(each) == _title(default)), default)
        return [default, *(each for each in modes if _title(each) != _title(default))]


def _text(nodes: list[Any]) -> str:
    return " ".join(re.sub(r"/\*.*?\*/", " ", tinycss2.serialize(nodes).replace("/**/", ""), flags=re.DOTALL).split())


def _keys_in(value: str) -> list[str]:
    return re.findall(r"var\(\s*(--[^\s,)]+)", value)


def _title(label: str) -> str:
    words = label.replace("-", " ")
    return words[:1].upper() + words[1:]


def _in_scheme(value: str, scheme: str) -> str:
    while match := _LIGHT_DARK.search(value):
        end = end_of_call(value, match.start())
        options = split(value[match.end() : end - 1], ",") or [""]
        value = value[: match.start()] + options[-1 if scheme == "dark" else 0] + value[end:]
    return value
