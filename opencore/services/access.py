"""How a document reaches services."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, TypeVar, overload

from opencore.errors import NotInstalledError

if TYPE_CHECKING:
    from pathlib import Path as FilePath

    from opencore.services.images import ImageCodecs
    from opencore.services.text import TextEngine

T = TypeVar("T")


class ServiceName(str, Generic[T]):
    """A service's name, which tells a type checker its protocol."""

    __slots__ = ()


TEXT: ServiceName[TextEngine] = ServiceName("text")
IMAGES: ServiceName[ImageCodecs] = ServiceName("images")


class LayoutEngine(Protocol):
    """What a document needs of layout, which is a layer above it."""

    def settle(self, document: Any) -> None: ...

    def place_inside(self, document: Any, owner: Any) -> None: ...


class ServiceSource(Protocol):
    """What a document needs of the `Registry`."""

    @property
    def services(self) -> Mapping[str, object]: ...

    def service(self, name: str) -> Any: ...

    def require(self, kind: str, name: str) -> Any: ...


class Services:
    """What a document may ask of the layers above it, and of the installed plugins."""

    load_layout: ClassVar[Callable[[], LayoutEngine]]
    """The package `opencore` hands it down."""

    def __init__(self, registry: ServiceSource | None = None, root: FilePath | None = None) -> None:
        self._registry = registry
        self._root = root
        self._text: TextEngine | None = None
        self._fetches_fonts = self._fixed_optical_size = False

    @property
    def registry(self) -> ServiceSource:
        if self._registry is None:
            raise NotInstalledError("This document has no plugins. Open it through a Workspace.")
        return self._registry

    @overload
    def get(self, name: ServiceName[T]) -> T: ...
    @overload
    def get(self, name: str) -> Any: ...
    def get(self, name: str) -> Any:
        """The named service. Where it is absent, the error says how to install it."""
        return self.text if name == TEXT else self.registry.service(name)

    def has(self, name: str) -> bool:
        return self._registry is not None and name in self._registry.services

    @property
    def text(self) -> TextEngine:
        if (engine := self._text) is None:
            engine = self._text = self.registry.service(TEXT).within(
                self._root, fetch=self._fetches_fonts, fixed_optical_size=self._fixed_optical_size
            )
        return engine

    @contextmanager
    def fresh_fonts(self, *, fetch: bool, fixed_optical_size: bool = False) -> Iterator[None]:
        """In the block, `text` looks for new font files once, and with `fetch` it may download."""
        self._text, self._fetches_fonts, self._fixed_optical_size = None, fetch, fixed_optical_size
        try:
            yield
        finally:
            self._text, self._fetches_fonts = None, False
