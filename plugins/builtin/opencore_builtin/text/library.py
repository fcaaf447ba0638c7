"""Finds a font by name, or its stand-in. It downloads nothing, and says what a download would mend."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from opencore.errors import show
from opencore_builtin.text import substitutes
from opencore_builtin.text.font import Font, load_font
from opencore_builtin.text.index import Entry
from opencore_builtin.text.matching import (
    Axes,
    axes_in_name,
    lacking_axes,
    nearest,
    set_axes,
    squeezed,
    traits,
    with_style,
)
from opencore_builtin.text.shelves import INTER, Download, Shelves

_MOST_PROBLEMS = 3
_TYPO_LIKENESS = 0.88
_STATIC_OPTICAL_SIZE = 14


class Shortfall(NamedTuple):
    """A way in which text is not as it was asked for."""

    family: str | None
    """The one that is missing, `""` for missing glyphs, or None where no font would help."""
    message: str
    """Empty where nothing looks wrong, and a download is only preferred."""
    download: Download | None = None
    advice: str = ""
    """For when there is nothing to download."""


class Library:
    def __init__(self, shelves: Shelves, fixed_optical_size: bool) -> None:
        self.shelves = shelves
        self._fixed_optical_size = fixed_optical_size
        self.optical_range = lru_cache(maxsize=512)(self._optical_range)
        self.resolve = lru_cache(maxsize=512)(self._resolve)

    def styles(self, family: str) -> list[str]:
        by_traits = {traits(each.face.style): each.face for each in reversed(self.shelves.entries(family))}
        return [face.style for face in sorted(by_traits.values(), key=lambda f: (f.weight, f.italic, f.style))]

    def _optical_range(self, family: str) -> tuple[float, float, float | None] | None:
        """Where optical size follows the font size: its least, its most, and what a catalogue's static files have."""
        if self._fixed_optical_size or squeezed(family) == "inter":
            return None
        entries = next(self.shelves.installed_entries(family), [])
        if entries and not entries[0].from_catalogue:
            free = (each for each in entries if "opsz" in each.axes and "opsz" not in dict(each.face.variations))
            return next(((each.axes["opsz"][0], each.axes["opsz"][1], None) for each in free), None)
        if not (found := self.shelves.offer(family)) or not found[1].follows_size:
            return None
        low, high = found[1].axes["opsz"]
        return low, high, min(max(_STATIC_OPTICAL_SIZE, low), high)

    def axes_at(self, size: float, family: str, style: str, axes: Axes) -> Axes:
        """With the optical size for this font size, unless the axes or a style such as `9pt Regular` give one."""
        if not (optical := self.optical_range(family)) or "opsz" in dict(axes) or "pt" in traits(style)[2]:
            return axes
        low, high, static = optical
        value = min(max(size, low), high)
        is_static = value == static or (static is None and not _has_optical_size(self.find(family, style)[0]))
        return axes if is_static else (*axes, ("opsz", value))

    def find(self, family: str, style: str, axes: Axes = ()) -> tuple[Entry | None, Download | None]:
        """The face of that name which has the most of the axes, and what is left to fetch for it."""
        if squeezed(family) == "inter" and any(tag in ("slnt", "ital") for tag, _ in axes):
            # Figma's Inter slants by an axis, and ours is two files.
            slanted = any(value for tag, value in axes if tag in ("slnt", "ital"))
            return nearest(INTER, traits(style)[0], slanted), None
        found: list[Entry] = []
        for entries in self.shelves.installed_entries(family):
            found += with_style(entries, style)
            if fitting := [each for each in found if not lacking_axes(each, axes)]:
                return _main_part(fitting), None
        download = self._download_for(family, style, axes)
        if download:
            for variable in (download.variable, not download.variable):
                found += with_style(self.shelves.fetched_entries(download._replace(variable=variable)), style)
            if self.shelves.fetched_entries(download):
                download = None
        fewest = min((len(lacking_axes(each, axes)) for each in found), default=0)
        best = [each for each in found if len(lacking_axes(each, axes)) == fewest]
        return _main_part(best) if best else None, download

    def _download_for(self, family: str, style: str, axes: Axes) -> Download | None:
        """Static files are whole and variable ones are split by script, so those are only for what needs them."""
        if squeezed(family) == "inter" or not (found := self.shelves.offer(family)):
            return None
        offer, own = found[1], {"wght": traits(style)[0], "wdth": 100, "slnt": 0}
        if any(tag in offer.axes and value != own.get(tag) for tag, value in axes):
            return Download(offer.family, True)
        if any(traits(each) == traits(style) for each in offer.styles):
            return Download(offer.family)
        can_slant = "slnt" in offer.axes or any(traits(each)[1] for each in offer.styles)
        if axes_in_name(style, dict(offer.axes)) and (can_slant or not traits(style)[1]):
            return Download(offer.family, True)
        return Download(offer.family)

    def _resolve(self, family: str, style: str, axes: Axes = ()) -> tuple[Font, Shortfall | None]:
        """The font or its stand-in."""
        entry, download = self.find(family, style, axes)
        name = show(f"{family} {style}")
        if entry and not (lacking := lacking_axes(entry, axes)):
            return load_font(set_axes(entry, axes)), download and Shortfall(None, "", download)
        if entry:
            if "wght" in lacking:
                entry = self._nearest(self.shelves.entries(family), style, axes)
            message = f"The font {name} has no axis {' or '.join(lacking)} here, so that is not applied."
            advice = f"Its axes are {', '.join(entry.axes)}." if entry.axes else "It is not a variable font."
            return load_font(set_axes(entry, axes)), Shortfall(family, message, download, advice)
        advice, likeness = "", ""
        if not (entries := self.shelves.entries(family)):
            entries, second_best = self._stand_in(family, style)
            download = download or second_best
            if entries[0].face.family in substitutes.twins_of(family):
                likeness = ", with the same widths"
        if squeezed(family) != "inter":
            advice = f"{self._spelling_hint(family)}Install it, or put its files in the project's fonts folder."
            advice += "".join(f" Note that {problem}." for problem in self.shelves.problems()[:_MOST_PROBLEMS])
        face = set_axes(self._nearest(entries, style, axes), [each for each in axes if each[0] == "wght"])
        message = f'The font {name} is missing, so "{face.family} {face.style}" stands in{likeness}.'
        return load_font(face), Shortfall(family, message, download, advice)

    def _spelling_hint(self, family: str) -> str:
        from difflib import get_close_matches

        if self.shelves.entries(family) or self.shelves.offer(family):
            return ""
        offered = [offer.family for catalogue in self.shelves.catalogues for offer in catalogue.offers()]
        installed = [entries[0].face.family for shelf in self.shelves.installed for entries in shelf.families.values()]
        close = get_close_matches(family, ["Inter", *installed, *offered], 1, _TYPO_LIKENESS)
        return f"Did you mean {show(close[0])}? " if close else ""

    def _nearest(self, entries: list[Entry], style: str, axes: Axes) -> Entry:
        weight, italic, qualifier = traits(style)
        best = nearest(entries, dict(axes).get("wght", weight), italic, qualifier)
        return _main_part([each for each in entries if each.face.style == best.face.style])

    def _stand_in(self, family: str, style: str) -> tuple[list[Entry], Download | None]:
        """The faces that replace a family of which there is none, and a download that would give better ones."""
        download = None
        for names in self._substitutes(family):
            for name in names:
                if entries := self.shelves.entries(name):
                    return entries, download or (self.find(name, style)[1] if entries[0].from_catalogue else None)
            if names and not download and self.shelves.offer(names[0]):
                download = Download(names[0])
        return INTER, download

    def _substitutes(self, family: str) -> Iterator[tuple[str, ...]]:
        yield substitutes.twins_of(family)
        yield substitutes.relatives_of(family)
        found = self.shelves.offer(family)
        yield substitutes.of_same_kind(family, found[1].category if found else "")

    def stand_in_entries(self, family: str) -> list[Entry]:
        return self.shelves.entries(family) or self._stand_in(family, "Regular")[0]


def _has_optical_size(entry: Entry | None) -> bool:
    return entry is not None and "opsz" in entry.axes


def _main_part(entries: list[Entry]) -> Entry:
    """Web fonts come in a file for each script. The Latin one has the space and the digits."""
    folder = PurePath(entries[0].face.path).parent
    parts = [each for each in entries if PurePath(each.face.path).parent == folder]
    if len({each.face.path for each in parts}) == 1:
        return parts[0]
    return next((each for each in parts if load_font(each.face).covers("a1")), parts[0])
