"""`[plugin.codegen]`."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class CodegenSettings:
    theme: Path | None = None
    """The CSS file with the project's Tailwind theme. Without it, every CSS file with a `@theme` block counts."""
    mappings: Path = Path("code-connect")
    """The folder of the Code Connect mappings."""
