"""Imports the plugins that the settings allow, and registers their hooks."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import pluggy

from opencore import hookspecs
from opencore.errors import OpenCoreError, suggest
from opencore.framework.discovery import entry_points
from opencore.framework.installing import MAIN_DISTRIBUTION, catalogue

_POLICY_HOOK = "opencore_authori"
"""Short of its ending, so that a policy which is misspelt with an s counts too."""


@dataclass(eq=False)
class Plugin:
    """An installed plugin, loaded or not."""

    name: str
    distribution: str
    version: str
    problems: list[str] = field(default_factory=list)
    gives: dict[str, list[str]] = field(default_factory=dict)
    """Names by kind, filled as each kind is first collected."""
    ours: bool = False
    """Whether it is one of OpenCore's own, and no third party's."""

    def report(self, problem: str) -> None:
        if problem not in self.problems:
            self.problems.append(problem)


def _is_marked(value: object) -> bool:
    return callable(value) and not isinstance(value, type) and hasattr(value, "opencore_impl")


class _Manager(pluggy.PluginManager):
    def parse_hookimpl_opts(self, plugin: object, name: str) -> Any:
        """Pluggy looks hard at every name of every module, and only a few of them are marked."""
        if type(plugin) is ModuleType and not _is_marked(vars(plugin).get(name)):
            return None
        return super().parse_hookimpl_opts(plugin, name)

    def parse_hookspec_opts(self, module_or_class: Any, name: str) -> Any:
        return None if name.startswith("__") else super().parse_hookspec_opts(module_or_class, name)


class LoadedPlugins:
    def __init__(self, allowed: tuple[str, ...] | None, modules: Mapping[str, object]) -> None:
        self.plugins: dict[str, Plugin] = {}
        self.failed_policies: list[Plugin] = []
        """Those that did not load, and that have or may have a policy."""
        self.declared: dict[str, list[str]] = {}
        """Each plugin's own hooks."""
        self.manager = _Manager("opencore")
        self.manager.add_hookspecs(hookspecs.Hooks)
        self.manager.hook.opencore_addhooks.call_historic(kwargs={"pluginmanager": self.manager})
        self._catalogue = catalogue()
        found = [*self._installed(allowed)]
        found += [(Plugin(name, name, ""), lambda module=module: module, None) for name, module in modules.items()]
        loaded = [(each[0], module) for each in found if (module := self._import(*each)) is not None]
        # Owners of hooks come first, so that a wrong implementation is the fault of the plugin that has it.
        for plugin, module in sorted(loaded, key=lambda each: not hasattr(each[1], "opencore_addhooks")):
            self._register(plugin, module)
        self._refuse_unknown_hooks()

    def own_giver(self, kind: str, name: str) -> str:
        """Which of our plugins gives an item, by the catalogue, if any."""
        return next((plugin for plugin, gives in self._catalogue.items() if name in gives.get(kind, ())), "")

    def _installed(self, allowed: tuple[str, ...] | None) -> list[tuple[Plugin, Callable[..., object], str | None]]:
        ours = {MAIN_DISTRIBUTION, *(f"opencore-{name.replace('_', '-')}" for name in self._catalogue)}
        # Ours load first, so that a stranger's clashing name cannot displace them.
        entries = sorted(
            entry_points(), key=lambda e: (e.distribution != MAIN_DISTRIBUTION, e.distribution not in ours, e)
        )
        unmatched = set(allowed or ())
        found: list[tuple[Plugin, Callable[..., object], str | None]] = []
        for entry in entries:
            names = {entry.name, entry.distribution, *(["builtin"] if entry.distribution == MAIN_DISTRIBUTION else [])}
            unmatched -= names
            if allowed is None or not names.isdisjoint(allowed):
                plugin = Plugin(entry.name, entry.distribution, entry.version, ours=entry.distribution in ours)
                found.append((plugin, entry.load, entry.target.partition(":")[0].strip()))
        for name in sorted(unmatched):
            advice = suggest(name, [entry.name for entry in entries])
            self.plugins[name] = Plugin(name, name, "", [f"it is on the allow-list, but not installed.{advice}"])
        return found

    def _import(self, plugin: Plugin, load: Callable[..., object], module_name: str | None) -> object:
        holder = self.plugins.get(plugin.name)
        is_taken = holder is not None and not holder.problems
        self.plugins[f"{plugin.name} ({plugin.distribution})" if is_taken else plugin.name] = plugin
        if holder and is_taken:
            plugin.report(f"{holder.distribution} and {plugin.distribution} both name a plugin {plugin.name}")
        else:
            try:
                return load()
            except (Exception, SystemExit) as error:
                plugin.report(f"failed to load: {type(error).__name__}: {error}")
        if not plugin.ours and (_source_has_policy(module_name) if module_name else _has_policy(load())):
            self.failed_policies.append(plugin)
        return None

    def _register(self, plugin: Plugin, module: object) -> None:
        try:
            if (needed := getattr(module, "OPENCORE_API", 1)) > hookspecs.API_VERSION:
                raise OpenCoreError(
                    f"it needs plugin API {needed}, and this is {hookspecs.API_VERSION}. Upgrade OpenCore"
                )
            earlier = self._hook_names() if hasattr(module, "opencore_addhooks") else None
            self.manager.register(module, plugin.name)
            self.declared[plugin.name] = [] if earlier is None else sorted(self._hook_names() - earlier)
        except (Exception, SystemExit) as error:
            self._drop(plugin, module, f"{type(error).__name__}: {error}")

    def _hook_names(self) -> set[str]:
        return {name for name, hook in vars(self.manager.hook).items() if hook.has_spec()}

    def _refuse_unknown_hooks(self) -> None:
        """A hook that nobody declares is misspelt, unless it is optional or its owner is one of ours that is absent."""
        hooks = vars(self.manager.hook)
        known = self._hook_names() | {name for gives in self._catalogue.values() for name in gives.get("hooks", ())}
        for name in sorted(hooks.keys() - known):
            for each in hooks[name].get_hookimpls():
                if not each.optionalhook:
                    advice = suggest(name, known) or " Install its owner, or mark it optionalhook=True."
                    self._drop(self.plugins[each.plugin_name], each.plugin, f"there is no hook {name}.{advice}")

    def _drop(self, plugin: Plugin, module: object, reason: str) -> None:
        if self.manager.has_plugin(plugin.name):
            self.manager.unregister(name=plugin.name)
        plugin.report(f"failed to load: {reason}")
        if _has_policy(module):
            self.failed_policies.append(plugin)


def _has_policy(module: object) -> bool:
    options = (getattr(getattr(module, name, None), "opencore_impl", None) for name in dir(module))
    renamed = [str(each.get("specname")) for each in options if isinstance(each, dict)]
    return any(name.startswith(_POLICY_HOOK) for name in (*dir(module), *renamed))


def _source_has_policy(module_name: str) -> bool:
    """For a module that cannot be imported. Where its source cannot be read either, it may be a policy."""
    from importlib.util import find_spec
    from pathlib import Path

    try:
        spec = find_spec(top := module_name.partition(".")[0])
        assert spec is not None and spec.loader is not None
        if spec.submodule_search_locations is None:
            sources = [spec.loader.get_source(top).encode()]  # type: ignore[attr-defined]
        else:
            sources = [file.read_bytes() for at in spec.submodule_search_locations for file in Path(at).rglob("*.py")]
    except Exception:
        return True
    return not sources or any(_POLICY_HOOK.encode() in source for source in sources)
