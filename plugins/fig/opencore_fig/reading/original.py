"""A canvas as its file has it. Documents are read from it, and saving compares them with it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from struct import error
from threading import RLock
from typing import Any

from opencore.document import Document, Record
from opencore.errors import FileError
from opencore.settings import Limits
from opencore_fig import container, kiwi
from opencore_fig.message import Message
from opencore_fig.raw import Raw
from opencore_fig.reading.contents import Contents
from opencore_fig.reading.index import Index
from opencore_fig.reading.slots import find_owners
from opencore_fig.reading.tree import Tree, page_of

MISFITS = (AttributeError, IndexError, KeyError, OverflowError, RecursionError, TypeError, ValueError, error)
"""What comes of a schema that gives Figma's field names other types."""


def misshapen() -> FileError:
    return FileError("its content does not have the shape of a Figma design. Export the file from Figma again.")


@contextmanager
def as_file_errors() -> Iterator[None]:
    try:
        yield
    except MISFITS as cause:
        raise misshapen() from cause


class _Records(dict[str, Record]):
    """Those of an original whose pages are all there, so that looking up costs nothing extra."""

    def __init__(self, original: Original) -> None:
        self._original = original


class _PagedRecords(_Records):
    def _load(self, id: str) -> bool:
        self._original.load(page_of(self._original.index, id))
        return dict.__contains__(self, id)

    def __contains__(self, id: Any) -> bool:
        return dict.__contains__(self, id) or self._load(id)

    def __missing__(self, id: str) -> Record:
        if not self._load(id):
            raise KeyError(id)
        return self[id]

    def get(self, id: str, default: Any = None) -> Any:
        return self[id] if id in self else default  # noqa: SIM401 - this is `get`


class Original:
    def __init__(self, canvas: container.Canvas, key: str, limits: Limits, edition: int) -> None:
        self.canvas, self.key = canvas, key
        self.schema = kiwi.Schema.from_bytes(canvas.schema)
        self.nodes = Message(self.schema, canvas.message, limits.nodes)
        self.index = Index(self.nodes, canvas.version, edition)
        self.contents = Contents(self.index)
        find_owners(self.index, self.contents.components)
        self.tree = Tree(self.index)
        self._records = _PagedRecords(self)
        self.document = Document(source=self.contents, records=self._records)
        """It is never changed, and has no stored text. A page's layers are added when one is looked up by its id."""
        self.document.limits = limits
        self.document.add_unread(self.tree.trunk())
        self.document.components = {id: None for id, type in self.index.types.items() if type == "COMPONENT"}
        for id in [id for id in self.document.components if page_of(self.index, id) is None]:
            del self.document.components[id]
        self._absent = set(self.tree.pages)
        self.lock = RLock()
        """A document and its copies may be on different threads."""

    def load(self, page: str | None) -> None:
        if page in self._absent:
            self._absent.remove(page)
            self.document.add_unread(self.tree.layers(page))
            if not self._absent:
                self._records.__class__ = _Records  # type: ignore[assignment]

    def whole(self) -> Document:
        for page in self.tree.pages:
            self.load(page)
        return self.document

    @cached_property
    def message(self) -> Raw:
        """All of it, decoded."""
        return kiwi.decode(self.schema, self.canvas.message)
