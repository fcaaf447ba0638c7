"""A set in Iconify's format: SVG bodies by name, and aliases that may turn or flip them."""

from __future__ import annotations

from functools import cached_property
from html import escape
from pathlib import Path
from typing import Any

import orjson

from opencore.errors import FileError
from opencore.files import read_bytes
from opencore_icons.names import Icon, Names

_DEFAULT_BOX = {"left": 0, "top": 0, "width": 16, "height": 16}
_LONGER_SIDE = 24
_MOST_PARENTS = 36


class IconifySet:
    def __init__(self, prefix: str, folder: Path) -> None:
        self._prefix = prefix
        try:
            self._set = orjson.loads(read_bytes(folder / "icons.json"))
            self._icons: dict[str, dict[str, Any]] = self._set["icons"]
        except (ValueError, KeyError, TypeError):
            raise FileError(f"{folder} holds no icon set. Delete it to fetch it again.") from None
        self._aliases: dict[str, dict[str, Any]] = self._set.get("aliases", {})

    @cached_property
    def names(self) -> Names:
        """Without the icons that the set has withdrawn, which still answer to their exact names."""
        plain: dict[str, list[str]] = {}
        turned = []
        for name, alias in self._aliases.items():
            if alias.keys() == {"parent"}:
                plain.setdefault(alias["parent"], []).append(name)
            elif not alias.get("hidden"):
                turned.append(name)
        shown = [name for name, icon in self._icons.items() if not icon.get("hidden")]
        return Names([Icon(name, plain.get(name, ())) for name in (*shown, *turned)])

    def svg(self, name: str) -> str | None:
        if name not in self._icons and name not in self._aliases:
            if not (found := self.names.find(name)):
                return None
            name = found.name
        if not (icon := self._resolved(name)):
            return None
        left, top, width, height = (
            float(icon.get(key, self._set.get(key, unset))) for key, unset in _DEFAULT_BOX.items()
        )
        body = icon["body"]
        if icon["rotate"] % 4 or icon["hFlip"] or icon["vFlip"]:
            to_centre = f"translate({-left - width / 2:g} {-top - height / 2:g})"
            if icon["rotate"] % 2:
                width, height = height, width
            turn = f"rotate({icon['rotate'] % 4 * 90}) scale({-1 if icon['hFlip'] else 1} {-1 if icon['vFlip'] else 1})"
            body = f'<g transform="translate({width / 2:g} {height / 2:g}) {turn} {to_centre}">{body}</g>'
            left = top = 0
        scale = _LONGER_SIDE / max(width, height)
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{width * scale:g}" height="{height * scale:g}" viewBox="{left:g} {top:g} {width:g} {height:g}" '
            f'data-name="{escape(f"{self._prefix}:{name}")}">{body}</svg>'
        )

    def _resolved(self, name: str) -> dict[str, Any] | None:
        """Along a chain of aliases, turns add up, two flips cancel, and otherwise the nearest value wins."""
        chain: list[dict[str, Any]] = []
        while name not in self._icons:
            if name not in self._aliases or len(chain) > _MOST_PARENTS:
                return None
            chain.append(self._aliases[name])
            name = chain[-1]["parent"]
        chain.append(self._icons[name])
        icon = {key: value for each in reversed(chain) for key, value in each.items()}
        icon["rotate"] = sum(each.get("rotate", 0) for each in chain)
        return icon | {flip: sum(bool(each.get(flip)) for each in chain) % 2 for flip in ("hFlip", "vFlip")}
