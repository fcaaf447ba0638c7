"""Characters, their ranges of style, and their paragraphs."""

from __future__ import annotations

from itertools import count, groupby

from opencore.document import Props, value_of
from opencore_fig import names
from opencore_fig.raw import Raw, amended, inverted
from opencore_fig.reading.fields import read_fields
from opencore_fig.reading.text import RANGED
from opencore_fig.writing.fields import amend_layer, stored_names
from opencore_fig.writing.output import Output

CONTENT = frozenset({"characters", "textRuns", *names.LINE_PROPERTIES})
"""The properties that `textData` holds."""

_LINE_TYPES = inverted(names.LIST_TYPES)
_IN_TABLE = RANGED.difference(names.LINE_PROPERTIES)


def write_text(out: Output, values: Props, node: Raw) -> Raw:
    """The `TextData` for resolved values. `node` holds the stored one, and the fields that its ranges amend."""
    stored, characters = node.get("textData", {}), value_of(values, "characters")
    runs: list[Props] = [{}] * len(characters)
    for run in values.get("textRuns", ()):
        runs[run["start"] : run["end"]] = [run] * len(runs[run["start"] : run["end"]])
    style_ids, table = _ranges(out, values, node, runs)
    patch = {
        "characters": characters,
        "characterStyleIDs": style_ids or None,
        "styleOverrideTable": table or None,
        "lines": _lines(values, runs, stored.get("lines", [])),
    }
    return amended(stored, patch)


def _ranges(out: Output, values: Props, node: Raw, runs: list[Props]) -> tuple[list[int], list[Raw]]:
    """Ranges keep their ids, which the stored layout names, and their fields that we do not model."""
    stored = node.get("textData", {})
    entries = {entry.get("styleID"): entry for entry in stored.get("styleOverrideTable", ())}
    if not (entries or values.get("textRuns")):
        return [], []
    old_ids = _carried(
        stored.get("characterStyleIDs", []), stored.get("characters", ""), value_of(values, "characters")
    )
    free_ids = (id for id in count(1) if id not in entries)
    table: dict[int, Raw] = {}
    style_ids: list[int] = []
    for (old_id, run), group in groupby(zip(old_ids, runs, strict=True)):
        template = {field: value for field, value in entries.get(old_id or None, {}).items() if field != "styleID"}
        entry, id = _entry(out, template, node, values, run), 0
        if entry:
            id = next((id for id, other in table.items() if other == entry), 0)
            id = id or (old_id if old_id in entries and old_id and old_id not in table else next(free_ids))
            table[id] = entry
        style_ids += [id] * len(list(group))
    while style_ids and not style_ids[-1]:
        style_ids.pop()
    return style_ids, [{"styleID": id, **entry} for id, entry in table.items()]


def _carried(ids: list[int], old: str, new: str) -> list[int]:
    """The old style id of each new character. Those before and after the edit have one."""
    ids = (ids + [0] * len(old))[: len(old)]
    shortest = min(len(old), len(new))
    head = next((at for at in range(shortest) if old[at] != new[at]), shortest)
    tail = next((at for at in range(shortest - head) if old[-1 - at] != new[-1 - at]), shortest - head)
    return ids[:head] + [0] * (len(new) - head - tail) + ids[len(old) - tail :]


def _entry(out: Output, template: Raw, node: Raw, values: Props, run: Props) -> Raw:
    style = {name: value for name, value in run.items() if name in _IN_TABLE}
    old = {name: value for name, value in read_fields(out.index, template, node).items() if name in _IN_TABLE}
    if template.get("lineHeight", {}).get("units") == "PERCENT":
        old["lineHeight"] = None  # It refers to font metrics that may be outdated, so it is spelled anew.
    effective: Props = values | dict.fromkeys(names.STYLE_FIELDS, "") | {"bindings": {}} | style
    return amend_layer(
        out, template, old, {name: effective.get(name) for name in stored_names(style, values)}, effective
    )


def _lines(values: Props, runs: list[Props], stored: list[Raw]) -> list[Raw]:
    lines: list[Raw] = []
    paragraphs, at = value_of(values, "characters").split("\n"), 0
    for number, paragraph in enumerate(paragraphs):
        run = runs[min(at, len(runs) - 1)] if runs else {}
        options, level, direction = (run.get(name, value_of(values, name)) for name in names.LINE_PROPERTIES)
        old = stored[number] if len(stored) == len(paragraphs) else {}
        was = old.get("lineType", "PLAIN")
        line: Raw = {"lineType": _LINE_TYPES.get(options["type"], "PLAIN" if was in names.LIST_TYPES else was)}
        line["indentationLevel"] = level
        if line["lineType"] != was:
            line["isFirstLineOfList"] = options["type"] != "NONE" and not (lines and lines[-1]["lineType"] != "PLAIN")
        if direction != "AUTO" or len({each.get("sourceDirectionality", "AUTO") for each in stored}) == 1:
            line["sourceDirectionality"] = direction
        lines.append(amended(old, line))
        at += len(paragraph) + 1
    return lines
