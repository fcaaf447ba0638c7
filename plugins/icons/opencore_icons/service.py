"""The `icons` service."""

from __future__ import annotations

from functools import cached_property, lru_cache

from opencore import Registry
from opencore.errors import NotFoundError, show
from opencore.protocols import PACKAGES, Package
from opencore_icons.iconify import IconifySet
from opencore_icons.lucide import Lucide
from opencore_icons.sets import DEFAULT_SET, prefix_of, set_info


class Icons:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._read = lru_cache(maxsize=8)(IconifySet)

    def svg(self, name: str) -> str:
        prefix, bare = prefix_of(name), name.rpartition(":")[2].strip()
        icons = self._set(prefix)
        if markup := icons.svg(bare):
            return markup
        similar = [show(f"{prefix}:{each}") for each in icons.names.similar(bare)]
        advice = f" Did you mean {' or '.join(similar)}?" if similar else ""
        if prefix == DEFAULT_SET:
            advice += ' Brands are in other sets, as in "logos:figma" and "simple-icons:github".'
        raise NotFoundError(f"There is no icon {show(name)}.{advice} search_icons finds names.")

    def search(self, query: str, limit: int = 5) -> list[str]:
        prefix = prefix_of(query)
        return [f"{prefix}:{name}" for name in self._set(prefix).names.search(query.rpartition(":")[2], limit)]

    def names(self, prefix: str = DEFAULT_SET) -> list[str]:
        return [f"{prefix}:{icon.name}" for icon in self._set(prefix).names.icons]

    def licence(self, name: str) -> str:
        return set_info(prefix_of(name)).licence

    @cached_property
    def _lucide(self) -> Lucide:
        return Lucide()

    def _set(self, prefix: str) -> Lucide | IconifySet:
        if prefix == DEFAULT_SET:
            return self._lucide
        package = Package(f"@iconify-json/{set_info(prefix).prefix}", files=("icons.json", "info.json"))
        return self._read(prefix, self._registry.service(PACKAGES).folder(package))
