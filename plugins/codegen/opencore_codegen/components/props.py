"""A component's props, and the value that each instance gives them."""

from __future__ import annotations

from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from opencore_codegen.hooks import Child, Prop, Value
from opencore_codegen.spelling import camel, unused

_KEYWORDS = frozenset(
    """arguments await break case catch children class className const continue cx debugger default delete do else enum
    eval export extends false finally for function if implements import in instanceof interface key let new null
    package private protected public ref rest return static style super switch this throw true try typeof undefined
    var void while with yield as is slot href id role type""".split()  # noqa: SIM905
)
_OF_CONTROLS = frozenset({"checked", "disabled", "name", "placeholder", "value", "src", "alt"})


@dataclass
class PropUses:
    prop: Prop
    values: dict[int, Value | None] = field(default_factory=dict)
    """By instance, passed or not."""
    passed: set[int] = field(default_factory=set)
    content: dict[int, list[Child]] = field(default_factory=dict)
    """What instances put into a slot."""


class Props:
    def __init__(self, taken: Container[str], *, is_control: bool) -> None:
        """`taken` holds the names that a prop must not hide."""
        self._taken = taken
        self._reserved = _KEYWORDS | _OF_CONTROLS if is_control else _KEYWORDS
        self.uses: dict[str, PropUses] = {}

    def __contains__(self, name: object) -> bool:
        return name in self.uses or name in self._taken

    def _name(self, label: str, kind: str) -> str:
        name = camel(label, kind)
        if name == "type" and kind == "variant":
            return "variant"
        return camel(f"{name} {kind}", "") if name in self._reserved else name

    def add(self, label: str, kind: str, prop: Prop, values: Mapping[int, Value | None], passed: set[int]) -> str:
        """Layers that always agree share a prop. `kind` completes a name that says nothing, or is reserved."""
        name = self._name(label, kind)
        known = self.uses.get(name)
        if (
            known is None
            or known.prop[1:] != prop[1:]
            or any(known.values.get(index, each) != each for index, each in values.items())
        ):
            name = unused(name, self)
            known = self.uses[name] = PropUses(prop._replace(name=name))
        known.values |= values
        known.passed |= passed
        return name

    def add_slot(self, label: str, content: dict[int, list[Child]], *, is_main: bool = False) -> str:
        name = "children" if is_main and "children" not in self.uses else unused(self._name(label, "slot"), self)
        known = self.uses[name] = PropUses(Prop(name, "slot"))
        known.content = content
        return name
