"""How props are declared."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

from opencore import Node
from opencore.document import CORNERS, DEFAULTS, PROPERTIES, SIDES, Property
from opencore.errors import InvalidValueError, show, suggest
from opencore_builtin.script.jsx.spec import NodeSpec
from opencore_builtin.script.jsx.syntax import as_text

Apply = Callable[[NodeSpec, Any], None]


class Rule(NamedTuple):
    rank: int
    """Rules apply in the order of their declaration, so the more specific prop wins."""
    apply: Apply
    covers: frozenset[str]
    """What it decides. A direct prop replaces those in `style` that decide no more than it does."""


_RULES: list[tuple[list[str], Iterable[str], Rule]] = []


@cache
def rules_for(type: str) -> dict[str, Rule]:
    """By prop. A Plugin API property that no rule covers is a prop under its own name, and applies last."""
    rules = {
        each.name: Rule(len(_RULES), _plain(each.name), _with_parts([each.name]))
        for base in Node.__mro__
        for each in vars(base).values()
        if isinstance(each, Property) and type in each.types
    }
    for names, types, declared in _RULES:
        if type in types:
            rules |= dict.fromkeys(names, declared)
    return rules


def rule(names: str, types: Iterable[str], covers: Iterable[str] = ()) -> Callable[[Apply], Apply]:
    """Declare a prop by its spellings."""

    def register(apply: Apply) -> Apply:
        _RULES.append((names.split(), types, Rule(len(_RULES), apply, _with_parts(covers or [names]))))
        return apply

    return register


def _with_parts(names: Iterable[str]) -> frozenset[str]:
    """`cornerRadius` also decides each corner, and `strokeWeight` each side."""
    whole = frozenset(names)
    return whole | {name for name in (*CORNERS, *SIDES) if PROPERTIES[name].fallback in whole}


def _plain(*targets: str) -> Apply:
    def apply(spec: NodeSpec, value: Any) -> None:
        for target in targets:
            spec.put(target, value)

    return apply


def alias(names: str, *targets: str) -> None:
    rule(names, PROPERTIES[targets[0]].types, targets)(_plain(*targets))


def read_keyword(value: Any, words: dict[str, Any]) -> Any:
    """What a keyword means. The Plugin API's own spelling of it is as good."""
    text = as_text(value).strip()
    if text.lower() in words:
        return words[text.lower()]
    if (constant := text.upper().replace("-", "_")) in words.values():
        return constant
    raise InvalidValueError(f"expected one of {', '.join(words)}, got {show(value)}.{suggest(text, words)}")


def keyword(names: str, target: str, words: dict[str, Any]) -> None:
    rule(names, PROPERTIES[target].types, [target])(lambda spec, value: spec.put(target, read_keyword(value, words)))


def hint(names: str, types: Iterable[str], check: Callable[[Any], Any]) -> None:
    key = names.split()[0]
    rule(names, types)(lambda spec, value: spec.hints.update({key: check(value)}))


def completed(name: str, value: Any) -> Any:
    return DEFAULTS[name] | value if isinstance(value, dict) else value
