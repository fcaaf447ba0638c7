"""The `lint` service."""

from collections.abc import Iterable
from typing import Any, Protocol

from opencore.figma import FigmaAPI
from opencore.services import ServiceName


class Linter(Protocol):
    def serious(self, figma: FigmaAPI, ids: Iterable[str]) -> list[dict[str, Any]]:
        """The first few errors in and under these nodes."""


LINT: ServiceName[Linter] = ServiceName("lint")
