"""Just enough of JavaScript's grammar to find where its tokens end."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

# Atomic groups, since a possessive repeat of a group matches wrongly before Python 3.11.5.
BLANK = r"(?>(?:\s+|//[^\n]*|/\*.*?\*/)*)"
STRING = r""""(?>(?:[^"\\\n]+|\\.)*)"|'(?>(?:[^'\\\n]+|\\.)*)'"""

TOKEN = re.compile(rf"(?P<blank>{BLANK})(?P<token>{STRING}|[\w$]+|=>|\+\+|--|<<|.|\Z)", re.DOTALL)
REGEX = re.compile(r"/(?>(?:[^/\\\[\n]|\\.|\[(?>(?:[^\]\\\n]|\\.)*)\])+)/")
TEMPLATE_TEXT = re.compile(r"(?>(?:[^`\\$]+|\\.|\$(?!\{))*)", re.DOTALL)
_BEFORE_A_VALUE = frozenset({"return", "yield", "await", "case", "default", "else", "in", "of", "typeof", "void"})


class Token(NamedTuple):
    text: str
    start: int
    end: int
    starts_line: bool


def ends_a_value(token: str) -> bool:
    """Whether a `<` or `/` after the token is an operator."""
    if not token or token in _BEFORE_A_VALUE:
        return False
    return token[-1].isalnum() or token[-1] in "_$)]}\"'`" or token in ("++", "--")


def tokens(code: str) -> Iterator[Token]:
    """A regular expression is the token `"`. A template is in brackets, and so is each expression in it."""
    at, previous, before_previous = 0, "", ""
    openers: list[str] = []
    while (match := TOKEN.match(code, at)) and match["token"]:
        text, start, at = match["token"], match.start("token"), match.end()
        is_operand = ends_a_value(previous) or (before_previous == "." and previous.isidentifier())
        follows = [text]
        if text == "/" and not is_operand and (regex := REGEX.match(code, start)):
            follows, at = ['"'], regex.end()
        elif text in ("(", "[", "{"):
            openers.append(previous if text == "(" else text)
        elif text in (")", "]", "}", "`"):
            opener = openers.pop() if openers and text != "`" else ""
            if text == "`" or opener == "${":
                plain = TEMPLATE_TEXT.match(code, at)
                assert plain is not None
                goes_on = code.startswith("${", plain.end())
                at = min(len(code), plain.end() + 1 + goes_on)
                follows = ["(" if text == "`" else ",", *([] if goes_on else [")"])]
                openers += ["${"] * goes_on
            elif opener in ("if", "for", "while"):
                yield Token(text, start, at, "\n" in match["blank"])
                before_previous, previous = previous, ";"  # A statement follows, so a slash starts a regex.
                continue
        for each in follows:
            yield Token(each, start, at, "\n" in match["blank"])
        before_previous, previous = previous, follows[-1]
