"""How an edit is declared."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from pydantic import ConfigDict, validate_call

from opencore import Node

_checked = validate_call(config=ConfigDict(allow_inf_nan=False, arbitrary_types_allowed=True, defer_build=True))


class Done(NamedTuple):
    description: str
    """The step's line in the history."""
    selection: list[Node] | None = None
    """What to select afterwards, unless that stays as it is."""


class Edit(NamedTuple):
    run: Callable[..., Done]
    needs: str | None
    """The tool of another plugin without which it is not offered."""


EDITS: dict[str, Edit] = {}
_Function = TypeVar("_Function", bound=Callable[..., Done])


def edit(*, needs: str | None = None) -> Callable[[_Function], _Function]:
    def declare(function: _Function) -> _Function:
        EDITS[function.__name__] = Edit(_checked(function), needs)
        return function

    return declare


def parent_of(node: Node) -> Node:
    assert node.record.parent is not None
    return node.figma.wrap(node.record.parent)
