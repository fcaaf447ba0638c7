"""Finds the installed entry points of the group `opencore`.

`importlib.metadata` would do this, but importing it and the `email` package is a fifth of a short command's time.
"""

# Path objects for a hundred distributions would double the time.
# ruff: noqa: PTH112, PTH113, PTH123, PTH208

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterator
from functools import reduce
from importlib import import_module
from typing import NamedTuple

_METADATA_FILES = {"dist-info": "METADATA", "egg-info": "PKG-INFO"}


class EntryPoint(NamedTuple):
    name: str
    target: str
    """`module` or `module:object`."""
    distribution: str
    version: str

    def load(self) -> object:
        module, _, attributes = self.target.partition(":")
        return reduce(getattr, attributes.replace(".", " ").split(), import_module(module.strip()))


def entry_points() -> Iterator[EntryPoint]:
    """A distribution that is on the path twice counts where Python would import it from."""
    seen: set[str] = set()
    for place in (each or "." for each in sys.path):
        if os.path.isfile(place):
            yield from _in_archive(place, seen)
        names = os.listdir(place) if os.path.isdir(place) and os.access(place, os.R_OK) else ()
        for folder in sorted(name for name in names if name.endswith("-info")):
            stem, _, kind = folder.rpartition(".")
            if kind in _METADATA_FILES and (project := _project(stem)) not in seen:
                seen.add(project)
                yield from _declared_in(f"{place}/{folder}", _METADATA_FILES[kind], stem)


def _in_archive(path: str, seen: set[str]) -> Iterator[EntryPoint]:
    from importlib.metadata import distributions

    for each in distributions(path=[path]):
        if (project := _project(each.name.replace("-", "_"))) not in seen:
            seen.add(project)
            for entry in each.entry_points.select(group="opencore"):
                yield EntryPoint(entry.name, entry.value.partition("[")[0].strip(), each.name, each.version)


def _project(stem: str) -> str:
    return stem.partition("-")[0].replace(".", "_").lower()


def _text(folder: str, name: str) -> str:
    with open(f"{folder}/{name}", "rb", buffering=0) as file:
        return file.read().decode(errors="replace").replace("\r\n", "\n")


def _declared_in(folder: str, metadata_file: str, stem: str) -> Iterator[EntryPoint]:
    try:
        _, found, rest = _text(folder, "entry_points.txt").partition("[opencore]\n")
        if not found:
            return
        metadata = _text(folder, metadata_file).partition("\n\n")[0]
    except OSError:  # Most distributions declare none.
        return
    headers = dict(reversed(re.findall(r"(?m)^(Name|Version): (.*)", metadata)))
    for line in rest.partition("\n[")[0].splitlines():
        name, equals, target = line.partition("=")
        if equals and not name.startswith("#"):
            target = target.partition("[")[0].strip()
            yield EntryPoint(name.strip(), target, headers.get("Name", stem), headers.get("Version", ""))
