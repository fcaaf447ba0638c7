"""The `icons` service."""

from typing import Protocol

from opencore.services import ServiceName


class IconSets(Protocol):
    def svg(self, name: str) -> str:
        """The markup of an icon, drawn in `currentColor`."""

    def search(self, query: str, limit: int = 5) -> list[str]:
        """Names, best first."""


ICONS: ServiceName[IconSets] = ServiceName("icons")
