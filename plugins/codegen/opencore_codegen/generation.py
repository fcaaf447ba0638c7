"""From nodes to the components and screens that a target writes."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from opencore import FigmaAPI, Node, NotFoundError, ToolContext
from opencore.document import Record
from opencore.errors import show
from opencore_codegen.components import finishing
from opencore_codegen.components.library import Library
from opencore_codegen.components.loops import make_loops
from opencore_codegen.connect.calls import Connector
from opencore_codegen.connect.mappings import Mappings
from opencore_codegen.hooks import CodeTarget, Component, Expression
from opencore_codegen.modules import Program
from opencore_codegen.naming import Names
from opencore_codegen.project import Project, Theme
from opencore_codegen.reading.assets import Assets
from opencore_codegen.reading.element import LayerElement
from opencore_codegen.reading.fonts import web_fonts
from opencore_codegen.reading.pictures import Pictures
from opencore_codegen.reading.reader import Reader
from opencore_codegen.semantics.naming import plain_name
from opencore_codegen.semantics.structure import keep_to_phrasing
from opencore_codegen.spelling import js_string, pascal
from opencore_codegen.targets.tailwind import Classes
from opencore_codegen.tokens.export import variable_rules
from opencore_codegen.tokens.names import TokenNames, name_of
from opencore_codegen.tokens.reserved import PREFIX


def targets(ctx: ToolContext) -> dict[str, CodeTarget]:
    return {name.lower(): each for name, each in ctx.registry.collect("opencore_code_targets", CodeTarget).items()}


def target_named(ctx: ToolContext, name: str) -> CodeTarget:
    known = targets(ctx)
    if name.lower() not in known:
        raise NotFoundError(f"There is no code target {show(name)}. There are: {', '.join(known)}.")
    return known[name.lower()]


class Generation:
    """With a `folder`, the code is for files there. Without one it is a reply, which names its layers."""

    def __init__(
        self,
        figma: FigmaAPI,
        ctx: ToolContext,
        target: CodeTarget,
        assets: Assets,
        folder: Path | None,
        *,
        connect: bool = True,
    ) -> None:
        self._ctx, self._target, self._folder, self.assets = ctx, target, folder, assets
        self._is_inline = target.components == "inline"
        project = Project(ctx)
        theme = Theme() if self._is_inline else project.theme()
        is_prefixed = any(each.startswith(f"--{PREFIX}-") for each in theme.defined)
        self.names = TokenNames(figma.document, tailwind=is_prefixed, defined=theme.defined)
        self.theme, self._identifiers = theme, Names()
        self._classes = Classes(theme.keys, scale=folder is not None and "--spacing" not in theme.defined)
        mappings = Mappings(ctx, project) if connect and not self._is_inline else None
        connector = Connector(ctx, mappings, target.name, self._identifiers) if mappings else None
        self.reader = Reader(figma, self.names, Pictures(assets, embed_shapes=self._is_inline), connector)
        self._connector, self._constants = connector, finishing.Constants(assets, self._identifiers)
        self.lacking_fonts: list[str] = []
        self._urls: dict[str, str] = {}

    @property
    def has_connections(self) -> bool:
        return self._connector is not None and self._connector.is_used

    def program(self, nodes: Sequence[Node], subjects: Sequence[Record] = ()) -> Program:
        """Each node becomes a screen. `subjects` are components to define, whether or not a screen uses them."""
        roots = [self.reader.screen(node.record) for node in nodes]
        # The project's own components take no classes from us.
        roots = [
            each if each.kind == "element" else LayerElement("div", children=[each], name=each.name) for each in roots
        ]
        program = Program(self._target, self._classes, self._ctx.root, self._folder)
        if not self._is_inline:
            library = Library(self.reader, self._identifiers, self._classes, self._prepare, self._is_exported)
            library.build(
                roots, [each for each in subjects if self.reader.is_component(each)], whole=self._folder is not None
            )
            program.components, program.ids = library.components, library.ids
        for root, node in zip(roots, nodes, strict=True):
            label = (
                plain_name(self.reader.roles.names(self.reader.layer(node.record))[0])
                if node.kind == "COMPONENT"
                else root.name
            )
            suffix = "Preview" if node.kind in ("INSTANCE", "COMPONENT", "COMPONENT_SET") else "Screen"
            program.screens.append(Component(self._identifiers.component(label, "frame", suffix), root, is_screen=True))
        self._finish(program)
        return program

    def _is_exported(self, record: Record) -> bool:
        """A reply cannot know, and a folder has a file of its name."""
        if self._folder is None:
            return True
        is_component = record.type in ("COMPONENT", "COMPONENT_SET")
        name = pascal(plain_name(name_of(record)), "component" if is_component else "frame")
        return any((self._folder / f"{name}{suffix}{self._target.extension}").exists() for suffix in ("", "Screen"))

    def _prepare(self, element: LayerElement) -> None:
        if self._connector:
            self._connector.run_templates(self.reader)
        self._constants.apply(element)

    def _finish(self, program: Program) -> None:
        engine, fonts = self.reader.figma.document.services.text, self.reader.findings.fonts
        families = dict.fromkeys(family for family, _ in fonts)
        has_optical_sizes = any("opsz" in engine.axes(family) for family in families)
        has_modes = False
        for component in (*program.components.values(), *program.screens):
            assert isinstance(component.root, LayerElement)
            finishing.drop_hidden(component.root)
            keep_to_phrasing(component.root)
            finishing.share_type(component, fonts=families, has_optical_sizes=has_optical_sizes)
            has_modes |= any(name.startswith("data-") for each in component.root.walk() for name in each.attributes)
            if component.is_screen and not self._is_inline:
                make_loops(component.root, self._identifiers, self._classes, with_ids=self._folder is None)
        loaded = web_fonts(engine, fonts, self.assets, self._ctx.root, copy=self._is_inline or self._folder is not None)
        program.stylesheets, self.lacking_fonts = loaded.stylesheets, loaded.lacking
        undefined = {id for id in self.names.used if self.names.names[id] not in self.theme.defined}
        rules = variable_rules(self.names, undefined) if has_modes else []
        # In a layer, so that the project's own tokens win.
        layered = [
            "@layer design-modes {\n  " + "\n\n".join(rules).replace("\n", "\n  ").replace("\n  \n", "\n\n") + "\n}"
        ] * bool(rules)
        program.css = "\n\n".join([*loaded.faces, *layered])
        self._urls = {name: url for url, name in self._constants.by_url.items()}
        program.assets = {name: self._address(url) for name, url in self._urls.items()}
        if self._is_inline:
            self.assets.write(url for each in program.screens for url in finishing.urls_in(each.root))

    def write_assets(self, program: Program, components: Sequence[Component]) -> None:
        used = program.module([*program.used_by(components), *components]).assets
        self.assets.write(self._urls[name] for name in used)

    def _address(self, url: str) -> Expression:
        if self._folder is None or url.startswith("data:"):
            return Expression(js_string(url))
        return Expression(f"new URL({js_string(url if url[0] == '.' else f'./{url}')}, import.meta.url).href")
