"""What the hook `opencore_code_targets` gives, and the element tree that a target writes from."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

__all__ = [
    "Child",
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
"""CSS declarations, in order. A name may begin with a state, as `placeholder:color` does."""


class Expression(NamedTuple):
    """JavaScript, over the component's props, the module's assets and the row of a loop."""

    code: str


Value = str | bool | Expression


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
    rows: list[dict[str, Value | None]]


@dataclass(eq=False)
class Element:
    tag: str
    """The HTML tag, or the name of the component or slot."""
    style: Style = field(default_factory=dict)
    children: list[Child] = field(default_factory=list)
    attributes: dict[str, Value] = field(default_factory=dict)
    """By their HTML names."""
    kind: Literal["element", "call", "slot", "snippet", "comment"] = "element"
    """A slot's children show where the caller gives none. The strings in a snippet are code, to write as they are."""
    inline: dict[str, Value] = field(default_factory=dict)
    """Declarations that no class can hold, such as an image's URL."""
    rules: list[Rule] = field(default_factory=list)
    class_expressions: list[str] = field(default_factory=list)
    """Expressions that give further classes, from a prop or a row."""
    props: dict[str, Value] = field(default_factory=dict)
    slots: dict[str, list[Child]] = field(default_factory=dict)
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
            for content in (*element.slots.values(), element.children) if element.slots or element.children else ():
                stack += [child for child in reversed(content) if isinstance(child, Element)]


Child = Element | Expression | str


class Prop(NamedTuple):
    name: str
    type: str
    """A TypeScript type, or `slot`."""
    default: str | bool | None = None


@dataclass(eq=False)
class Component:
    name: str
    root: Element
    props: list[Prop] = field(default_factory=list)
    description: str = ""
    is_screen: bool = False
    """It is a node that was asked for, and takes no props."""
    any_tag: bool = False
    """A call may give the root another tag, in the prop `as`, and an `href`."""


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
    stylesheets: list[str] = field(default_factory=list)
    """The addresses of the web fonts that a screen needs."""
    css: str = ""
    """A screen's font faces, and the values of its variables in each mode."""
    css_file: str = ""
    """The relative path of a file to import, in place of `stylesheets` and `css`."""
    comments: list[str] = field(default_factory=list)
    """For the top of the file."""
    is_file: bool = False
    """It goes into the project. A reply names its layers, and a file does not."""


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
    """The form of the line that names each file of a reply."""
    helpers: Mapping[str, str] = field(default_factory=dict)
    """Files by name, which `export_code` writes beside the modules that import `./STEM`."""
