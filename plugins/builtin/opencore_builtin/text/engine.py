"""The `text` service: it fetches the fonts that a text lacks, and words the warnings."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from opencore import Registry
from opencore.errors import NotInstalledError, show
from opencore.files import write_atomically
from opencore.geometry import Command
from opencore.geometry import Path as Outline
from opencore.protocols.packages import DownloadError, DownloadPendingError
from opencore.services import Face, FontOffer, GlyphRun, TextLayout, TextSize
from opencore_builtin.text import index, sources
from opencore_builtin.text.font import load_font
from opencore_builtin.text.hooks import FontCatalogue, FontSource
from opencore_builtin.text.library import Shortfall
from opencore_builtin.text.matching import squeezed
from opencore_builtin.text.shelves import Download, Folders, Shelves, imported_folder
from opencore_builtin.text.style import Values, axes_of
from opencore_builtin.text.substitutes import EMOJI_FAMILY
from opencore_builtin.text.typesetter import Shortfalls, Typesetter

Result = TypeVar("Result", TextSize, TextLayout)
_as_path = lru_cache(maxsize=64)(Path)  # Every call lists the folders, and parsing a path is slow.


class _Sources:
    """What all uses of one registry share: a typesetter for each set of folders, kept while nothing in them changes."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._sources = list(registry.collect("opencore_font_sources", FontSource).values())
        self.unpack = next((each.unpack for each in self._sources if each.unpack), None)
        self._slot: Callable[[tuple[Folders, ...], bool], list[Typesetter]] = lru_cache(maxsize=8)(lambda *key: [])
        self.offline = registry.settings.offline

    @cached_property
    def catalogues(self) -> list[FontCatalogue]:
        return [each.catalogue(self._registry) for each in self._sources if each.catalogue]

    def typesetter(self, root: Path | None, fixed_optical_size: bool) -> Typesetter:
        folders = tuple(
            Folders(paths, source is sources.SYSTEM, root if source is sources.PROJECT else None)
            for source in sorted(self._sources, key=lambda source: source is sources.SYSTEM)
            if source.folders and (paths := tuple(map(_as_path, source.folders(self._registry, root))))
        )
        slot = self._slot(folders, fixed_optical_size)
        if not slot or not slot[0].shelves.is_current():
            slot[:] = [Typesetter(Shelves(folders, lambda: self.catalogues, self.unpack), fixed_optical_size)]
        return slot[0]


class Engine:
    def __init__(
        self, shared: _Sources, root: Path | None = None, fetch: bool = False, fixed_optical_size: bool = False
    ) -> None:
        self._shared, self._may_fetch = shared, fetch
        self._current_typesetter = partial(shared.typesetter, root, fixed_optical_size)
        self._typesetter = self._current_typesetter()
        self._obstacles: dict[Download, str] = {}
        """Why each download that was tried did not help."""
        self._awaited: set[Download] = set()
        """Those that will be here when the call runs again."""

    @classmethod
    def load(cls, registry: Registry) -> Engine:
        return cls(_Sources(registry))

    def within(self, root: Path | None, *, fetch: bool, fixed_optical_size: bool = False) -> Engine:
        return Engine(self._shared, root, fetch, fixed_optical_size)

    @property
    def generation(self) -> int:
        return self._typesetter.generation

    def measure(self, values: Values, width: float | None) -> TextSize:
        size, shortfalls = self._typesetter.measure(values, width)
        return (
            self._completed(lambda: self._typesetter.measure(values, width), size, shortfalls) if shortfalls else size
        )

    def layout(self, values: Values, width: float | None, height: float | None) -> TextLayout:
        def attempt() -> tuple[TextLayout, Shortfalls]:
            return self._typesetter.layout(values, width, height)

        return self._completed(attempt, *attempt())

    @staticmethod
    def outline(run: GlyphRun) -> Outline:
        font = load_font(run.face)
        commands: list[Command] = []
        for glyph, (x, y) in zip(run.glyphs, run.positions, strict=True):
            commands += font.outline(glyph).transformed((run.size, 0, 0, run.size, x, y)).commands
        return Outline(tuple(commands))

    def request(self, family: str, style: str = "Regular", axes: Mapping[str, float] | None = None) -> str:
        while download := self._typesetter.library.find(family, style, axes_of(axes))[1]:
            if not self._fetch(download):
                return self._obstacles[download]
        return ""

    def face(self, family: str, style: str) -> Face:
        return self._typesetter.library.resolve(family, style)[0].face

    def available(self, family: str, style: str) -> bool:
        return self._typesetter.library.find(family, style)[0] is not None

    def styles(self, family: str) -> list[str]:
        return self._typesetter.library.styles(family)

    def axes(self, family: str) -> dict[str, tuple[float, float]]:
        offer = None if squeezed(family) == "inter" else self.offer(family)
        own = {
            tag: (low, high)
            for each in self._typesetter.shelves.entries(family)
            for tag, (low, high) in each.axes.items()
        }
        return {**(offer.axes if offer else {}), **own}

    def follows_size(self, family: str) -> bool:
        return self._typesetter.library.optical_range(family) is not None

    def families(self) -> list[str]:
        return self._typesetter.shelves.families()

    def offer(self, family: str) -> FontOffer | None:
        found = self._typesetter.shelves.offer(family)
        return found[1] if found else None

    def offers(self) -> list[FontOffer]:
        return [] if self._shared.offline else [offer for each in self._shared.catalogues for offer in each.offers()]

    def keep(self, data: bytes) -> list[Face]:
        path = imported_folder() / f"{index.digest_of(data)}.ttf"
        if not path.exists():
            if data.startswith((b"wOFF", b"wOF2")):
                if not self._shared.unpack:
                    raise NotInstalledError(
                        "WOFF and WOFF2 fonts need the fonts plugin. Install it, or use a TTF file."
                    )
                try:
                    data = self._shared.unpack(data)
                except ValueError:
                    return []
            write_atomically(path, data)
        if not (entries := index.entries_in(path, index.stamp_of(path), None)):
            path.unlink(missing_ok=True)
        self._typesetter = self._current_typesetter()
        return [entry.face for entry in entries]

    def fingerprint(self, family: str) -> int:
        if not family:
            return crc32(repr(self.families()).encode())
        entries = self._typesetter.library.stand_in_entries(family)
        return crc32(repr(sorted({(each.face.family, each.face.style, *each.axes) for each in entries})).encode())

    def _completed(
        self, attempt: Callable[[], tuple[Result, Shortfalls]], result: Result, shortfalls: Shortfalls
    ) -> Result:
        while self._fetch_for(shortfalls):
            result, shortfalls = attempt()
        told = [each for each in shortfalls if each.message]
        warnings = tuple(dict.fromkeys(map(self._warning, told)))
        missing = tuple(dict.fromkeys(each.family for each in told if each.family is not None))
        return result._replace(warnings=warnings, missing=missing)

    def _fetch_for(self, shortfalls: Shortfalls) -> bool:
        """The fonts that the text names come first, since they may have the glyphs that their stand-ins lack."""
        downloads = [(each.download, each.family != "") for each in shortfalls if each.download]
        first = [download for download, is_named in downloads if is_named or download.family == EMOJI_FAMILY]
        if any([self._fetch(each) for each in first]):  # noqa: C419 - All are tried.
            return True
        if self._awaited.intersection(download for download, is_named in downloads if is_named):
            return False
        return any([self._fetch(each) for each, _ in downloads])  # noqa: C419

    def _warning(self, shortfall: Shortfall) -> str:
        rest = self._obstacles.get(shortfall.download, "") if shortfall.download else shortfall.advice
        return f"{shortfall.message} {rest}".rstrip()

    def _fetch(self, download: Download) -> bool:
        """Whether it has arrived just now."""
        if download in self._obstacles:
            return False
        found = self._typesetter.shelves.offer(download.family)
        assert found is not None
        if not self._may_fetch:
            option = " --variable" if download.variable else ""
            self._obstacles[download] = (
                f"This fetches what is needed: opencore fonts add {show(download.family)}{option}"
            )
            return False
        try:
            folder = found[0].fetch(found[1], download.variable)
        except DownloadError as error:
            self._obstacles[download] = str(error)
            if isinstance(error, DownloadPendingError):
                self._awaited.add(download)
            return False
        self._obstacles[download] = f"{folder} holds no readable font. Delete it to fetch it again."
        self._typesetter = self._current_typesetter()
        return True
