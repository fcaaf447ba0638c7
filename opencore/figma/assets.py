"""What components, styles and variables share: a key, and a removal that loses nothing."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from typing import Any

from opencore.document import STYLE_TYPES, Document, Props, Record, Resolver, is_alias, value_of
from opencore.document.names import named
from opencore.document.node_types import ASSETS, COMPONENTS
from opencore.document.variables import BOUND_LISTS, STYLED, bound_props
from opencore.errors import NotFoundError, ToolError, show, suggest
from opencore.figma.base import Handle
from opencore.figma.members import member
from opencore.figma.values import freeze


class Published(Handle):
    __slots__ = ()

    @property
    @member(COMPONENTS | ASSETS)
    def key(self) -> str:
        """Names the asset across files. Unless it came with one, it follows from the file's name and the id."""
        from hashlib import sha1

        derived = sha1(f"{self.figma.file_name}/{self.id}".encode(), usedforsecurity=False).hexdigest()
        return str(self.value("key") or derived)

    @property
    @member(COMPONENTS | ASSETS)
    def remote(self) -> bool:
        """Whether it is a copy of something in a library."""
        return bool(self.value("remote"))

    @member(COMPONENTS | ASSETS, js="getPublishStatusAsync")
    def get_publish_status(self) -> str:
        """A library is a file, and nothing is published to it."""
        return "CURRENT" if self.remote else "UNPUBLISHED"

    @property
    @member(COMPONENTS | ASSETS)
    def description_markdown(self) -> str:
        return str(self.value("description"))

    @description_markdown.setter
    def description_markdown(self, value: str) -> None:
        self.assign("description", value)

    def _frozen(self, name: str) -> Any:
        return freeze(self.value(name))


def published_records(document: Document) -> Iterator[Record]:
    """Every component, component set, style, collection and variable."""
    components = sorted((document.records[id] for id in document.components), key=Record.tree_order)
    yield from dict.fromkeys(each.parent for each in components if each.parent and each.parent.type in COMPONENTS)
    yield from components
    yield from (each for each in document.assets.subtree() if each.type in ASSETS)


def is_local(asset: Record) -> bool:
    return not (asset.props.get("remote") or asset.props.get("deleted"))


def is_deleted(asset: Record) -> bool:
    """It lives on only for the layers that use it."""
    line = [asset, *asset.ancestors()]
    is_hidden = any(each.type == "PAGE" and each.props.get("internal") for each in line)
    return any(each.props.get("deleted") for each in line) or (is_hidden and not asset.props.get("remote"))


def find_named(what: str, wanted: str, candidates: list[tuple[Record, tuple[str, ...]]], advice: str) -> Record:
    """The one record that goes by a name: spelt exactly, or else in any case. Local ones come first."""
    for normal in (str, lambda name: name.casefold().strip()):
        matches = [record for record, names in candidates if normal(wanted) in map(normal, names)]
        matches = [record for record in matches if not is_deleted(record)] or matches
        matches = [record for record in matches if is_local(record)] or matches
        if len(matches) > 1:
            ids = ", ".join(record.id for record in matches[:10])
            raise ToolError(f"Several {what.lower()}s are named {show(wanted)}. Use an id: {ids}.")
        if matches:
            return matches[0]
    hint = suggest(wanted, (name for _, names in candidates for name in names))
    raise NotFoundError(f"{what} {show(wanted)} not found.{hint} {advice}")


def names_of(asset: Record) -> tuple[str, ...]:
    """A variable or variant also goes by its name after that of its collection or set."""
    name, owner = value_of(asset.props, "name"), asset.parent
    is_member = owner is not None and owner.type in ("VARIABLE_COLLECTION", "COMPONENT_SET")
    return (name, f"{value_of(owner.props, 'name')}/{name}") if owner and is_member else (name,)


def assets_named(document: Document, types: Collection[str], wanted: str) -> list[Record]:
    key = wanted.casefold().strip()
    records = (each for each in named(document, wanted) if each.type in types)
    return [each for each in records if any(name.casefold().strip() == key for name in names_of(each))]


def find_asset(document: Document, types: Collection[str], what: str, wanted: str, advice: str) -> Record:
    """`find_named` among the document's assets of these types."""
    records = assets_named(document, types, wanted) or [e for e in published_records(document) if e.type in types]
    return find_named(what, wanted, [(each, names_of(each)) for each in records], advice)


def remove_asset(document: Document, asset: Record) -> None:
    """Remove a style, variable or collection. Its users keep the values that it gave them."""
    ids = {each.id for each in asset.subtree()}
    users = {user for id in ids for user in document.users(id) if user.id not in ids}
    for user in sorted(users, key=lambda each: each.type in ASSETS):  # Layers read through aliases and overrides.
        props = _without(user.props, ids, Resolver(document.records, user))
        if "overridesByPath" in props:
            props["overridesByPath"] = {
                path: _without(layer, ids, Resolver(document.records, document.get(f"I{user.id};{path}") or user))
                for path, layer in props["overridesByPath"].items()
            }
        document.replace_props(user, props)
    document.remove(asset)


def _without(props: Props, ids: Collection[str], resolver: Resolver) -> Props:
    resolved, result = resolver.props(props), dict(props)
    for key in STYLE_TYPES.keys() & props.keys():
        if props[key] in ids:
            result |= {name: resolved[name] for name in STYLED[key]} | {key: ""}
    if "bindings" in props:
        for field, id in props["bindings"].items():
            if id in ids and (value := resolver.variable(id)) is not None:
                result |= bound_props(result, field, value)
        result["bindings"] = {field: id for field, id in props["bindings"].items() if id not in ids}
    for name in BOUND_LISTS:
        if name in result and any("boundVariables" in item or "gradientStops" in item for item in result[name]):
            result[name] = [_unbound(item, ids) for item in resolver.props({name: result[name]})[name]]
    if "textRuns" in props:
        result["textRuns"] = [_without(run, ids, resolver) for run in props["textRuns"]]
    for name in props.keys() & {"valuesByMode", "propertyValues"}:
        result[name] = _unaliased(props[name], ids, resolver)
    if "variableOverrides" in props:
        overrides = props["variableOverrides"].items()
        result["variableOverrides"] = {id: _unaliased(each, ids, resolver) for id, each in overrides if id not in ids}
    return result


def _unaliased(values: Props, ids: Collection[str], resolver: Resolver) -> Props:
    return {
        key: resolver.variable(value["id"]) if is_alias(value) and value["id"] in ids else value
        for key, value in values.items()
    }


def _unbound(item: Props, ids: Collection[str]) -> Props:
    result = {key: value for key, value in item.items() if key != "boundVariables"}
    if kept := {field: alias for field, alias in item.get("boundVariables", {}).items() if alias["id"] not in ids}:
        result["boundVariables"] = kept
    if "gradientStops" in item:
        result["gradientStops"] = [_unbound(stop, ids) for stop in item["gradientStops"]]
    return result
