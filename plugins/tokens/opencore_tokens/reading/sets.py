"""Sets of tokens, and the themes that choose among them, as collections and modes."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from opencore_tokens.model import Collection, Token

Sets = dict[str, list[Token]]

_DEFAULT_MODE = re.compile("light|default", re.IGNORECASE)


class Theme(NamedTuple):
    name: str
    active: list[str]
    """Sets, of which a later one overrides an earlier one."""
    own: list[str]
    """Those that it is about. The others are there to be referred to."""


def of_one_set(name: str, tokens: list[Token], mode: str = "") -> Collection:
    """Tokens may name further modes themselves."""
    named = list(dict.fromkeys(each for token in tokens for each in token.values if each))
    if not named:
        return Collection(name, [mode], [replace(each, values={mode: each.value("")}) for each in tokens])
    default = next((each for each in named if all(token.value(each) == token.value("") for token in tokens)), "Default")
    modes = list(dict.fromkeys([default, *named]))
    return Collection(name, modes, [replace(each, values={m: each.value(m) for m in modes}) for each in tokens])


def by_themes(sets: Sets, groups: dict[str, list[Theme]]) -> list[Collection]:
    """Each group of themes is a collection. A token goes to the group that has the most to say about it."""
    merged = {name: [_merged(sets, theme.active) for theme in themes] for name, themes in groups.items()}
    claims: dict[str, tuple[tuple[bool, bool], str]] = {}
    for name, themes in groups.items():
        own = {token.key for theme in themes for each in theme.own for token in sets[each]}
        for key in dict.fromkeys(key for tokens in merged[name] for key in tokens):
            claim = key in own, len({id(tokens.get(key)) for tokens in merged[name]}) > 1
            is_shared = not claim[0] and not all(key in tokens for tokens in merged[name])
            if any(claim) and not is_shared and (key not in claims or claim >= claims[key][0]):
                claims[key] = claim, name
    collections = []
    for name, themes in groups.items():
        by_mode = {theme.name: tokens for theme, tokens in zip(themes, merged[name], strict=True)}
        collections.append(_with_modes(name, by_mode, {key for key, (_, owner) in claims.items() if owner == name}))
    rest = {name: [each for each in tokens if each.key not in claims] for name, tokens in sets.items()}
    used = {each for themes in groups.values() for theme in themes for each in theme.active}
    # Where sets that no theme tells apart have the same token, one that is in use wins.
    winners = _merged(rest, sorted(rest, key=used.__contains__))
    return [*_by_folder({name: [t for t in each if winners[t.key] is t] for name, each in rest.items()}), *collections]


def without_themes(sets: Sets, mode_names: dict[str, str]) -> list[Collection]:
    """Sets that give values to the same tokens, as light and dark do, are the modes of one collection."""
    rivals: list[tuple[set[str], list[str]]] = []
    for name, tokens in sets.items():
        keys, names = {each.key for each in tokens}, [name]
        for other in [each for each in rivals if not keys.isdisjoint(each[0])]:
            rivals.remove(other)
            keys, names = keys | other[0], other[1] + names
        rivals.append((keys, names))
    collections = _by_folder({names[0]: sets[names[0]] for _, names in rivals if len(names) == 1})
    for number, (keys, names) in enumerate((each for each in rivals if len(each[1]) > 1), 1):
        labels = [mode_names.get(each) or each.rpartition("/")[2] for each in names]
        modes = dict(zip(labels if len(set(labels)) == len(names) else names, names, strict=True))
        order = sorted(modes, key=lambda mode: (-len(sets[modes[mode]]), not _DEFAULT_MODE.search(mode)))
        folder = {each.rpartition("/")[0] for each in names}
        name = (folder.pop() if len(folder) == 1 else "") or ("Theme" if number == 1 else f"Theme {number}")
        if any(each.name == name for each in collections):
            name = f"{name} modes {number}"
        collections.append(_with_modes(name, {mode: _merged(sets, [modes[mode]]) for mode in order}, keys))
    return collections


def _merged(sets: Sets, names: list[str]) -> dict[str, Token]:
    return {token.key: token for name in names for token in sets[name]}


def _with_modes(name: str, by_mode: dict[str, dict[str, Token]], keys: set[str]) -> Collection:
    """A mode that lacks a token takes its first value."""
    tokens = []
    for key in dict.fromkeys(key for each in by_mode.values() for key in each if key in keys):
        first = next(each[key] for each in by_mode.values() if key in each)
        tokens.append(replace(first, values={mode: each.get(key, first).value("") for mode, each in by_mode.items()}))
    return Collection(name, list(by_mode), tokens)


def _by_folder(sets: Sets) -> list[Collection]:
    """`core/color` and `core/size` are one collection."""
    folders: Sets = {}
    for name, tokens in sets.items():
        folders.setdefault(name.partition("/")[0], []).extend(tokens)
    return [of_one_set(name, tokens) for name, tokens in folders.items()]
