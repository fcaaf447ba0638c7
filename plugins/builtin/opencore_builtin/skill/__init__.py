"""The `skill` service: what a model should know to design with these tools."""

from __future__ import annotations

import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from opencore import Service, hookimpl

if TYPE_CHECKING:
    from collections.abc import Container

    from opencore import Registry, protocols

_TOOL_NAME = r"`(render|eval|lint|[a-z]+(?:_[a-z]+)+)`"
_LIST_ITEM = r"(?m)^( *)- .*\n(?:\1  (?!- ).*\n)*"


class BundledSkill(NamedTuple):
    name: str
    description: str
    text: str
    """Markdown, fit to be a system prompt."""


def _load(registry: Registry) -> protocols.Skill:
    from opencore.files import read_text

    description = "Design and edit user interfaces with OpenCore's tools: workflow, JSX, scripts and craft."
    text = read_text(Path(__file__).with_name("ui-designer.md"))
    return BundledSkill("ui-designer", description, for_tools(text, registry.tools))


def for_tools(text: str, installed: Container[str]) -> str:
    """Leave out each list item that names a missing tool, and each section whose heading does or that is then empty."""

    def is_usable(passage: str) -> bool:
        return all(name in installed for name in re.findall(_TOOL_NAME, passage))

    sections = []
    for section in re.split(r"(?m)^(?=## )", text):
        kept = re.sub(_LIST_ITEM, lambda item: item[0] if is_usable(item[0]) else "", section)
        heading, _, body = kept.partition("\n")
        if is_usable(heading) and body.strip():
            sections.append(kept)
    return "".join(sections)


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("skill", _load)]
