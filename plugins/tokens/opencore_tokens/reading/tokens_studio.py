"""Tokens Studio's sets and themes, from its single file or its folder."""

from __future__ import annotations

import re

from opencore.errors import FileError, show
from opencore_tokens.model import Collection, Report
from opencore_tokens.reading import sets, trees
from opencore_tokens.reading.trees import Tree


def has_sets(tree: Tree) -> bool:
    """Whether the top level names sets. Without its own keys, the sign is that references leave that level out."""
    if "$themes" in tree or trees.member(tree, "$metadata", "tokenSetOrder"):
        return True
    groups = {name: each for name, each in tree.items() if name[:1] != "$"}
    if not groups or not all(isinstance(each, dict) and not trees.is_token(each) for each in groups.values()):
        return False
    referred = set(re.findall(r"\{([^{}.'\"]+)[.}]", str(groups)))
    if referred & groups.keys():
        return False
    inner = {name for each in groups.values() for name in each}
    return bool(referred & inner) or ("global" in groups and "'$value'" not in str(groups))


def read(tree: Tree, report: Report) -> list[Collection]:
    order = trees.member(tree, "$metadata", "tokenSetOrder")
    given = {name: each for name, each in tree.items() if name[:1] != "$"}
    listed = [each for each in map(str, order) if each in given] if isinstance(order, list) else []
    names = dict.fromkeys([*listed, *given])
    for name in (each for each in names if not isinstance(given[each], dict)):
        report.skip("it is no set of tokens", name)
    tokens = {name: trees.tokens_in(given[name], report) for name in names if isinstance(given[name], dict)}
    if not (themes := tree.get("$themes")):
        return sets.without_themes(tokens, {name: trees.figma_mode(given[name]) for name in tokens})
    groups: dict[str, list[sets.Theme]] = {}
    for theme in themes if isinstance(themes, list) else [themes]:
        chosen, name = trees.member(theme, "selectedTokenSets"), trees.member(theme, "name")
        if not isinstance(chosen, dict) or not name:
            raise FileError(f"$themes must list objects with a name and selectedTokenSets, and has {show(theme)}.")
        for missing in (each for each, status in chosen.items() if each not in tokens and status != "disabled"):
            report.note(f"The theme {show(name)} names a set that is not there", missing)
        source, enabled = ([each for each in tokens if chosen.get(each) == status] for status in ("source", "enabled"))
        group = groups.setdefault(str(theme.get("group") or "Theme"), [])
        if any(each.name == str(name) for each in group):
            raise FileError(f"Two themes of one group are named {show(name)}. Rename one.")
        group.append(sets.Theme(str(name), source + enabled, enabled))
    return sets.by_themes(tokens, groups)
