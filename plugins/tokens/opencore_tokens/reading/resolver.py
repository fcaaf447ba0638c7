"""The W3C format's resolver: its sets are collections, and each modifier is one whose contexts are the modes."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from opencore.errors import FileError, show
from opencore_tokens.model import Collection, Report, Token
from opencore_tokens.reading import sets, trees
from opencore_tokens.reading.files import Files
from opencore_tokens.reading.trees import Tree


def read(files: Files, resolver: Tree, folder: Path, report: Report) -> list[Collection]:
    def followed(node: Any) -> Tree:
        if isinstance(reference := trees.member(node, "$ref"), str):
            file, _, pointer = reference.partition("#")
            if "://" in file:
                raise FileError(f"The resolver names the address {show(file)}. Save that file beside it.")
            parts = [each.replace("~1", "/") for each in pointer.split("/")[1:]]
            target = trees.member(files.tree(folder / file) if file else resolver, *parts)
            if not isinstance(target, dict):
                raise FileError(f"The resolver's $ref {show(reference)} leads nowhere.")
            return target | {key: each for key, each in node.items() if key != "$ref"}
        if not isinstance(node, dict):
            raise FileError(f"The resolver has {show(node)} in place of an object.")
        return node

    def tokens_of(sources: Any) -> list[Token]:
        found: dict[str, Token] = {}
        for source in map(followed, sources if isinstance(sources, list) else [sources]):
            is_set = isinstance(source.get("sources"), list)
            found |= {
                each.key: each for each in (tokens_of(source["sources"]) if is_set else trees.tokens_in(source, report))
            }
        return list(found.values())

    tokens: sets.Sets = {}
    steps: dict[str, dict[str, str]] = {}
    """For each set or modifier in order, the set of tokens that each context brings. The default one is first."""
    for entry in resolver["resolutionOrder"]:
        step = followed(entry)
        name = str(step.get("name") or str(entry.get("$ref", "Tokens")).rpartition("/")[2])
        contexts = step["contexts"] if isinstance(step.get("contexts"), dict) else {"": step.get("sources", [])}
        order = sorted(contexts, key=lambda context: context != step.get("default"))
        steps[name] = {context: f"{name}/{context}" for context in order}
        tokens |= {steps[name][context]: tokens_of(contexts[context]) for context in order}
    defaults = {name: next(iter(contexts.values())) for name, contexts in steps.items() if contexts}
    groups = {
        name: [sets.Theme(context, [*(defaults | {name: own}).values()], [own]) for context, own in contexts.items()]
        for name, contexts in steps.items()
        if "" not in contexts
    }
    return sets.by_themes(tokens, groups)
