"""A canvas as its file has it. Documents are read from it, and saving compares them with it."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from struct import error
from threading import RLock

from opencore.document import Document
from opencore.errors import FileError
from opencore.settings import Limits
from opencore_fig import container, kiwi
from opencore_fig.message import Message
from opencore_fig.raw import Raw
from opencore_fig.reading.contents import Contents
from opencore_fig.reading.index import Index
from opencore_fig.reading.slots import find_owners
from opencore_fig.reading.tree import tree_rows

MISFITS = (AttributeError, IndexError, KeyError, OverflowError, RecursionError, TypeError, ValueError, error)
"""What comes of a schema that gives Figma's field names other types."""
_LIBRARY_SESSIONS = 10


def misshapen() -> FileError:
    return FileError("its content does not have the shape of a Figma design. Export the file from Figma again.")


@contextmanager
def as_file_errors() -> Iterator[None]:
    try:
        yield
    except MISFITS as cause:
        raise misshapen() from cause


class Original:
    def __init__(self, canvas: container.Canvas, key: str, limits: Limits, edition: int) -> None:
        self.canvas, self.key = canvas, key
        self.schema = kiwi.Schema.from_bytes(canvas.schema)
        self.nodes = Message(self.schema, canvas.message, limits.nodes)
        self.index = Index(self.nodes, canvas.version, edition)
        self.contents = Contents(self.index)
        find_owners(self.index, self.contents.components)
        self.rows = tree_rows(self.index)
        sessions = {id[: id.index(":")] for id in self.nodes}
        self.next_prefix = 1 + max(int(each) for each in sessions if len(each) < _LIBRARY_SESSIONS)
        self.document = Document(self.rows, next_prefix=self.next_prefix, source=self.contents)
        """It is never changed, and has no stored text."""
        self.document.limits = limits
        self.lock = RLock()
        """A document and its copies may be on different threads."""

    @cached_property
    def message(self) -> Raw:
        """All of it, decoded."""
        return kiwi.decode(self.schema, self.canvas.message)
