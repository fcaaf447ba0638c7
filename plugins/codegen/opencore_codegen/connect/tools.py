"""Figma's five Code Connect tools, on mappings that are files in the project."""

from __future__ import annotations

import json
import re
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from opencore import FigmaAPI, InvalidValueError, OpenCoreError, Param, ToolContext, define_tool
from opencore.document import Record, value_of
from opencore.errors import show
from opencore_codegen.parameters import FileKey, Frameworks, Languages, NodeId, check_file, chosen_layers

if TYPE_CHECKING:
    from opencore_codegen.connect.mappings import Mapping, Mappings

_tool = partial(
    define_tool, category="code-connect", toolsets=["figma-skills"], document_parameter="fileKey", listed=False
)
_PROMPT = "Find each one's component in the project, and give the pairs to send_code_connect_mappings."


@dataclass
class NewMapping:
    nodeId: str
    source: str
    componentName: str
    label: str
    template: str = ""
    templateDataJson: str = ""


def _mappings(ctx: ToolContext, file_key: str | None) -> Mappings:
    from opencore_codegen.connect.mappings import Mappings
    from opencore_codegen.project import Project

    check_file(ctx, file_key)
    return Mappings(ctx, Project(ctx))


def _family(figma: FigmaAPI, record: Record) -> Record:
    from opencore_codegen.semantics.roles import family_of

    family = record if record.type == "COMPONENT_SET" else family_of(figma.document, record)
    if family is None:
        raise InvalidValueError(
            f"{record.id} is a {record.type.lower()}. Give a component, a component set or an instance."
        )
    return family


def _add(figma: FigmaAPI, ctx: ToolContext, mappings: Mappings, new: NewMapping) -> dict[str, str]:
    from opencore_codegen.connect.mappings import COMPONENT_NAME
    from opencore_codegen.connect.typescript import function_body

    family, template = _family(figma, figma.node(new.nodeId).record), new.template
    if not COMPONENT_NAME.fullmatch(new.componentName) or not new.source.strip() or not new.label.strip():
        raise InvalidValueError(
            "Give a label such as React, a source, and a componentName that is an identifier. "
            f"Got {show(new.componentName)}."
        )
    if template:
        template = _with_imports(template, new.templateDataJson)
        try:
            function_body(template)
        except InvalidValueError as error:
            raise InvalidValueError(f"The template cannot run: {error}.") from None
    source = new.source.strip().replace("\\", "/")
    if not re.match(r"[@~]|\w+://", source):
        path = ctx.workspace.locate(source)
        source = path.relative_to(ctx.root).as_posix()
        if path.suffix and not path.is_file():
            ctx.warnings.append(
                f"There is no file {source} under the root, so calls will use the design's property names."
            )
    stored = mappings.store(figma, family, new.label.strip(), new.componentName, source, template)
    return {"nodeId": family.id, "componentName": stored.component_name, "label": stored.label, "path": stored.origin}


def _with_imports(template: str, data: str) -> str:
    try:
        imports = json.loads(data or "{}").get("imports")
    except (ValueError, AttributeError):
        raise InvalidValueError('templateDataJson must be a JSON object, such as {"imports": []}.') from None
    return f"{template}\n;$exported = {{ imports: {json.dumps(imports)}, ...$exported }};" if imports else template


@_tool(writes_files=True)
def add_code_connect_map(
    figma: FigmaAPI,
    ctx: ToolContext,
    node_id: Annotated[str, Param("A component, a set or an instance", name="nodeId")],
    source: Annotated[str, Param("The component's file under the root, or its package")],
    component_name: Annotated[str, Param(name="componentName")],
    label: Annotated[str, Param("React, Vue, …")],
    template: Annotated[str, Param("As in a .figma.ts file")] = "",
    template_data: Annotated[str, Param(name="templateDataJson")] = "",
    file_key: FileKey = None,
    languages: Languages = None,
    frameworks: Frameworks = None,
) -> dict[str, str]:
    """Map a design component to the project's own, which generated code then imports and calls."""
    return _add(
        figma,
        ctx,
        _mappings(ctx, file_key),
        NewMapping(node_id, source, component_name, label, template, template_data),
    )


@_tool(writes_files=True)
def send_code_connect_mappings(
    figma: FigmaAPI,
    ctx: ToolContext,
    mappings: list[NewMapping],
    node_id: NodeId = None,
    file_key: FileKey = None,
    languages: Languages = None,
    frameworks: Frameworks = None,
) -> dict[str, Any]:
    """Add several Code Connect mappings. Those with an error are reported, and the others hold."""
    stored, added, errors = _mappings(ctx, file_key), [], []
    for each in mappings:
        try:
            added.append(_add(figma, ctx, stored, each))
        except OpenCoreError as error:
            errors.append({"nodeId": each.nodeId, "message": str(error)})
    return {"added": added, "errors": errors}


def _used(figma: FigmaAPI, node_id: str | None) -> list[tuple[Record, Record]]:
    """The instances and components in a node, each with its family. With no node, the document's components."""
    document = figma.document
    if not node_id:
        families = (_family(figma, document.records[id]) for id in document.components)
        return [(each, each) for each in dict.fromkeys(families) if not value_of(each.props, "deleted")]
    records = document.walk(figma.node(node_id).record)
    is_used = (
        each
        for each in records
        if each.type in ("COMPONENT", "COMPONENT_SET")
        or value_of(document.values(each), "componentId") in document.records
    )
    return [(each, _family(figma, each)) for each in is_used]


@_tool()
def get_code_connect_map(
    figma: FigmaAPI,
    ctx: ToolContext,
    node_id: Annotated[str | None, Param("Default: every component", name="nodeId")] = None,
    label: Annotated[str | None, Param(name="codeConnectLabel")] = None,
    file_key: FileKey = None,
    languages: Languages = None,
    frameworks: Frameworks = None,
) -> dict[str, Any]:
    """The Code Connect mappings of a node and of the instances in it, each with its code."""
    from opencore_codegen.connect.snippets import snippets

    mappings = _mappings(ctx, file_key)
    found: dict[Record, Mapping] = {}
    for record, family in _used(figma, node_id):
        if mapping := next((each for each in mappings.of(figma, family) if not label or each.is_for(label)), None):
            found[record] = mapping
    return {
        record.id: {"componentName": mapping.component_name, "source": mapping.source, "label": mapping.label} | code
        for (record, mapping), code in zip(found.items(), snippets(figma, ctx, mappings, found), strict=True)
    }


@_tool()
def get_code_connect_suggestions(
    figma: FigmaAPI,
    ctx: ToolContext,
    node_id: NodeId = None,
    exclude_prompt: Annotated[bool, Param(name="excludeMappingPrompt")] = False,
    file_key: FileKey = None,
    languages: Languages = None,
    frameworks: Frameworks = None,
) -> dict[str, Any]:
    """The components in a node that have no Code Connect mapping yet."""
    mappings, used = _mappings(ctx, file_key), dict[Record, list[str]]()
    for id in [node_id] if node_id else [each.id for each in chosen_layers(figma, None, "nodeId")]:
        for record, family in _used(figma, id):
            used.setdefault(family, []).extend([record.id] * (record.type == "INSTANCE"))
    components = [
        {
            "mainComponentNodeId": family.id,
            "name": value_of(family.props, "name"),
            "instanceCount": len(ids),
            "properties": _definitions(figma, family),
        }
        for family, ids in used.items()
        if not mappings.of(figma, family)
    ]
    return {"components": components} | ({"next": _PROMPT} if components and not exclude_prompt else {})


@_tool()
def get_context_for_code_connect(
    figma: FigmaAPI,
    ctx: ToolContext,
    node_id: NodeId = None,
    file_key: FileKey = None,
    languages: Languages = None,
    frameworks: Frameworks = None,
) -> dict[str, Any]:
    """A component's properties, texts and nested instances, to write its Code Connect template from."""
    from opencore_codegen.connect.instances import layers_in

    check_file(ctx, file_key)
    family = _family(figma, chosen_layers(figma, node_id, "nodeId")[0].record)
    variant = figma.wrap(family).default_variant.record if family.type == "COMPONENT_SET" else family
    layers = [(each, figma.document.values(each)) for each, _ in layers_in(figma, variant)]
    return {
        "nodeId": family.id,
        "name": value_of(family.props, "name"),
        "description": value_of(family.props, "description"),
        "properties": _definitions(figma, family),
        "texts": [
            {"name": value_of(values, "name"), "characters": value_of(values, "characters")}
            for each, values in layers
            if each.type == "TEXT"
        ],
        "instances": [
            {"name": value_of(values, "name"), "mainComponentNodeId": _family(figma, each).id}
            for each, values in layers
            if value_of(values, "componentId") in figma.document.records
        ],
    }


def _definitions(figma: FigmaAPI, family: Record) -> dict[str, Any]:
    from opencore_codegen.connect.instances import plain_key

    return {plain_key(key): dict(each) for key, each in figma.wrap(family).component_property_definitions.items()}
