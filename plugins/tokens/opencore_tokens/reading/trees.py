"""Groups and tokens in JSON: the W3C format's `$value`, and the plain `value` of Tokens Studio and Style Dictionary."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from opencore.document import Props
from opencore.errors import FileError, LimitError, show
from opencore_tokens.model import Report, Token, legal_name, squeezed

Tree = dict[str, Any]

_GROUP_KEYS = ("type", "description", "comment")
_FIGMA_PROPERTIES = ("scopes", "codeSyntax", "hiddenFromPublishing")
_MOST_ENTRIES = 200_000
"""Groups that extend one another can multiply without end."""


def is_token(node: Any) -> bool:
    if not isinstance(node, dict):
        return False
    if "$value" in node or isinstance(node.get("$ref"), str):
        return True
    inner = node.get("value")  # A group may have a member that is called value.
    return "value" in node and not (
        isinstance(inner, dict) and is_token(inner) and inner.keys().isdisjoint(("unit", "$ref"))
    )


def member(node: Any, *path: str) -> Any:
    for key in path:
        node = node.get(key) if isinstance(node, dict) else None
    return node


def extension(node: Any, *path: str) -> Tree:
    found = member(node, "$extensions", *path)
    return found if isinstance(found, dict) else {}


def figma_mode(tree: Tree) -> str:
    """Figma exports a file for each mode."""
    return str(member(tree, "$extensions", "com.figma.modeName") or "")


def key_of_pointer(pointer: str) -> str:
    parts = unquote(pointer.partition("#")[2]).split("/")[1:]
    return ".".join(part.replace("~1", "/").replace("~0", "~") for part in parts)


def tokens_in(tree: Tree, report: Report) -> list[Token]:
    """Each with its value under the mode `""`, and those of any other modes that it names itself."""
    return [token_of(path, node, type) for path, node, type in entries(tree, report)]


def entries(tree: Tree, report: Report) -> Iterator[tuple[tuple[str, ...], Tree, str]]:
    """The path, the object and the type, own or inherited, of each token."""
    pending: list[tuple[tuple[str, ...], Any, str]] = [((), tree, "")]
    for _ in range(_MOST_ENTRIES):
        if not pending:
            return
        path, node, type = pending.pop()
        if not isinstance(node, dict):
            if path[-1] not in _GROUP_KEYS:
                report.skip('it is not in an object with "$value"', ".".join(path))
            continue
        node = _extended(tree, node, path, ())
        type = next((node[key] for key in ("$type", "type") if isinstance(node.get(key), str)), type)
        if path and is_token(node):
            yield path, node, type
            children = [key for key in node if key[:1] != "$" and key != "value" and _holds_tokens(node, key)]
        else:
            children = [key for key in node if key[:1] != "$" or key == "$root"]
        pending += [((*path, key), node[key], type) for key in reversed(children)]
    raise LimitError(f"The file has more than {_MOST_ENTRIES:,} tokens and groups. Import it in parts.")


def _holds_tokens(token: Tree, key: str) -> bool:
    """The format forbids tokens inside a token, and files have them all the same."""
    return isinstance(token[key], dict) and ("$value" in token or is_token(token[key])) and key != "original"


def _extended(tree: Tree, group: Tree, path: tuple[str, ...], seen: tuple[str, ...]) -> Tree:
    if not isinstance(reference := group.get("$extends"), str):
        return group
    key = key_of_pointer(reference) if reference.startswith("#") else reference.strip("{}")
    name, base = ".".join(path), member(tree, *key.split("."))
    if key in seen or f"{name}.".startswith(f"{key}."):
        raise FileError(f"The group {show(name)} extends {show(key)}, which is circular. Remove one $extends.")
    if not isinstance(base, dict) or is_token(base):
        raise FileError(f"The group {show(name)} extends {show(key)}, and there is no such group.")
    return dict(_merged(_extended(tree, base, tuple(key.split(".")), (*seen, key)), group))


def _merged(base: Any, own: Any) -> Any:
    if not isinstance(base, dict) or not isinstance(own, dict) or is_token(own) or is_token(base):
        return own
    return base | {key: _merged(base.get(key), each) for key, each in own.items()}


def token_of(path: tuple[str, ...], node: Tree, type: str) -> Token:
    key = ".".join(path)
    value = with_references(node.get("$value", node.get("value", node)))
    if change := extension(node, "studio.tokens", "modify"):
        value = {"$modify": change, "color": value}
    elif "alpha" in node and squeezed(type) == "color":
        value = {"$modify": {"type": "alpha", "value": node["alpha"]}, "color": value}
    if target := extension(node, "com.figma.aliasData"):
        name = str(target.get("targetVariableName")).replace("/", ".")
        value = {
            "$alias": [f"{target.get('targetVariableSetName')}.{name}", *[name] * (name != key)],
            "fallback": value,
        }
    extensions = extension(node)
    properties: Props = {
        name: extensions[f"com.figma.{name}"] for name in _FIGMA_PROPERTIES if f"com.figma.{name}" in extensions
    }
    return Token(
        key,
        "/".join(legal_name(part).removeprefix("--") for part in path if part != "$root") or "root",
        {"": value} | with_references(extension(node, "mode")),
        squeezed(str(extensions.get("com.figma.type", type))),
        str(next((node[each] for each in ("$description", "description", "comment") if node.get(each)), "")),
        properties,
    )


def with_references(value: Any) -> Any:
    """JSON pointers become references in braces."""
    if isinstance(value, list):
        return [with_references(each) for each in value]
    if not isinstance(value, dict):
        return value
    if isinstance(value.get("$ref"), str):
        return f"{{{key_of_pointer(value['$ref']) or value['$ref']}}}"
    return {name: with_references(each) for name, each in value.items()}
