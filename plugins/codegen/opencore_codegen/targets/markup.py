"""What the writers of tags share."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from textwrap import dedent

from opencore_codegen.components.values import code_of
from opencore_codegen.hooks import Component, Element, Expression, Loop, Module, Value
from opencore_codegen.spelling import js_key, js_string, one_line_comment

INDENT = "  "
WIDTH = 120
VOID = frozenset({"img", "br", "hr", "input"})


def indented(lines: Sequence[str] | Iterator[str]) -> list[str]:
    return [INDENT + line if line else line for line in lines]


def tag_lines(tag: str, attributes: list[str], inside: list[str], room: int, *, is_text: bool = False) -> list[str]:
    """An element, broken over lines as a formatter would. The lines of a text are left unbroken by the caller."""
    end = ">" if inside else " />"
    opening = [f"<{' '.join([tag, *attributes])}{end}"]
    if "\n" in opening[0] or (len(opening[0]) > room and len(attributes) > 1):
        opening = [f"<{tag}", *indented([line for each in attributes for line in each.split("\n")]), end.strip()]
    if not inside:
        return opening
    if is_text and len(opening) == len(inside) == 1 and len(opening[0] + inside[0] + tag) + 3 <= room:
        return [f"{opening[0]}{inside[0]}</{tag}>"]
    return [*opening, *indented(inside), f"</{tag}>"]


def listed(opening: str, items: list[str], closing: str, room: int) -> str:
    line = f"{opening}{', '.join(items)}{closing}"
    if len(line) <= room:
        return line
    return "\n".join([opening.rstrip(), *(f"{INDENT}{each}," for each in items), closing.lstrip()])


def class_parts(element: Element, module: Module) -> tuple[str, list[str]]:
    """The classes that always hold, and the expressions that give others."""
    by_condition = {"": [f"group/{element.group}" * bool(element.group), module.classes(element.style)]}
    for rule in element.rules:
        by_condition.setdefault(rule.when, []).append(module.classes(rule.style, rule.states, rule.group))
    joined = {when: " ".join(filter(None, each)) for when, each in by_condition.items()}
    always = joined.pop("")
    return always, [
        *(f"{when} && {js_string(each)}" for when, each in joined.items() if each),
        *element.class_expressions,
    ]


def style_object(inline: dict[str, Value]) -> str:
    def key(name: str) -> str:
        return re.sub("-([a-z])", lambda match: match[1].upper(), name)

    return f"{{ {', '.join(f'{key(name)}: {code_of(value)}' for name, value in inline.items())} }}"


def layer_attributes(element: Element, module: Module) -> dict[str, Value]:
    if module.is_file or not element.id or element.kind == "snippet":
        return {}
    is_named = not element.is_text and element.kind != "call"
    return {"data-node-id": element.id, "data-name": element.name} if is_named else {"data-node-id": element.id}


def constants(module: Module) -> list[str]:
    """Blocks of source: the images, and the rows of each loop."""
    loops = (each for component in module.components for each in component.root.walk() if each.loop)
    images = "\n".join(f"const {name} = {address.code};" for name, address in module.assets.items())
    return [images, *(_rows(each.loop, is_exact=_needs_literal_types(each)) for each in loops if each.loop)]


def _needs_literal_types(element: Element) -> bool:
    return any(
        each.kind == "call" or isinstance(each.attributes.get("type"), Expression) or each.inline
        for each in element.walk()
    )


def _rows(loop: Loop, *, is_exact: bool) -> str:
    rows = (
        listed("{ ", [f"{js_key(name)}: {code_of(value)}" for name, value in row.items()], " }", WIDTH - 3)
        for row in loop.rows
    )
    if not loop.rows[0]:
        return f"const {loop.name} = Array.from({{ length: {len(loop.rows)} }});"
    lines = (line for row in rows for line in f"{row},".split("\n"))
    return "\n".join([f"const {loop.name} = [", *indented(lines), "] as const;" if is_exact else "];"])


def loop_parameters(loop: Loop) -> str:
    return ", ".join(filter(None, [loop.item if loop.rows[0] else "_", loop.position]))


def description(component: Component) -> list[str]:
    return [f"/** {one_line_comment(component.description)} */"] * bool(component.description.strip())


def snippet_lines(code: str) -> list[str]:
    """A template's first line starts at its quote, so the others set the margin."""
    first, _, rest = code.strip().partition("\n")
    return [first, *dedent(rest).splitlines()]
