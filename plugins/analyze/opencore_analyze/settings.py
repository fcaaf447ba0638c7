"""The table `[plugin.lint]`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from opencore import InvalidValueError
from opencore_analyze.hooks import Severity


@dataclass(frozen=True)
class LintSettings:
    rules: tuple[str, ...] = ()
    """Only these. The default is all."""
    ignore: tuple[str, ...] = ()
    severity: dict[str, Severity] = field(default_factory=dict)
    """By rule: the severity of all its findings."""
    grid: float = 4
    min_target: float = 44
    fail_on: Literal["error", "warning", "info", "never"] = "error"
    baseline: Path | None = None

    def __post_init__(self) -> None:
        if not (self.grid >= 1 and self.min_target >= 0):
            raise InvalidValueError("In [plugin.lint], grid must be 1 or more, and min_target 0 or more.")
