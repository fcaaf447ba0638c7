"""The file tools. None replaces a file or drops unsaved work unless it is told to."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from opencore import FileError, NotFoundError, Param, Session, ToolContext, ToolError, Workspace, define_tool
from opencore.errors import show, suggest

_MAX_FILES = 100
_MAX_FOLDERS = 5000
_SKIPPED_FOLDERS = frozenset({"node_modules", "__pycache__", "site-packages"})
_IN_MEMORY = "This document is only in memory. It is lost unless you call save_file with a path."

Discard = Annotated[bool, Param("Drop the unsaved document")]


@define_tool(category="files", mutates=False, toolsets=["core"])
def open_file(ctx: ToolContext, path: str, discard: Discard = False) -> dict[str, Any]:
    """Open a .design, .fig or .json under the root. Later calls go to it, and each change is saved at once."""
    workspace = ctx.workspace
    target = workspace.resolve(path)
    if not target.is_file():
        nearest = suggest(path, [str(_shown(workspace, each)) for each in _search(workspace, workspace.root)[0]])
        raise NotFoundError(f"There is no file {show(path)}.{nearest} list_documents shows what there is.")
    _keep_unsaved_work(workspace, discard)
    session = workspace.open(target, make_current=False)
    reply = _describe(ctx, session)  # Reading comes first, so that a damaged file displaces nothing.
    if not ctx.dry_run:
        workspace.current = session
    return reply


@define_tool(category="files", mutates=True, writes_files=True, transactional=False, toolsets=["core"])
def new_document(
    ctx: ToolContext,
    path: Annotated[str, Param("Such as app.design. Without one it is in memory until save_file")] = "",
    discard: Discard = False,
) -> dict[str, Any]:
    """Create a blank document. Later calls go to it."""
    workspace = ctx.workspace
    target = workspace.resolve(path) if path else None
    if target is not None and target.exists():
        raise FileError(f"{show(path)} already exists. Open it with open_file, or choose another name.")
    if target is not None:
        ctx.output_path(path)
    _keep_unsaved_work(workspace, discard)
    if ctx.dry_run:
        return {"path": _shown(workspace, target)}
    return _describe(ctx, workspace.new(target))


@define_tool(
    category="files", mutates=True, destructive=True, writes_files=True, transactional=False, toolsets=["core"]
)
def save_file(ctx: ToolContext, path: str = "", overwrite: bool = False) -> dict[str, Any]:
    """Give an in-memory document its file, or copy an open file to path (.design, .fig, .json)."""
    workspace, session = ctx.workspace, ctx.session
    target = workspace.resolve(path) if path else session.path
    if target is None:
        raise ToolError('This document has no file yet. Give a path, such as "app.design".')
    reply: dict[str, Any] = {"path": _shown(workspace, target), "saved": not ctx.dry_run}
    if target == session.path or (session.path and target.exists() and target.samefile(session.path)):
        return reply | {"note": "Each change is saved as it is made."}
    ctx.output_path(path, overwrite=overwrite)
    if ctx.dry_run:
        return reply
    with session.read(actor=ctx.actor) as figma:
        saved = workspace.write(target, figma.document, overwrite=overwrite)
    ctx.warnings += saved.warnings
    if saved.backup:
        reply["backup"] = _shown(workspace, saved.backup)
    if session.path is not None:
        return reply | {"note": f"This is a copy. Calls still go to {_shown(workspace, session.path)}."}
    workspace.open(target)
    return reply | {"note": "Calls now go to this file, and each change is saved at once. Its history starts here."}


@define_tool(category="files", destructive=True, listed=False)
def close_file(
    ctx: ToolContext, path: Annotated[str, Param("Default: the one that calls go to")] = "", discard: Discard = False
) -> dict[str, Any]:
    """Close a document and free its memory. Its changes are saved already."""
    workspace = ctx.workspace
    session = workspace.sessions.get(workspace.resolve(path)) if path else ctx.session
    if session is None:
        raise NotFoundError(f"{show(path)} is not open. list_documents shows what is.")
    if session.path is None:
        _keep_unsaved_work(workspace, discard)
    if not ctx.dry_run:
        session.close()
    return {"path": _shown(workspace, session.path), "closed": not ctx.dry_run}


@define_tool(category="files", mutates=False)
def list_documents(ctx: ToolContext, folder: str = ".") -> dict[str, Any]:
    """List the design files under the root, the open ones, and the one that calls go to."""
    workspace = ctx.workspace
    start = workspace.resolve(folder)
    if not start.is_dir():
        raise NotFoundError(f"There is no folder {show(folder)} under the root.")
    files, complete = _search(workspace, start)
    current = workspace.current if workspace.has_current else None
    reply = {
        "root": str(workspace.root),
        "current": current and (_shown(workspace, current.path) or "(in memory, unsaved)"),
        "open": [_shown(workspace, path) for path in list(workspace.sessions)],
        "files": [_shown(workspace, path) for path in files],
    }
    return reply if complete else reply | {"truncated": "There may be more. Name a folder to look in."}


def _keep_unsaved_work(workspace: Workspace, discard: bool) -> None:
    if workspace.has_current and not discard:
        current = workspace.current
        if current.path is None and any(not step.undone for step in current.history()):
            raise ToolError(
                "The current document is only in memory, and its changes would be lost. "
                "Call save_file with a path first, or pass discard: true."
            )


def _describe(ctx: ToolContext, session: Session) -> dict[str, Any]:
    with session.read(actor=ctx.actor) as figma:
        reply: dict[str, Any] = {
            "path": _shown(ctx.workspace, session.path),
            "pages": [{"id": page.id, "name": page.name} for page in figma.root.children],
            "currentPage": figma.current_page_id,
        }
    if ctx.workspace.read_only:
        return reply | {"readOnly": True}
    note = _IN_MEMORY if session.path is None else session.history_note.strip()
    return reply | {"note": note} if note else reply


def _shown(workspace: Workspace, path: Path | None) -> str | None:
    if path is None:
        return None
    return (path.relative_to(workspace.root) if path.is_relative_to(workspace.root) else path).as_posix()


def _search(workspace: Workspace, start: Path) -> tuple[list[Path], bool]:
    """The design files below a folder, and whether they are all of them. Most `.json` files are no designs."""
    suffixes = (".design", *(suffix for each in workspace.registry.formats.values() for suffix in each.extensions))
    found: list[Path] = []
    for count, (folder, names) in enumerate(_folders(start)):
        paths = (folder / name for name in names if name.lower().endswith(suffixes))
        found += [path for path in paths if path.is_file() and path.resolve().is_relative_to(workspace.root)]
        if len(found) > _MAX_FILES or count >= _MAX_FOLDERS:
            return found[:_MAX_FILES], False
    return found, True


def _folders(start: Path) -> Iterator[tuple[Path, list[str]]]:
    for folder, inner, names in os.walk(start):
        inner[:] = sorted(name for name in inner if not name.startswith(".") and name not in _SKIPPED_FOLDERS)
        yield Path(folder), sorted(names)
