"""Carries out a script's operations on API objects. `wire.py` describes them."""

from __future__ import annotations

import inspect
import math
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from opencore import FigmaAPI, Node, ToolContext
from opencore.document import Record
from opencore.errors import InvalidValueError, NoSuchMemberError, OpenCoreError, ToolError, show
from opencore.figma import MIXED, APIObject, Handle, Member, to_json
from opencore_builtin.script.sandbox import folding, wire

_SHORT_LIST = 50
_PYTHON_ERRORS = (TypeError, ValueError, AttributeError, LookupError, ArithmeticError, AssertionError)


class Bridge:
    def __init__(self, figma: FigmaAPI, ctx: ToolContext) -> None:
        self._figma, self._ctx = figma, ctx
        self._objects: dict[int, APIObject] = {}
        self._unwrapped: dict[int, Record] = {}
        """New nodes, most of which the script never touches again."""
        self._folder = folding.Folder(figma)
        self._numbers: dict[object, int] = {}
        self._free_numbers = count(1)
        self._shapes: dict[tuple[type, str], int] = {}

    def root(self) -> dict[str, Any]:
        return self._reference(self._figma)

    def run_all(self, parts: list[str]) -> int | None:
        """Run operations whose results the script did not wait for. Gives the index of one that fails."""
        document, at = self._figma.document, 0
        is_quickly_settled = not document.dirty
        try:
            while at < len(parts):
                action, number, name, text = parts[at : at + 4]
                if action == "create" and name in folding.TYPES:
                    record, at = self._folder.create(name, parts, at)
                    self._numbers[record.id] = new_number = int(text)
                    self._unwrapped[new_number] = record
                    continue
                is_quickly_settled, arguments = False, wire.parse(text)
                if action == "create":
                    self._register(self._run("call", int(number), name, ()), arguments)
                else:
                    self._run(
                        action, int(number), name, self._decode(arguments) if wire.may_have_tags(text) else arguments
                    )
                at += 4
        except OpenCoreError:
            return at // 4
        if is_quickly_settled:  # New layers on a page move no others, and the script is busy with its next batch.
            document.settle()
        return None

    def _object(self, number: int) -> APIObject:
        if number not in self._objects:
            self._objects[number] = self._figma.wrap(self._unwrapped.pop(number))
        return self._objects[number]

    def answer(self, operation: list[Any], arguments: Any) -> dict[str, Any]:
        """Run one operation, all or nothing, and give its value or its error."""
        action, number, name = operation
        try:
            if action in ("get", "gather", "describe"):
                return {"value": self.encode(self._run(action, number, name, arguments))}
            with self._figma.document.savepoint():
                value = self._run(action, number, name, self._decode(arguments))
            return {"value": self.encode(value)}
        except OpenCoreError as error:
            return {"error": str(error), "isType": isinstance(error, NoSuchMemberError)}

    def _gather(self, name: str, numbers: list[int]) -> list[Any]:
        """One member of many objects, up to the first that cannot give it."""
        values = []
        with suppress(OpenCoreError):
            for number in numbers:
                values.append(self._run("get", number, name, None))
        return values

    def _run(self, action: str, number: int, name: str, arguments: Any) -> Any:
        if action == "tool":
            return self._ctx.call(name, _with_ids(arguments))
        if action == "tools":
            return [tool.name for tool in self._ctx.registry.tools.values() if tool.scriptable]
        if action == "gather":
            return self._gather(name, arguments)
        target = self._object(number)
        if action == "describe":
            return _description(target)
        if action == "subset" and "filter" in target.members():
            return getattr(target, "filter")(set(arguments).__contains__)  # noqa: B009
        member = target.members().get(name)
        if member is None or (action == "set" and not member.writable):
            raise target.missing(name, writing=action == "set")
        try:
            if action == "set":
                return setattr(target, member.attribute, arguments)
            if action == "call":
                return getattr(target, member.attribute)(*arguments)
            # Only a node that has changed its type is asked for a method: this tells the script its new members.
            return target if member.is_method else getattr(target, member.attribute)
        except OpenCoreError:
            raise
        except _PYTHON_ERRORS as error:
            raise _misuse(target, name, member, arguments, error) from error

    def _register(self, target: APIObject, number: int) -> None:
        self._objects[number] = target
        self._numbers[_identity(target)] = number

    def encode(self, value: Any) -> Any:
        if value is None or isinstance(value, str | int):
            return value
        if isinstance(value, float):
            return value if math.isfinite(value) else {"$": "number", "v": str(value).replace("inf", "Infinity")}
        if isinstance(value, APIObject):
            return self._reference(value)
        if isinstance(value, Mapping):
            encoded = {key: self.encode(item) for key, item in value.items()}
            return {"$": "object", "v": list(encoded.items())} if "$" in value else encoded
        if value is MIXED:
            return {"$": "mixed"}
        if isinstance(value, bytes):
            return {"$": "bytes", "v": b64encode(value).decode()}
        if isinstance(value, Iterable):
            items = list(value)
            if items and all(isinstance(item, Handle) for item in items):
                return {"$": "refs", "v": self._references(items)}
            return [self.encode(item) for item in items]
        raise ToolError(f"A {type(value).__name__} cannot be handed to a script.")

    def _references(self, targets: list[Handle]) -> list[Any]:
        if len(targets) <= _SHORT_LIST:
            return [self._reference(target) for target in targets]
        return [self._numbers.get(target.id) or self._reference(target) for target in targets]

    def _reference(self, target: APIObject) -> dict[str, Any]:
        number = self._numbers.get(_identity(target))
        if number is None:
            self._register(target, number := next(self._free_numbers))
        reference: dict[str, Any] = {"$": "ref", "v": number}
        key = (type(target), target.kind)
        if key not in self._shapes:
            self._shapes[key] = len(self._shapes)
            reference["members"] = {name: _sort_of(target, member) for name, member in target.members().items()}
        reference["shape"] = self._shapes[key]
        if isinstance(target, Node) and not target.removed:
            reference["known"] = target.summary()  # What most callbacks ask for.
        return reference

    def _decode(self, value: Any) -> Any:
        if isinstance(value, list):
            return [self._decode(item) for item in value]
        if not isinstance(value, dict):
            return value
        match value.get("$"):
            case "ref":
                return self._object(value["v"])
            case "bytes":
                return b64decode(value["v"])
            case "number":
                return float(value["v"])
            case "mixed":
                return MIXED
            case "object":
                value = value["v"]
        return {key: self._decode(item) for key, item in value.items()}


def _identity(target: APIObject) -> object:
    return target.id if isinstance(target, Handle) else id(target)


def _sort_of(target: APIObject, member: Member) -> str:
    if not member.is_method:
        return "writable" if member.writable else "value"
    returns = getattr(type(target), member.attribute).__annotations__.get("return")
    return "procedure" if returns == "None" else "function"


def _description(target: APIObject) -> Any:
    """What `JSON.stringify` and `console.log` show."""
    if isinstance(target, Handle) and target.removed:
        return {"id": target.id, "removed": True}
    if isinstance(target, Handle | Iterable):
        return to_json(target)
    names = {name: member.attribute for name, member in target.members().items() if not member.is_method}
    values = {name: getattr(target, attribute) for name, attribute in names.items()}
    return {name: value for name, value in values.items() if isinstance(value, str | int | float | dict)}


def _with_ids(value: Any) -> Any:
    """Tools take ids, and a script may hand them nodes."""
    if isinstance(value, dict):
        return {key: _with_ids(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_with_ids(item) for item in value]
    return value.id if isinstance(value, Handle) else value


def _misuse(target: APIObject, name: str, member: Member, arguments: Any, error: Exception) -> ToolError:
    if not member.is_method:
        return InvalidValueError(f"in {name}: {show(arguments)} does not fit ({error}).")
    parameters = inspect.signature(getattr(target, member.attribute)).parameters.values()
    positional = [each for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
    names = (re.sub("_(.)", lambda m: m[1].upper(), p.name) + "?" * (p.default is not p.empty) for p in positional)
    usage = f"{name}({', '.join(names)})"
    if not sum(each.default is each.empty for each in positional) <= len(arguments) <= len(positional):
        given = f"{len(arguments)} argument{'s' * (len(arguments) != 1)}"
        return InvalidValueError(f"in {name}: expected {usage}, got {given}. Is one of them undefined?")
    return InvalidValueError(f"in {name}: the arguments {show(arguments)} do not fit {usage} ({error}).")
