"""Numbers, names and strings, as CSS and JavaScript spell them."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import Any

from opencore.document import css_slug
from opencore.geometry import format_number

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+[a-z]*")
_MOST_WORDS = 5
STRING_LITERAL = re.compile(r'"(?:[^"\\]|\\.)*"')
_UNSAFE_IN_CSS = re.compile(r"""[\x00-\x1f\x7f"'\\<>]""")
_UNSAFE_IN_SCRIPT = re.compile("<(?=[/!]|script)|[\u2028\u2029]", re.IGNORECASE)
_PLAIN_ATTRIBUTE = re.compile('[^\x00-\x1f"&<>\u2028\u2029]*')
_PLAIN_TEXT = re.compile(r"[^\s\x00-\x1f&<>{}]+(?: [^\s\x00-\x1f&<>{}]+)*")


def number(value: float, digits: int = 2) -> str:
    return format_number(value, digits)


@lru_cache(maxsize=4096)
def px(value: float) -> str:
    text = number(value)
    return text if text == "0" else f"{text}px"


def percent(share: float) -> str:
    return f"{number(share * 100)}%"


def rounded(value: Any, digits: int = 4) -> Any:
    """Without the noise of single precision."""
    if isinstance(value, dict):
        return {
            key: rounded(each, max(digits, 6) if key.endswith("Transform") else digits) for key, each in value.items()
        }
    if isinstance(value, list | tuple):
        return [rounded(each, digits) for each in value]
    if isinstance(value, float):
        return int(short) if (short := round(value, digits)).is_integer() else short
    return value


def shorthand(sides: Sequence[str]) -> str:
    """Four sides or corners in as few values as say the same."""
    first, second, third, fourth = sides
    return " ".join(sides[: 4 if fourth != second else 3 if third != first else 2 if second != first else 1])


@lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """The Latin words of a name, in lower case: `iconButton/Large` has three."""
    unaccented = "".join(each for each in unicodedata.normalize("NFKD", name) if not unicodedata.combining(each))
    return tuple(word.lower()[:24] for word in _WORD.findall(unaccented))


def kebab(name: str, fallback: str) -> str:
    """An ASCII class or file name, which begins with a letter."""
    words = words_of(name)[:_MOST_WORDS]
    return "-".join(words if words and words[0][0].isalpha() else [fallback, *words])


def _other_letters(name: str) -> str:
    """Those of a name that has no Latin ones. JavaScript takes them in identifiers."""
    if any(word[0].isalpha() for word in words_of(name)):
        return ""
    letters = "".join(each for each in unicodedata.normalize("NFKC", name) if f"a{each}".isidentifier())[:24]
    return letters if letters[:1].isalpha() else ""


def pascal(name: str, fallback: str) -> str:
    """It begins with a Latin capital, which is how templates tell a component from an element."""
    start = "".join(word.capitalize() for word in kebab(name, fallback).split("-"))
    return pascal(fallback, "") + letters if (letters := _other_letters(name)) else start


def camel(name: str, fallback: str) -> str:
    text = _other_letters(name) or pascal(name, fallback)
    return text[0].lower() + text[1:]


def slug(name: str) -> str:
    return css_slug(name) or "unnamed"


def unused(name: str, taken: Container[str], separator: str = "") -> str:
    """The name, with a number where another has it."""
    if name not in taken:
        return name
    return next(each for index in count(2) if (each := f"{name}{separator}{index}") not in taken)


def css_string(text: str) -> str:
    return '"' + _UNSAFE_IN_CSS.sub(lambda match: f"\\{ord(match[0]):x} ", text) + '"'


def css_rule(selector: str, style: Mapping[str, str]) -> str:
    return "\n".join([f"{selector} {{", *(f"  {name}: {value};" for name, value in style.items()), "}"])


@lru_cache(maxsize=4096)
def js_string(text: str) -> str:
    """A literal that is also safe inside a script element."""
    return _UNSAFE_IN_SCRIPT.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(text, ensure_ascii=False))


def jsx_attribute(name: str, text: str) -> str:
    return f'{name}="{text}"' if _PLAIN_ATTRIBUTE.fullmatch(text) else f"{name}={{{js_string(text)}}}"


def jsx_text(text: str) -> str:
    return text if _PLAIN_TEXT.fullmatch(text) else f"{{{js_string(text)}}}"


def is_safe_link(address: str) -> bool:
    return address.lower().startswith(("http://", "https://", "mailto:", "tel:"))


def js_key(name: str) -> str:
    return name if name.isidentifier() else js_string(name)


def one_line_comment(text: str) -> str:
    """Text that cannot end the comment that holds it, in JavaScript, CSS or HTML."""
    return re.sub(r"\*/|--+>?|<", lambda match: " ".join(match[0]).replace("<", "‹"), " ".join(text.split()))
