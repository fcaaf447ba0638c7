"""Runs Code Connect templates in the script sandbox, where they reach neither the document nor any tool."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from opencore import FigmaAPI, InvalidValueError, ToolContext, ToolError
from opencore.document import Record, value_of
from opencore.protocols import SCRIPT
from opencore_codegen.connect.instances import layers_in, properties_of
from opencore_codegen.connect.mappings import Mapping
from opencore_codegen.connect.typescript import function_body


class Snippet(NamedTuple):
    parts: list[str | Record]
    """Code, and the nested instances and slots that go between."""
    imports: list[str]


def run_templates(
    figma: FigmaAPI, ctx: ToolContext, records: Sequence[Record], mapping_of: Callable[[Record], Mapping | None]
) -> list[Snippet]:
    templates: dict[Mapping, int] = {}
    layers: dict[str, Record] = {}

    def described(record: Record, path: Sequence[str] = ()) -> dict[str, Any]:
        values = figma.document.values(record)
        common = {"id": record.id, "name": value_of(values, "name"), "path": path}
        if record.type == "TEXT":
            return common | {"type": "TEXT", "textContent": value_of(values, "characters")}
        mapping, properties, layers[record.id] = mapping_of(record), {}, record
        for name, (type, value) in properties_of(figma, record).items():
            if isinstance(value, Record):
                layers[value.id] = value
            inside = [each.id for each, _ in layers_in(figma, value)] if type == "SLOT" and value else []
            properties[name] = {
                "type": type,
                "value": value.id if isinstance(value, Record) else value,
                "inside": inside,
            }
        return common | {
            "type": "INSTANCE",
            "symbolId": value_of(values, "componentId") or record.id,
            "connected": mapping is not None,
            "template": templates.setdefault(mapping, len(templates)) if mapping and mapping.template else None,
            "properties": properties,
            "children": [described(*each) for each in layers_in(figma, record) if each[0].type in ("TEXT", "INSTANCE")],
        }

    instances = [described(each) for each in records]
    job = {"instances": instances, "templates": [{"origin": each.origin, "body": _body(each)} for each in templates]}
    from importlib.resources import files

    runtime = files(__package__).joinpath("templates.js").read_text(encoding="utf-8")
    results = ctx.service(SCRIPT).evaluate(ctx, f"{runtime}\nreturn run(JSON.parse({json.dumps(json.dumps(job))}));")
    if failure := next((each for each in results if "failure" in each), None):
        raise ToolError(_failed(failure["origin"], failure["failure"]))
    parts = (
        [part if isinstance(part, str) else layers.get(part["guid"], "") for part in each["parts"]] for each in results
    )
    return [Snippet(own, each["imports"]) for own, each in zip(parts, results, strict=True)]


def _body(mapping: Mapping) -> str:
    try:
        return function_body(mapping.template)
    except InvalidValueError as error:
        raise ToolError(_failed(mapping.origin, str(error))) from None


def _failed(origin: str, reason: str) -> str:
    return (
        f"The Code Connect template {origin} failed: {reason}. "
        "Mend it, or call get_design_context with disableCodeConnect."
    )
