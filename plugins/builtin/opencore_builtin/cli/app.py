"""The `opencore` group of commands, and how a failure of any of them ends."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from opencore import NotFoundError, OpenCoreError, Registry, __version__
from opencore.errors import show, suggest
from opencore_builtin.cli import console

_OWN = {
    "new": "editing.new",
    "render": "editing.render",
    "import": "importing.import_",
    "call": "calling.call",
    "eval": "editing.evaluate",
    "export": "exporting.export",
    "info": "reading.info",
    "tree": "reading.tree",
    "export-assets": "exporting.export_assets",
    "history": "reading.history",
    "undo": "editing.undo",
    "redo": "editing.redo",
    "diff": "comparing.diff",
    "convert": "exporting.convert",
    "compact": "editing.compact",
    "tools": "installation.tools",
    "plugins": "installation.plugins",
    "doctor": "doctor.doctor",
    "completion": "installation.completion",
}


def own_commands() -> dict[str, click.Command]:
    return {name: _own_command(name) for name in _OWN}


def _own_command(name: str) -> click.Command:
    module, _, attribute = _OWN[name].partition(".")
    command: click.Command = getattr(import_module(f"{__package__}.{module}"), attribute)
    return command


class Commands(click.Group):
    """Our own commands, then those of plugins. Each loads only when it runs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list({**_OWN, **ctx.obj.commands})

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        registry: Registry = ctx.obj
        if cmd_name in _OWN:
            return _own_command(cmd_name)
        try:
            command: click.Command = registry.require("commands", cmd_name).load()
        except OpenCoreError as error:
            if ctx.resilient_parsing:
                return None
            if isinstance(error, NotFoundError) and cmd_name not in registry.commands:
                ctx.fail(f"There is no command {show(cmd_name)}.{suggest(cmd_name, self.list_commands(ctx))}")
            raise
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        rows = [(name, command.get_short_help_str(100)) for name, command in own_commands().items()]
        rows += [(name, command.help) for name, command in ctx.obj.commands.items() if name not in _OWN]
        with formatter.section("Commands"):
            formatter.write_dl(rows)


@click.group("opencore", cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="opencore %(version)s")
@click.pass_context
def opencore(ctx: click.Context) -> None:
    """A headless, Figma-compatible design engine.

    \b
    opencore render app.design card.jsx --png card.png
    opencore call app.design find_nodes --name Button
    """
    registry: Registry = ctx.obj
    others = [plugin for plugin in registry.plugins.values() if not plugin.ours]
    for plugin in others if others and registry.commands else ():
        for name in sorted(set(plugin.gives.get("commands", ())) & _OWN.keys()):
            plugin.problems.append(f'opencore-design and {plugin.distribution} both give the command "{name}"')
    if ctx.invoked_subcommand not in ("plugins", "doctor"):  # These two report them as their result.
        ctx.call_on_close(lambda: console.warn(*registry.problems()))


def run(registry: Registry, arguments: Sequence[str] | None = None) -> None:
    """Run one command line, and exit with its status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        status = _status(registry, arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # The reader has what it wanted, as with `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)


def _status(registry: Registry, arguments: Sequence[str] | None) -> int:
    try:
        status = opencore.main(arguments, "opencore", standalone_mode=False, obj=registry)
        return status if type(status) is int else 0
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.UsageError as error:
        message = error.format_message() + (f"\nSee `{error.ctx.command_path} --help`." if error.ctx else "")
    except click.ClickException as error:
        message = error.format_message()
    except click.Abort:
        message = "Interrupted."
    except BrokenPipeError:
        raise
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        expected = isinstance(error, OpenCoreError | OSError)
        message = str(error) if expected else f"{type(error).__name__}: {error}\nPYTHONDEVMODE=1 shows the traceback."
    console.note(*f"Error: {message}".split("\n"))
    return 1
