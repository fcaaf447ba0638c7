"""The user's settings file with environment overrides, and what a project's `opencore.toml` may add."""

from __future__ import annotations

import os
import sys
from collections.abc import Mapping
from dataclasses import field, fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from opencore.errors import InvalidValueError, LimitError, RefusedError, show, suggest
from opencore.files import confine, read_text
from opencore.frozen import Frozen

PROJECT_FILE = "opencore.toml"

_BOOLEANS = {"true": True, "1": True, "yes": True, "on": True}
_BOOLEANS |= {"false": False, "0": False, "no": False, "off": False}
_PROJECT_KEYS = ("font_dirs", "libraries", "system_fonts", "plugin")
_WORD_LISTS = ("plugins", "allowed_origins")


class Limits(Frozen):
    script_seconds: float = 30.0
    script_memory_mb: int = 256
    tree_depth: int = 256
    nodes: int = 2_000_000
    pixels: int = 128_000_000
    inflated_bytes: int = 1 << 30
    reply_bytes: int = 20_000
    history_steps: int = 1000
    lock_seconds: float = 60.0
    call_seconds: float = 300.0
    call_memory_mb: int = 4096
    text_characters: int = 100_000
    source_bytes: int = 32 << 20
    request_bytes: int = 64 << 20
    idle_seconds: float = 3600.0


def check_size(what: str, size: int, limits: Limits, name: str) -> None:
    """Refuse input past the limit of that name, before any work is done on it."""
    if size > (limit := getattr(limits, name)):
        raise LimitError(
            f"{what} has {size:,} {name.rpartition('_')[2]}, and the limit is {limit:,}. "
            f"Split it, or raise limits.{name}."
        )


class AISettings(Frozen):
    enabled: bool = True
    backend: str = "builtin"
    model: str = ""
    base_url: str = ""
    max_steps: int = 10
    max_tokens: int = 500_000
    max_seconds: float = 600.0


class Settings(Frozen):
    plugins: tuple[str, ...] | None = None
    font_dirs: tuple[Path, ...] = ()
    system_fonts: bool = True
    libraries: tuple[Path, ...] = ()
    limits: Limits = Limits()
    ai: AISettings = AISettings()
    plugin: Mapping[str, Any] = field(default_factory=dict)
    """The user's tables `[plugin.NAME]`, unchecked. `Registry.settings_of` gives typed ones."""
    offline: bool = False
    allowed_origins: tuple[str, ...] = ()
    file: Path | None = field(default=None, compare=False, repr=False)
    variables: Mapping[str, str] = field(default_factory=dict, compare=False, repr=False)
    """The environment's `OPENCORE_…`, for plugins' settings."""
    project: Path | None = field(default=None, compare=False, repr=False)
    """The root whose `opencore.toml` is included."""
    project_plugin: Mapping[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """That file's tables. They are not trusted, so only plugins that declare their settings get them."""
    without_project: Settings | None = field(default=None, compare=False, repr=False)


def setting_keys(section: Any) -> list[str]:
    """Without the fields that only record where the settings came from."""
    return [each.name for each in fields(section) if each.compare]


def settings_path(environ: Mapping[str, str] = os.environ) -> Path:
    if named := environ.get("OPENCORE_SETTINGS"):
        return Path(named).expanduser()
    home = environ.get("XDG_CONFIG_HOME") or environ.get("APPDATA") or Path.home() / ".config"
    path = Path(home) / "opencore" / "settings.toml"
    if sys.platform != "darwin" or "XDG_CONFIG_HOME" in environ or path.exists():
        return path
    from platformdirs import user_config_path

    return user_config_path("opencore") / "settings.toml"


def cache_folder() -> Path:
    """Where plugins keep what can be fetched or computed again."""
    from platformdirs import user_cache_path

    return user_cache_path("opencore", appauthor=False)


def load_settings(environ: Mapping[str, str] = os.environ) -> Settings:
    """Read the settings file, then let `OPENCORE_SECTION_KEY` variables override it."""
    variables, path = (
        {key: text for key, text in environ.items() if key.startswith("OPENCORE_")},
        settings_path(environ),
    )
    _check_variables(variables)
    table = _read_toml(path) if environ.get("OPENCORE_SETTINGS") or path.exists() else {}
    settings: Settings = _build(Settings(), table, "", path, variables)
    return replace(settings, file=path, variables=variables)


def project_folder(start: Path) -> Path:
    """The nearest folder with an `opencore.toml`, from `start` up to the top of its git repository, or else `start`.

    A file above that has another owner does not count, since anyone can leave one in a shared folder such as /tmp.
    """
    start = start.resolve()
    for folder in (start, *start.parents):
        file = folder / PROJECT_FILE
        if file.is_file():
            return folder if file.lstat().st_uid == start.stat().st_uid else start
        if (folder / ".git").exists():
            break
    return start


def with_project(settings: Settings, root: Path) -> Settings:
    """Add the root's `opencore.toml`. It comes with a cloned repository, so it is not trusted."""
    if settings.project == root:
        return settings
    settings, path = settings.without_project or settings, root / PROJECT_FILE
    if not path.is_file():
        return settings
    table, added = _read_toml(project_path(root, PROJECT_FILE)), {}
    for key, value in table.items():
        if key not in setting_keys(Settings):
            raise InvalidValueError(f'{path}: unknown setting "{key}".{suggest(key, _PROJECT_KEYS)}')
        if key not in _PROJECT_KEYS:
            raise InvalidValueError(f"{path}: a project cannot set {key}. Move it to {settings_path()}.")
        value = _convert(key, getattr(Settings(), key), value, f"{path}: {key}", root)
        if isinstance(value, tuple):
            added[key] = (*(project_path(root, each) for each in value), *getattr(settings, key))
        elif key == "plugin" or f"OPENCORE_{key.upper()}" not in settings.variables:
            added["project_plugin" if key == "plugin" else key] = value
    return replace(settings, project=root, without_project=settings, **added)  # type: ignore[arg-type]


def project_path(root: Path, path: str | Path) -> Path:
    try:
        return confine(root, path)
    except RefusedError as error:
        raise RefusedError(f"{root / PROJECT_FILE}: {error}") from None


def _read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise InvalidValueError(f"{path} is not valid TOML: {error}. Put Windows paths in single quotes.") from None


def _check_variables(variables: Mapping[str, str]) -> None:
    """Refuse an unknown key of our own sections. Other names are free for plugins and scripts."""
    for prefix, section in (("OPENCORE_LIMITS_", Limits), ("OPENCORE_AI_", AISettings)):
        known = [prefix + key.upper() for key in setting_keys(section)]
        for name in variables:
            if name.startswith(prefix) and name not in known:
                raise InvalidValueError(f"The variable {name} names no setting.{suggest(name, known)}")


def _build(defaults: Any, table: Any, section: str, path: Path, environ: Mapping[str, str]) -> Any:
    names = setting_keys(defaults)
    if not isinstance(table, dict):
        raise InvalidValueError(f"{path}: {section[:-1]} must be a table, [{section[:-1]}].")
    for key in table.keys() - names:
        raise InvalidValueError(f'{path}: unknown setting "{section}{key}".{suggest(key, names)}')
    values = {}
    for name in names:
        default, key = getattr(defaults, name), section + name
        variable = "OPENCORE_" + key.upper().replace(".", "_")
        if is_dataclass(default):
            values[name] = _build(default, table.get(name, {}), key + ".", path, environ)
        elif variable in environ and name != "plugin":
            values[name] = _convert(name, default, environ[variable], variable, Path.cwd())
        elif name in table:
            values[name] = _convert(name, default, table[name], f"{path}: {key}", path.parent)
    return type(defaults)(**values)


def _convert(name: str, default: Any, value: Any, origin: str, folder: Path) -> Any:
    if default is None or isinstance(default, tuple):
        if isinstance(value, str):
            parts = value.split("," if name in _WORD_LISTS else os.pathsep)
            value = [part.strip() for part in parts if part.strip()]
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            return tuple(v if name in _WORD_LISTS else folder / Path(v).expanduser() for v in value)
        expected = "a list of strings"
    elif isinstance(default, bool):
        if str(value).lower() in _BOOLEANS:
            return _BOOLEANS[str(value).lower()]
        expected = "true or false"
    elif isinstance(default, int | float):
        try:
            if 0 < (number := type(default)(str(value))) < 1e18:
                return number
        except ValueError:
            pass
        expected = "a positive " + ("whole number" if isinstance(default, int) else "number")
    elif isinstance(value, type(default)):
        return value
    else:
        expected = "a string" if isinstance(default, str) else "a table"
    raise InvalidValueError(f"{origin} must be {expected}, not {show(value)}.")
