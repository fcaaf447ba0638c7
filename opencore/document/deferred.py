"""Records whose properties are read from their file on first use, so that opening a large one costs little."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Protocol

from opencore.document.record import Props, Record
from opencore.geometry.matrix import Box

Place = tuple[str, str, str | None, float]
"""A record's id, type, parent and order."""
_NONE_YET: Props = {}


class RecordSource(Protocol):
    """What a format gives `Document` beside the places of the records."""

    def content(self, id: str) -> tuple[Props, Box | None]:
        """The properties and the settled box that the record has in the file."""

    def box(self, id: str) -> Box | None:
        """The box alone, which may cost less."""

    def possible_users(self, id: str) -> Iterable[str]:
        """The ids of all records that name this one, and perhaps of more."""


def is_unread(record: Record) -> bool:
    """Nothing has looked at its properties, so it is as its file has it."""
    return type(record) is not Record


def unread_records(source: RecordSource, on_read: Callable[[Record], None]) -> Callable[[str, str, float], Record]:
    """Makes objects that turn into plain records once read, and from then on cost nothing extra."""

    class Unread(Record):
        __slots__ = ()

        def __getattr__(self, name: str) -> Any:
            if name == "box":
                self.box = source.box(self.id)
                return self.box
            if name != "props":
                raise AttributeError(name)
            self.props, self.box = source.content(self.id)
            self.__class__ = Record  # type: ignore[assignment]
            try:
                on_read(self)
            except BaseException:  # What is refused once is refused again.
                del self.props, self.box
                self.__class__ = Unread
                raise
            return self.props

    def make(id: str, type: str, order: float) -> Record:
        record = Record(id, type, order, _NONE_YET, None)
        del record.props, record.box
        record.__class__ = Unread  # Only now, since a class with `__getattr__` is slower to fill.
        return record

    return make
