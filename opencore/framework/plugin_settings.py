"""Builds a plugin's typed settings from the user's file, the project's file and the environment."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any, get_origin, get_type_hints

from opencore.errors import InvalidValueError, show, suggest
from opencore.framework.contributions import SettingsTable
from opencore.settings import PROJECT_FILE, Settings, project_path


def read_table(table: SettingsTable, settings: Settings) -> Any:
    """The environment wins over the project's file, and that over the user's."""
    keys, values = [each.name for each in fields(table.type)], {}
    sources = (
        (settings.plugin, settings.file or Path("the settings"), False),
        (settings.project_plugin, (settings.project or Path()) / PROJECT_FILE, True),
    )
    for tables, file, is_project in sources:
        if not isinstance(given := tables.get(table.name, {}), dict):
            raise InvalidValueError(f"{file}: plugin.{table.name} must be a table, [plugin.{table.name}].")
        for key, value in given.items():
            where = f"{file}: plugin.{table.name}.{key}"
            if key not in keys:
                raise InvalidValueError(f"{where} is no setting.{suggest(key, keys)}")
            if is_project and key in table.operator_only:
                raise InvalidValueError(f"{where} cannot be set by a project. Move it to your own settings file.")
            values[key] = _anchored(_checked(table, key, value, where), file.parent, is_project)
    for key in keys:
        variable = f"OPENCORE_{table.name}_{key}".upper().replace("-", "_")
        if (text := settings.variables.get(variable)) is not None:
            values[key] = _anchored(_checked(table, key, _parsed(table, key, text), variable), Path.cwd(), False)
    return table.type(**values)


def _parsed(table: SettingsTable, key: str, text: str) -> Any:
    """In a variable, a list or a table is JSON. A list may also be separated by commas, or paths as in PATH."""
    hint = get_type_hints(table.type)[key]
    if get_origin(hint) is not None and text.lstrip().startswith(("[", "{")):
        with suppress(ValueError):
            return json.loads(text)
    if get_origin(hint) in (tuple, list, frozenset, set):
        return [part.strip() for part in text.split(os.pathsep if Path in hint.__args__ else ",") if part.strip()]
    return text


def _checked(table: SettingsTable, key: str, value: Any, where: str) -> Any:
    from pydantic import ConfigDict, TypeAdapter, ValidationError

    hint = get_type_hints(table.type, include_extras=True)[key]
    try:  # In a list, so that the configuration also reaches a nested dataclass.
        return TypeAdapter(list[hint], config=ConfigDict(extra="forbid")).validate_python([value])[0]  # type: ignore[valid-type]
    except ValidationError as error:
        first = error.errors()[0]
        inside = "".join(f".{part}" for part in first["loc"][1:])
        raise InvalidValueError(f"{where}{inside} cannot be {show(first['input'])}: {first['msg']}.") from None


def _anchored(value: Any, folder: Path, confined: bool) -> Any:
    """Paths start at the folder of the file that gives them, and a project's stay under it."""
    if isinstance(value, Path):
        return project_path(folder, value) if confined else folder / value.expanduser()
    if isinstance(value, dict):
        return {key: _anchored(item, folder, confined) for key, item in value.items()}
    if type(value) in (list, tuple, set, frozenset):
        return type(value)(_anchored(item, folder, confined) for item in value)
    if hasattr(value, "__dataclass_fields__"):
        return replace(value, **{f.name: _anchored(getattr(value, f.name), folder, confined) for f in fields(value)})
    return value
