"""`search_design_system`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal, NamedTuple

from opencore import FigmaAPI, InvalidValueError, NotFoundError, Param, ToolContext
from opencore.document import Record, kinds, node_types, value_of
from opencore.errors import show
from opencore_figma_tools.common import FileKey, check_file, figma_tool

_ENTITIES = ("component", "variable", "style")
_MAX_MATCHES = 25
_LONGEST_DESCRIPTION = 300
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WORD = re.compile(r"[^\W_]+")


def _in_any_case() -> object:
    """Annotations are evaluated on the tool's first use, so pydantic loads no sooner."""
    from pydantic import BeforeValidator

    return BeforeValidator(kinds.choice(*_ENTITIES))


@dataclass
class Query:
    entity: Annotated[Literal["component", "variable", "style"], _in_any_case()]
    query: str


class _Asset(NamedTuple):
    entity: str
    fields: dict[str, Any]
    context: str
    """Further text that it can be found by."""


@figma_tool(mutates=False)
def search_design_system(
    figma: FigmaAPI,
    ctx: ToolContext,
    file_key: FileKey = None,
    queries: list[Query] | None = None,
    query: Annotated[str | None, Param("In place of queries")] = None,
    components: Annotated[bool, Param(name="includeComponents")] = True,
    variables: Annotated[bool, Param(name="includeVariables")] = True,
    styles: Annotated[bool, Param(name="includeStyles")] = True,
    library_keys: Annotated[list[str] | None, Param("File names", name="includeLibraryKeys")] = None,
    disable_code_connect: Annotated[bool | None, Param(name="disableCodeConnect")] = None,
) -> dict[str, Any]:
    """Find components, variables and styles in the file and its libraries. Every word must match; "" lists all. \
Keys feed import…ByKeyAsync."""
    check_file(ctx, file_key)
    if (query is None) == (not queries):
        raise InvalidValueError('Give either queries, such as [{"entity": "component", "query": "button"}], or query.')
    assets = _catalogue(figma, ctx, library_keys or [])
    included = dict(zip(_ENTITIES, (components, variables, styles), strict=True))
    assets = [each for each in assets if included[each.entity]]
    if queries:
        return {"results": [vars(each) | _matches(assets, each.entity, each.query) for each in queries]}
    found: dict[str, Any] = {}
    for entity in _ENTITIES:
        found |= _matches(assets, entity, query or "")
    return found


def _catalogue(figma: FigmaAPI, ctx: ToolContext, wanted: list[str]) -> list[_Asset]:
    own = ctx.session.path
    libraries = {each.path: each for each in ctx.workspace.libraries() if each.path and each.path != own}
    names = {path: {path.stem, path.name} if path else {"Untitled"} for path in (own, *libraries)}
    known = {name for each in names.values() for name in each}
    for name in set(wanted) - known:
        raise NotFoundError(f"There is no library {show(name)}. There are: {', '.join(sorted(known))}.")
    assets: list[_Asset] = []
    for path in (path for path in names if not wanted or names[path].intersection(wanted)):
        if path is None or path == own:
            assets += _assets(figma, own.stem if own else "Untitled", local=True)
        else:
            with libraries[path].read(actor=ctx.actor) as library:
                assets += _assets(library, path.stem, local=False)
    # What was imported from a library is in both files, under one key. The library's entry stands.
    return list({each.fields.get("componentKey") or each.fields["key"]: each for each in assets}.values())


def _assets(figma: FigmaAPI, library: str, *, local: bool) -> Iterator[_Asset]:
    document = figma.document
    components = (document.records[id] for id in document.components)
    published = (each.parent if each.parent and each.parent.type == "COMPONENT_SET" else each for each in components)
    for record in (*dict.fromkeys(published), *document.assets.subtree()):
        if not _is_deleted(record) and (local or not _private(record)) and (asset := _asset(figma, record)):
            fields = {"name": _name(record), **asset.fields, "libraryName": library}
            if (description := value_of(record.props, "description")) or asset.entity == "component":
                cut = "…" if len(description) > _LONGEST_DESCRIPTION else ""
                fields["description"] = description[:_LONGEST_DESCRIPTION] + cut
            yield _Asset(
                asset.entity, fields | {"id": record.id} if local else fields, f"{asset.context} {description}"
            )


def _is_deleted(record: Record) -> bool:
    """What was deleted stays in the file for the layers that use it, and a component goes to a hidden page."""
    lineage = (record, *record.ancestors())
    is_hidden = any(value_of(each.props, "internal") for each in lineage)
    is_imported = any(value_of(each.props, "remote") for each in lineage)
    return any(value_of(each.props, "deleted") for each in lineage) or (is_hidden and not is_imported)


def _private(record: Record) -> bool:
    """What Figma does not publish: imported assets, hidden variables, and names that begin with `.` or `_`."""
    owners = [record, record.parent] if record.type == "VARIABLE" and record.parent else [record]
    return value_of(record.props, "remote") or any(
        value_of(each.props, "hiddenFromPublishing") or _name(each).startswith((".", "_")) for each in owners
    )


def _asset(figma: FigmaAPI, record: Record) -> _Asset | None:
    if record.type in node_types.COMPONENTS:
        variants = (
            " ".join(_name(each) for each in record.children if not _is_deleted(each))
            if record.type == "COMPONENT_SET"
            else ""
        )
        fields = {"assetType": record.type.lower(), "componentKey": figma.node(record.id).key}
        return _Asset("component", fields, variants)
    if record.type in node_types.STYLES:
        kind = "FILL" if record.type == "PAINT_STYLE" else record.type.removesuffix("_STYLE")
        return _Asset("style", {"styleType": kind, "key": figma.style(record.id).key}, kind)
    if record.type == "VARIABLE" and record.parent is not None:
        kind, collection = value_of(record.props, "resolvedType"), _name(record.parent)
        variable = {
            "variableType": kind,
            "variableSetKey": figma.variables.collection(record.parent.id).key,
            "key": figma.variables.variable(record.id).key,
            "scopes": value_of(record.props, "scopes"),
            "variableCollectionName": collection,
        }
        return _Asset("variable", variable, f"{kind} {collection}")
    return None


def _name(record: Record) -> str:
    return str(value_of(record.props, "name"))


def _matches(assets: list[_Asset], entity: str, query: str) -> dict[str, Any]:
    words = _words(query)
    ranked = [(rank, each.fields) for each in assets if each.entity == entity and (rank := _rank(each, words))]
    ranked.sort(key=lambda pair: (-pair[0], len(pair[1]["name"]) if words else 0))
    found: dict[str, Any] = {f"{entity}s": [fields for _, fields in ranked[:_MAX_MATCHES]]}
    if len(ranked) > _MAX_MATCHES:
        found[f"{entity}sOmitted"] = f"{len(ranked) - _MAX_MATCHES} more. Add words to the query."
    return found


def _words(text: str) -> list[str]:
    """A plural finds the singular, and `IconButton` is `icon-button`."""
    words = _WORD.findall(_CAMEL_HUMP.sub(" ", text).casefold())
    return [word.removesuffix("s") if len(word) > 3 else word for word in words]


def _rank(asset: _Asset, words: list[str]) -> int:
    """0 unless every word matches. A whole word of the name counts most, and the context least."""
    name, context = _words(asset.fields["name"]), " ".join(_words(asset.context))
    scores = [3 if word in name else 2 if word in "".join(name) else int(word in context) for word in words]
    return 1 + sum(scores) if all(scores) else 0
