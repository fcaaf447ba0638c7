"""The font sources that need no plugin: the project's folder, those in the settings, and the system's."""

from __future__ import annotations

import os
import sys
from functools import lru_cache
from pathlib import Path

from opencore import Registry
from opencore_builtin.text.hooks import FontSource

_PLACES = ("HOME", "USERPROFILE", "LOCALAPPDATA", "WINDIR", "XDG_DATA_DIRS", "XDG_DATA_HOME")


def _project_folders(registry: Registry, root: Path | None) -> list[Path]:
    return [folder] if root and (folder := root / "fonts").is_dir() else []


def _system_folders(registry: Registry, root: Path | None) -> list[Path]:
    if not registry.settings.system_fonts:
        return []
    return _system_folders_for(tuple((name, os.environ[name]) for name in _PLACES if name in os.environ))


@lru_cache(maxsize=1)  # Every call asks.
def _system_folders_for(variables: tuple[tuple[str, str], ...]) -> list[Path]:
    home, env = Path.home(), dict(variables)
    if sys.platform == "win32":
        local = Path(env.get("LOCALAPPDATA") or home / "AppData/Local")
        return [local / "Microsoft/Windows/Fonts", Path(env.get("WINDIR", "C:/Windows")) / "Fonts"]
    if sys.platform == "darwin":
        return [home / "Library/Fonts", Path("/Library/Fonts"), Path("/System/Library/Fonts")]
    shared = (env.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    data = [env.get("XDG_DATA_HOME") or home / ".local/share", *filter(None, shared), "/usr/share"]
    return list(dict.fromkeys([home / ".fonts", *(Path(folder) / "fonts" for folder in data)]))


PROJECT = FontSource("project", _project_folders)
FONT_DIRS = FontSource("font_dirs", lambda registry, root: registry.settings.font_dirs)
SYSTEM = FontSource("system", _system_folders)
