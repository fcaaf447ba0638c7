"""`opencore doctor`: runs every plugin's checks, and those of the plugins and settings themselves."""

from __future__ import annotations

import platform
from collections.abc import Mapping
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import click

from opencore import Check, __version__
from opencore.errors import OpenCoreError, suggest
from opencore.settings import settings_path
from opencore_builtin.cli import common, console

if TYPE_CHECKING:
    from opencore import Session


def _check_plugins(session: Session) -> str:
    session.registry.examine()
    if problems := session.registry.problems():
        raise OpenCoreError("; ".join(problems))
    return f"{len(session.registry.plugins)} loaded, with {len(session.registry.tools)} tools"


def _check_plugin_settings(session: Session) -> str:
    registry = session.registry
    settings, tables = registry.settings, registry.settings_tables
    for table in tables.values():
        registry.settings_of(table.type)
    prefixes = {name: f"OPENCORE_{name}_".upper().replace("-", "_") for name in tables}
    known = [prefixes[name] + each.name.upper() for name in tables for each in fields(tables[name].type)]
    for variable in settings.variables.keys() - known:
        if variable.startswith(tuple(prefixes.values())) and (hint := suggest(variable, known)):
            raise OpenCoreError(f"The variable {variable} names no setting.{hint}")
    # A plugin may also read its table untyped, and a team may use plugins that are absent here.
    unclaimed = sorted({*settings.plugin, *settings.project_plugin} - tables.keys() - registry.plugins.keys())
    for name in unclaimed:
        if hint := suggest(name, tables):
            raise OpenCoreError(f"No plugin has the table [plugin.{name}].{hint}")
    unused = f"; no plugin declares {', '.join(unclaimed)}" if unclaimed else ""
    return console.counted(len(tables), "table") + unused


def _check_font_dirs(session: Session) -> str:
    folders = session.registry.settings.font_dirs
    if missing := [str(each) for each in folders if not each.is_dir()]:
        raise OpenCoreError(f"There is no folder {', '.join(missing)}.")
    return console.counted(len(folders), "folder")


def _check_libraries(session: Session) -> str:
    libraries = session.workspace.libraries()
    for library in libraries:
        with library.read():
            pass
    return console.counted(len(libraries), "file")


CHECKS = [
    Check("plugins", _check_plugins),
    Check("plugin_settings", _check_plugin_settings),
    Check("font_dirs", _check_font_dirs),
    Check("libraries", _check_libraries),
]


@click.command()
@common.json_option
def doctor(as_json: bool) -> None:
    """Try what is installed: drawing, fonts, scripts, plugins and settings."""
    workspace = common.workspace()
    checks: list[dict[str, Any]] = []
    lists: dict[str, Any] = {"keys": {}}
    # Our own come last, so that they report the faults that the others bring to light.
    for check in sorted(workspace.registry.checks.values(), key=lambda check: check in CHECKS):
        try:
            if isinstance(found := check.run(workspace.new()), Mapping):
                lists[check.name], found = dict(found), ", ".join(filter(found.get, found)) or "none"
            checks.append({"name": check.name, "ok": True, "detail": str(found)})
        except Exception as error:  # Whatever is wrong with the installation is the finding.
            checks.append({"name": check.name, "ok": False, "detail": str(error)})
    settings = settings_path()
    rows = [("ok" if each["ok"] else "FAILED", each["name"], each["detail"]) for each in checks]
    rows.append(("", "settings", f"{settings}{'' if settings.exists() else ' (absent: defaults apply)'}"))
    facts = {"version": __version__, "python": platform.python_version(), "settings": str(settings)}
    heading = f"OpenCore {__version__} on Python {facts['python']}"
    console.answer(lists | facts | {"checks": checks}, as_json, [heading, *console.table(rows)])
    if failed := [each["name"] for each in checks if not each["ok"]]:
        raise OpenCoreError(f"These checks failed: {', '.join(failed)}.")
