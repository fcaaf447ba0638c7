"""The hook for code targets, and the element tree that a target writes from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from opencore import hookspec

__all__ = [
    "ClassNames",
    "CodeTarget",
    "Component",
    "Element",
    "Expression",
    "Import",
    "Loop",
    "Module",
    "Prop",
    "Rule",
    "Style",
    "Value",
]

Style = dict[str, str]
"""CSS declarations, in the order in which they are written."""


class Expression(NamedTuple):
    """JavaScript, over the component's props, the module's assets and the row of a loop."""

    code: str


Value = str | bool | Expression | Style
"""A `Style` is the value of a prop that restyles a layer inside a component."""


class Rule(NamedTuple):
    """Declarations that hold only sometimes."""

    style: Style
    when: str = ""
    """A JavaScript condition."""
    states: tuple[str, ...] = ()
    """Such as `hover` or `has-checked`, by Tailwind's names. All must hold."""
    group: str = ""
    """The states are those of the ancestor with this `group`, and not the element's own."""


class Loop(NamedTuple):
    """Repeats an element for each row. Its expressions read `item` and `position`."""

    name: str
    """Of the constant that holds the rows."""
    item: str
    position: str
    """Empty where nothing reads it."""
    key: str
    """An expression that tells the rows apart."""
    rows: list[dict[str, Value]]


@dataclass(eq=False)
class Element:
    tag: str
    """The HTML tag, or the name of the component or slot."""
    style: Style = field(default_factory=dict)
    children: list[Element | Expression | str] = field(default_factory=list)
    attributes: dict[str, Value] = field(default_factory=dict)
    """By their HTML names."""
    kind: Literal["element", "call", "slot", "snippet", "comment"] = "element"
    """A slot's children show where the caller gives none. The strings in a snippet are code, to write as they are."""
    inline: dict[str, Value] = field(default_factory=dict)
    """Declarations that no class can hold, such as an image's URL."""
    rules: list[Rule] = field(default_factory=list)
    style_props: list[str] = field(default_factory=list)
    """Expressions that give further classes."""
    props: dict[str, Value] = field(default_factory=dict)
    slots: dict[str, list[Element | Expression | str]] = field(default_factory=dict)
    """What a call passes, besides its `style` and `attributes`."""
    when: str = ""
    """A JavaScript condition for showing it."""
    loop: Loop | None = None
    group: str = ""
    is_text: bool = False
    """Its children are words and spans, so white space between them would show."""
    takes_attributes: bool = False
    """It gets the attributes of its component's call. The call's style always goes to the root."""
    id: str = ""
    """Of the node that it draws, if any."""
    name: str = ""

    def walk(self) -> Iterator[Element]:
        """Itself and all below it, parents first."""
        stack = [self]
        while stack:
            yield (element := stack.pop())
            for content in (*element.slots.values(), element.children):
                stack += [child for child in reversed(content) if isinstance(child, Element)]


class Prop(NamedTuple):
    name: str
    type: str
    """A TypeScript type, or `slot`, or `style`."""
    default: Value | None = None


@dataclass(eq=False)
class Component:
    name: str
    root: Element
    props: list[Prop] = field(default_factory=list)
    description: str = ""
    is_screen: bool = False
    """It is a node that was asked for, and takes no props."""
    any_tag: bool = False
    """A call may give the root another tag, in the prop `as`. Expressions read it as `Tag`."""


class Import(NamedTuple):
    """A component that is generated into a file of its own."""

    name: str
    path: str
    """Relative, and without the extension."""


class ClassNames(Protocol):
    def __call__(self, style: Style, states: tuple[str, ...] = (), group: str = "") -> str:
        """Tailwind 4 classes, with the names of the project's theme."""


@dataclass(eq=False)
class Module:
    """One file, or one reply."""

    components: list[Component]
    classes: ClassNames
    assets: dict[str, Expression] = field(default_factory=dict)
    """The constants that hold the URLs of its images."""
    imports: list[Import] = field(default_factory=list)
    project_imports: list[str] = field(default_factory=list)
    """Whole import statements, for the components that Code Connect maps."""
    css: str = ""
    """Font faces and fallbacks for modes, which a screen needs."""
    css_url: str = ""
    """The file that holds `css`, where one was written."""
    is_file: bool = False
    """It goes into the project, where a bundler resolves `css_url`."""


@dataclass(frozen=True)
class CodeTarget:
    name: str
    """What `clientFrameworks`, `target` and a mapping's label choose it by, in any letter case."""
    extension: str
    write: Callable[[Module], str]
    description: str = ""
    """Completes "This is ...", for a model."""
    components: Literal["together", "apart", "inline"] = "together"
    """Whether a module holds many components, one, or none: `inline` gets plain elements, with no expressions."""
    comment: str = "// {}"
    tailwind: bool = True
    helpers: Mapping[str, str] = field(default_factory=dict)
    """Files by name, which `export_code` writes where a module imports them."""


class CodegenHooks:
    @hookspec
    def opencore_code_targets(self) -> Iterable[CodeTarget]:  # type: ignore[empty-body]
        """Give targets for `get_design_context` and `export_code`."""
