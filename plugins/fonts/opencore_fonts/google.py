"""Google Fonts as a catalogue for the text engine."""

from __future__ import annotations

from functools import cache, lru_cache
from pathlib import Path

from opencore import Registry
from opencore.protocols import PACKAGES, Package
from opencore.services import FontOffer
from opencore_fonts import catalogue
from opencore_fonts.catalogue import Family, style_of
from opencore_fonts.packaging import package_of, stylesheet_path
from opencore_fonts.settings import FontSettings

_FOR_SYMBOLS = ("Noto Sans Symbols 2", "Noto Sans Symbols", "Noto Sans Math", "Noto Sans")
_MAIN_SCRIPTS = ("Latn", "Arab", "Deva", "Cyrl", "Grek", "Mymr", "Mong")
"""Their fonts draw the punctuation that they share with other scripts."""
_BY_SCRIPT = dict.fromkeys(("Latn", "Grek", "Cyrl"), "Noto Sans") | {"Brai": "Noto Sans Symbols 2"}
_FOLLOWING_SIZE = frozenset(
    {"Bodoni Moda", "Fraunces", "Literata", "Merriweather", "Newsreader", "Nunito Sans"}
    | {"Roboto Flex", "Roboto Serif", "Source Serif 4"}
)
"""Figma's generated code gives these no `opsz`, and pins it for others, such as DM Sans and Bricolage Grotesque."""


class GoogleFonts:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry

    def offers(self) -> list[FontOffer]:
        return [_offer(each.name) for each in catalogue.everything()]

    def offer(self, family: str) -> FontOffer | None:
        found = catalogue.find(family)
        return _offer(found.name) if found else None

    def cached(self, offer: FontOffer, variable: bool) -> Path | None:
        if PACKAGES not in self._registry.services:
            return None
        return self._registry.service(PACKAGES).cached(self._package(offer, variable))

    def fetch(self, offer: FontOffer, variable: bool, *, retry: bool = False) -> Path:
        return self._registry.service(PACKAGES).folder(self._package(offer, variable), retry=retry)

    def families_for(self, character: str) -> list[str]:
        return list(_noto_families(character))

    def _package(self, offer: FontOffer, variable: bool) -> Package:
        return package_of(_known(offer.family), variable, self._registry.settings_of(FontSettings).google_url)


def _known(name: str) -> Family:
    family = catalogue.find(name)
    assert family is not None
    return family


@cache
def _offer(name: str) -> FontOffer:
    family = _known(name)
    return FontOffer(
        family.name,
        family.category,
        tuple(style_of(*variant) for variant in family.variants),
        family.axes,
        f"{FontSettings().google_url}{stylesheet_path(family, bool(family.axes))}&display=swap",
        f"@fontsource{'-variable' if family.axes else ''}/{family.id}",
        family.name in _FOLLOWING_SIZE,
    )


@lru_cache(maxsize=4096)
def _noto_families(character: str) -> tuple[str, ...]:
    """Noto has a family for nearly every script, named after it."""
    from fontTools import unicodedata

    own = unicodedata.script(character)
    if own == "Zzzz":  # Unassigned, or for private use.
        return ()
    if own in ("Zyyy", "Zinh"):
        sharing = unicodedata.script_extension(character) - {own}
        users = [code for code in _MAIN_SCRIPTS if code in sharing] or sorted(sharing)
        if not users:
            return _FOR_SYMBOLS[::-1] if unicodedata.category(character)[0] in "LMPZ" else _FOR_SYMBOLS
        own = users[0]
    script = unicodedata.script_name(own)
    names = (_BY_SCRIPT.get(own, ""), f"Noto Sans {script}", f"Noto Serif {script}")
    return tuple(found.name for name in names if (found := catalogue.find(name)))[:1]
