"""The `skill` service: what a model should know to design with these tools."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from opencore import Service, hookimpl

if TYPE_CHECKING:
    from opencore import protocols


@dataclass(frozen=True)
class BundledSkill:
    name: str
    description: str
    text: str
    """Markdown, fit to be a system prompt."""


def _load() -> protocols.Skill:
    from opencore.files import read_text

    description = "Design and edit user interfaces with OpenCore's tools: workflow, JSX, scripts and craft."
    return BundledSkill("ui-designer", description, read_text(Path(__file__).with_name("ui-designer.md")))


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("skill", lambda registry: _load())]
