"""`opencore call`: any tool, with flags made from its schema."""

from __future__ import annotations

import inspect
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from opencore.errors import InvalidValueError, ToolError, show
from opencore.files import write_atomically
from opencore_builtin.cli import common, console

if TYPE_CHECKING:
    from opencore import Result, Tool

_TOOL = "opencore.call.tool"


def flag_name(name: str) -> str:
    """`parent_id` and `maxEdge` as flags. Typed flags pass through here too, so either spelling works."""
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|_", "-", name).lower()


def complete_tool(ctx: click.Context, parameter: click.Parameter, incomplete: str) -> list[str]:
    return [name for name in ctx.obj.tools if name.startswith(incomplete)]


def type_text(schema: dict[str, Any]) -> str:
    if "enum" in schema:
        return "|".join(map(str, schema["enum"]))
    return str(schema.get("type", "value")).upper()


def parameter_help(schema: dict[str, Any], required: bool) -> str:
    facts = ["required"] if required else []
    facts += [f"{key} {console.inline(schema[key])}" for key in ("default", "minimum", "maximum") if key in schema]
    return " ".join(filter(None, [schema.get("description"), f"[{'; '.join(facts)}]" if facts else ""]))


class Call(click.Command):
    """Looks ahead for the tool's name, and then has that tool's parameters as options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        name = self._tool_name(args)
        if name is not None and (name in ctx.obj.tools or not ctx.resilient_parsing):
            ctx.meta[_TOOL] = ctx.obj.tool(name)
        return super().parse_args(ctx, args)

    def _tool_name(self, args: list[str]) -> str | None:
        flags = {"-h", "--help", *(name for each in self.params if getattr(each, "is_flag", 0) for name in each.opts)}
        words, positionals = iter(args), list[str]()
        for word in words:
            if not word.startswith("-") or word == "--":
                positionals += words if word == "--" else [word]
            elif word not in flags and "=" not in word:
                next(words, None)
        if len(positionals) == 1 and not {"-h", "--help"}.isdisjoint(args):
            return positionals[0] if "." not in positionals[0] else None  # `call TOOL --help` needs no file.
        return positionals[1] if len(positionals) > 1 else None

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        own = super().get_params(ctx)
        if _TOOL not in ctx.meta:
            return own
        if "opencore.call.options" not in ctx.meta:
            taken = {name for parameter in own for name in parameter.opts}
            ctx.meta["opencore.call.options"] = _options(ctx.meta[_TOOL], taken)
        return [*ctx.meta["opencore.call.options"], *own]

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        tool = ctx.meta.get(_TOOL)
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(f"{tool.name}: {tool.description}" if tool else inspect.cleandoc(self.help or ""))


def _options(tool: Tool[..., Any], taken: set[str]) -> list[click.Option]:
    """A parameter whose flag is one of the command's own can be given only with --args."""
    schema, options = tool.input_schema, []
    for index, (name, each) in enumerate(schema.get("properties", {}).items()):
        if (flag := f"--{flag_name(name)}") in taken:
            continue
        settings: dict[str, Any] = {"metavar": type_text(each), "multiple": each.get("type") == "array"}
        if each.get("type") == "boolean":
            settings |= {"is_flag": False, "flag_value": "true", "metavar": "[true|false]"}
        choices = [str(choice) for choice in each.get("enum", ())]
        options.append(
            click.Option(
                [flag, f"parameter_{index}"],
                help=parameter_help(each, name in schema.get("required", ())),
                shell_complete=lambda _ctx, _option, typed, choices=choices: [
                    choice for choice in choices if choice.lower().startswith(typed.lower())
                ],
                **settings,
            )
        )
    return options


@click.command(cls=Call, context_settings={"token_normalize_func": flag_name})
@common.file_argument
@click.argument("tool", shell_complete=complete_tool)
@click.option("--args", metavar="JSON", help="Arguments as a JSON object, or - for stdin. Flags override them.")
@click.option("-o", "--output", type=common.FILE, metavar="OUT", help="Save the picture or file that it returns.")
@common.mutating
def call(
    file: Path,
    tool: str,
    args: str | None,
    output: Path | None,
    dry_run: bool,
    actor: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Call any tool.

    `opencore tools` lists them, and `opencore call FILE TOOL --help` shows a tool's flags.
    """
    arguments = _parsed(args) | _arguments(common.registry().tool(tool), flags)
    if output and output.resolve() == file.resolve():
        raise click.UsageError(f"--output would overwrite {file}. Choose another name.")
    workspace = common.open_file(file, actor).workspace
    result = workspace.call(tool, arguments, dry_run=dry_run)
    for each in result.attachments:
        if output and not _is_text(each.mime_type):
            _check_extension(tool, each.mime_type, output)
    saved_aside = output and isinstance(result.value, dict) and "base64" in result.value
    lines = console.outline({k: v for k, v in result.value.items() if k != "base64"}) if saved_aside else None
    common.report(result, as_json, dry_run, lines)
    _deliver_attachments(tool, result, output, as_json)


def parse_flags(tool: Tool[..., Any], words: Sequence[str]) -> dict[str, Any]:
    """A tool's arguments, from flags as `opencore call` takes them."""
    command = click.Command(tool.name, params=[*_options(tool, set())], add_help_option=False)
    return _arguments(tool, command.make_context(tool.name, list(words), token_normalize_func=flag_name).params)


def _arguments(tool: Tool[..., Any], flags: dict[str, Any]) -> dict[str, Any]:
    names = tool.input_schema.get("properties", ())
    given = ((name, flags.get(f"parameter_{index}")) for index, name in enumerate(names))
    return {name: _listed(name, v) if isinstance(v, tuple) else v for name, v in given if v not in (None, ())}


def _parsed(args: str | None) -> dict[str, Any]:
    try:
        arguments = {} if args is None else json.loads(common.read_source("-") if args == "-" else args)
    except ValueError as error:
        raise InvalidValueError(f"""--args is not valid JSON: {error}. Write it as '{{"id": "1:2"}}'.""") from None
    if not isinstance(arguments, dict):
        raise InvalidValueError(f"--args must be a JSON object, not {show(arguments)}.")
    return arguments


def _listed(name: str, values: tuple[str, ...]) -> Any:
    """A repeated flag, or one that holds a JSON array. Ids may also be joined by commas."""
    if len(values) == 1 and values[0].lstrip().startswith("["):
        return values[0]
    return [id for value in values for id in value.split(",")] if name == "ids" else list(values)


def _deliver_attachments(tool: str, result: Result, output: Path | None, as_json: bool) -> None:
    files = []
    for each in result.attachments:
        if _is_text(each.mime_type):
            (console.note if as_json else console.say)(*each.data.decode(errors="replace").split("\n"))
        else:
            files.append(each)
    if output and not files:
        raise ToolError(f"{tool} ran, but returned no picture or file for --output. Redirect stdout instead.")
    for index, each in enumerate(files, 1):
        if output:
            path = output if index == 1 else output.with_stem(f"{output.stem}-{index}")
            write_atomically(path, each.data)
            console.note(f"Wrote {path}")
        elif not as_json:
            console.note(f"{tool} also returned {each.mime_type} ({len(each.data):,} bytes). Save it with --output.")


def _is_text(mime_type: str) -> bool:
    return mime_type.startswith("text/") or mime_type == "application/json"


def _check_extension(tool: str, mime_type: str, output: Path) -> None:
    import mimetypes

    mimetypes.add_type("image/webp", ".webp")
    extensions = mimetypes.guess_all_extensions(mime_type)
    if extensions and mime_type != "application/octet-stream" and output.suffix.lower() not in extensions:
        raise ToolError(
            f"{tool} ran and returned {mime_type}, which was not saved as {output.name}. "
            f"End --output in {extensions[0]}, or ask the tool for another format."
        )
