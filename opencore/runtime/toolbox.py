"""The tools that one client may use, of which a few are listed and the others are found by searching."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from math import log
from typing import Annotated, Any

from opencore.errors import RefusedError
from opencore.framework.registry import Registry
from opencore.framework.tool import Param, Tool, define_tool
from opencore.runtime.context import Result

MOST_LISTED = 128
"""Model providers and several clients take no more."""


class Toolbox:
    """An adapter lists `listed`, and passes each call through `resolve`."""

    def __init__(
        self, registry: Registry, tools: Iterable[Tool[..., Any]] | None = None, *, read_only: bool = False
    ) -> None:
        """Given `tools`, it offers only those, and lists them all. By default it offers every installed tool."""
        self._registry, self._read_only = registry, read_only
        chosen = registry.toolset() if tools is None else tools
        self.offered = {tool.name: tool for tool in chosen if not (tool.mutates and read_only)}
        shown = [tool for tool in self.offered.values() if tool.listed or tools is not None]
        self.find_tools, self.call_tool = self._searching_tools(read_only)
        self.listed = shown
        if len(shown) < len(self.offered) or len(shown) > MOST_LISTED:
            self.list_only(shown)

    def list_only(self, tools: Iterable[Tool[..., Any]]) -> None:
        """List these of the offered tools, and leave the rest to `find_tools`. Without room for all, the last go."""
        wanted = dict.fromkeys(tool for tool in tools if tool.name in self.offered)
        ranked = sorted(wanted, key=lambda tool: "core" not in tool.toolsets)[: MOST_LISTED - 2]
        self.listed = [*(tool for tool in self.offered.values() if tool in ranked), self.find_tools, self.call_tool]

    def resolve(self, name: str, arguments: Mapping[str, Any]) -> tuple[Tool[..., Any], Mapping[str, Any]] | Result:
        """The tool and arguments to hand to `Session.call`, or for `find_tools` the answer itself."""
        if name == self.find_tools.name and name not in self.offered:
            return Result(self.find_tools(**self.find_tools.validate(arguments)))
        if name == self.call_tool.name and name not in self.offered:
            inner = self.call_tool.validate(arguments)
            return self.resolve(inner["name"], inner.get("arguments") or {})
        if name not in self.offered:
            if self._registry.tool(name).mutates and self._read_only:
                raise RefusedError(f"{name} makes changes, and this workspace is read-only.")
            way = "find_tools shows those that are" if self.find_tools in self.listed else "Use a tool that is listed"
            raise RefusedError(f"{name} is installed, but it is not offered here. {way}.")
        return self.offered[name], arguments

    def search(self, query: str) -> list[Tool[..., Any]]:
        """Best first. A word counts for more in a tool's name, and the fewer tools have it."""
        texts = {
            name: (_words(name), _words(" ".join([tool.description, *tool.toolsets, *_parameters(tool)])))
            for name, tool in self.offered.items()
        }
        scores = {name: 100.0 * (name == query.strip()) for name in texts}
        for word in _words(query):
            having = [name for name, (title, body) in texts.items() if word in title | body]
            for name in having:
                scores[name] += (3 if word in texts[name][0] else 1) * log(1 + len(texts) / len(having))
        return [self.offered[name] for name in sorted(scores, key=lambda name: -scores[name]) if scores[name]]

    def _searching_tools(self, read_only: bool) -> tuple[Tool[..., Any], Tool[..., Any]]:
        @define_tool(category="tools")
        def find_tools(query: str = "", limit: Annotated[int, Param(minimum=1, maximum=20)] = 5) -> dict[str, Any]:
            """More tools are installed than are listed. Get descriptions and schemas by keyword or name, for call_tool.
            With no query, names the unlisted ones."""
            found = self.search(query)
            if not found:
                unlisted: dict[str, list[str]] = {}
                for tool in (tool for tool in self.offered.values() if tool not in self.listed):
                    unlisted.setdefault(tool.category, []).append(tool.name)
                return {"tools": [], "unlisted": unlisted}
            keys = ("name", "description", "input_schema", "mutates")
            described = [{key: getattr(tool, key) for key in keys} for tool in found[:limit]]
            return {"tools": described, "alsoMatching": [tool.name for tool in found[limit : limit + 20]]}

        @define_tool(category="tools", mutates=not read_only, destructive=not read_only)
        def call_tool(name: str, arguments: dict[str, Any] | None = None) -> Any:
            """Run a tool that find_tools gave, with its arguments."""
            return self.resolve(name, arguments or {})

        return find_tools, call_tool


def _parameters(tool: Tool[..., Any]) -> list[str]:
    return list(tool.input_schema.get("properties", ()))


def _words(text: str) -> set[str]:
    """Lower case, and without the commonest endings, so that "exporting" finds "exports"."""
    return {re.sub(r"(?<=...)(ing|ed|es|e|s)$", "", word) for word in re.findall(r"[^\W_]+", text.lower())}
