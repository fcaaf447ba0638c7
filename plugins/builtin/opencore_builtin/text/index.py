"""Finds font files and lists the faces in them. The list is cached on disk."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import orjson
import uharfbuzz as hb

from opencore.document import FONT_WEIGHTS, parse_style, style_name
from opencore.errors import FileError
from opencore.files import read_bytes, read_text, write_atomically
from opencore.services import Face
from opencore.settings import cache_folder
from opencore_builtin.text.hooks import NAMES_FILE

_READABLE = (".ttf", ".otf", ".ttc", ".otc")
_WEB_FONTS = (".woff", ".woff2")
_FAMILY, _STYLE, _TYPOGRAPHIC_FAMILY, _TYPOGRAPHIC_STYLE = 1, 2, 16, 17
_DEFAULT_INSTANCE = re.compile(rf"( \d+pt)?( ({'|'.join(FONT_WEIGHTS)}))?$", re.IGNORECASE)
"""Variable web fonts add it to their family's name, as in `Montserrat Thin`."""

Unpack = Callable[[bytes], bytes]
Ranges = dict[str, tuple[float, float]]


class Entry(NamedTuple):
    face: Face
    axes: Ranges
    from_catalogue: bool = False


class Scan:
    """The fonts under some folders, as they were when it was made."""

    def __init__(self, folders: Sequence[Path], unpack: Unpack | None, root: Path | None = None) -> None:
        """With `root`, links that lead out of it are not followed."""
        self.entries: list[Entry] = []
        self.problems: list[str] = []
        self._root, self._unpack = root, unpack
        self._folder_stamps: dict[str, int] = {}
        self._file_stamps: dict[str, int] = {}
        cache = cache_path(folders)
        self._known, self._changed = _read_cache(cache), False
        for folder in folders:
            self._add_tree(folder.absolute())
        if self._changed:
            _write_cache(cache, self._known)
        del self._known

    def is_current(self, *, check_files: bool) -> bool:
        """The folders tell of new, renamed and deleted files. Only a file tells that it was overwritten."""
        stamps = self._folder_stamps | self._file_stamps if check_files else self._folder_stamps
        return all(stamp_of(path) == stamp for path, stamp in stamps.items())

    def _add_tree(self, top: Path) -> None:
        self._folder_stamps[str(top)] = stamp_of(top)
        if not top.is_dir():
            self.problems.append(f"{top} is not a folder")
        seen: set[str] = set()
        for parent, folders, names in os.walk(top, followlinks=True):
            if (real := os.path.realpath(parent)) in seen or not self._is_allowed(Path(parent)):
                folders.clear()
                continue
            seen.add(real)
            folders.sort()
            self._folder_stamps[parent] = stamp_of(parent)
            given = self._given_names(Path(parent, NAMES_FILE)) if NAMES_FILE in names else {}
            for name in sorted(names):
                path = Path(parent, name)
                if name.lower().endswith(_READABLE + _WEB_FONTS) and name[0] != "." and self._is_allowed(path):
                    self._add_file(path, given.get(name))

    def _is_allowed(self, path: Path) -> bool:
        if self._root and not Path(os.path.realpath(path)).is_relative_to(self._root):
            self.problems.append(f"{path} is a link that leaves the project, so name its target in font_dirs")
            return False
        return True

    def _given_names(self, path: Path) -> dict[str, list[Any]]:
        self._file_stamps[str(path)] = stamp_of(path)
        try:
            return {
                file: [
                    str(each["family"]),
                    str(each["style"]),
                    {tag: float(value) for tag, value in each.get("axes", {}).items()},
                ]
                for file, each in orjson.loads(read_text(path)).items()
            }
        except (FileError, ValueError, KeyError, TypeError, AttributeError):
            self.problems.append(f"{path} does not give a family and a style for each file")
            return {}

    def _add_file(self, path: Path, names: list[Any] | None) -> None:
        stamp = self._file_stamps[str(path)] = stamp_of(path)
        key, entries = self._known.get(str(path), (None, []))
        is_packed = path.suffix.lower() in _WEB_FONTS
        if key != [stamp, names] or (is_packed and not Path(entries[0].face.path).exists()):
            if is_packed and not self._unpack:
                self.problems.append(f"{path} is a web font, which needs the fonts plugin")
                return
            try:
                readable = _unpacked(path, self._unpack) if is_packed and self._unpack else path
                entries = entries_in(readable, stamp, names)
            except ValueError:
                entries = []
            except FileError as error:
                self.problems.append(str(error).rstrip("."))
                return
            if entries:
                self._known[str(path)], self._changed = ([stamp, names], entries), True
            else:
                self.problems.append(f"{path} cannot be read as a font")
        self.entries += entries


def _unpacked(path: Path, unpack: Unpack) -> Path:
    data = read_bytes(path)
    target = cache_folder() / "fonts" / digest_of(data) / f"{path.stem}.ttf"
    if not target.exists():
        write_atomically(target, unpack(data))
    return target


def entries_in(path: Path, stamp: int, names: list[Any] | None) -> list[Entry]:
    """Every style of a static, variable or collection font. Empty for anything else."""
    try:
        blob = hb.Blob.from_file_path(path)
    except (hb.HarfBuzzError, UnicodeError):
        return []
    sources = [hb.Face(blob, index) for index in range(hb.Face(blob).count)]
    return [entry for source in sources if source.glyph_count for entry in _styles(str(path), source, stamp, names)]


def _styles(path: str, source: Any, stamp: int, names: list[Any] | None) -> Iterator[Entry]:
    axes = {axis.tag: (axis.min_value, axis.max_value) for axis in source.axis_infos}
    family, own_style, shared = names or (*_own_names(source, bool(axes)), {})
    if not family or family.startswith("."):  # macOS hides its own behind a dot.
        return
    color = source.has_color_png or source.has_color_layers or source.has_color_paint
    common = tuple((tag, min(max(value, axes[tag][0]), axes[tag][1])) for tag, value in shared.items() if tag in axes)
    styles = [
        (name, tuple(zip(axes, instance.design_coords, strict=False)))
        for instance in (() if names else source.named_instances)
        if (name := source.get_name(instance.subfamily_name_id))
    ]
    # As in Figma, optical size is left to follow the font size where no named style has one of its own.
    usual = {("opsz", axis.default_value) for axis in source.axis_infos if axis.tag == "opsz"}
    if all(usual.issubset(variations) for _, variations in styles):
        styles = [(name, tuple(each for each in variations if each not in usual)) for name, variations in styles]
    if not styles and "wght" in axes:
        weights = [weight for weight in range(100, 1000, 100) if axes["wght"][0] <= weight <= axes["wght"][1]]
        italic = parse_style(own_style)[1]
        styles = [(style_name(weight, italic), (*common, ("wght", float(weight)))) for weight in weights]
    for style, variations in styles or [(own_style, common)]:
        font = hb.Font(source)
        font.set_variations(dict(variations))
        named_weight, italic = parse_style(style)
        weight = round(font.get_style_value(hb.StyleTag.WEIGHT))
        if names or named_weight != 400 or not 100 <= weight <= 1000:  # Names are more often right than weight classes.
            weight = named_weight
        italic = italic or bool(font.get_style_value(hb.StyleTag.ITALIC))
        yield Entry(
            Face(path, source.index, variations, family, style, weight, italic, color, stamp), axes, bool(names)
        )


def _own_names(source: Any, is_variable: bool) -> tuple[str, str]:
    family = source.get_name(_TYPOGRAPHIC_FAMILY)
    if not family:
        family = source.get_name(_FAMILY) or ""
        family = _DEFAULT_INSTANCE.sub("", family) if is_variable else family
    return family, source.get_name(_TYPOGRAPHIC_STYLE) or source.get_name(_STYLE) or "Regular"


def stamp_of(path: str | Path) -> int:
    try:
        status = os.stat(path)  # noqa: PTH116 - It runs for every watched file at every call.
    except OSError:
        return 0
    return status.st_mtime_ns + status.st_size


def digest_of(data: bytes) -> str:
    from hashlib import sha256

    return sha256(data).hexdigest()[:16]


def cache_path(folders: Sequence[Path]) -> Path:
    digest = digest_of(b"\0".join(map(os.fsencode, folders)))
    return cache_folder() / "fonts" / "index-3" / f"{digest}.json"


def _read_cache(cache: Path) -> dict[str, tuple[Any, list[Entry]]]:
    try:
        return {
            path: (
                key,
                [
                    Entry(Face(file, index, tuple(map(tuple, variations)), *rest), axes, from_catalogue)
                    for (file, index, variations, *rest), axes, from_catalogue in rows
                ],
            )
            for path, (key, rows) in orjson.loads(cache.read_bytes()).items()
        }
    except (OSError, ValueError, TypeError, AttributeError):  # Absent or damaged: it is built again.
        return {}


def _write_cache(cache: Path, known: dict[str, tuple[Any, list[Entry]]]) -> None:
    rows = {path: each for path, each in known.items() if Path(path).exists()}
    with suppress(FileError):  # Without a cache, the next scan only takes longer.
        write_atomically(cache, orjson.dumps(rows, default=list))
