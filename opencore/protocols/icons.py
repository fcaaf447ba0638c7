"""The `icons` service."""

from typing import Protocol

from opencore.services import ServiceName


class IconSets(Protocol):
    def svg(self, name: str) -> str:
        """The markup of an icon such as `heart` or `mdi:home`, 24 long on its longer side.

        It is drawn in `currentColor`, unless it has colours of its own. A set that is not here is fetched, so let a
        `DownloadError` pass.
        """

    def search(self, query: str, limit: int = 5) -> list[str]:
        """Names, best first. A query such as `mdi:home` searches that set."""

    def names(self, prefix: str = "lucide") -> list[str]:
        """Every icon of a set."""

    def licence(self, name: str) -> str:
        """The licence of the icon's set, with what it asks of users where that is more than keeping a notice."""


ICONS: ServiceName[IconSets] = ServiceName("icons")
