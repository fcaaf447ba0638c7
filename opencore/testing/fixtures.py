"""Pytest fixtures. They ignore the user's own settings."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import pytest

from opencore import FigmaAPI, Registry, Session, Settings, Workspace


@pytest.fixture(scope="session")
def registry() -> Iterator[Registry]:
    """Every installed plugin, with default settings, but offline."""
    registry = Registry(Settings(offline=True))
    yield registry
    registry.close()


@pytest.fixture
def workspace(registry: Registry, tmp_path: Path) -> Iterator[Workspace]:
    """A workspace whose root is an empty folder."""
    with Workspace(tmp_path, registry=registry, actor="test") as workspace:
        yield workspace


@pytest.fixture
def session(workspace: Workspace) -> Session:
    """A blank document in memory."""
    return workspace.new()


@pytest.fixture
def figma(session: Session) -> Iterator[FigmaAPI]:
    """`figma` in an open transaction on `session`."""
    with session.transaction() as figma:
        yield figma
