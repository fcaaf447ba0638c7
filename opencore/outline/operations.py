"""What outlines need of a path engine."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple, Protocol

from opencore.geometry import Path
from opencore.services import ServiceName


class Pen(NamedTuple):
    width: float
    cap: str = "NONE"
    """NONE, ROUND or SQUARE."""
    join: str = "MITER"
    miter_limit: float = 4


class PathOperations(Hashable, Protocol):
    """The `paths` service."""

    def stroke(self, path: Path, pen: Pen) -> Path:
        """The area that a pen covers when its middle follows `path`. It may overlap itself."""

    def combine(self, operation: str, paths: Sequence[Path]) -> Path:
        """UNION, SUBTRACT, INTERSECT or EXCLUDE of one or more areas, in order. No contours cross in the result."""


PATHS: ServiceName[PathOperations] = ServiceName("paths")
