"""The typed objects that hooks give and take."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from opencore.frozen import Frozen

if TYPE_CHECKING:
    from pathlib import Path

    import click

    from opencore.document import Blobs, Change, Document, Row
    from opencore.framework.registry import Registry
    from opencore.scene import Scene
    from opencore.settings import Limits
    from opencore.storage import Step


class Adapter(Frozen):
    """A way in. `load` returns its entry object, such as a function that makes a server."""

    name: str
    description: str
    load: Callable[[], Any]


class Command(Frozen):
    """A sub-command of `opencore`. It finds the `Registry` in `click.Context.obj`."""

    name: str
    help: str
    load: Callable[[], click.Command]


class Renderer(Frozen):
    """Turns a resolved scene into the bytes of one format."""

    name: str
    """The format, in upper case, such as `PNG`."""
    mime_type: str
    extensions: tuple[str, ...]
    render: Callable[[Scene], bytes]


class Format(Frozen):
    """Reads and writes documents as whole files. Without `write` it is read-only."""

    name: str
    extensions: tuple[str, ...]
    read: Callable[[bytes, Limits], Document]
    write: Callable[[Document], bytes] | None = None
    prune: Callable[[Document], None] | None = None
    """For a format that keeps its source in the document: drop from it whatever has been deleted or replaced since."""
    read_version: Callable[[bytes, Limits, Document], tuple[Mapping[str, Row], Blobs]] | None = None
    """For a merge into the given document: the rows and images of another version, at less cost than `read`."""
    merge_kept: (
        Callable[[Document, tuple[Mapping[str, Row], Blobs], tuple[Mapping[str, Row], Blobs]], list[tuple[str, str]]]
        | None
    ) = None
    """Bring into the kept source what changed from a base to another version. Returns the ids and fields in dispute."""


class Importer(Frozen):
    """Tells `opencore import` which tool takes a kind of file."""

    name: str
    extensions: tuple[str, ...]
    tool: str
    parameter: str = "path"
    """The tool's parameter that gets the file's path."""
    recognizes: Callable[[bytes], bool] | None = None
    """Where several share an extension, one that recognizes the content comes before one without this test."""


class Service(Frozen):
    """A named implementation of a protocol, made on first use."""

    name: str
    load: Callable[[Registry], Any]


class SettingsTable(Frozen):
    """A plugin's settings: the table `[plugin.NAME]`, and the variables `OPENCORE_NAME_KEY`."""

    name: str
    type: type
    """A dataclass in which every field has a default."""
    operator_only: tuple[str, ...] = ()
    """Keys that a project's `opencore.toml` may not set, such as addresses and programs to run."""


class Check(Frozen):
    """A line of `opencore doctor`. `run` returns what it found, or raises an error that names the fix."""

    name: str
    run: Callable[[Any], str | Mapping[str, bool]]
    """Gets a `Session` on a blank document. A mapping tells which of several things are there."""


class Request(Frozen):
    """A call that is about to run, or a file that it is about to write."""

    tool: str
    mutates: bool
    actor: str
    arguments: Mapping[str, Any]
    path: Path | None
    writes: Path | None = None
    """The file to be written. `mutates` is then true, whatever the tool does to the document."""


class Refusal(Frozen):
    reason: str


class Commit(Frozen):
    """A change that is now durable: a new step, or an undo or redo of one."""

    action: str
    """`step`, `undo` or `redo`."""
    actor: str
    step: Step
    change: Change
    path: Path | None
