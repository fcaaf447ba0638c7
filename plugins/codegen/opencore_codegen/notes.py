"""What a developer needs to know beside the code."""

from __future__ import annotations

from collections.abc import Iterator
from posixpath import dirname

from opencore.document import Props, Record, Resolver, to_hex, value_of
from opencore_codegen.generation import Generation
from opencore_codegen.hooks import CodeTarget
from opencore_codegen.spelling import js_string, number
from opencore_codegen.tokens.names import name_of

_ADVICE = (
    "This is {}. Convert it to the project's own stack, components and tokens, and add no dependency for it. Each "
    "data-node-id names a layer of the design; leave them out of the final code, as export_code does."
)
_TOKENS = "Each var(--name, fallback) is a variable of the design. design_to_tokens defines them all, with their modes."
_CONNECTED = "The imported components are the project's own, through Code Connect. Use them as they are."
_MOST_IDS = 5
_MOST_INTERACTIONS = 60


def paragraphs(generation: Generation, target: CodeTarget) -> Iterator[str]:
    assets, findings, records = generation.assets, generation.reader.findings, generation.names.document.records
    yield _ADVICE.format(target.description or target.name) + f" {_TOKENS}" * bool(generation.names.used)
    if generation.has_connections:
        yield _CONNECTED
    yield from _section("Interactions", [f"- {each}" for each in interactions(generation)])
    if assets.written:
        folder = dirname(assets.written[0]) or "."
        yield (
            f"Icons and images are files in {js_string(folder)} under the root ({len(assets.written)} here). "
            "Serve or move them; do not redraw them."
        )
    yield from caveats(generation)
    if findings.fonts:
        families: dict[str, list[str]] = {}
        for family, style in findings.fonts:
            families.setdefault(family, []).append(style)
        yield f"Fonts: {'; '.join(f'{js_string(family)} ({_listed(styles)})' for family, styles in families.items())}."
    notes = [f"- {id}: {js_string(str(each))}" for id, labels in findings.annotations.items() for each in labels]
    yield from _section("Annotations", notes)
    yield from _section("Components", [line for each in findings.components if (line := _documentation(each))])
    resolver = Resolver(records, None)
    styles = (records[id] for id in findings.styles if records[id].type != "GRID_STYLE")
    yield from _section(
        "Styles",
        [f"- {js_string(name_of(each))}: {_summary(each.type, resolver.props(each.props))}" for each in styles],
    )


def interactions(generation: Generation) -> list[str]:
    """Where each control leads. Layers that do the same share a line."""
    ids: dict[str, list[str]] = {}
    for id, effect in generation.reader.findings.interactions.items():
        ids.setdefault(effect, []).append(id)
    lines = [f"{_listed(each, _MOST_IDS)}: {effect}" for effect, each in ids.items()]
    rest = len(lines) - _MOST_INTERACTIONS
    return lines[:_MOST_INTERACTIONS] + [f"{rest} more. Ask for a smaller node."] * (rest > 0)


def caveats(generation: Generation) -> Iterator[str]:
    """Where the code falls short of the design."""
    if note := generation.assets.note():
        yield note
    if generation.lacking_fonts:
        families = _listed([js_string(each) for each in generation.lacking_fonts])
        yield f"The code does not load {families}. Load it yourself, or put its files in fonts/."
    for how, ids in generation.reader.findings.approximations.items():
        yield f"In {_listed(list(ids), _MOST_IDS)}, {how}."


def _listed(items: list[str], most: int | None = None) -> str:
    return ", ".join(items[:most]) + " and more" * (most is not None and len(items) > most)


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
