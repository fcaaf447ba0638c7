"""Copies the fonts that designs use into the project, so that it needs no download."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from opencore import Registry, Workspace
from opencore.document import value_of
from opencore.errors import FileError
from opencore.files import confine, read_bytes, read_text, write_atomically
from opencore.protocols import TEXT
from opencore.services import Face
from opencore_builtin.text.hooks import NAMES_FILE
from opencore_fonts.packaging import LICENCE_FILE


@dataclass
class Copied:
    written: list[str] = field(default_factory=list)
    """Paths from the root."""
    warnings: list[str] = field(default_factory=list)


def copy_fonts(workspace: Workspace, designs: Iterable[Path]) -> Copied:
    """Text is laid out as on a machine with no fonts, which also finds those that draw other scripts and emoji."""
    registry = Registry(replace(workspace.registry.settings, system_fonts=False))
    engine = registry.service(TEXT).within(workspace.root, fetch=True)
    own_dirs = tuple(each for each in registry.settings.font_dirs if each.is_relative_to(workspace.root))
    bare = Registry(replace(registry.settings, font_dirs=own_dirs))
    project = bare.service(TEXT).within(workspace.root, fetch=False)
    faces: set[Face] = set()
    copied = Copied()
    for values in [each for design in designs for each in _texts(workspace, design)]:
        layout = engine.layout(values, None, None)
        faces.update(run.face for run in layout.runs)
        copied.warnings += layout.warnings
    for face in sorted(faces):
        path = Path(face.path)
        if face.family == "Inter" or any(map(path.is_relative_to, (workspace.root / "fonts", *own_dirs))):
            continue
        if (path.parent / NAMES_FILE).is_file() and (path.parent / LICENCE_FILE).is_file():
            _copy(face, workspace.root, copied)
        elif not project.available(face.family, face.style):
            copied.warnings.append(
                f'"{face.family}" is not from Google Fonts. Copy it to fonts/ yourself, if its licence allows that.'
            )
    copied.warnings = list(dict.fromkeys(copied.warnings))
    return copied


def _texts(workspace: Workspace, design: Path) -> Iterator[dict[str, Any]]:
    with workspace.open(design).read_records() as document:
        records = [*document.walk(document.root), *document.assets.children]
        texts = [document.values(each) for each in records if each.type in ("TEXT", "TEXT_STYLE")]
    for values in texts:  # An empty text and a style need their font as soon as someone types.
        yield values | {"characters": value_of(values, "characters") or "x", "textTruncation": "DISABLED"}


def _copy(face: Face, root: Path, copied: Copied) -> None:
    source = Path(face.path).parent
    target = confine(root, Path("fonts", f"{face.family}{' Variable' * bool(face.variations)}".replace(" ", "")))
    given = json.loads(read_text(source / NAMES_FILE))
    own = given[Path(face.path).name]
    names = {file: each for file, each in given.items() if each == own}  # A variable font has a file for each script.
    try:
        listed = json.loads(read_text(target / NAMES_FILE)) if (target / NAMES_FILE).exists() else {}
    except ValueError:
        raise FileError(f"{target / NAMES_FILE} is not valid JSON. Mend it, or delete its folder.") from None
    for file in (LICENCE_FILE, *names):
        if not (path := confine(root, target / file)).exists():
            write_atomically(path, read_bytes(source / file), overwrite=False)
            copied.written.append(path.relative_to(root).as_posix())
    if names.keys() - listed.keys():
        text = json.dumps(names | listed, indent=2, sort_keys=True) + "\n"
        write_atomically(confine(root, target / NAMES_FILE), text.encode())
