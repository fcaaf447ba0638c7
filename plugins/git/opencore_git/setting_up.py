"""`opencore git setup`: the drivers in the clone's own configuration, and the lines that a team commits."""

from __future__ import annotations

import os
import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from opencore import FileError
from opencore.files import confine, decode_text, read_bytes, write_atomically
from opencore_git.repository import Repository

_BINARY = ("*.design", "*.fig")
_TEXT = "*.design.json"
"""Any other `.json` is listed by its path, since most are no designs."""
_IS_DESIGN = re.compile(rb'"format"\s*:\s*"opencore"')
_PEEKED_BYTES = 200


def set_up(repository: Repository, files: Iterable[Path]) -> Iterator[str]:
    """Yields what it does. A second run adds only what is missing."""
    named = [repository.name_of(confine(repository.root, file.resolve())) for file in files]
    for name in named:
        if not name.lower().endswith(".json"):
            raise FileError(f"{name} need not be named: every .design and .fig is covered. Name only .json designs.")
    texts = sorted({*named, *_json_designs(repository)})
    texts = [_TEXT, *("/" + _escaped(name) for name in texts if not name.endswith(_TEXT[1:]))]
    drivers = "merge=opencore diff=opencore"
    attributes = [f"{each} {drivers} -text" for each in _BINARY] + [f"{_quoted(each)} {drivers}" for each in texts]
    ignored = ["*.design-journal", *(line for pattern in (*_BINARY, *texts) for line in _side_files(pattern))]
    for name, lines in ((".gitattributes", attributes), (".gitignore", ignored)):
        if count := _append(confine(repository.root, name), lines):
            yield f"Added {count} line{'s' * (count > 1)} to {name}. Commit it."
    # By this Python's path, since an editor's git may lack it on PATH. -P keeps the repository off Python's own.
    program = f"{shlex.quote(Path(sys.executable).as_posix())} -P -m opencore"
    for key, value in {
        "merge.opencore.name": "OpenCore designs, by layer and property",
        "merge.opencore.driver": f"{program.replace('%', '%%')} merge --path=%P -- %O %A %B",
        "merge.opencore.recursive": "binary",  # A merged base would pass off our side of its conflicts as unchanged.
        "diff.opencore.textconv": f"{program} git show --",
        "diff.opencore.xfuncname": "^[A-Z].*$",
    }.items():
        repository.run("config", "--local", key, value)
    yield "git now merges and compares designs by layer. Each clone needs this command once."


def _json_designs(repository: Repository) -> Iterator[str]:
    listing = repository.run("ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in map(os.fsdecode, listing.split(b"\0")):
        if name.lower().endswith(".json") and name.isprintable() and (path := repository.root / name).is_file():
            with path.open("rb") as file:
                if _IS_DESIGN.search(file.read(_PEEKED_BYTES)):
                    yield name


def _escaped(name: str) -> str:
    return re.sub(r"[\\*?\[]", r"\\\g<0>", name)


def _quoted(pattern: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", pattern) + '"' if re.search(r'[\s"]', pattern) else pattern


def _side_files(pattern: str) -> list[str]:
    """The hidden lock, view and the like, and backups."""
    folder, slash, name = pattern.rpartition("/")
    return [f"{folder}{slash}.{name}.*", f"{pattern}.bak", f"{pattern}.*.bak"]


def _append(path: Path, lines: list[str]) -> int:
    old = read_bytes(path) if path.exists() else b""
    present = set(decode_text(old, path.name).split("\n"))
    if missing := [line for line in lines if line not in present]:
        heading = [] if present.intersection(lines) else [""] * bool(old) + ["# OpenCore designs"]
        end = "\r\n" if b"\r\n" in old else "\n"
        text = end * (old[-1:] not in (b"", b"\n")) + end.join([*heading, *missing, ""])
        write_atomically(path, old + text.encode())
    return len(missing)
