"""How a library's asset differs from a document's copy of it, whichever format each is stored in."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from opencore.document import DEFAULTS, PROPERTIES, Props, Record, Row
from opencore.document.change import alike, record_name
from opencore.document.variables import BOUND_LISTS
from opencore.errors import show
from opencore.figma.authored import derived, supplied, without_bound
from opencore.figma.libraries.link import ORIGIN, LibraryLink

_PLACE = frozenset({"x", "y", "constraints", "layoutAlign", "layoutGrow", "layoutPositioning", "gridAnchor"})
_OF_THE_EDITOR = frozenset({"expanded", "locked"})


def changes(link: LibraryLink, unit: Record) -> Iterator[str]:
    """One phrase for each record that differs. Where the unit lies on the library's page does not count."""
    rows, target = link.rows(unit), link.target
    top = link.id(unit.id)

    def new_row(id: str) -> Row | None:
        return rows.get(id) or target.row(id)

    for (id, new), original in zip(rows.items(), unit.subtree(), strict=True):
        name = show(record_name(new, new_row))
        if (old := target.row(id)) is None:
            yield f"added {name}"
            continue
        ignored = derived(old, target.row) & derived(new, new_row) | _OF_THE_EDITOR | (_PLACE if id == top else set())
        before, after = (_meaning(row.props, row.type == "INSTANCE", ignored) for row in (old, new))
        names = sorted(name for name in before.keys() | after.keys() if not alike(before.get(name), after.get(name)))
        names += [each for each, at in (("type", 0), ("parent", 1)) if old[at] != new[at]]
        if _is_reordered(target.records[id], original, link.id):
            names.append("order")
        if names:
            yield f"{', '.join(names)} of {name}"
    if copy := link.copy_of(unit):
        for each in copy.subtree():
            if each.id not in rows and each.parent and each.parent.id in rows and not each.props.get("deleted"):
                yield f"removed {show(record_name(each.row(), target.row))}"


def _is_reordered(copy: Record, original: Record, id_of: Callable[[str], str]) -> bool:
    old, new = [each.id for each in copy.children], [id_of(each.id) for each in original.children]
    both = set(old) & set(new)
    return copy.type != "INSTANCE" and [id for id in old if id in both] != [id for id in new if id in both]


def _meaning(props: Props, keeps_defaults: bool, ignored: set[str]) -> Props:
    result = {name: _value(name, value) for name, value in props.items() if name not in ignored}
    return {
        name: value
        for name, value in result.items()
        if value != {}
        and (
            name not in PROPERTIES
            or (keeps_defaults and PROPERTIES[name].inherited)
            or PROPERTIES[name].fallback
            or not alike(value, DEFAULTS[name])
        )
    }


def _value(name: str, value: Any) -> Any:
    if name in BOUND_LISTS:
        return list(map(without_bound, value))
    if name == "overridesByPath":
        return {path: kept for path, layer in value.items() if (kept := _meaning(layer, True, supplied(layer)))}
    if name == "textRuns":
        return [_meaning(run, True, supplied(run)) for run in value]
    return {space: data for space, data in value.items() if space != ORIGIN} if name == "pluginData" else value
