"""The code of single mapped instances, for `get_code_connect_map`."""

from __future__ import annotations

from typing import Any

from opencore import FigmaAPI, ToolContext
from opencore.document import Record
from opencore_codegen.components.finishing import drop_hidden
from opencore_codegen.connect.calls import Connector
from opencore_codegen.connect.mappings import Mapping, Mappings
from opencore_codegen.hooks import Component
from opencore_codegen.modules import Program
from opencore_codegen.naming import Names
from opencore_codegen.reading.assets import Assets
from opencore_codegen.reading.pictures import Pictures
from opencore_codegen.reading.reader import Reader
from opencore_codegen.targets import react, vue
from opencore_codegen.targets.tailwind import Classes
from opencore_codegen.tokens.names import TokenNames


def snippets(
    figma: FigmaAPI, ctx: ToolContext, mappings: Mappings, found: dict[Record, Mapping]
) -> list[dict[str, Any]]:
    """Nothing is written, so a nested icon comes as a data URL."""
    pictures, results = Pictures(Assets(ctx, "design-assets"), embed_shapes=False), {}
    program = Program(react.TARGET, Classes({}, scale=False), ctx.root, ctx.root)
    for label in {each.label.lower() for each in found.values()}:
        connector = Connector(ctx, mappings, label, Names())
        reader = Reader(figma, TokenNames(figma.document), pictures, connector)
        elements = {
            record: reader.part(figma.wrap(record).default_variant.record if record.type == "COMPONENT_SET" else record)
            for record, mapping in found.items()
            if mapping.is_for(label)
        }
        connector.run_templates(reader)
        for record, element in elements.items():
            call = element.layers()[0] if element.kind == "element" else element
            drop_hidden(call)
            module = program.module([Component("", call, is_screen=True)])
            text = (vue if label == "vue" else react).markup_of(module)
            results[record] = {"snippet": text, "snippetImports": module.project_imports}
    return [results[each] for each in found]
