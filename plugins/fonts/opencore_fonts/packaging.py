"""Where a family's files come from. Each route ends in a folder of fonts, their names and their licence."""

from __future__ import annotations

import json
import re
import shutil
from functools import partial
from pathlib import Path
from urllib.parse import quote_plus, urlsplit

from opencore.protocols.packages import Download, DownloadError, Package
from opencore_fonts.catalogue import Family, style_of

LICENCE_FILE = "LICENSE.txt"
_STATIC_FILE = re.compile(r"_([1-9]00)[A-Za-z]*(_Italic)?\.ttf$")
_TEXT_SIZE = 14
"""The optical size of Google's static files, and of the styles in Figma."""
_BROWSER = "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0 Safari/537.36"
"""Google gives variable fonts only to a browser that it knows to take them. Others get whole static files."""
_COPYRIGHT, _LICENCE_TEXT, _LICENCE_ADDRESS = 0, 13, 14


def package_of(family: Family, variable: bool, google_url: str) -> Package:
    """Expo's packages hold whole static files, and Fontsource's hold variable ones, split by script."""
    scope, files = (
        ("fontsource-variable", ("files/*.woff2", "LICENSE"))
        if variable
        else ("expo-google-fonts", ("*.ttf", "LICENSE_FONT"))
    )
    prepare = partial(_prepare, family, variable)
    return Package(
        f"@{scope}/{family.id}", "latest", files, prepare, partial(_from_google, family, variable, google_url)
    )


def stylesheet_path(family: Family, variable: bool) -> str:
    """Google wants the axes in order, those in small letters first, and the rows of values in order too."""
    if variable:
        tags = sorted([*family.axes, "ital"], key=lambda tag: (tag.isupper(), tag))
        ranges = {tag: f"{low:g}..{high:g}" if low < high else f"{low:g}" for tag, (low, high) in family.axes.items()}
        rows = [ranges | {"ital": str(int(italic))} for italic in sorted({italic for _, italic in family.variants})]
    else:
        tags = ["ital", "wght"]
        variants = sorted(family.variants, key=lambda variant: variant[::-1])
        rows = [{"ital": str(int(italic)), "wght": str(weight)} for weight, italic in variants]
    tags = [tag for tag in tags if tag != "ital" or family.has_italics]
    values = ";".join(",".join(row[tag] for tag in tags) for row in rows)
    return f"/css2?family={quote_plus(family.name)}:{','.join(tags)}@{values}"


def _from_google(family: Family, variable: bool, google_url: str, download: Download, folder: Path) -> None:
    """Lays the files out as the npm packages do."""
    agent = _BROWSER if variable else "OpenCore"
    css = download(google_url.rstrip("/") + stylesheet_path(family, variable), agent).decode("utf-8", "replace")
    origins = (urlsplit(google_url)[:2], ("https", "fonts.gstatic.com"))
    for number, rule in enumerate(re.findall(r"@font-face\s*{([^}]*)}", css)):
        address, weight = re.search(r"url\(([^)]+)\)", rule), re.search(r"font-weight:\s*(\d+)", rule)
        if not address or not weight or urlsplit(address[1])[:2] not in origins:
            raise DownloadError("Google Fonts named a file that is not one of its own")
        italic = bool(re.search(r"font-style:\s*italic", rule))
        name = f"{family.id}-{number}-full-{'italic' if italic else 'normal'}.woff2"
        path = folder / (name if variable else f"font_{weight[1]}{'_Italic' * italic}.ttf")
        path.write_bytes(download(address[1], agent))


def _prepare(family: Family, variable: bool, folder: Path) -> None:
    from opencore_builtin.text.hooks import NAMES_FILE

    before = list(folder.iterdir())
    names = _variable_files(family, folder) if variable else _static_files(family, folder)
    if not names:
        raise DownloadError("it holds no fonts")
    licence = next(folder.glob("LICENSE*"), None)
    text = licence.read_bytes() if licence else b""
    notice = _notice(family, [folder / name for name in names])
    for path in before:
        shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
    (folder / LICENCE_FILE).write_bytes(text or notice.encode())
    (folder / NAMES_FILE).write_text(json.dumps(names, indent=2, sort_keys=True), "utf-8")


def _static_files(family: Family, folder: Path) -> dict[str, object]:
    names: dict[str, object] = {}
    for path in sorted(folder.rglob("*.ttf")):
        if match := _STATIC_FILE.search(path.name):
            style = style_of(int(match[1]), bool(match[2]))
            name = f"{family.name}-{style}.ttf".replace(" ", "")
            path.replace(folder / name)
            names[name] = {"family": family.name, "style": style}
    return names


def _variable_files(family: Family, folder: Path) -> dict[str, object]:
    """Files are named FAMILY-SCRIPT-AXES-SLANT. Of the choices of axes, the largest has them all."""
    from opencore_fonts.web_fonts import unpack

    by_axes: dict[str, list[Path]] = {}
    for path in sorted(folder.rglob("*-*-*.woff2")):
        by_axes.setdefault(path.stem.split("-")[-2], []).append(path)
    axes = {"opsz": _TEXT_SIZE} if "opsz" in family.axes and family.category != "icons" else {}
    names: dict[str, object] = {}
    for path in max(by_axes.values(), key=lambda paths: sum(each.stat().st_size for each in paths), default=[]):
        try:
            (folder / f"{path.stem}.ttf").write_bytes(unpack(path.read_bytes()))
        except ValueError:
            raise DownloadError(f"{path.name} is no font") from None
        style = "Italic" if path.stem.endswith("italic") else "Regular"
        names[f"{path.stem}.ttf"] = {"family": family.name, "style": style, "axes": axes}
    return names


def _notice(family: Family, fonts: list[Path]) -> str:
    """The terms that the fonts state themselves, for a route that brings no licence file. It checks them all, too."""
    import uharfbuzz as hb

    faces = [hb.Face(hb.Blob(path.read_bytes())) for path in fonts]
    if not all(face.glyph_count for face in faces):
        raise DownloadError("one of its files is no font")
    stated = (faces[0].get_name(id) for id in (_COPYRIGHT, _LICENCE_TEXT, _LICENCE_ADDRESS))
    known = family.licence and f"Licence: {family.licence}, https://spdx.org/licenses/{family.licence}.html"
    return "\n\n".join(filter(None, (family.name, *stated, known))) + "\n"
