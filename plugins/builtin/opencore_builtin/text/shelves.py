"""What the font sources hold at one moment. Each is read on first need."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from opencore.document import STYLE_NAMES, style_name
from opencore.services import Face, FontOffer
from opencore.settings import cache_folder
from opencore_builtin.text import index
from opencore_builtin.text.hooks import FontCatalogue
from opencore_builtin.text.index import Entry, Unpack
from opencore_builtin.text.matching import squeezed

_BUNDLED = Path(__file__).with_name("fonts")
INTER = [
    Entry(
        Face(str(_BUNDLED / file), 0, (("wght", weight),), "Inter", style_name(weight, italic), weight, italic, False),
        {"wght": (100, 900)},
    )
    for weight in STYLE_NAMES
    for file, italic in (("Inter.ttf", False), ("Inter-Italic.ttf", True))
]


def imported_folder() -> Path:
    return cache_folder() / "fonts" / "imported"


class Folders(NamedTuple):
    """Those of one source."""

    paths: tuple[Path, ...]
    is_system: bool = False
    root: Path | None = None
    """What they may not leave."""


class Download(NamedTuple):
    family: str
    variable: bool = False


class Shelf:
    def __init__(self, folders: Folders, unpack: Unpack | None) -> None:
        self.folders = folders
        self._unpack = unpack

    @cached_property
    def scan(self) -> index.Scan:
        return index.Scan(self.folders.paths, self._unpack, self.folders.root)

    @cached_property
    def families(self) -> dict[str, list[Entry]]:
        families: dict[str, list[Entry]] = {}
        for entry in self.scan.entries:
            families.setdefault(squeezed(entry.face.family), []).append(entry)
        families.pop("inter", None)
        return families

    def is_current(self) -> bool:
        """The system has thousands of files, and its installers never overwrite one in place."""
        return "scan" not in vars(self) or self.scan.is_current(check_files=not self.folders.is_system)


class Shelves:
    def __init__(
        self, folders: tuple[Folders, ...], catalogues: Callable[[], list[FontCatalogue]], unpack: Unpack | None
    ) -> None:
        self.installed = [Shelf(each, unpack) for each in folders]
        self._catalogues = catalogues
        self._unpack = unpack
        self._fetched: dict[Download, tuple[Path | None, list[Entry]]] = {}

    @property
    def catalogues(self) -> list[FontCatalogue]:
        return self._catalogues()

    @cached_property
    def _imported(self) -> Shelf:
        return Shelf(Folders((imported_folder(),)), self._unpack)

    def is_current(self) -> bool:
        imported = "_imported" not in vars(self) or self._imported.is_current()
        fetched = all(self._folder(download) == folder for download, (folder, _) in list(self._fetched.items()))
        return imported and fetched and all(shelf.is_current() for shelf in self.installed)

    def offer(self, family: str) -> tuple[FontCatalogue, FontOffer] | None:
        return next(((each, offer) for each in self.catalogues if (offer := each.offer(family))), None)

    def installed_entries(self, family: str) -> Iterator[list[Entry]]:
        """The family's faces in each folder source that has any, by precedence."""
        if (key := squeezed(family)) == "inter":
            yield INTER
            return
        yield from (shelf.families[key] for shelf in self.installed if key in shelf.families)
        is_elsewhere = any(key in shelf.families for shelf in self.installed) or self.offer(family)
        if not is_elsewhere and key in self._imported.families:
            yield self._imported.families[key]

    def fetched_entries(self, download: Download) -> list[Entry]:
        if download not in self._fetched:
            folder = self._folder(download)
            self._fetched[download] = folder, index.Scan([folder], self._unpack).entries if folder else []
        return self._fetched[download][1]

    def entries(self, family: str) -> list[Entry]:
        """All its faces, by precedence."""
        fetched = (self.fetched_entries(Download(family, variable)) for variable in (False, True))
        return [entry for entries in (*self.installed_entries(family), *fetched) for entry in entries]

    def families(self) -> list[str]:
        names = {"inter": "Inter"}
        for shelf in (*self.installed, self._imported):
            names = {key: entries[0].face.family for key, entries in shelf.families.items()} | names
        for catalogue in self.catalogues:
            for offer in catalogue.offers():
                if catalogue.cached(offer, False) or (offer.axes and catalogue.cached(offer, True)):
                    names.setdefault(squeezed(offer.family), offer.family)
        return sorted(names.values())

    def problems(self) -> list[str]:
        return [problem for shelf in self.installed if not shelf.folders.is_system for problem in shelf.scan.problems]

    def _folder(self, download: Download) -> Path | None:
        if squeezed(download.family) == "inter" or not (found := self.offer(download.family)):
            return None
        catalogue, offer = found
        return catalogue.cached(offer, download.variable) if offer.axes or not download.variable else None
