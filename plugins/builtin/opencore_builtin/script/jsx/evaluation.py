"""Evaluates JSX that holds JavaScript: elements become calls, and the sandbox gives back the tree."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from typing import Any

from opencore import ToolContext
from opencore.errors import InvalidValueError
from opencore_builtin.script.hooks import Element
from opencore_builtin.script.jsx.parser import Parser
from opencore_builtin.script.jsx.syntax import Code
from opencore_builtin.script.sandbox.failure import Failure
from opencore_builtin.script.sandbox.process import SANDBOX

_VARIABLE = re.compile(r"[A-Z_$][\w$]*|[\w$]+(\.[\w$]+)+")
_BUILT_INS = {"Map", "Set", "Date", "Error", "Symbol", "Number", "String", "Boolean", "Array", "Object", "Function"}


def evaluate(parser: Parser, ctx: ToolContext) -> list[Any]:
    program = _Program(parser)
    code = "".join(program.parts)
    message = ctx.service(SANDBOX).run_alone({"code": code, "jsx": True, "returns": parser.returns}, ctx)
    if message[0] == "returned":
        return [program.revive(root) for root in message[1]]
    failure = Failure(*message[1:])
    if not failure.line:
        raise InvalidValueError(f"JSX: {failure.explained(parser.text)}")
    offset = sum(len(line) + 1 for line in code.split("\n")[: failure.line - 1]) + failure.column - 1
    raise parser.source.error(min(program.source_offset(offset), len(parser.text)), failure.explained(parser.text))


class _Program:
    def __init__(self, parser: Parser) -> None:
        self.parts: list[str] = []
        self._length = 0
        self._marks: list[tuple[int, int]] = []
        """Offsets in the program, each with the offset in the source that it stands for."""
        self._elements: list[Element] = []
        self._roots = set(parser.statements)
        self._code(parser.program)

    def source_offset(self, offset: int) -> int:
        generated, original = self._marks[max(0, bisect_right(self._marks, offset, key=lambda mark: mark[0]) - 1)]
        return original + max(0, offset - generated)

    def revive(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self.revive(item) for item in value]
        if not isinstance(value, dict) or "$element" not in value:
            return value
        origin, props = self._elements[value["$element"]], value["props"]
        children = self.revive(props.pop("children", []))
        children = children if isinstance(children, list) else [children]
        return Element(value["tag"], props, children, origin.offset, origin.places)

    def _write(self, text: str, origin: int | None = None) -> None:
        if origin is not None:
            self._marks.append((self._length, origin))
        self.parts.append(text)
        self._length += len(text)

    def _code(self, code: Code) -> None:
        self._write("", code.offset)
        for part in code.parts:
            if isinstance(part, str):
                self._write(part)
            else:
                is_root = part.offset in self._roots
                self._write(";__root(" if is_root else "")
                self._element(part)
                self._write(");" if is_root else "")
                self._write("", part.end)

    def _element(self, element: Element) -> None:
        name, tag = element.tag, json.dumps(element.tag)
        if _VARIABLE.fullmatch(name):
            # A variable of that name wins, unless it is only the language's own.
            own = f" && {name} !== globalThis.{name}" if name in _BUILT_INS else ""
            tag = name if "." in name else f'typeof {name} !== "undefined"{own} ? {name} : {tag}'
        self._write(f" __element({len(self._elements)}, {tag}, {{", element.offset)
        self._elements.append(element)
        for prop, value in element.props.items():
            self._write("..." if prop.startswith("...") else f"{json.dumps(prop)}:")
            self._value(value)
        self._write("},")
        for child in element.children:
            self._value(child)
        self._write(")")

    def _value(self, value: Any) -> None:
        if isinstance(value, Element):
            self._element(value)
        elif isinstance(value, Code):
            self._write("(")
            self._code(value)
            self._write(")")
        else:
            self._write(json.dumps(value))
        self._write(",")
