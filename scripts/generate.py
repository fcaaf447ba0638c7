"""Rewrites the files that follow from the code. A test fails while one of them is stale."""

import json
import re
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

from contrib.vscode.manifest import package_json
from opencore import FigmaAPI, Node, Registry, Settings, Tool
from opencore.document import node_types
from opencore.figma import unsupported
from opencore.figma.members import members_of
from opencore.figma.variables_api import VariablesAPI
from opencore.framework.installing import MAIN_DISTRIBUTION
from scripts import surface
from scripts.import_rules import import_rules

ROOT = Path(__file__).resolve().parents[1]
NOTICE = "<!-- Written by `make generate`. -->"


def our_registry() -> Registry:
    plugins = [path.parent.name for path in ROOT.glob("plugins/*/pyproject.toml")]
    return Registry(Settings(plugins=("builtin", *plugins)))


def catalogue(registry: Registry) -> str:
    """What each of our plugins gives, so that a slim install can say where to get what it lacks."""
    registry.examine()
    lines = []
    for name, plugin in sorted(registry.plugins.items()):
        entry: dict[str, Any] = {kind: sorted(names) for kind, names in plugin.gives.items()}
        if tools := entry.get("tools"):
            entry["toolsets"] = sorted({registry.tools[tool].category for tool in tools})
        if hooks := registry.hooks_of(name):
            entry["hooks"] = hooks
        entry["builtin"] = plugin.distribution == MAIN_DISTRIBUTION
        lines.append(f"  {json.dumps(name)}: {json.dumps(entry, sort_keys=True)}")
    return "{\n" + ",\n".join(lines) + "\n}\n"


def _cell(text: str) -> str:
    return re.sub(r"\s+", " ", text).replace("|", "\\|").replace("<", "&lt;")


def _type(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return ", ".join(map(str, schema["enum"]))
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if schema.get("type") == "array":
        return f"list of {_type(schema.get('items', {}))}"
    bounds = [f"{sign} {schema[key]:g}" for key, sign in (("minimum", "≥"), ("maximum", "≤")) if key in schema]
    return ", ".join([schema.get("type", "any"), *bounds])


def _tool_section(registry: Registry, tool: Tool[..., Any]) -> str:
    traits = ["changes" if tool.mutates else "reads", f"plugin `{registry.plugin_of(tool.name)}`"]
    traits += [f"set `{name}`" for name in sorted(tool.toolsets - {tool.category})]
    lines = [f"### `{tool.name}`", "", f"{_cell(tool.description)} ({'; '.join(traits)})", ""]
    if properties := tool.input_schema.get("properties"):
        lines += ["| Parameter | Type | Default | |", "|---|---|---|---|"]
        for name, schema in properties.items():
            required = name in tool.input_schema.get("required", ())
            default = "required" if required else f"`{json.dumps(schema['default'])}`" if "default" in schema else ""
            lines.append(f"| `{name}` | {_type(schema)} | {default} | {_cell(schema.get('description', ''))} |")
        lines.append("")
    return "\n".join(lines)


def tools_page(registry: Registry) -> str:
    parts = [
        f"{NOTICE}\n# Tools\n\n"
        f"These {len(registry.tools)} tools work alike in chat, over MCP, through `opencore call` and as "
        "`tools.NAME({...})` in a script. Each heading below is a tool set, and so is `core`, the few that suffice "
        "for everyday design. `opencore tools` lists what is installed.\n"
    ]
    ordered = sorted(registry.tools.values(), key=lambda tool: (tool.category, tool.name))
    for category, tools in groupby(ordered, lambda tool: tool.category):
        parts += [f"## {category}\n", *(_tool_section(registry, tool) for tool in tools)]
    return "\n".join(parts)


def _names(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in sorted(names))


def _refused(groups: dict[str, str]) -> str:
    return "| Why | Members |\n|---|---|\n" + "\n".join(
        f"| {why} | {_names(names.split())} |" for why, names in groups.items()
    )


def api_page() -> str:
    types_by_member: dict[str, list[str]] = {}
    types = sorted(node_types.NODES - {node_types.FOREIGN})
    for type in types:
        for name in members_of(Node, type):
            types_by_member.setdefault(name, []).append(type)
    by_types: dict[str, list[str]] = {}
    for name, having in sorted(types_by_member.items(), key=lambda each: (-len(each[1]), each[1])):
        lacking = [type for type in types if type not in having]
        label = (
            "All"
            if not lacking
            else f"All but {', '.join(lacking)}"
            if len(lacking) < len(having)
            else ", ".join(having)
        )
        by_types.setdefault(label, []).append(name)
    rows = "\n".join(f"| {label} | {_names(names)} |" for label, names in by_types.items())
    return f"""{NOTICE}
# Plugin API coverage

Scripts use these names. Python has the same members in snake_case, with the `…Async` ones as plain methods. A member
listed as not supported throws an error that names it. [Scripts](scripts.md) has the differences in behaviour.

## Nodes

| Node types | Members |
|---|---|
{rows}

### Not supported

{_refused(unsupported.NODE_MEMBERS)}

## `figma`

{_names(members_of(FigmaAPI, "FigmaAPI"))}

### Not supported

{_refused(unsupported.FIGMA_MEMBERS)}

## `figma.variables`

{_names(members_of(VariablesAPI, "VariablesAPI"))}
"""


def generated() -> dict[str, str]:
    registry = our_registry()
    return {
        ".importlinter": import_rules(),
        "opencore/framework/catalogue.json": catalogue(registry),
        "docs/tools.md": tools_page(registry),
        "docs/plugin-api.md": api_page(),
        "contrib/vscode/package.json": package_json(registry),
        "tests/compatibility/surface.txt": surface.snapshot(registry),
    }


if __name__ == "__main__":
    for path, text in generated().items():
        (ROOT / path).write_text(text, encoding="utf-8", newline="\n")
