"""What a running tool may ask for, and what a call gives back."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field, replace
from functools import partial
from inspect import isawaitable
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING, Any, TypeVar, overload

from opencore.document import Change
from opencore.document.plugin_data import OUR_DATA
from opencore.errors import InternalError, LimitError, OpenCoreError, RefusedError, ToolError, show
from opencore.files import read_bytes
from opencore.framework.contributions import Request
from opencore.frozen import Frozen
from opencore.runtime.outputs import OutputFile, check_free
from opencore.services import IMAGES, ServiceName
from opencore.settings import PROJECT_FILE

if TYPE_CHECKING:
    from opencore.figma import FigmaAPI
    from opencore.figma.protocols import Attachment
    from opencore.framework.registry import Registry
    from opencore.framework.tool import Tool
    from opencore.runtime.session import Session
    from opencore.runtime.workspace import Workspace
    from opencore.storage import Step

T = TypeVar("T")
Progress = Callable[[float, float | None, str], object]

_LONGEST_PICTURE_EDGE = 4096
_LARGEST_PICTURE = 3_700_000
"""In base64 this stays under the 5 MB that the strictest provider takes."""

running_call: ContextVar[ToolContext | None] = ContextVar("running_call", default=None)
"""So that what a tool does through `ctx.session` or `ctx.workspace` is still part of its call."""


class Result(Frozen):
    value: Any
    """The tool's return value, as plain JSON."""
    change: Change = field(default_factory=Change)
    step: Step | None = None
    """None for a read, a dry run, or a call that changed nothing."""
    attachments: tuple[Attachment, ...] = ()
    warnings: tuple[str, ...] = ()
    logs: tuple[str, ...] = ()


@dataclass(eq=False, repr=False)
class ToolContext:
    """Given to a tool that has a parameter named `ctx`."""

    workspace: Workspace
    actor: str
    dry_run: bool = False
    cancelled: Event = field(default_factory=Event)
    """Set when the caller gives up. Long-running tools poll it."""
    description: str = ""
    """What the history says of this step. A tool may set it."""
    attachments: list[Attachment] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    logs: list[str] = field(default_factory=list)
    change: Change = field(default_factory=Change)
    """What the call changed, once it has ended. Tools that move through history set it themselves."""
    step: Step | None = None
    _on_progress: Progress | None = None
    _session: Session | None = None
    _figma: FigmaAPI | None = None
    _outputs: list[OutputFile] = field(default_factory=list)
    _tools: list[tuple[Tool[..., Any], Mapping[str, Any]]] = field(default_factory=list)
    """Those that are running, the outermost first, with their arguments."""

    @property
    def session(self) -> Session:
        """The open document: its path and its history."""
        return self._session or self.workspace.current

    @property
    def registry(self) -> Registry:
        return self.workspace.registry

    @property
    def path(self) -> Path | None:
        return self._session.path if self._session else None

    @property
    def root(self) -> Path:
        return self.workspace.root

    @property
    def data_owner(self) -> str:
        name = self._tools[-1][0].name if self._tools else ""
        plugin = self.registry.plugins[self.registry.plugin_of(name)] if name else None
        return plugin.name if plugin and not plugin.ours else OUR_DATA

    @overload
    def service(self, name: ServiceName[T]) -> T: ...
    @overload
    def service(self, name: str) -> Any: ...
    def service(self, name: str) -> Any:
        return self.registry.service(name)

    def progress(self, done: float, total: float | None = None, message: str = "") -> None:
        """Tell the caller how far long work has got."""
        if self._on_progress is not None:
            self._on_progress(done, total, message)

    def libraries(self) -> Iterator[FigmaAPI]:
        for session in self.workspace.libraries():
            if session.path != self.path:
                with session.read(actor=self.actor) as library:
                    yield library

    def call(self, name: str, arguments: Mapping[str, Any] | None = None) -> Any:
        """Call another tool as part of this step. If it fails, its own changes and files are dropped."""
        tool = self.registry.tool(name)
        if not tool.scriptable or self._figma is None:
            raise RefusedError(f"{name} cannot be called from a script or another tool. Call it on its own.")
        keywords, earlier_files = self.admit(tool, arguments or {}), len(self._outputs)
        try:
            with self._figma.document.savepoint(writable=tool.mutates):
                return self.run(tool, keywords, arguments)
        except BaseException:
            del self._outputs[earlier_files:]
            raise

    # Files

    def read_file(self, path: str | Path) -> bytes:
        """A file under the root."""
        return read_bytes(self.workspace.locate(path))

    def output_path(self, path: str | Path, *, overwrite: bool = False) -> Path:
        """Check, before the work, that the call may write this file. The path starts at the root."""
        (outermost, _), (tool, arguments) = self._tools[0], self._tools[-1]
        if not (tool.writes_files and (outermost.writes_files or outermost.mutates)):
            name = outermost.name if tool.writes_files else tool.name
            raise RefusedError(f"{name} may not write files. Declare it with writes_files=True.")
        if self.workspace.read_only:
            raise RefusedError("This workspace is read-only, so no file can be written. Leave out the path.")
        if self._session and self._session.is_draft:
            raise RefusedError("A proposal cannot write files. Leave out the path, or write it once it is accepted.")
        target = self.workspace.resolve(path)
        parts = [part.lower() for part in target.relative_to(self.root).parts]
        if ".git" in parts or parts[-1:] == [PROJECT_FILE]:
            raise RefusedError(f"{show(str(path))} decides what runs in this project. Choose another name.")
        self.registry.authorize(Request(tool.name, True, self.actor, arguments, self.path, target))
        check_free(target, show(str(path)), overwrite)
        return target

    def write_file(self, path: str | Path, data: bytes, *, overwrite: bool = False) -> str:
        """Write a file under the root once the call has succeeded, and return its path from the root."""
        target = self.output_path(path, overwrite=overwrite)
        name = target.relative_to(self.root).as_posix()
        if target in self.workspace.sessions:
            raise RefusedError(f"{name} is an open design. Choose another name.")
        if self.dry_run:
            self.warnings.append(f"This is a dry run, so {name} was not written.")
        else:
            self._outputs.append(OutputFile(target, data, overwrite))
        return name

    # For the session

    def admit(self, tool: Tool[..., Any], arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Validate and authorize a call."""
        keywords = tool.validate(arguments)
        self.authorize(tool.name, tool.mutates, arguments)
        return keywords

    def authorize(self, name: str, mutates: bool, arguments: Mapping[str, Any]) -> None:
        if mutates and self.workspace.read_only:
            raise RefusedError(f"{name} makes changes, and this workspace is read-only.")
        self.registry.authorize(Request(name, mutates, self.actor, arguments, self.path))

    def run(self, tool: Tool[..., Any], keywords: dict[str, Any], arguments: Mapping[str, Any] | None = None) -> Any:
        """Run an admitted tool, and return its value as plain JSON."""
        from opencore.figma import to_json  # Commands that only read records never load the Plugin API.

        injected = {"figma": self._figma, "ctx": self}
        token = running_call.set(self)
        self._tools.append((tool, arguments or {}))
        try:
            value = tool.function(**keywords, **{name: injected[name] for name in tool.injected})
            value = to_json(_wait_for(value) if isawaitable(value) else value)
        except OpenCoreError:
            raise
        except (MemoryError, RecursionError) as error:
            raise LimitError(f"{tool.name} ran out of memory or stack. Give it a smaller input.") from error
        except Exception as error:
            raise InternalError(f"{tool.name} crashed, and changed nothing: {type(error).__name__}: {error}") from error
        finally:
            self._tools.pop()
            running_call.reset(token)
        if tool.error_results and isinstance(value, dict) and value.get("error"):
            raise ToolError(str(value["error"]))
        return value

    def result(self, value: Any) -> Result:
        can_fit = self.attachments and IMAGES in self.registry.services
        attachments = (
            replace(each, for_model=partial(_fitted, self.registry, each))
            if can_fit and each.mime_type.startswith("image/")
            else each
            for each in self.attachments
        )
        warnings = tuple(dict.fromkeys(self.warnings))
        return Result(value, self.change, self.step, tuple(attachments), warnings, tuple(self.logs))


def _fitted(registry: Registry, picture: Attachment) -> Attachment:
    images = registry.service(IMAGES)
    if images.header(picture.data) is None:
        return picture
    data, mime_type = images.fitted(picture.data, _LONGEST_PICTURE_EDGE, _LARGEST_PICTURE)
    return replace(picture, data=data, mime_type=mime_type)


def _wait_for(awaitable: Awaitable[Any]) -> Any:
    import asyncio
    from concurrent.futures import ThreadPoolExecutor

    async def outcome() -> Any:
        return await awaitable

    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return asyncio.run(outcome())
    with ThreadPoolExecutor(1) as pool:  # This thread's loop is busy: it is waiting for us.
        return pool.submit(copy_context().run, asyncio.run, outcome()).result()
