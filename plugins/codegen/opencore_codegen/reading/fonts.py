"""How generated code loads the fonts that it uses."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from opencore.files import read_bytes
from opencore.services import Face, TextEngine
from opencore_codegen.reading.assets import Assets
from opencore_codegen.spelling import css_rule, css_string

_LICENCE = "OFL.txt"


@dataclass
class WebFonts:
    stylesheets: list[str] = field(default_factory=list)
    faces: list[str] = field(default_factory=list)
    """`@font-face` rules."""
    lacking: list[str] = field(default_factory=list)
    """The families that the developer must load."""


def web_fonts(
    engine: TextEngine, fonts: Iterable[tuple[str, str]], assets: Assets, root: Path, *, copy: bool
) -> WebFonts:
    """A project's own font is linked where it lies. With `copy`, a free one goes with the code."""
    found = WebFonts()
    for family, style in fonts:
        face, offer = engine.face(family, style) if engine.available(family, style) else None, engine.offer(family)
        file = Path(face.path).resolve() if face else None
        is_free = file is not None and file.with_name(_LICENCE).is_file()
        if face and file and file.is_relative_to(root) and "site-packages" not in file.parts and not is_free:
            found.faces.append(_rule(family, face, assets.url(file)))
        elif face and file and is_free and (copy or not offer) and not assets.obstacle:
            url = assets.add(file.stem, read_bytes(file), file.suffix[1:])
            assets.write([url, assets.add(f"{family} licence", read_bytes(file.with_name(_LICENCE)), "txt")])
            found.faces.append(_rule(family, face, url))
        elif offer and offer.stylesheet:
            found.stylesheets.append(offer.stylesheet)
        else:
            found.lacking.append(family)
    return WebFonts(*(list(dict.fromkeys(each)) for each in (found.stylesheets, found.faces, found.lacking)))


def _rule(family: str, face: Face, url: str) -> str:
    style = {
        "font-family": css_string(family),
        "font-style": "italic" if face.italic else "normal",
        "font-weight": "100 900" if "wght" in dict(face.variations) else str(face.weight),
        "src": f"url({css_string(url)})",
    }
    return css_rule("@font-face", style)
