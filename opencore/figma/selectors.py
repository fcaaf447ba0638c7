"""CSS-like selectors over nodes, as in `FRAME[name^=Card] > TEXT:first-child`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, NoReturn

from opencore.document import normalize_id
from opencore.document.node_types import NODES
from opencore.errors import InvalidValueError, OpenCoreError, show, suggest
from opencore.figma.members import APIObject, members_of

if TYPE_CHECKING:
    from opencore.figma.node import Node

Test = Callable[["Node"], bool]

_MAX_NESTING, _MAX_LENGTH = 16, 2000
_FOREIGN_TYPES = {"STICKY", "CONNECTOR", "SHAPE_WITH_TEXT", "TABLE", "WIDGET", "STAMP", "TEXT_PATH"}
_ATTRIBUTE = re.compile(
    r"""\[\s*([\w.*]+)\s*(?:([*^$!]?=)\s*(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)'|([^\]"']*?))\s*)?\]"""
)
_NTH = re.compile(r"\(\s*(?:(odd)|(even)|([+-]?\d{0,9})n\s*(?:([+-])\s*(\d{1,9}))?|(\d{1,9}))\s*\)")
_COMPARISONS: dict[str, Callable[[str, str], bool]] = {
    "*=": str.__contains__,
    "^=": str.startswith,
    "$=": str.endswith,
}


def compile_selector(selector: str) -> Test:
    """A test for one search. It remembers its answers, so the document must not change meanwhile."""
    if not isinstance(selector, str) or len(selector) > _MAX_LENGTH:
        raise InvalidValueError(f"A selector is a string of at most {_MAX_LENGTH} characters, got {show(selector)}.")
    parser = _Parser(selector)
    test = parser.alternatives(0)
    if parser.at < len(selector):
        parser.fail("this is not part of a selector")
    return test


class _Parser:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self._positions: dict[str, tuple[int, list[Node]]] = {}

    def fail(self, problem: str) -> NoReturn:
        raise InvalidValueError(
            f"Bad selector {show(self.text)} at character {self.at + 1}: {problem}. "
            'Write it as in CSS: FRAME[name="Card"] > TEXT'
        )

    def take(self, pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        if match := re.compile(pattern).match(self.text, self.at):
            self.at = match.end()
        return match

    def alternatives(self, depth: int) -> Test:
        if depth > _MAX_NESTING:
            self.fail("it is nested too deeply")
        tests = [self.chain(depth)]
        while self.take(","):
            tests.append(self.chain(depth))
        return lambda node: any(test(node) for test in tests)

    def chain(self, depth: int) -> Test:
        self.take(r"\s*")
        test = self.compound(depth)
        while not self.take(r"\s*(?=[,)]|\Z)"):
            combinator = self.take(r"\s*([>+~])\s*|\s+") or self.fail("this is not part of a selector")
            test = self._combine(_remembering(test), combinator[1] or " ", self.compound(depth))
        return test

    def _combine(self, left: Test, combinator: str, right: Test) -> Test:
        def related(node: Node) -> Iterator[Node]:
            if combinator in "+~":
                index, siblings = self._position(node)
                yield from (siblings[each] for each in range(max(0, index - 1) if combinator == "+" else 0, index))
                return
            parent = node.parent
            while parent is not None:
                yield parent
                parent = parent.parent if combinator == " " else None

        return lambda node: right(node) and any(map(left, related(node)))

    def _position(self, node: Node) -> tuple[int, list[Node]]:
        if node.id not in self._positions:
            siblings = node.parent.children if node.parent else [node]
            self._positions |= {each.id: (index, siblings) for index, each in enumerate(siblings)}
        return self._positions.get(node.id, (0, [node]))

    def compound(self, depth: int) -> Test:
        start, tests = self.at, []
        if (name := self.take(r"[A-Za-z_]+|\*")) and name[0] != "*":
            tests.append(self._type(name[0].upper()))
        while True:
            if match := self.take(r"#(I?\d+[:-]\d+(?:;\d+[:-]\d+)*)"):
                tests.append(_has_id(normalize_id(match[1])))
            elif match := self.take(_ATTRIBUTE):
                self._check_member(match[1].partition(".")[0])
                tests.append(_attribute(match))
            elif match := self.take(r":([a-z-]+)"):
                tests.append(self._pseudo(match[1], depth))
            elif self.at == start:
                self.fail("expected a type, *, #id, [attribute] or :pseudo-class")
            else:
                return lambda node: all(test(node) for test in tests)

    def _check_member(self, name: str) -> None:
        from opencore.figma.node import Node  # It imports this module.

        if name not in (members := members_of(Node, None)):
            self.fail(f"no node has the attribute {show(name)}.{suggest(name, members)}".rstrip("."))

    def _type(self, type: str) -> Test:
        if type not in NODES | _FOREIGN_TYPES:
            self.fail(f"there is no node type {type}.{suggest(type, NODES)} For a name, use [name=…]")
        return lambda node: node.type == type

    def _pseudo(self, name: str, depth: int) -> Test:
        if name == "first-child":
            return lambda node: self._position(node)[0] == 0
        if name == "last-child":
            return lambda node: self._position(node)[1][-1] == node
        if name == "nth-child":
            step, offset = _nth(self.take(_NTH) or self.fail(":nth-child takes (3), (odd), (even) or (2n+1)"))
            return lambda node: _is_nth(self._position(node)[0] + 1 - offset, step)
        if name not in ("not", "is", "where") or not self.take(r"\("):
            self.fail("the pseudo-classes are :first-child, :last-child, :nth-child(), :not(), :is() and :where()")
        inner = self.alternatives(depth + 1)
        if not self.take(r"\)"):
            self.fail("a ) is missing")
        return (lambda node: not inner(node)) if name == "not" else inner


def _remembering(test: Test) -> Test:
    """Without this, a chain of descendant combinators backtracks exponentially."""
    answers: dict[str, bool] = {}
    return lambda node: answers[node.id] if node.id in answers else answers.setdefault(node.id, test(node))


def _has_id(id: str) -> Test:
    return lambda node: node.id == id


def _nth(match: re.Match[str]) -> tuple[int, int]:
    odd, even, step, sign, offset, plain = match.groups()
    if odd or even or plain:
        return (0, int(plain)) if plain else (2, int(bool(odd)))
    return int(step + "1" if step in ("", "+", "-") else step), int((sign or "") + (offset or "0"))


def _is_nth(distance: int, step: int) -> bool:
    return distance == 0 if step == 0 else distance % step == 0 and distance // step >= 0


def _attribute(match: re.Match[str]) -> Test:
    path, operator = match[1].split("."), match[2]
    wanted = re.sub(r"\\(.)", r"\1", match[3] or match[4] or "") or match[5] or ""
    if operator is None:
        return lambda node: any(value not in (None, False, "", []) for value in values_at(node, path))
    if operator in _COMPARISONS:
        return lambda node: any(_COMPARISONS[operator](_text(value), wanted) for value in values_at(node, path))
    return lambda node: any(_equals(value, wanted) for value in values_at(node, path)) == (operator == "=")


def _text(value: Any) -> str:
    if isinstance(value, bool) or value is None:
        return {True: "true", False: "false", None: "null"}[value]
    return f"{value:.15g}" if isinstance(value, float) else str(getattr(value, "id", value))


def _equals(value: Any, wanted: str) -> bool:
    if isinstance(value, int | float) and not isinstance(value, bool):
        try:
            return abs(value - float(wanted)) < 1e-4
        except ValueError:
            return False
    return _text(value) == wanted


def values_at(value: Any, path: list[str]) -> Iterator[Any]:
    """What lies at a dotted path of members, keys and indices. `*` is every item of a list."""
    if not path:
        yield value
        return
    step, rest = path[0], path[1:]
    if isinstance(value, APIObject):
        found = value.members().get(step)
        try:
            items = [getattr(value, found.attribute)] if found and not found.is_method else []
        except OpenCoreError:  # Such as the property definitions of a variant.
            items = []
    elif isinstance(value, Mapping):
        items = [value[step]] if step in value else []
    elif isinstance(value, list):
        picked = value[int(step) : int(step) + 1] if step.isdecimal() else []
        items = value if step == "*" else [len(value)] if step == "length" else picked
    else:
        items = []
    for item in items:
        yield from values_at(item, rest)
