"""Fetches public npm packages, such as fonts and icon sets, for other plugins."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from opencore import Service, SettingsTable, hookimpl

if TYPE_CHECKING:
    from opencore import Registry
    from opencore.protocols import Packages


@dataclass(frozen=True)
class PackageSettings:
    max_megabytes: float = 300
    """Of one package, both as it is downloaded and as it is kept."""
    max_seconds: float = 180
    retry_seconds: float = 600
    """How long a failure is remembered."""
    registry: str = "https://registry.npmjs.org"
    """Asked only where npm is not installed. npm follows its own configuration."""


def _load(registry: Registry) -> Packages:
    from opencore_builtin.packages.cache import PackageCache

    return PackageCache(registry.settings_of(PackageSettings), offline=registry.settings.offline)


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("packages", _load)]


@hookimpl
def opencore_settings() -> list[SettingsTable]:
    return [SettingsTable("packages", PackageSettings, ("max_megabytes", "max_seconds", "retry_seconds", "registry"))]
