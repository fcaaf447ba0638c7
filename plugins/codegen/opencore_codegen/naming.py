"""The names of a module's components and constants."""

from __future__ import annotations

from collections.abc import Iterable

from opencore_codegen.spelling import camel, pascal, unused

_GLOBALS = """Boolean Component ComponentProps CSSProperties ElementType Fragment KeepAlive Object Omit React ReactNode
    Root Slot Suspense Teleport Template Transition TransitionGroup URL cx css cssUrl index item root arguments
    exports extends implements props""".split()  # noqa: SIM905


class Names:
    """No two differ only in letter case, since each may become a file's name."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self.reserve(_GLOBALS)

    def __contains__(self, name: object) -> bool:
        return name in self._taken or (str(name)[:1].isupper() and str(name).upper() in self._taken)

    def reserve(self, names: Iterable[str]) -> None:
        self._taken |= {spelling for name in names for spelling in (name, name.upper() if name[0].isupper() else name)}

    def component(self, label: str, fallback: str = "component", suffix: str = "") -> str:
        """`suffix` is tried before a number, where the name is taken."""
        name = pascal(label, fallback)
        if name in self or f"{name}Props" in self:
            name = name + suffix if suffix else f"Design{name}" if name in _GLOBALS else name
        name = unused(name, self)
        self.reserve((name, f"{name}Props"))
        return name

    def imported(self, name: str) -> str:
        local = unused(name, self)
        self.reserve([local])
        return local

    def constant(self, label: str, prefix: str = "") -> str:
        name = unused(prefix + pascal(label, "image") if prefix else camel(label, "list"), self)
        self.reserve([name])
        return name
