"""Fetches public npm packages, such as fonts and icon sets, for other plugins."""

from __future__ import annotations

from typing import TYPE_CHECKING

from opencore import Service, SettingsTable, hookimpl

if TYPE_CHECKING:
    from opencore import Registry
    from opencore.protocols import Packages


def _load(registry: Registry) -> Packages:
    from opencore_builtin.packages.cache import PackageCache
    from opencore_builtin.packages.settings import PackageSettings

    return PackageCache(registry.settings_of(PackageSettings), offline=registry.settings.offline)


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("packages", _load)]


@hookimpl
def opencore_settings() -> list[SettingsTable]:
    from opencore_builtin.packages.settings import PackageSettings

    return [SettingsTable("packages", PackageSettings, ("max_megabytes", "max_seconds", "retry_seconds", "registry"))]
