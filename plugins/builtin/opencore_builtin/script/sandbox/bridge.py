"""Carries out a script's operations on API objects. `wire.py` describes them."""

from __future__ import annotations

import inspect
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from opencore import FigmaAPI, ToolContext
from opencore.errors import InvalidValueError, NoSuchMemberError, OpenCoreError, ToolError, show
from opencore.figma import APIObject, Handle, Member, to_json
from opencore_builtin.script.sandbox import folding, wire
from opencore_builtin.script.sandbox.objects import Objects

_PYTHON_ERRORS = (TypeError, ValueError, AttributeError, LookupError, ArithmeticError, AssertionError)


class Bridge:
    def __init__(self, figma: FigmaAPI, ctx: ToolContext) -> None:
        self._figma, self._ctx = figma, ctx
        self._objects = Objects(figma)
        self._folder = folding.Folder(figma)

    def root(self) -> Any:
        return self._objects.encode(self._figma)

    def run_all(self, parts: list[str]) -> int | None:
        """Run operations whose results the script did not wait for. Gives the index of one that fails."""
        document, page, at = self._figma.document, None, 0
        is_quickly_settled = not document.dirty
        try:
            while at < len(parts):
                action, number, name, text = parts[at : at + 4]
                if action == "create" and name in folding.TYPES:
                    page = page or self._figma.current_page_record
                    record, at = self._folder.create(name, page, parts, at)
                    self._objects.add_record(record, int(text))
                    continue
                is_quickly_settled, page = False, None
                if action == "create":
                    self._objects.add(self._run("call", int(number), name, ()), int(text))
                elif wire.may_have_tags(text):
                    self._run(action, int(number), name, self._objects.decode(wire.parse(text)))
                else:
                    self._run(action, int(number), name, wire.parse(text))
                at += 4
        except OpenCoreError:
            return at // 4
        if is_quickly_settled:  # New layers on a page move no others, and the script is busy with its next batch.
            document.settle()
        return None

    def answer(self, operation: list[Any], arguments: Any) -> dict[str, Any]:
        """Run one operation, all or nothing, and give its value or its error."""
        action, number, name = operation
        try:
            if action in ("get", "gather", "describe"):
                return {"value": self._objects.encode(self._run(action, number, name, arguments))}
            with self._figma.document.savepoint():
                value = self._run(action, number, name, self._objects.decode(arguments))
            return {"value": self._objects.encode(value)}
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
        target = self._objects.at(number)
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
