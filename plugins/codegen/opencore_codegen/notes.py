"""What a developer needs to know beside the code."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import dirname

from opencore.document import Props, Record, Resolver, to_hex, value_of
from opencore_codegen.reading.reader import Reader
from opencore_codegen.spelling import js_string, number
from opencore_codegen.tokens.names import name_of

_ADVICE = (
    "This is React with Tailwind 4. Convert it to the project's own stack, components and tokens, and add no "
    "dependency for it. Each data-node-id names a layer of the design; leave them out of the final code."
)
_TOKENS = "Each var(--name, fallback) is a variable of the design. design_to_tokens defines them all, with their modes."
_MOST_IDS = 5


def paragraphs(reader: Reader) -> Iterator[str]:
    assets, records = reader.assets, reader.figma.document.records
    yield _ADVICE + f" {_TOKENS}" * bool(reader.variables.used)
    if assets.written:
        folder = dirname(assets.written[0]) or "."
        yield (
            f"Icons and images are files in {js_string(folder)} under the root ({len(assets.written)} here). "
            "Serve or move them; do not redraw them."
        )
    yield from caveats(reader)
    if reader.fonts:
        families: dict[str, list[str]] = {}
        for family, style in reader.fonts:
            families.setdefault(family, []).append(style)
        listed = (f"{js_string(family)} ({', '.join(styles)})" for family, styles in families.items())
        yield f"Fonts to load: {'; '.join(listed)}."
    notes = [f"- {id}: {js_string(str(each))}" for id, labels in reader.annotations.items() for each in labels]
    yield from _section("Annotations", notes)
    yield from _section("Components", [line for each in reader.components if (line := _documentation(each))])
    resolver = Resolver(records, None)
    styles = (records[id] for id in reader.styles if records[id].type != "GRID_STYLE")
    yield from _section(
        "Styles",
        [f"- {js_string(name_of(each))}: {_summary(each.type, resolver.props(each.props))}" for each in styles],
    )


def caveats(reader: Reader) -> Iterator[str]:
    """Where the code falls short of the design."""
    if note := reader.assets.note():
        yield note
    for how, ids in reader.approximations.items():
        yield f"In {', '.join(ids[:_MOST_IDS])}{' and more' * (len(ids) > _MOST_IDS)}, {how}."


def _section(title: str, lines: list[str]) -> list[str]:
    return ["\n".join([f"{title}:", *lines])] if lines else []


def _documentation(component: Record) -> str:
    links = [link["uri"] for link in value_of(component.props, "documentationLinks")]
    text = " ".join([value_of(component.props, "description"), *links]).strip()
    return text and f"- {js_string(name_of(component))} ({component.id}): {js_string(text)}"


def _summary(type: str, values: Props) -> str:
    if type == "TEXT_STYLE":
        font, height = value_of(values, "fontName"), value_of(values, "lineHeight")
        leading = {"AUTO": "", "PIXELS": "/{}px", "PERCENT": "/{}%"}[height["unit"]].format(
            number(height.get("value", 0))
        )
        return f"{font['family']} {font['style']} {number(value_of(values, 'fontSize'))}px{leading}"
    items = value_of(values, "fills" if type == "PAINT_STYLE" else "effects")
    return ", ".join(
        to_hex(each["color"], each["opacity"]) if each["type"] == "SOLID" else each["type"].lower().replace("_", " ")
        for each in items
    )
