"""Rewrites async functions so that `js/promises.js` sees each promise that they make.

The engine does not report a rejection that nobody handles. So `async function f(a) {…}` becomes a plain function
that passes `(async (a) => {…})(...arguments)` to `__watch`. Lines keep their numbers.
"""

from __future__ import annotations

from opencore_builtin.script.tokens import Token, ends_a_value, tokens

_OPENING = "(...__values) {arrow}{{ return __watch(("
_CLOSING = ")(...__values)) }"
_OPERATOR_WORDS = ("in", "instanceof")


def with_watched_promises(code: str) -> str:
    found = [*tokens(code), *[Token(";", len(code), len(code), False)] * 4]
    partners = _partners(found)
    # At one offset, what ends there comes before what starts there.
    edits: list[tuple[int, int, int, str]] = []
    for index, token in enumerate(found):
        if token.text == "async" and found[index - 1].text != "." and not found[index + 1].starts_line:
            edits += _arrow(found, partners, index) or _function(found, partners, index)
    parts, at = [], 0
    for start, _, end, text in sorted(edits):
        parts += [code[at:start], text]
        at = end
    return "".join([*parts, code[at:]])


def _partners(found: list[Token]) -> dict[int, int]:
    """For each opening bracket, the index of the one that closes it."""
    partners, opened = {}, []
    for index, token in enumerate(found):
        if token.text in ("(", "[", "{"):
            opened.append(index)
        elif token.text in (")", "]", "}") and opened:
            partners[opened.pop()] = index
    return partners


def _arrow(found: list[Token], partners: dict[int, int], index: int) -> list[tuple[int, int, int, str]]:
    arrow = partners.get(index + 1, index + 1) + 1
    if found[arrow].text != "=>" or not (found[index + 1].text == "(" or _is_name(found[index + 1])):
        return []
    is_block = found[arrow + 1].text == "{" and arrow + 1 in partners
    last = partners[arrow + 1] if is_block else _end_of_expression(found, partners, arrow + 1)
    start, end = found[index].start, found[last].end
    return [(start, 1, start, _OPENING.format(arrow="=> ")), (end, 0, end, _CLOSING)]


def _function(found: list[Token], partners: dict[int, int], index: int) -> list[tuple[int, int, int, str]]:
    """A declaration, a function expression or a method. A generator returns no promise, and stays."""
    opening = index + 1 + (found[index + 1].text in ("function", "#"))
    if found[opening].text != "(" or opening == index + 1:
        if not (_is_name(found[opening]) or found[opening].text[0] in "[\"'"):
            return []
        opening = partners.get(opening, opening) + 1
    closing = partners.get(opening, -1)
    if found[opening].text != "(" or found[closing + 1].text != "{" or closing + 1 not in partners:
        return []
    parameters, body, end = found[opening].start, found[closing].end, found[partners[closing + 1]].end
    return [
        (found[index].start, 1, found[index].end, ""),
        (parameters, 1, parameters, _OPENING.format(arrow="") + "async "),
        (body, 1, body, " =>"),
        (end, 0, end, _CLOSING),
    ]


def _is_name(token: Token) -> bool:
    return token.text[0].isalnum() or token.text[0] in "_$"


def _end_of_expression(found: list[Token], partners: dict[int, int], index: int) -> int:
    """The index of its last token."""
    open_conditions = 0
    while True:
        previous, token, following = found[index - 1 : index + 2]
        if token.text in (",", ";", ")", "]", "}") or (token.text == ":" and not open_conditions):
            return index - 1
        if token.starts_line and _may_end(previous) and _starts_a_statement(token, following):
            return index - 1
        if token.text == "?" and previous.text != "?" and following.text != "?":
            is_chain = following.text == "." and following.start == token.end and not found[index + 2].text[0].isdigit()
            open_conditions += not is_chain
        open_conditions -= token.text == ":"
        index = partners.get(index, index) + 1


def _may_end(token: Token) -> bool:
    return ends_a_value(token.text) and token.text not in ("new", "delete", *_OPERATOR_WORDS)


def _starts_a_statement(token: Token, following: Token) -> bool:
    """Whether it cannot continue an expression, so that JavaScript takes the line break before it for a semicolon."""
    if _is_name(token):
        return token.text not in _OPERATOR_WORDS
    return token.text[0] in "\"'{~#" or token.text in ("++", "--") or (token.text == "!" and following.text != "=")
