"""From a path or a text to collections of tokens."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import NamedTuple

from opencore import ToolContext
from opencore.errors import FileError
from opencore_tokens.model import Collection, Report
from opencore_tokens.reading import own_export, resolver, sets, stylesheet, tokens_studio, trees
from opencore_tokens.reading.files import Files

_STUDIO_FILES = ("$themes.json", "$metadata.json")


class TokenSource(NamedTuple):
    collections: list[Collection]
    css: str = ""
    """The text, where it was a style sheet."""


def read_source(ctx: ToolContext, source: str, report: Report) -> TokenSource:
    files, text = Files(ctx, report), source.lstrip("\ufeff \t\r\n")
    is_text = "{" in text or "\n" in text.strip() or text.startswith("--")
    path = ctx.workspace.root if is_text else ctx.workspace.locate(source.strip())
    name = "The text" if is_text else path.name
    if not is_text and (path.is_dir() or path.name in _STUDIO_FILES):
        found = TokenSource(_read_folder(files, path if path.is_dir() else path.parent, report))
    else:
        text = text if is_text else files.text(path)
        if text.lstrip().startswith("{") or (not is_text and path.suffix.lower() in (".json", ".tokens")):
            found = TokenSource(_read_json(files, files.parse(text, name), path if is_text else path.parent, report))
        else:
            found = TokenSource(stylesheet.read(text, report), text)
    if not any(each.tokens for each in found.collections):
        advice = 'In JSON a token is an object with "$value" or "value". In CSS it is a --property in :root or @theme.'
        raise FileError(" ".join([f"{name} holds no tokens. {advice}", *report.warnings()[:3]]))
    return found


def _read_json(files: Files, tree: trees.Tree, folder: Path, report: Report) -> list[Collection]:
    if isinstance(tree.get("resolutionOrder"), list):
        return resolver.read(files, tree, folder, report)
    if tokens_studio.has_sets(tree):
        return tokens_studio.read(tree, report)
    exported, rest = own_export.read(tree, report)
    mode = trees.figma_mode(rest)
    collection = sets.of_one_set("", trees.tokens_in(rest, report), mode)
    collection.is_one_mode_of_many = bool(mode)
    return [*exported, collection]


def _read_folder(files: Files, folder: Path, report: Report) -> list[Collection]:
    paths = files.under(folder)
    if len(resolvers := [each for each in paths if each.name.endswith("resolver.json")]) > 1:
        raise FileError(f"{folder.name} holds several resolvers. Import one, such as {resolvers[0].name}.")
    if resolvers or len(paths) == 1:
        path = (resolvers or paths)[0]
        return _read_json(files, files.tree(path), path.parent, report)
    names = {path: path.relative_to(folder).with_suffix("").as_posix() for path in paths}
    if not any(path.name in _STUDIO_FILES for path in paths):
        short = Counter(name.removesuffix(".tokens") for name in names.values())
        names = {
            path: stem if short[stem := name.removesuffix(".tokens")] == 1 else name for path, name in names.items()
        }
    return tokens_studio.read({name: files.json(path) for path, name in names.items()}, report)
