"""Variants' names, and where the definitions of component properties live as components join and leave sets."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial

from opencore.document import Document, Props, Record, value_of
from opencore.document.fixed_children import move_keeping_fixed


def variant_values(component: Record) -> dict[str, str]:
    """From a name such as `Size=Large, State=Hover`."""
    return dict(_parsed(value_of(component.props, "name")))


@lru_cache(maxsize=4096)
def _parsed(name: str) -> dict[str, str]:
    pairs = (part.partition("=") for part in name.split(","))
    return {name.strip(): value.strip() for name, equals, value in pairs if equals}


def variant_name(values: Mapping[str, str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in values.items())


def find_variant(owner: Record, wanted: Mapping[str, str]) -> Record | None:
    """The first in a set that has these values, or else the first that has them in another letter case."""

    def by_values(normal: Callable[[str], str]) -> dict[tuple[str, ...], Record]:
        named = ((variant_values(each), each) for each in reversed(owner.children))
        return {tuple(normal(values.get(name, "")) for name in wanted): each for values, each in named}

    for normal in (str, str.casefold):
        variants = owner.remembered((normal, *wanted), partial(by_values, normal))
        if variant := variants.get(tuple(map(normal, wanted.values()))):
            return variant
    return None


def property_owner(component: Record) -> Record:
    """The set of a variant, or else the component itself."""
    parent = component.parent
    return parent if parent is not None and parent.type == "COMPONENT_SET" else component


def definitions_of(component: Record) -> dict[str, Props]:
    """All but the variant properties."""
    own: dict[str, Props] = component.props.get("propertyDefinitions", {})
    return {**property_owner(component).props.get("propertyDefinitions", {}), **own}


def dependents(document: Document, records: Iterable[Record]) -> list[Record]:
    """The stored instances that show any component among `records`, however deeply nested."""
    pending = [record for record in records if record.type == "COMPONENT"]
    seen, found = set(pending), dict[Record, None]()
    while pending:
        for user in document.users(pending.pop().id):
            if user.type == "INSTANCE":
                found[user] = None
                around = [each for each in user.ancestors() if each.type == "COMPONENT" and each not in seen]
                seen.update(around)
                pending += around
    return list(found)


def rekey(document: Document, owner: Record, old: str, new: str | None) -> None:
    """Follow a renamed or deleted property in the layers that use it and the instances that set it."""
    if old == new:
        return

    def renamed(props: Props) -> Props:
        result = dict(props)
        if old in props.get("propertyValues", ()):
            pairs = ((new if key == old else key, value) for key, value in props["propertyValues"].items())
            result["propertyValues"] = {key: value for key, value in pairs if key is not None}
        if old in props.get("propertyReferences", {}).values():
            links = ((field, new if key == old else key) for field, key in props["propertyReferences"].items())
            result["propertyReferences"] = {field: key for field, key in links if key is not None}
        if "overridesByPath" in props:
            result["overridesByPath"] = {path: renamed(layer) for path, layer in props["overridesByPath"].items()}
        return result

    layers = list(owner.subtree())
    for record in (*layers, *dependents(document, layers)):
        if record.id not in document.records:
            continue
        document.replace_props(record, renamed(record.props))
        if record.type == "SLOT" and "slotContentId" not in record.props.get("propertyReferences", ()):
            document.retype(record, "FRAME", record.props)
        for holder in record.contents:
            path, separator, key = holder.props["slotKey"].rpartition(";")
            if key == old and new is None:
                document.remove(holder)
            elif key == old:
                document.set(holder, {"slotKey": f"{path}{separator}{new}"})


def used_definitions(variant: Record) -> dict[str, Props]:
    used = {key for each in variant.subtree() for key in each.props.get("propertyReferences", {}).values()}
    return {key: definition for key, definition in definitions_of(variant).items() if key in used}


def move(document: Document, record: Record, parent: Record, index: int | None = None) -> None:
    """`Document.move`, where a variant takes along the properties that its layers use."""
    if record.type == "COMPONENT" and property_owner(record) not in (record, parent):
        document.set(record, {"propertyDefinitions": used_definitions(record)})
    move_keeping_fixed(document, record, parent, index)
    join_set(document, record)


def join_set(document: Document, record: Record) -> None:
    """A new variant's properties go up to its set. Those of one name and type become one."""
    owner = property_owner(record)
    if owner is record or not (own := record.props.get("propertyDefinitions")):
        return
    gathered = dict(owner.props.get("propertyDefinitions", {}))
    keys = {(key.partition("#")[0], each["type"]): key for key, each in gathered.items()}
    for key, definition in own.items():
        kept = key if key in gathered else keys.get((key.partition("#")[0], definition["type"]), key)
        gathered.setdefault(kept, definition)
        rekey(document, record, key, kept)
    document.set(record, {"propertyDefinitions": {}})
    document.set(owner, {"propertyDefinitions": gathered})
