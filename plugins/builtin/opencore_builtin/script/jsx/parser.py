"""Finds the JSX in a source. The JavaScript around and inside it is only scanned, for where it ends."""

from __future__ import annotations

import re
from collections.abc import Callable
from html import unescape
from typing import Any, NamedTuple

from opencore.errors import show
from opencore_builtin.script.hooks import Element
from opencore_builtin.script.jsx.literals import NotLiteralError, number_of, read_literal
from opencore_builtin.script.jsx.syntax import Code, JsxSource
from opencore_builtin.script.tokens import BLANK, REGEX, TEMPLATE_TEXT, TOKEN, ends_a_value

_NAME = r"[A-Za-z_$][\w$.:-]*"
_COMMENT = rf"\{{{BLANK}\}}|<!--.*?-->"
_OPENING = re.compile(rf"<({_NAME}|(?=>))")
_CLOSING = re.compile(rf"</\s*({_NAME}|)\s*>")
_PROP = re.compile(
    BLANK + rf"""(?:(?P<end>/?\s*>)|(?P<name>{_NAME})(?:\s*=\s*(?:"(?P<double>[^"]*)"|'(?P<single>[^']*)'"""
    r"|\{(?P<number>-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?)\}|(?P<other>)))?|(?P<spread>\{\s*\.\.\.)|(?P<bad>))",
    re.DOTALL,
)
_TEXT = re.compile(r"(?>(?:[^<{]+|<(?![A-Za-z_$/>!]))+)")
_SKIPPED = re.compile(_COMMENT, re.DOTALL)
_BETWEEN_ROOTS = re.compile(rf"(?>(?:{BLANK}(?:{_COMMENT}|;))*){BLANK}", re.DOTALL)
_EXPORT = re.compile(r"export(\s+default\b)?")
_IMPORT = re.compile(r"""import\b[\s\w$,{}*]*+["']([^"'\n]*)["']""")
_LINE_BREAK = re.compile(r"[ \t]*\n[ \t\n]*")
_ENTITY = re.compile(r"&#?\w{1,32};")
_LONGEST_REMEMBERED = 1000
_PLAIN_VALUES = frozenset({str, int, float, bool})
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


class _Opening(NamedTuple):
    """An opening tag whose props are all plain values."""

    tag: str
    props: dict[str, Any]
    places: list[tuple[str, int]]
    """From the tag's start."""
    has_children: bool


class Parser:
    """`parse` gives the roots. Where `literal` is false afterwards, `program` must be evaluated instead."""

    def __init__(self, source: JsxSource, deepest: int, check_budget: Callable[[], None] = lambda: None) -> None:
        self.source, self.text, self._check_budget = source, source.text, check_budget
        self.literal = True
        self.returns = False
        """Whether the program has a `return` of its own."""
        self.program = Code(0, [])
        self.statements: list[int] = []
        """Where the program's outermost statements may start. An element at such a place is a root."""
        self._at = 0
        self._room = deepest
        self._openings: dict[str, _Opening] = {}
        """By their text. The rows of a list repeat them."""

    def parse(self) -> list[Element]:
        self.program = self._code(None)
        return [part for part in self.program.parts if isinstance(part, Element)]

    def _descend(self) -> None:
        self._check_budget()
        self._room -= 1
        if self._room < 0:
            raise self.source.error(self._at, "this is nested deeper than limits.tree_depth allows. Flatten it")

    def _element(self) -> Element:
        self._descend()
        start = self._at
        written = self.text[start : self.text.find(">", start, start + _LONGEST_REMEMBERED) + 1]
        if known := self._openings.get(written):
            tag, props, places, has_children = known
            element = Element(tag, props.copy(), [], start, {name: start + at for name, at in places})
            self._at += len(written)
        else:
            element, has_children = self._opening(written)
        if has_children:
            self._children(element)
        if element.tag in ("Fragment", "React.Fragment"):
            element.tag = ""
        self._room += 1
        element.end = self._at
        return element

    def _opening(self, written: str) -> tuple[Element, bool]:
        """Read an opening tag, which ends with `written` unless a prop holds a ">", and say whether children follow."""
        start = self._at
        opening = _OPENING.match(self.text, start)
        if opening is None:
            raise self.source.error(start, 'expected a tag after "<". For the character, write &lt;')
        element, self._at = Element(opening[1], {}, [], start, {}), opening.end()
        has_children = self._props(element)
        if self._at == start + len(written) and _PLAIN_VALUES.issuperset(map(type, element.props.values())):
            places = [(name, at - start) for name, at in element.places.items()]
            self._openings[written] = _Opening(element.tag, element.props.copy(), places, has_children)
        return element, has_children

    def _props(self, element: Element) -> bool:
        """Read to the end of the opening tag, and say whether children follow."""
        while True:
            match = _PROP.match(self.text, self._at)
            assert match is not None
            kind, name, self._at = match.lastgroup, match["name"], match.end()
            value: Any = True
            if kind == "end":
                return match["end"] == ">"
            if kind in ("double", "single"):
                value = _decode(match[kind])
            elif kind == "number":
                value = number_of(match[kind])
            elif kind == "other":
                value = self._prop_value(name)
            elif kind == "spread":
                name, value = f"...{self._at}", self._code(match.start(kind))
            elif kind == "bad":
                found = show(self.text[self._at]) if self._at < len(self.text) else "the end"
                raise self.source.error(self._at, f'expected a prop, ">" or "/>" in <{element.tag}>, found {found}')
            element.props[name] = value
            element.places[name] = match.start("name" if kind != "spread" else kind)

    def _prop_value(self, name: str) -> Any:
        first = self.text[self._at : self._at + 1]
        if first == "{":
            return self._expression()
        if first in ("'", '"'):
            raise self.source.error(self._at, f"the value of {name} has no closing {first}")
        raise self.source.error(self._at, f'the value of {name} needs quotes or braces: {name}="…" or {name}={{…}}')

    def _expression(self) -> Any:
        opened = self._at
        try:
            value, self._at = read_literal(self.text, opened + 1)
        except NotLiteralError:
            self._at += 1
            return self._code(opened)
        return value

    def _children(self, element: Element) -> None:
        text, children, tag = self.text, element.children, element.tag
        while True:
            if run := _TEXT.match(text, self._at):
                self._at = run.end()
                if words := _collapse(run[0]):
                    children.append(words)
            ahead = text[self._at : self._at + 2]
            if not ahead:
                raise self.source.error(element.offset, f"<{tag}> is never closed. Add </{tag}>")
            if ahead == "</":
                closing = _CLOSING.match(text, self._at)
                if closing is None or closing[1] != tag:
                    opened, found = self.source.place(element.offset), f", found {closing[0]}" if closing else ""
                    raise self.source.error(self._at, f"expected </{tag}> for the <{tag}> at {opened}{found}")
                self._at = closing.end()
                return
            if (ahead == "<!" or ahead[0] == "{") and (comment := _SKIPPED.match(text, self._at)):
                self._at = comment.end()
            else:
                children.append(self._expression() if ahead[0] == "{" else self._element())

    def _code(self, opened: int | None) -> Code:
        """Scan to the `}` that closes the brace at `opened`, or else the whole program."""
        self._descend()
        text, code = self.text, Code(self._at, [])
        parts, brackets, previous = code.parts, list[int](), ""
        while True:
            outermost = opened is None and not brackets
            if outermost and not previous and (gap := _BETWEEN_ROOTS.match(text, self._at)):
                parts.append(_blanked(gap[0]))
                self._at = gap.end()
            match = TOKEN.match(text, self._at)
            assert match is not None
            blank, token, start, self._at = match["blank"], match["token"], match.start("token"), match.end()
            parts.append(blank)
            if not token:
                if (unclosed := brackets[-1] if brackets else opened) is not None:
                    raise self.source.error(unclosed, f'this "{text[unclosed]}" is never closed')
                break
            after_value = ends_a_value(previous)
            new_statement = previous in ("", ";", "}") or (after_value and "\n" in blank)
            if outermost and new_statement:
                self.statements.append(start)
            if token == "<" and (new_statement or not after_value) and _OPENING.match(text, start):
                self._at = start
                parts.append(self._element())
                previous = "" if outermost and new_statement else ")"
                continue
            self.literal = False
            if token == "<" and not after_value:
                raise self.source.error(start, 'expected an opening tag after "<". Is there a closing tag too many?')
            if token in _CLOSERS:
                brackets.append(start)
            elif token in (")", "]", "}"):
                if not brackets and token == "}" and opened is not None:
                    break
                self._close(brackets.pop() if brackets else opened, token, start)
            elif token in ("'", '"'):
                raise self.source.error(start, f"this string has no closing {token} on its line")
            elif token == "`":
                self._template(parts, start)
            elif token == "/" and not after_value and (regex := REGEX.match(text, start)):
                parts.append(regex[0])
                self._at, previous = regex.end(), ")"
                continue
            elif token == "import" and outermost and (module := _IMPORT.match(text, start)):
                if module[1] != "react":
                    raise self.source.error(start, f"there is no module {show(module[1])}. Define all in this source")
                parts.append(_blanked(module[0]))
                self._at, previous = module.end(), ""
                continue
            elif token == "export" and outermost and (export := _EXPORT.match(text, start)):
                parts.append((";__exported =" if export[1] else ";").ljust(len(export[0])))
                self._at, previous = export.end(), "="
                continue
            self.returns |= outermost and token == "return"
            parts.append(token)
            previous = token
        self.literal &= opened is None
        self._room += 1
        return code

    def _close(self, opened: int | None, token: str, offset: int) -> None:
        if opened is None:
            raise self.source.error(offset, f'this "{token}" closes nothing')
        if (wanted := _CLOSERS[self.text[opened]]) != token:
            where = self.source.place(opened)
            raise self.source.error(offset, f'expected "{wanted}" for the bracket at {where}, found "{token}"')

    def _template(self, parts: list[str | Element], start: int) -> None:
        """Add all of a template string but its closing mark."""
        parts.append("`")
        while run := TEMPLATE_TEXT.match(self.text, self._at):
            parts.append(run[0])
            if self.text.startswith("`", run.end()):
                self._at = run.end() + 1
                return
            if not self.text.startswith("${", run.end()):
                break
            self._at = run.end() + 2
            parts += ["${", *self._code(self._at - 1).parts, "}"]
        raise self.source.error(start, "this template string is never closed")


def _blanked(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def _collapse(text: str) -> str:
    """JSX's rule: white space around a line break is one space between words, and nothing at either end."""
    if "\n" in text:
        if text.isspace():
            return ""
        text = " ".join(filter(None, _LINE_BREAK.split(text)))
    return _decode(text)


def _decode(text: str) -> str:
    return _ENTITY.sub(lambda match: unescape(match[0]), text) if "&" in text else text
