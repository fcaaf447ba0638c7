"""Takes a replacement through layers and their instances, and makes no override that is not needed."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Any

from opencore import FigmaAPI, Node
from opencore.document import Props, Record, source_path, value_of
from opencore.errors import show

_MOST_LISTED = 20


class Replacement:
    """A kind of replacement says what it makes of one layer's, range's or style's own properties."""

    overrides_inherited = True
    """Whether an instance gets an override where its component is out of reach."""

    def __init__(self, figma: FigmaAPI) -> None:
        self.figma, self.document = figma, figma.document
        self.skipped: Counter[str] = Counter()

    def edits(self, props: Props, record: Record, *, is_range: bool = False) -> Props:
        raise NotImplementedError

    def reaches(self, variable_id: str) -> bool:
        """Whether the variable holds this kind of thing."""
        return True

    def variable_value(self, value: Any) -> Any:
        return value

    def write(self, node: Node, edits: Props) -> None:
        node.store(edits)

    def skip(self, id: str) -> None:
        """Note a match that a style or a variable gives."""
        giver = self.document.records.get(id)
        kind = "variable" if giver and giver.type == "VARIABLE" else "style"
        self.skipped[f"It comes from the {kind} {show(value_of(giver.props, 'name') if giver else '')} ({id})"] += 1

    def of_record(self, record: Record) -> Props:
        props = self.document.authored(record)
        edits = self.edits(props, record)
        if runs := props.get("textRuns"):
            changed = [run | self.edits(run, record, is_range=True) for run in runs]
            edits |= {"textRuns": changed} if changed != runs else {}
        return edits


def sweep(replacement: Replacement, roots: Iterable[Record], *, with_assets: bool) -> dict[str, Any]:
    """All is planned first, so that nothing is replaced twice. Components are written before their instances."""
    figma, document = replacement.figma, replacement.document
    assets = _sweep_assets(replacement) if with_assets else {}
    plan, depths = [], Counter[str]()
    for record in (each for root in roots for each in document.walk(root)):
        owner = record.outer.owner if record.outer else record
        if owner.type == "INSTANCE":
            depths[owner.id] = max(depths[owner.id], 1 + record.id.count(";"))
        if edits := replacement.of_record(record):
            edits = edits if replacement.overrides_inherited else _own_part(figma.wrap(record).record, edits)
            plan += [(owner.id, record.id, edits)] if edits else []
    for id, props in assets.items():
        document.set(document.records[id], props)
    for _, id, edits in sorted(plan, key=lambda each: depths[each[0]]):
        node = figma.node(id)
        present = document.authored(node.record)
        if missing := {name: value for name, value in edits.items() if not _holds(present, name, value)}:
            replacement.write(node, missing | {name: edits[name] for name in edits.keys() & {"bindings"}})
    ids = [*assets, *(id for _, id, _ in plan)]
    skipped = [(why, count) for why, count in replacement.skipped.most_common() if not _names_any(why, assets)]
    reasons = [{"why": why, "count": count} for why, count in skipped[:_MOST_LISTED]]
    return {"changed": len(ids), "firstIds": ids[:_MOST_LISTED], "skipped": reasons}


def _names_any(reason: str, ids: Iterable[str]) -> bool:
    return any(reason.endswith(f"({id})") for id in ids)


def _holds(props: Props, name: str, value: Any) -> bool:
    return bool(value.items() <= props.get(name, {}).items() if name == "bindings" else props.get(name) == value)


def _own_part(record: Record, edits: Props) -> Props:
    """Without what an instance or a layer in one inherits."""
    if record.outer is None and record.type != "INSTANCE":
        return edits
    own = record.props if record.outer is None else {}
    own = record.outer.owner.props.get("overridesByPath", {}).get(source_path(record), {}) if record.outer else own
    kept = {name: value for name, value in edits.items() if name in own and name != "bindings"}
    bound = {name: id for name, id in edits.get("bindings", {}).items() if name in own or _is_corner_of(name, own)}
    return kept | ({"bindings": bound} if bound else {})


def _is_corner_of(name: str, props: Props) -> bool:
    return name.endswith("Radius") and "cornerRadius" in props


def _sweep_assets(replacement: Replacement) -> dict[str, Props]:
    """The edits of the document's own styles and variables."""
    found = {}
    for asset in replacement.document.assets.subtree():
        if asset.props.get("remote") or asset.parent is None:
            continue
        edits = replacement.edits(asset.props, asset) if asset.type.endswith("_STYLE") else {}
        if values := asset.props.get("valuesByMode"):
            edits = {"valuesByMode": _with_values(replacement, asset.id, values)}
        elif overrides := asset.props.get("variableOverrides"):
            edits = {"variableOverrides": {id: _with_values(replacement, id, each) for id, each in overrides.items()}}
        if any(asset.props.get(name) != value for name, value in edits.items()):
            found[asset.id] = edits
    return found


def _with_values(replacement: Replacement, variable_id: str, values: Props) -> Props:
    replaced = {mode: replacement.variable_value(value) for mode, value in values.items()}
    return replaced if replaced != values and replacement.reaches(variable_id) else values
