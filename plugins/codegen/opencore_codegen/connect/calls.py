"""Turns mapped instances into calls of the project's own components."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import PurePosixPath

from opencore import FigmaAPI, FileError, RefusedError, ToolContext
from opencore.document import Record, value_of
from opencore.files import read_text
from opencore_codegen.connect.arguments import arguments_for
from opencore_codegen.connect.instances import Property, layers_in, properties_of
from opencore_codegen.connect.mappings import Mapping, Mappings
from opencore_codegen.connect.templates import run_templates
from opencore_codegen.connect.typescript import Interface, interface_of
from opencore_codegen.css.layer import CssLayer
from opencore_codegen.css.layout import Placement
from opencore_codegen.hooks import Child
from opencore_codegen.naming import Names
from opencore_codegen.reading.element import LayerElement, ProjectImport
from opencore_codegen.reading.reader import Reader
from opencore_codegen.semantics.roles import component_of, family_of
from opencore_codegen.spelling import js_string

_SCRIPTS = (".ts", ".tsx", ".js", ".jsx", ".mjs")
_IMPORTED = re.compile(r"import\s+(.*?)\s+from", re.DOTALL)


class Connector:
    def __init__(self, ctx: ToolContext, mappings: Mappings, label: str, names: Names) -> None:
        self._ctx, self._mappings, self._label, self._names = ctx, mappings, label, names
        self._by_family: dict[Record, Mapping | None] = {}
        self._interfaces: dict[Mapping, Interface | None] = {}
        self._local_names: dict[tuple[str, str], str] = {}
        self._pending: list[tuple[LayerElement, Record]] = []
        self.is_used = False

    def mapping_of(self, figma: FigmaAPI, record: Record) -> Mapping | None:
        family = family_of(figma.document, record) if record.type in ("INSTANCE", "COMPONENT") else None
        if family and family not in self._by_family:
            self._by_family[family] = next(
                (each for each in self._mappings.of(figma, family) if each.is_for(self._label)), None
            )
        return self._by_family[family] if family else None

    def is_connected(self, layer: CssLayer) -> bool:
        return self.mapping_of(layer.figma, layer.record) is not None

    def element(self, layer: CssLayer, placed: Placement, reader: Reader) -> LayerElement:
        """The project's component may take no classes, so one that must be placed or sized lies in a box."""
        mapping, component = self.mapping_of(layer.figma, layer.record), component_of(layer.document, layer.record)
        assert mapping is not None
        assert component is not None
        self.is_used = True
        if mapping.template:
            self._pending.append((call := LayerElement("", kind="snippet"), layer.record))
        else:
            call = self._call(layer, mapping, reader)
        designed = zip(("width", "height"), layer.document.box(component)[2:], strict=True)
        own = {"flex-shrink", *(name for name, size in designed if abs(getattr(layer, name) - size) < 0.5)}
        style = {name: value for name, value in placed.style.items() if name not in own}
        if not style and not layer["variableModes"]:
            return call
        return LayerElement("div", {"display": "grid"} | placed.style, [call])

    def _call(self, layer: CssLayer, mapping: Mapping, reader: Reader) -> LayerElement:
        figma, interface = layer.figma, self._interface(mapping)
        properties = properties_of(figma, layer.record)
        texts = [each for each, _ in layers_in(figma, layer.record) if each.type == "TEXT"]
        words = value_of(figma.document.values(texts[0]), "characters") if len(texts) == 1 else None
        if words is not None and not any(each.type in ("TEXT", "SLOT") for each in properties.values()):
            properties["label" if interface and "label" in interface.props else "children"] = Property("TEXT", words)
        props, slots, unmatched = arguments_for(properties, interface)
        if isinstance(content := props.pop("children", None), str):
            slots["children"] = content
        for name in unmatched:
            reader.findings.approximate(
                layer, f"{mapping.component_name} has no prop for {js_string(name)}. A template can map it"
            )
        name, wanted = self._import(mapping, interface)
        call = LayerElement(name, kind="call", props=dict(props), values=dict(props), imports=[wanted])
        call.slots = {name: _content(content, reader) for name, content in slots.items()}
        return call

    def _interface(self, mapping: Mapping) -> Interface | None:
        if mapping not in self._interfaces:
            self._interfaces[mapping] = None
            with suppress(FileError, RefusedError):  # It may be in a package.
                source = read_text(self._ctx.workspace.locate(mapping.source))
                self._interfaces[mapping] = interface_of(
                    source, mapping.component_name, is_vue=mapping.source.endswith(".vue")
                )
        return self._interfaces[mapping]

    def _import(self, mapping: Mapping, interface: Interface | None) -> tuple[str, ProjectImport]:
        exported, dot, member = mapping.component_name.partition(".")
        if (exported, mapping.source) not in self._local_names:
            self._local_names[exported, mapping.source] = self._names.imported(exported)
        name, path = self._local_names[exported, mapping.source], PurePosixPath(mapping.source)
        is_default = interface.is_default_export if interface else path.suffix == ".vue"
        start = (
            f"import {name} from" if is_default else f"import {{ {exported}{f' as {name}' * (name != exported)} }} from"
        )
        if interface is None and (path.suffix not in (*_SCRIPTS, ".vue") or mapping.source[0] in "@~"):
            return name + dot + member, ProjectImport(f"{start} {js_string(mapping.source)};")
        module = path if path.suffix not in _SCRIPTS else path.parent if path.stem == "index" else path.with_suffix("")
        return name + dot + member, ProjectImport(start, str(module))

    def run_templates(self, reader: Reader) -> None:
        """All that are waiting, at once. What they nest may need another round."""
        while self._pending:
            waiting, self._pending = self._pending, []
            snippets = run_templates(
                reader.figma, self._ctx, [each for _, each in waiting], lambda each: self.mapping_of(reader.figma, each)
            )
            for (element, record), snippet in zip(waiting, snippets, strict=True):
                element.children = [each for part in snippet.parts for each in _content(part, reader)]
                element.imports = [ProjectImport(each) for each in snippet.imports]
                self._names.reserve(
                    name
                    for each in snippet.imports
                    for clause in _IMPORTED.findall(each)
                    for name in re.findall(r"\w+", clause)
                )
                mapping = self.mapping_of(reader.figma, record)
                if (
                    not snippet.imports
                    and mapping
                    and mapping.component_name
                    and (interface := self._interface(mapping))
                ):
                    element.imports = [self._import(mapping, interface)[1]]


def _content(content: str | Record, reader: Reader) -> list[Child]:
    if isinstance(content, str):
        return [content]
    return list(reader.part(content).children) if content.type == "SLOT" else [reader.part(content)]
