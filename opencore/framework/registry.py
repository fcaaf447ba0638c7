"""Collects what plugins give. A faulty plugin is reported and skipped."""

from __future__ import annotations

import json
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from functools import cached_property
from pathlib import Path
from threading import RLock
from typing import Any, TypeVar, overload

import pluggy

from opencore.errors import NotFoundError, NotInstalledError, RefusedError, show, suggest
from opencore.framework.contributions import (
    Adapter,
    Check,
    Command,
    Commit,
    Format,
    Importer,
    Renderer,
    Request,
    Service,
    SettingsTable,
)
from opencore.framework.installing import install_advice
from opencore.framework.isolation import Outcome, call_isolated, isolate, items_of
from opencore.framework.loading import LoadedPlugins, Plugin
from opencore.framework.plugin_settings import read_table
from opencore.framework.tool import Tool
from opencore.services import ServiceName
from opencore.settings import Settings, load_settings, with_project

T = TypeVar("T")

KINDS = ("tools", "adapters", "commands", "renderers", "formats", "importers", "services", "settings_tables", "checks")


class Registry:
    def __init__(self, settings: Settings | None = None, plugins: Mapping[str, object] | None = None) -> None:
        """Load the installed plugins that the settings allow, and then `plugins`, by name."""
        self.settings = settings or load_settings()
        self._loaded = LoadedPlugins(self.settings.plugins, plugins or {})
        self.plugins: dict[str, Plugin] = self._loaded.plugins
        self._collected: dict[str, dict[str, Any]] = {}
        self._own_tools: dict[str, Tool[..., Any]] = {}
        self._loaded_services: dict[str, Any] = {}
        self._tables: dict[type, Any] = {}
        self._lock = RLock()

    def for_project(self, root: Path) -> Registry:
        """With the settings of the root's `opencore.toml`: a twin that has services of its own, or else this one."""
        if (settings := with_project(self.settings, root)) is self.settings:
            return self
        twin = copy(self)
        twin.settings, twin._loaded_services, twin._tables = settings, {}, {}
        return twin

    @property
    def hook(self) -> pluggy.HookRelay:
        """For a plugin to call a hook of its own, as in pluggy."""
        return self._loaded.manager.hook

    def hooks_of(self, plugin: str) -> list[str]:
        """The hooks that a plugin declares."""
        return self._loaded.declared.get(plugin, [])

    def _call(self, hook_name: str, **arguments: Any) -> Outcome:
        hook = getattr(self.hook, hook_name)
        for implementation in hook.get_hookimpls():
            isolate(implementation)
        return call_isolated(hook, arguments)

    def collect(self, hook_name: str, expected: type[T]) -> dict[str, T]:
        """By `name`, the items that a hook without parameters gives. Crashes and clashes are reported and skipped."""
        with self._lock:
            if hook_name not in self._collected:
                self._collected[hook_name] = self._collect(hook_name, expected)
            return self._collected[hook_name]

    def _collect(self, hook_name: str, expected: type) -> dict[str, Any]:
        kind, outcome = hook_name.removeprefix("opencore_"), self._call(hook_name)
        for name, error in outcome.crashes:
            self.plugins[name].report(f"{hook_name} failed: {type(error).__name__}: {error}")
        given = []
        for item in (item for result in reversed(items_of(outcome.results)) for item in items_of(result)):
            # What no implementation gave is the work of a wrapper, and those come last.
            source = outcome.givers.get(id(item), getattr(self.hook, hook_name).get_hookimpls()[::-1])[0]
            given.append((self.plugins[source.plugin_name], source, item))
        order = list(self.plugins.values())
        given.sort(key=lambda each: (not each[0].ours, each[1].trylast - each[1].tryfirst, order.index(each[0])))
        items: dict[str, Any] = {}
        givers: dict[str, Plugin] = {}
        for plugin, _, item in given:
            if not isinstance(item, expected):
                plugin.report(f"{hook_name} gave {show(item)}, which is no {expected.__name__}")
            elif fault := not plugin.ours and _fault_of(item):
                plugin.report(fault)
            elif (name := item.name) in items:  # type: ignore[attr-defined]
                first = givers[name].distribution
                plugin.report(
                    f'{first} and {plugin.distribution} both give the {_singular(kind)} "{name}". '
                    f"That of {first} is used: rename or remove the other"
                )
            else:
                items[name], givers[name] = item, plugin
                plugin.gives.setdefault(kind, []).append(name)
        return items

    @cached_property
    def tools(self) -> dict[str, Tool[..., Any]]:
        return self.collect("opencore_tools", Tool)

    @cached_property
    def adapters(self) -> dict[str, Adapter]:
        return self.collect("opencore_adapters", Adapter)

    @cached_property
    def commands(self) -> dict[str, Command]:
        return self.collect("opencore_commands", Command)

    @cached_property
    def renderers(self) -> dict[str, Renderer]:
        return self.collect("opencore_renderers", Renderer)

    @cached_property
    def formats(self) -> dict[str, Format]:
        return self.collect("opencore_formats", Format)

    @cached_property
    def importers(self) -> dict[str, Importer]:
        return self.collect("opencore_importers", Importer)

    @cached_property
    def services(self) -> dict[str, Service]:
        return self.collect("opencore_services", Service)

    @cached_property
    def settings_tables(self) -> dict[str, SettingsTable]:
        return self.collect("opencore_settings", SettingsTable)

    @cached_property
    def checks(self) -> dict[str, Check]:
        return self.collect("opencore_checks", Check)

    def examine(self) -> None:
        """Collect every kind of the core's, so that `problems` and each plugin's `gives` are complete."""
        for kind in KINDS:
            getattr(self, kind)

    def problems(self) -> list[str]:
        """What went wrong so far. Kinds that nothing has asked for are not examined."""
        return [f"Plugin {plugin.name}: {problem}" for plugin in self.plugins.values() for problem in plugin.problems]

    def advice(self, kind: str, name: str) -> str:
        """How to get an absent item, where one of our plugins gives it."""
        problems = {name: plugin.problems for name, plugin in self.plugins.items() if plugin.version}
        return install_advice(kind, name, problems, has_allow_list=self.settings.plugins is not None)

    def require(self, kind: str, name: str) -> Any:
        """One item of a kind. Where it is absent, the error says how to get it."""
        items = getattr(self, kind)
        if name in items:
            return items[name]
        if advice := self.advice(kind, name):
            raise NotInstalledError(f"The {_singular(kind)} {show(name)} is not available. {advice}")
        hint = suggest(name, items) or ("" if kind == "tools" else f" There are: {', '.join(items)}.")
        raise NotFoundError(f"There is no {_singular(kind)} {show(name)}.{hint}")

    def tool(self, name: str) -> Tool[..., Any]:
        tool: Tool[..., Any] = self._own_tool(name) or self.require("tools", name)
        return tool

    def _own_tool(self, name: str) -> Tool[..., Any] | None:
        """Until all tools are collected, one of ours is taken from its plugin alone, which spares many imports."""
        if "opencore_tools" in self._collected:
            return None
        if name not in self._own_tools:
            givers = {each.plugin_name: each for each in self.hook.opencore_tools.get_hookimpls()}
            giver = givers.get(self._loaded.own_giver("tools", name))
            if giver and all(self.plugins[each].ours for each in givers):  # Another's may wrap ours, or clash.
                with suppress(Exception):  # Collecting them all reports it.
                    self._own_tools.update((tool.name, tool) for tool in items_of(giver.function()))
        return self._own_tools.get(name)

    @cached_property
    def _tool_givers(self) -> dict[str, Plugin]:
        return {name: each for each in self.plugins.values() for name in each.gives.get("tools", ())}

    def plugin_of(self, tool: str) -> str:
        self.require("tools", tool)
        return self._tool_givers[tool].name

    def toolset(self, *names: str) -> list[Tool[..., Any]]:
        """The tools in any of the named sets or categories. With no name, or `all`, every tool."""
        known = {name for tool in self.tools.values() for name in tool.toolsets} | {"all"}
        for name in set(names) - known:
            advice = self.advice("toolsets", name) or f"There are: {', '.join(sorted(known))}."
            raise NotFoundError(f"There is no tool set {show(name)}. {advice}")
        everything = not names or "all" in names
        return [tool for tool in self.tools.values() if everything or not tool.toolsets.isdisjoint(names)]

    @overload
    def service(self, name: ServiceName[T]) -> T: ...
    @overload
    def service(self, name: str) -> Any: ...
    def service(self, name: str) -> Any:
        if name not in self._loaded_services:
            with self._lock:
                if name not in self._loaded_services:
                    self._loaded_services[name] = self.require("services", name).load(self)
        return self._loaded_services[name]

    def settings_of(self, type: type[T]) -> T:
        """A plugin's checked settings, by the dataclass that it declared in `opencore_settings`."""
        if type not in self._tables:
            table = next((each for each in self.settings_tables.values() if each.type is type), None)
            if table is None:
                raise NotFoundError(f"No plugin declares {type.__name__}. Give it in opencore_settings.")
            self._tables[type] = read_table(table, self.settings)
        values: T = self._tables[type]
        return values

    def renderer_for(self, path: Path) -> Renderer:
        suffix = path.suffix.lower()
        matching = (each for each in self.renderers.values() if suffix in each.extensions)
        return next(matching, None) or self.require("renderers", suffix[1:].upper())

    def authorize(self, request: Request) -> None:
        """Ask every policy. One that crashes or did not load refuses, so that a fault opens no door."""
        for plugin in self._loaded.failed_policies:
            raise RefusedError(
                f"The plugin {plugin.name} may hold a policy, and it is not running: {plugin.problems[0]}. "
                f"Every call is refused until {plugin.distribution} is repaired, removed or off the allow-list."
            )
        try:
            refusal = self.hook.opencore_authorize(request=request)
        except (Exception, SystemExit) as error:
            raise RefusedError(f"A policy failed while checking {request.tool}: {error}") from error
        if refusal is not None:
            raise RefusedError(getattr(refusal, "reason", str(refusal)))

    def committed(self, commit: Commit) -> list[str]:
        """Tell every observer, and return warnings about those that crashed."""
        crashes = self._call("opencore_committed", commit=commit).crashes
        return [f"The change is saved, but plugin {name} failed on it: {error}" for name, error in crashes]

    def close(self) -> None:
        """Release what services hold, such as processes."""
        services, self._loaded_services = self._loaded_services, {}
        for service in services.values():
            if close := getattr(service, "close", None):
                close()


def _singular(kind: str) -> str:
    return kind.removesuffix("s").replace("_", " ")


def _fault_of(item: object) -> str:
    """A tool whose schema cannot be built would fail every adapter's whole list of tools."""
    try:
        json.dumps(getattr(item, "input_schema", None))
    except Exception as error:
        return f"{item} is skipped, since its parameters have no JSON Schema: {error}"
    return ""
