"""JavaScript and JSX: the `script` service, and the tools `eval`, `render` and `node_replace_with`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from opencore import Check, OpenCoreError, Service, hookimpl, hookspec

if TYPE_CHECKING:
    from collections.abc import Iterable

    from pluggy import PluginManager

    from opencore import Registry, Session, Tool
    from opencore.protocols import CssGradients, ScriptRunner
    from opencore_builtin.script.hooks import JsxElement, JsxProp


class JsxHooks:
    """Declared apart from their types in `hooks`, which every command would otherwise load."""

    @hookspec
    def opencore_jsx_elements(self) -> Iterable[JsxElement] | None:
        """Give elements for `render`."""

    @hookspec
    def opencore_jsx_props(self) -> Iterable[JsxProp] | None:
        """Give props that elements take."""


@hookimpl
def opencore_addhooks(pluginmanager: PluginManager) -> None:
    pluginmanager.add_hookspecs(JsxHooks)


@hookimpl
def opencore_jsx_elements() -> list[JsxElement]:
    from opencore_builtin.script.jsx.elements import ELEMENTS

    return ELEMENTS


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore import tools_in
    from opencore_builtin.script import tools

    return tools_in(tools)


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("script", _load_scripts), Service("sandbox", _load_sandbox), Service("gradients", _load_gradients)]


def _load_scripts(registry: Registry) -> ScriptRunner:
    from opencore_builtin.script.service import Scripts

    return Scripts()


def _load_sandbox(registry: Registry) -> object:
    from opencore_builtin.script.sandbox.process import Pool

    return Pool()


def _load_gradients(registry: Registry) -> CssGradients:
    from opencore_builtin.script.jsx.gradients import Gradients

    return Gradients()


def _check(session: Session) -> str:
    if (found := session.call("eval", {"code": "return figma.currentPage.type"}).value) != "PAGE":
        raise OpenCoreError(f"A script returned {found!r}. Reinstall opencore-design.")
    return "ran JavaScript in the sandbox"


@hookimpl
def opencore_checks() -> list[Check]:
    return [Check("scripts", _check)]
