"""What plugins give in `opencore_lint_rules`."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, get_args

if TYPE_CHECKING:
    from opencore import FigmaAPI, Node

Severity = Literal["error", "warning", "info"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)


class Finding(NamedTuple):
    id: str
    """The node at fault."""
    message: str
    fix: str
    severity: Severity | None = None
    """Where it differs from the rule's."""
    cause: str = ""
    """Findings of one rule that share a cause are mended together."""


class LintRun(Protocol):
    """What a rule may know of the run that it is part of."""

    figma: FigmaAPI
    grid: float
    min_target: float
    thorough: bool
    """False in the quick check that follows an edit."""


@dataclass(frozen=True)
class LintRule:
    name: str
    """In lower case with hyphens, such as `dead-link`."""
    description: str
    check: Callable[[Node, LintRun], Iterable[Finding]]
    """Gets each visible layer, or each page. It may only read."""
    _: KW_ONLY
    severity: Severity = "warning"
    scope: Literal["node", "page"] = "node"
    types: Collection[str] | None = None
    """The node types that a rule of the scope `node` gets. The default is all."""
    quick: bool = False
    """Whether a rule of the scope `node` is cheap enough to run after each edit, where its errors go to the agent."""
    once_per_cause: bool = False
    """Whether findings that share a cause are reported as one."""
