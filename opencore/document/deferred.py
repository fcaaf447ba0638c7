"""Records whose properties are read from their file on first use, so that opening a large one costs little."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from opencore.document.record import Props, Record
from opencore.geometry.matrix import Box


class RecordSource(Protocol):
    """What a format gives `Document` beside rows that hold only the tree."""

    def content(self, id: str) -> tuple[Props, Box | None]:
        """The properties and the settled box that the record has in the file."""

    def possible_users(self, id: str) -> Iterable[str]:
        """The ids of all records that name this one, and perhaps of more."""


def is_unread(record: Record) -> bool:
    """Nothing has looked at its properties or its box, so it is as its file has it."""
    return type(record) is not Record


def unread_records(source: RecordSource, on_read: Callable[[Record], None]) -> type[Record]:
    """A class whose objects turn into plain records once read, and from then on cost nothing extra."""

    class Unread(Record):
        __slots__ = ()

        def __init__(self, id: str, type: str, order: float, props: Props, box: Box | None) -> None:
            Record.__init__(self, id, type, order, props, box)
            del self.props, self.box

        def __getattr__(self, name: str) -> Any:
            if name not in ("props", "box"):
                raise AttributeError(name)
            self.props, self.box = source.content(self.id)
            self.__class__ = Record  # type: ignore[assignment]
            try:
                on_read(self)
            except BaseException:  # What is refused once is refused again.
                del self.props, self.box
                self.__class__ = Unread
                raise
            return getattr(self, name)

    return Unread
