"""Designs in git: merges, their conflicts, readable diffs and revisions."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from opencore import Command, Service, hookimpl

if TYPE_CHECKING:
    import click

    from opencore import Registry, Tool, protocols


def _loader(name: str) -> Callable[[], click.Command]:
    return lambda: getattr(import_module("opencore_git.commands"), name)


def _revisions(registry: Registry) -> protocols.Revisions:
    from opencore_git.repository import GitRevisions

    return GitRevisions()


@hookimpl
def opencore_commands() -> list[Command]:
    return [
        Command("merge", "Merge two versions of a design, by layer and property.", _loader("merge")),
        Command("conflicts", "List the conflicts that a merge has left.", _loader("conflicts")),
        Command("resolve", "Take one side of conflicts.", _loader("resolve")),
        Command("git", "Have git merge and compare designs.", _loader("git")),
    ]


@hookimpl
def opencore_tools() -> list[Tool[..., Any]]:
    from opencore import tools_in
    from opencore_git import tools

    return tools_in(tools)


@hookimpl
def opencore_services() -> list[Service]:
    return [Service("revisions", _revisions)]
