"""What the Plugin API needs of the layers above it and of plugins."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from opencore.services import ServiceName

if TYPE_CHECKING:
    from collections.abc import Callable

    from opencore.figma.api import FigmaAPI
    from opencore.figma.node import Node

T = TypeVar("T")


@dataclass(frozen=True)
class Attachment:
    """A picture, a file or a further text that goes back beside a tool's value."""

    data: bytes
    mime_type: str
    name: str = ""
    for_model: Callable[[], Attachment] | None = field(default=None, compare=False, repr=False)
    """Gives a picture at a size that every model takes. The call sets it."""


class Plugins(Protocol):
    """What code that has only `figma` may ask of the `Registry`."""

    def settings_of(self, type: type[T]) -> T: ...

    def collect(self, hook_name: str, expected: type[T]) -> dict[str, T]: ...

    def service(self, name: ServiceName[T]) -> T: ...


class Call(Protocol):
    """The running call, as `figma.ctx` gives it. At run time it is the `ToolContext`."""

    actor: str
    dry_run: bool
    attachments: list[Attachment]
    warnings: list[str]
    logs: list[str]

    @property
    def path(self) -> Path | None:
        """The document's file."""

    @property
    def root(self) -> Path: ...

    @property
    def registry(self) -> Plugins: ...

    @property
    def data_owner(self) -> str:
        """Whose private data `getPluginData` reaches."""

    def progress(self, done: float, total: float | None = None, message: str = "") -> None: ...

    def libraries(self) -> Iterator[FigmaAPI]:
        """Each library but the document itself, open for reading until the next is asked for."""

    def read_file(self, path: str | Path) -> bytes:
        """A file under the root."""

    def call(self, name: str, arguments: Mapping[str, Any] | None = None) -> Any: ...


class SvgImporter(Protocol):
    def create(self, figma: FigmaAPI, svg: str | bytes, color: str | None = None, parent: Node | None = None) -> Node:
        """A frame of editable layers, in `parent` or on the current page. `color` is what `currentColor` means."""


class CssInspector(Protocol):
    def declarations(self, node: Node) -> Mapping[str, str]:
        """The CSS of one node."""


SVG: ServiceName[SvgImporter] = ServiceName("svg")
CSS: ServiceName[CssInspector] = ServiceName("css")
