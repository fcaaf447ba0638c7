"""The command line."""

from __future__ import annotations

from typing import Any

from opencore import Adapter, Check, hookimpl


def _load() -> Any:
    from opencore_builtin.cli.app import run

    return run


@hookimpl
def opencore_adapters() -> list[Adapter]:
    return [Adapter("cli", "The opencore command", _load)]


@hookimpl
def opencore_checks() -> list[Check]:
    from opencore_builtin.cli.doctor import CHECKS

    return CHECKS
