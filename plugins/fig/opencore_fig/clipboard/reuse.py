"""Finds the components, styles and variables of a paste that the document has already."""

from __future__ import annotations

from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from opencore.document import PROPERTIES, Document, Record, is_alias, value_of
from opencore.document.node_types import ASSETS, COMPONENTS, SCENE, STYLES
from opencore_fig import kept, names
from opencore_fig.clipboard.counterparts import Counterparts
from opencore_fig.clipboard.needs import Needs
from opencore_fig.clipboard.origins import OURS, origin_key
from opencore_fig.clipboard.pairing import Test, key_pairs, paired
from opencore_fig.identifiers import mode_key
from opencore_fig.raw import id_of
from opencore_fig.reading.original import Original
from opencore_fig.writing.output import stored_id

_MODE_TESTS: list[Test] = [(itemgetter(field), itemgetter(field)) for field in ("name", "modeId")]
_UNSEEN = names.NEVER_KEPT.union(
    ("key", "remote", "deleted", "description", "documentationLinks", "hiddenFromPublishing", "expanded", "locked"),
    ("layoutGrow", "layoutAlign", "layoutPositioning", "constraints", "gridAnchor", "networkSize", "pluginData"),
    kept.BOX,
)
"""What two copies of one asset may differ in, once their boxes are known to agree."""


class Reuse:
    """One is reused if it has the same origin, or else the same name and content. It must lack no layer or mode."""

    def __init__(self, original: Original, needs: Needs, target: Document, target_file: str) -> None:
        self._nodes, self._target = original.nodes, target
        self._file = str(original.nodes.fields.get("pasteFileKey", ""))
        self._may_be_saved_copy = not self._file.startswith(OURS) and names.FORMAT in target.root.props.get(
            "foreign", ()
        )
        self.names = Counterparts(needs.swaps, target.records if self._file == target_file else ())
        self.reused: list[Record] = []
        self.has_changed = False
        """Whether something reused differs from the paste's, whose geometry is then out of date."""
        self._by_key: dict[str, list[Record]] = {}
        self._by_name: dict[tuple[str, str], list[Record]] = {}
        for record in published(target):
            key = record.props.get("key") or origin_key(target_file, stored_id(record))
            self._by_key.setdefault(key, []).append(record)
            self._by_name.setdefault(_label(record), []).append(record)
        collections = (each for each in needs.assets if each.type == "VARIABLE_COLLECTION")
        for each in sorted(collections, key=lambda each: _generation(original.document, each)):
            self._match_collection(each, needs, original.document)
        for each in (*(each for each in needs.assets if each.type in STYLES), *needs.layers):
            self._match_tree(each)
        self.matched = frozenset(self.names.ids)

    def key_of(self, record: Record) -> str:
        """The key that a pasted asset gets."""
        return str(record.props.get("key") or self._origin_key(record))

    def has_key(self, key: str) -> bool:
        return key in self._by_key

    def has_name(self, record: Record) -> bool:
        return any(not each.props.get("remote") for each in self._by_name.get(_label(record), ()))

    def _origin(self, record: Record) -> str:
        """Its guid in the file that it was made in."""
        node = self._nodes[stored_id(record)]
        return id_of(node.get("publishID") or node.get("overrideKey") or node["guid"])

    def _origin_key(self, record: Record) -> str:
        return origin_key(self._file, self._origin(record)) if self._file else ""

    def _candidates(self, record: Record) -> Iterator[tuple[Record, bool]]:
        """Each with whether it has the same origin."""
        namesakes = self._by_name.get(_label(record), [])
        related = [
            each for key in (self.key_of(record), self._origin_key(record)) for each in self._by_key.get(key, ())
        ]
        if self._may_be_saved_copy:  # Figma leaves the keys of what is not published out of a saved file.
            related += [each for each in namesakes if stored_id(each) == self._origin(record)]
        yield from ((each, True) for each in related if each.type == record.type)
        yield from ((each, False) for each in namesakes if not each.props.get("deleted"))

    def _match_collection(self, collection: Record, needs: Needs, source: Document) -> None:
        parent, ids = collection.props.get("parentCollectionId"), self.names.ids
        for other, is_related in self._candidates(collection):
            modes = paired(collection.props["modes"], other.props["modes"], _MODE_TESTS[: 2 if is_related else 1])
            if modes is None or other.props.get("parentCollectionId") != (parent and ids.get(parent, "new")):
                continue
            mode_ids = {own["modeId"]: theirs["modeId"] for own, theirs in modes}
            used = (each for each in collection.children if each in needs.assets)
            pairs = [(each, found) for each in used if (found := self._variable_in(other, each))]
            values = [
                (value_of(own.props, "valuesByMode"), value_of(theirs.props, "valuesByMode")) for own, theirs in pairs
            ]
            overrides = value_of(other.props, "variableOverrides")
            for id, own in needs.props(collection).get("variableOverrides", {}).items():
                if id not in ids:
                    break  # Its value for a new variable would be lost.
                values.append((own, overrides.get(ids[id], {})))
            else:
                is_same = modes[0][1] is other.props["modes"][0] and all(
                    kept.alike(_spelled(source, own.get(mode)), _spelled(self._target, theirs.get(counterpart)))
                    for own, theirs in values
                    for mode, counterpart in mode_ids.items()
                )
                if is_related or is_same:
                    self.names.modes |= {mode_key(collection.id, mode): each for mode, each in mode_ids.items()}
                    ids |= {own.id: theirs.id for own, theirs in [(collection, other), *pairs]}
                    self.reused += [other, *(theirs for _, theirs in pairs)]
                    self.has_changed |= not is_same
                    return

    def _variable_in(self, collection: Record, variable: Record) -> Record | None:
        type = value_of(variable.props, "resolvedType")
        inside = (each for each, _ in self._candidates(variable) if each.parent is collection)
        return next((each for each in inside if value_of(each.props, "resolvedType") == type), None)

    def _match_tree(self, top: Record) -> None:
        names = self.names
        for other, is_related in self._candidates(top) if top.type in COMPONENTS | STYLES else ():
            pairs = self._layer_pairs(top, other)
            keys = key_pairs(pairs) if pairs else None
            if not pairs or keys is None or any(names.keys.get(key, each) != each for key, each in keys.items()):
                continue
            before = dict(names.keys)
            names.ids |= {own.id: theirs.id for own, theirs in pairs}
            names.keys |= keys
            is_same = all(self._is_same(own, theirs, own is top) for own, theirs in pairs)
            if is_related or is_same:
                self.reused.append(other)
                self.has_changed |= not is_same
                return
            names.keys = before
            for own, _ in pairs:
                del names.ids[own.id]

    def _layer_pairs(self, top: Record, other: Record) -> list[tuple[Record, Record]] | None:
        def by_origin(record: Record) -> object:
            return record.type, self._origin(record) if record.id in self._nodes else record.id

        tests: list[Test] = [(_label, _label)]
        if stored_id(other) == self._origin(top):
            tests.insert(0, (by_origin, lambda record: (record.type, record.id)))
        pairs = [(top, other)]
        for own, theirs in pairs:
            children = own.stored_children(), theirs.stored_children()
            is_renamed = len(children[0]) == len(children[1]) and own.type != "COMPONENT_SET"
            found = paired(*children, [*tests, (_type, _type)] if is_renamed else tests)
            if found is None:
                return None
            pairs += found
        return pairs

    def _is_same(self, own: Record, theirs: Record, is_top: bool) -> bool:
        if own.type in SCENE:
            start = 2 if is_top else 0
            if not (own.box and kept.alike([*own.box][start:], [*self._target.box(theirs)][start:])):
                return False
        if len(own.stored_children()) != len(theirs.stored_children()):
            return False
        props, values = self.names.props(own.props), self._target.values(theirs)
        return all(
            kept.alike(value_of(props, name), value_of(theirs.props, name))
            or kept.alike(value_of(props, name), value_of(values, name))
            for name in (props.keys() | theirs.props.keys()) - _UNSEEN
            if name in PROPERTIES
        )


def published(document: Document) -> list[Record]:
    components = [document.records[id] for id in document.components]
    sets = dict.fromkeys(each.parent for each in components if each.parent and each.parent.type in COMPONENTS)
    return [*sets, *components, *(each for each in document.assets.subtree() if each.type in ASSETS)]


def _label(record: Record) -> tuple[str, str]:
    return record.type, value_of(record.props, "name")


def _type(record: Record) -> str:
    return record.type


def _generation(document: Document, collection: Record) -> int:
    """How many collections it extends."""
    line = [collection]
    while (parent := document.records.get(value_of(line[-1].props, "parentCollectionId"))) and parent not in line:
        line.append(parent)
    return len(line)


def _spelled(document: Document, value: Any) -> Any:
    """A variable's value, where an alias goes by its target's name."""
    target = document.records.get(value["id"]) if is_alias(value) else None
    return _label(target) if target else value
