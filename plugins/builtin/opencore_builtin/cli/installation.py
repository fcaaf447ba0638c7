"""Commands that tell what is installed."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

import click

from opencore_builtin.cli import common, console
from opencore_builtin.cli.calling import complete_tool, flag_name, parameter_help, type_text

if TYPE_CHECKING:
    from opencore import Registry, Tool


@click.command()
@click.argument("name", required=False, shell_complete=complete_tool)
@common.json_option
@click.pass_obj
def tools(registry: Registry, name: str | None, as_json: bool) -> None:
    """List the tools, or describe the one called NAME."""
    chosen = [registry.tool(name)] if name else list(registry.tools.values())
    if as_json:
        console.answer([_tool_facts(registry, tool) for tool in chosen], True)
    elif name:
        console.say(*_tool_page(_tool_facts(registry, chosen[0])))
    else:
        for category in dict.fromkeys(tool.category for tool in chosen):
            rows = [("", tool.name, _first_sentence(tool.description)) for tool in chosen if tool.category == category]
            console.say(f"{category}:", *console.table(rows), "")
        console.say(f"{console.counted(len(chosen), 'tool')}. `opencore tools NAME` describes one.")


def _first_sentence(text: str) -> str:
    first, more, _ = " ".join(text.split()).partition(". ")
    return first + more.strip()


def _tool_facts(registry: Registry, tool: Tool[..., Any]) -> dict[str, Any]:
    keys = ("name", "description", "input_schema", "mutates", "category")
    return {key: getattr(tool, key) for key in keys} | {"plugin": registry.plugin_of(tool.name)}


def _tool_page(facts: dict[str, Any]) -> list[str]:
    schema, effect = facts["input_schema"], "makes changes" if facts["mutates"] else "only reads"
    lines = [f"{facts['name']} ({facts['category']}, from {facts['plugin']}; {effect})", ""]
    lines += [*facts["description"].split("\n"), ""]
    for name, each in schema.get("properties", {}).items():
        help = parameter_help(each, name in schema.get("required", ()))
        lines.append(f"  --{flag_name(name)} {type_text(each)}  {help}".rstrip())
    return lines


@click.command()
@common.json_option
@click.pass_obj
def plugins(registry: Registry, as_json: bool) -> None:
    """List the plugins, what each gives, and why any failed."""
    registry.examine()
    lines = []
    for plugin in registry.plugins.values():
        lines.append(f"{plugin.name} ({f'{plugin.distribution} {plugin.version}'.strip()})")
        lines += [f"  {kind}: {', '.join(names)}" for kind, names in plugin.gives.items()]
        lines += [f"  PROBLEM: {problem}" for problem in plugin.problems]
    console.answer([asdict(plugin) for plugin in registry.plugins.values()], as_json, lines)


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print a script that completes commands, tools and flags.

    In bash or zsh: eval "$(opencore completion bash)". In fish: opencore completion fish | source.
    """
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer is not None
    click.echo(completer(ctx.find_root().command, {}, "opencore", "_OPENCORE_COMPLETE").source())
