"""`define_tool`: one typed function becomes a tool in every adapter."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Any, Generic, ParamSpec, TypeVar

from opencore.frozen import Frozen

if TYPE_CHECKING:
    from opencore.framework.arguments import Arguments

P = ParamSpec("P")
R = TypeVar("R")

INJECTED = ("figma", "ctx")


class Param(Frozen):
    """Describes a parameter: `size: Annotated[float, Param("In pixels", minimum=1)]`."""

    description: str = ""
    _: KW_ONLY
    minimum: float | None = None
    maximum: float | None = None
    max_length: int | None = None
    name: str | None = None
    """The name that callers use, where it is not the Python one."""
    format: str | None = None
    """`color` checks a CSS colour. `json` also takes the value itself, and passes on its text."""


Color = Annotated[str, Param("CSS colour, such as #3B82F6", format="color")]


class Tool(Generic[P, R]):
    """A tool definition. Calling it calls the plain function, with no validation or transaction."""

    def __init__(
        self,
        function: Callable[P, R],
        *,
        name: str,
        category: str,
        mutates: bool,
        destructive: bool,
        toolsets: Iterable[str],
        scriptable: bool,
        error_results: bool,
        document_parameter: str | None,
        writes_files: bool,
        transactional: bool,
        listed: bool,
    ) -> None:
        self.function = function
        self.name = name
        if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]{0,63}", name):
            raise TypeError(f"{name!r} cannot name a tool. Model providers take up to 64 letters, digits and _.")
        self.description = inspect.cleandoc(function.__doc__ or "")
        if not self.description:
            raise TypeError(f"The tool {name} needs a docstring: it is what a model reads.")
        self.category = category
        self.mutates = mutates
        self.destructive = destructive
        self.toolsets = frozenset({category, *toolsets})
        self.document_parameter = document_parameter
        self.error_results = error_results
        code = inspect.unwrap(function).__code__
        parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        self.injected = tuple(each for each in INJECTED if each in parameters)
        self.writes_files = writes_files
        self.listed = listed
        self.needs_document = "figma" in self.injected
        self.transactional = self.needs_document or (transactional and mutates and "ctx" in self.injected)
        """Whether it runs as one step of the open document."""
        self.scriptable = scriptable and self.needs_document

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> R:
        return self.function(*args, **kwargs)

    @cached_property
    def _arguments(self) -> Arguments:
        from opencore.framework.arguments import Arguments

        return Arguments(self.name, self.function)

    @property
    def input_schema(self) -> dict[str, Any]:
        return self._arguments.schema

    def validate(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """Checked keyword arguments for the function."""
        return self._arguments.validate(arguments)

    def __repr__(self) -> str:
        return f"<Tool {self.name}>"


def define_tool(
    *,
    category: str,
    mutates: bool = False,
    name: str | None = None,
    destructive: bool = False,
    toolsets: Iterable[str] = (),
    scriptable: bool = True,
    error_results: bool = True,
    document_parameter: str | None = None,
    writes_files: bool = False,
    transactional: bool = True,
    listed: bool = True,
) -> Callable[[Callable[P, R]], Tool[P, R]]:
    """Define a tool from a typed function, plain or async, whose docstring is its description.

    Parameters named `figma` and `ctx` receive the `FigmaAPI` and the `ToolContext`. The others are
    the tool's input. `destructive` says that it can delete or overwrite work, and
    `document_parameter` names the input that chooses the file, as a path under the root.
    It fails by raising `ToolError` or by returning `{"error": ...}`; turn `error_results` off where
    the value is the caller's own data. `writes_files` lets it use `ctx.write_file`. A tool that opens files
    or moves through history turns `transactional` off. One that is not `listed` is found through `find_tools`.
    """

    def decorate(function: Callable[P, R]) -> Tool[P, R]:
        return Tool(
            function,
            name=name or function.__name__,
            category=category,
            mutates=mutates,
            destructive=destructive,
            toolsets=toolsets,
            scriptable=scriptable,
            error_results=error_results,
            document_parameter=document_parameter,
            writes_files=writes_files,
            transactional=transactional,
            listed=listed,
        )

    return decorate


def tools_in(*modules: object) -> list[Tool[..., Any]]:
    """Every tool that the given modules define, for an `opencore_tools` hook to return."""
    return [value for module in modules for value in vars(module).values() if isinstance(value, Tool)]
