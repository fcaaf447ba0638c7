"""JavaScript and JSX: the `script` service, and the tools `eval`, `render` and `node_replace_with`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Check, OpenCoreError, Service, hookimpl

if TYPE_CHECKING:
    from opencore import Registry, Session, Tool
    from opencore.protocols import ScriptRunner


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore import tools_in
    from opencore_builtin.script import tools

    return tools_in(tools)


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("script", _load_scripts)]


def _load_scripts(registry: Registry) -> ScriptRunner:
    from opencore_builtin.script.service import Scripts

    return Scripts()


def _check(session: Session) -> str:
    if (found := session.call("eval", {"code": "return figma.currentPage.type"}).value) != "PAGE":
        raise OpenCoreError(f"A script returned {found!r}. Reinstall opencore-design.")
    return "ran JavaScript in the sandbox"


@hookimpl
def opencore_checks() -> list[Check]:
    return [Check("scripts", _check)]
