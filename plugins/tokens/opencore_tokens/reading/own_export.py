"""The groups that OpenCore's own export marks under `$extensions.opencore`."""

from __future__ import annotations

from opencore.document import DEFAULTS
from opencore_tokens.model import Collection, Report, Token
from opencore_tokens.reading import trees
from opencore_tokens.reading.trees import Tree

_PROPERTIES = ("scopes", "codeSyntax", "hiddenFromPublishing")


def read(tree: Tree, report: Report) -> tuple[list[Collection], Tree]:
    """Their collections, and the rest of the tree."""
    groups = {name: each for name, each in tree.items() if _is_marked(each)}
    collections: dict[str, Collection] = {}
    for name, group in groups.items():
        about = trees.extension(group, "opencore", "collection")
        modes = [str(each) for each in about["modes"]] if isinstance(about.get("modes"), list) else []
        collections[name] = Collection(
            str(about.get("name", name)),
            modes or [""],
            [],
            extends=str(about.get("extends", "")),
            hidden=bool(about.get("hiddenFromPublishing")),
        )
    for path, node, type in trees.entries(groups, report):
        collection, styles = collections[path[0]], trees.extension(groups[path[0]], "opencore").get("styles")
        token = trees.token_of(path, node, type)
        token.exported = trees.extension(node, "opencore") | ({"styles": styles} if styles else {})
        token.name = str(token.exported.get("name", "/".join(path[1:]).removesuffix("/$root")))
        token.properties = {name: token.exported.get(name, DEFAULTS[name]) for name in _PROPERTIES}
        _take_modes(token, collection, trees.with_references(trees.extension(node, "opencore", "modes")), report)
        collection.tokens.append(token)
    _name_overrides(list(collections.values()))
    return list(collections.values()), {name: each for name, each in tree.items() if name not in groups}


def _is_marked(group: object) -> bool:
    return not trees.extension(group, "opencore").keys().isdisjoint(("collection", "styles"))


def _take_modes(token: Token, collection: Collection, given: Tree, report: Report) -> None:
    value, first = token.value(""), collection.modes[0]
    if collection.extends:
        token.values = given or {first: value}
        return
    if given.get(first, value) != value:
        report.note(f'"$value" and the mode {first} disagree, and "$value" counts', token.key)
    collection.modes += [each for each in given if each not in collection.modes]
    token.values = {mode: given.get(mode, value) for mode in collection.modes} | {first: value}


def _name_overrides(collections: list[Collection]) -> None:
    """An extension's token has the path of its variable, whose true name only the parent's token has."""
    names: dict[str, dict[str, str]] = {}
    for collection in collections:
        inherited = names.get(collection.extends, {})
        for token in collection.tokens:
            token.name = inherited.get(token.key.partition(".")[2], token.name)
        names[collection.name] = inherited | {each.key.partition(".")[2]: each.name for each in collection.tokens}
