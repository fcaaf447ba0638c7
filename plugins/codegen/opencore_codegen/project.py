"""What the code generator looks for in the project: its Tailwind theme, and its Code Connect templates."""

from __future__ import annotations

import os
import re
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from opencore import ToolContext
from opencore.files import read_text
from opencore_codegen.settings import CodegenSettings

_MOST_FOLDERS = 3000
_LARGEST_THEME = 2 << 20
_SKIPPED = frozenset(
    {"node_modules", "__pycache__", "site-packages", "dist", "build", "out", "coverage", "design-assets"}
)
_TEMPLATES = (".figma.ts", ".figma.js", ".figma.tsx", ".figma.template.js", ".figma.template.ts")
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_THEME_BLOCK = re.compile(r"@theme\b[^{;]*\{([^}]*)\}")
_DECLARATION = re.compile(r"(--[\w-]+)\s*:\s*([^;}]*)")
_REFERENCE = re.compile(r"var\((--[\w-]+)\)")


@dataclass
class Theme:
    keys: dict[str, list[str]] = field(default_factory=dict)
    """By custom property: the theme's variables that stand for it, such as `--color-surface`."""
    defined: set[str] = field(default_factory=set)

    def read(self, css: str) -> None:
        css = _COMMENT.sub("", css)
        blocks = _THEME_BLOCK.findall(css)
        self.defined |= {name for name, _ in _DECLARATION.findall(css)} if blocks else set()
        for key, value in (each for block in blocks for each in _DECLARATION.findall(block)):
            target = _REFERENCE.fullmatch(value.strip())
            self.keys.setdefault(target[1] if target else key, []).append(key)


class Project:
    def __init__(self, ctx: ToolContext) -> None:
        self.root, self.settings = ctx.root, ctx.registry.settings_of(CodegenSettings)

    @cached_property
    def _files(self) -> list[Path]:
        """The nearest folders first, and no links, which could lead out of the root."""
        found, folders = [], deque([str(self.root)])
        for _ in range(_MOST_FOLDERS):
            if not folders:
                break
            with suppress(OSError), os.scandir(folders.popleft()) as entries:
                for entry in sorted(entries, key=lambda each: each.name):
                    if entry.is_dir(follow_symlinks=False):
                        folders += [entry.path] * (entry.name[0] != "." and entry.name not in _SKIPPED)
                    elif entry.name.endswith((".css", *_TEMPLATES)) and entry.is_file(follow_symlinks=False):
                        found.append(Path(entry.path))
        return found

    def templates(self) -> list[Path]:
        return [each for each in self._files if each.suffix != ".css"]

    def theme(self) -> Theme:
        theme = Theme()
        if self.settings.theme:
            theme.read(read_text(self.root / self.settings.theme))
            return theme
        for path in (each for each in self._files if each.suffix == ".css"):
            with suppress(OSError):
                if path.stat().st_size <= _LARGEST_THEME and b"@theme" in (data := path.read_bytes()):
                    theme.read(data.decode(errors="replace"))
        return theme
