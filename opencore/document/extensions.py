"""Extended collections: each has its parent's variables and modes, and overrides some of the values."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from opencore.document.record import Record


def lineage(records: Mapping[str, Record], collection: Record) -> list[Record]:
    """The collection, its parent, and so on to the root, which has the variables."""
    line = [collection]
    while (parent := records.get(line[-1].props.get("parentCollectionId", ""))) and parent not in line:
        line.append(parent)
    return line


def extension_with(records: Mapping[str, Record], mode_id: str) -> Record | None:
    """The extension that has this mode."""
    found = records.get(mode_id.rpartition("/")[0])
    return found if found and any(mode["modeId"] == mode_id for mode in found.props.get("modes", ())) else None


def value_in_mode(records: Mapping[str, Record], variable: Record, mode_id: str) -> Any:
    """A value or an alias: the nearest override, or else the variable's own."""
    extension = extension_with(records, mode_id) if "/" in mode_id else None
    for each in lineage(records, extension)[:-1] if extension else ():
        if (value := each.props.get("variableOverrides", {}).get(variable.id, {}).get(mode_id)) is not None:
            return value
        mode_id = next((mode.get("parentModeId", "") for mode in each.props["modes"] if mode["modeId"] == mode_id), "")
    return variable.props.get("valuesByMode", {}).get(mode_id)
