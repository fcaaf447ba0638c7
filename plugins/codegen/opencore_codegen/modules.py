"""Puts components into modules, each with the imports and constants that it needs."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from os.path import relpath
from pathlib import Path

from opencore_codegen.hooks import ClassNames, CodeTarget, Component, Element, Expression, Import, Module
from opencore_codegen.reading.element import LayerElement, ProjectImport
from opencore_codegen.spelling import js_string

_WORD = re.compile(r"\w+")
_NAMED_IMPORT = re.compile(r"""import\s*\{([^}]*)\}\s*from\s*["']([^"']+)["'];?""")


@dataclass
class Program:
    """Plain data, since a capped reply is written after the call has ended."""

    target: CodeTarget
    classes: ClassNames
    root: Path
    folder: Path | None
    screens: list[Component] = field(default_factory=list)
    components: dict[str, Component] = field(default_factory=dict)
    """Each comes after those that it calls."""
    ids: dict[str, str] = field(default_factory=dict)
    assets: dict[str, Expression] = field(default_factory=dict)
    stylesheets: list[str] = field(default_factory=list)
    css: str = ""

    def called_by(self, roots: Iterable[Element]) -> list[str]:
        calls = {each.tag for root in roots for each in root.walk() if each.kind == "call"}
        return [name for name in self.components if name in calls]

    def used_by(self, components: Iterable[Component], but: Iterable[str] = ()) -> list[Component]:
        """What they call, and so on, without going through the components in `but`."""
        reached, closed = list(components), set(but)
        own = len(reached)
        closed |= {each.name for each in reached}
        for component in reached:
            found = [name for name in self.called_by([component.root]) if name not in closed]
            closed.update(found)
            reached += (self.components[name] for name in found)
        return [each for each in self.components.values() if each in reached[own:]]

    def module(self, components: Sequence[Component], comments: Sequence[str] = ()) -> Module:
        roots, own = [each.root for each in components], {each.name for each in components}
        elements = [each for root in roots for each in root.walk()]
        words = {word for each in elements for code in _expressions(each) for word in _WORD.findall(code)}
        wanted = (each for element in elements if isinstance(element, LayerElement) for each in element.imports)
        module = Module(list(components), self.classes, comments=list(comments), is_file=self.folder is not None)
        module.assets = {name: address for name, address in self.assets.items() if name in words}
        module.imports = [Import(name, f"./{name}") for name in self.called_by(roots) if name not in own]
        module.project_imports = _merged(map(self._statement, wanted))
        if any(each.is_screen for each in components):
            module.stylesheets, module.css = self.stylesheets, self.css
        return module

    def _statement(self, wanted: ProjectImport) -> str:
        if not wanted.path:
            return wanted.statement
        path = Path(relpath(self.root / wanted.path, self.folder or self.root)).as_posix()
        return f"{wanted.statement} {js_string(path if path.startswith('../') else f'./{path}')};"

    def source(self, components: Sequence[Component], comments: Sequence[str] = ()) -> str:
        """One text. Where the target wants a file for each component, a line names each."""
        if self.target.components != "apart" or len(components) == 1:
            return self.target.write(self.module(components, comments))
        return "\n".join(
            f"{self.target.comment.format(each.name + self.target.extension)}\n"
            + self.target.write(self.module([each], comments if each is components[-1] else ()))
            for each in components
        )


def _expressions(element: Element) -> Iterator[str]:
    cells = (cell for row in element.loop.rows for cell in row.values()) if element.loop else ()
    values = (*element.attributes.values(), *element.inline.values(), *element.props.values(), *cells)
    return (each.code for each in values if isinstance(each, Expression))


def _merged(statements: Iterable[str]) -> list[str]:
    """One statement for the named imports of each module, so that no name comes twice."""
    named: dict[str, set[str]] = {}
    others: dict[str, None] = {}
    for statement in statements:
        if match := _NAMED_IMPORT.fullmatch(statement.strip()):
            named.setdefault(match[2], set()).update(filter(None, map(str.strip, match[1].split(","))))
        else:
            others[statement.strip().rstrip(";").replace("'", '"') + ";"] = None
    return [
        *(f"import {{ {', '.join(sorted(names))} }} from {js_string(path)};" for path, names in named.items()),
        *others,
    ]
