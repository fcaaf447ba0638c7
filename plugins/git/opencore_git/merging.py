"""Merges versions of a file."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from opencore import FileError, NotFoundError, Session, Workspace
from opencore.document import Blobs, Document, Row, blank_rows
from opencore.document.node_types import ROOT_ID
from opencore.files import read_bytes, write_atomically
from opencore.merging import Conflict, keep_conflicts, merge
from opencore_git.repository import Repository


class FileVersion(NamedTuple):
    name: str
    """Its extension tells the format."""
    data: bytes


class Merged(NamedTuple):
    conflicts: list[Conflict]
    warnings: list[str]


def merge_into(session: Session, base: FileVersion, theirs: FileVersion) -> Merged:
    """One step of the session. The base is empty where each side added the file."""

    def read(side: str, version: FileVersion, like: Document) -> tuple[Mapping[str, Row], Blobs]:
        try:
            return session.workspace.read_version(version.name, version.data, like)
        except FileError as error:
            raise FileError(f"Cannot read {side} version of {version.name}: {error} Nothing was merged.") from None

    with session.transaction("Merge") as figma:
        document = figma.document
        common = read("the base", base, document) if base.data else (blank_rows(), Blobs())
        other = read("their", theirs, document)
        conflicts = merge(document, common[0], *other)
        for format in session.registry.formats.values():
            if format.merge_kept and format.name in other[0][ROOT_ID].props.get("foreign", ()):
                for id, field in format.merge_kept(document, common, other):
                    record = document.records[id]
                    name = document.authored(record).get("name", "")
                    conflicts.append(Conflict.over_unmodelled(id, name, record.type, field))
        keep_conflicts(document, conflicts)
        call = figma.ctx
    return Merged(conflicts, list(dict.fromkeys(call.warnings)))


@contextmanager
def opened(workspace: Workspace, version: FileVersion) -> Iterator[tuple[Session, Path]]:
    """A session on a copy, so that no lock or backup is left in the repository."""
    with TemporaryDirectory() as folder:
        path = Path(folder, Path(version.name).name).resolve()
        path.write_bytes(version.data)
        try:
            session = workspace.open(path, make_current=False)
        except FileError as error:
            raise FileError(str(error).replace(str(path), version.name)) from None
        try:
            yield session, path
        finally:
            session.close()


def merge_for_git(workspace: Workspace, name: str, base: Path, ours: Path, theirs: Path) -> Merged:
    """The three files are git's own, and `name` is the path that they are versions of."""
    contents = [read_bytes(path) for path in (base, ours, theirs)]
    if repository := _filtering(workspace.root, name):
        contents = [data and repository.checked_out(name, data) for data in contents]
    with opened(workspace, FileVersion(name, contents[1])) as (session, path):
        merged = merge_into(session, FileVersion(name, contents[0]), FileVersion(name, contents[2]))
        data = read_bytes(path)
    write_atomically(ours, repository.checked_in(name, data) if repository else data)
    return merged


def _filtering(root: Path, name: str) -> Repository | None:
    """git runs its drivers in the top folder."""
    repository = Repository(root) if (root / ".git").exists() else None
    return repository if repository and repository.is_filtered(name) else None


def remerge(workspace: Workspace, file: Path) -> Merged:
    """Merge again, by layer, what git has merged as text or not at all."""
    repository = Repository(file)
    name = repository.name_of(file)
    base, ours, theirs = (repository.content(name, each) if each else None for each in _sources(repository, name))
    if ours is None or theirs is None:
        raise NotFoundError(f"Only one side of the merge has {name}. Keep it with `git add`, or drop it with `git rm`.")
    others = FileVersion(name, base or b""), FileVersion(name, theirs)
    if file.exists() and read_bytes(file) == ours:
        return merge_into(workspace.open(file), *others)
    with opened(workspace, FileVersion(name, ours)) as (session, _):
        conflicts, warnings = merge_into(session, *others)
        saved = session.save_as(file)
    kept = [f"What the file held before is in {saved.backup.name}."] if saved.backup else []
    return Merged(conflicts, [*warnings, *saved.warnings, *kept])


def _sources(repository: Repository, name: str) -> tuple[str | None, str, str]:
    """Of the base, ours and theirs: in the merge that is going on, or else in the one that last changed the file."""
    if repository.run("ls-files", "--unmerged", "--", name):
        return ":1", ":2", ":3"
    if other := repository.object("MERGE_HEAD"):
        parents = [repository.commit("HEAD"), other]
    else:
        parents = repository.line("log", "-1", "--format=%P", "--no-show-signature", "--", name).split()
    if len(parents) != 2:
        raise NotFoundError(
            f"The last commit that changed {name} is no merge of two branches. Get the three versions with "
            "`git show REVISION:FILE`, and run `opencore merge BASE OURS THEIRS`."
        )
    return repository.merge_base(*parents), parents[0], parents[1]
