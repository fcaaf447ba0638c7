"""The `script`, `skill` and `gradients` services."""

from collections.abc import Callable
from typing import Any, Protocol

from opencore.document import Props
from opencore.figma import FigmaAPI
from opencore.runtime.context import ToolContext
from opencore.services import ServiceName


class ScriptRunner(Protocol):
    def run(self, figma: FigmaAPI, ctx: ToolContext, code: str, timeout: float | None = None) -> Any:
        """Run JavaScript in the sandbox, all or nothing, and give what it returns as JSON."""

    def evaluate(self, ctx: ToolContext, code: str) -> Any:
        """Run JavaScript as a function's body, with no `figma` and no `tools`, and give what it returns as JSON."""


class Skill(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def description(self) -> str: ...

    @property
    def text(self) -> str:
        """Markdown, fit to be a system prompt."""


class CssGradients(Protocol):
    def paint(self, css: str, size: tuple[float, float], bind: Callable[[Props], Props] = ...) -> Props:
        """The paint that draws a linear, radial or conic gradient of CSS's on a node of this size.

        `bind` gets each stop as `{"color": text}`, and returns it with a colour, and `boundVariables` if it has any.
        """


GRADIENTS: ServiceName[CssGradients] = ServiceName("gradients")
SCRIPT: ServiceName[ScriptRunner] = ServiceName("script")
SKILL: ServiceName[Skill] = ServiceName("skill")
