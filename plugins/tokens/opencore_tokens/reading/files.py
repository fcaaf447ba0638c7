"""Token files under the root."""

from __future__ import annotations

import json
from collections import Counter
from pathlib import Path
from typing import Any

from opencore import ToolContext
from opencore.errors import FileError, LimitError
from opencore.files import decode_text
from opencore_tokens.model import Report

_MOST_BYTES = 20_000_000
_MOST_FILES = 1000
_NOT_TOKENS = ("package.json", "package-lock.json", "tsconfig.json")


class Files:
    def __init__(self, ctx: ToolContext, report: Report) -> None:
        self._ctx, self._report = ctx, report
        self._bytes = 0
        self._parsed: dict[Path, Any] = {}

    def under(self, folder: Path) -> list[Path]:
        paths = []
        for path in (each for pattern in ("*.json", "*.tokens") for each in folder.rglob(pattern)):
            is_foreign = any(part[0] == "." or part == "node_modules" for part in path.relative_to(folder).parts)
            if path.is_file() and not is_foreign and path.name not in _NOT_TOKENS:
                paths.append(path)
            if len(paths) > _MOST_FILES:
                raise LimitError(f"{folder.name} holds over {_MOST_FILES:,} JSON files. Name the tokens' own folder.")
        return sorted(paths)

    def text(self, path: Path) -> str:
        path = self._ctx.workspace.locate(path)
        self._bytes += path.stat().st_size if path.is_file() else 0
        if self._bytes > _MOST_BYTES:
            raise LimitError(f"The token files are larger than {_MOST_BYTES // 10**6} MB. Import them in parts.")
        return decode_text(self._ctx.read_file(path), path.name)

    def json(self, path: Path) -> Any:
        if path not in self._parsed:
            self._parsed[path] = self._loads(self.text(path), path.name)
        return self._parsed[path]

    def tree(self, path: Path) -> dict[str, Any]:
        return _as_tree(self.json(path), path.name)

    def parse(self, text: str, name: str) -> dict[str, Any]:
        return _as_tree(self._loads(text, name), name)

    def _loads(self, text: str, name: str) -> Any:
        def checked(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
            if len(result := dict(pairs)) < len(pairs):
                for key in (key for key, count in Counter(key for key, _ in pairs).items() if count > 1):
                    self._report.note(f"{name} has a key twice in one object, and the last one counts", key)
            return result

        try:
            return json.loads(text, object_pairs_hook=checked)
        except ValueError as error:
            raise FileError(
                f"{name} is not valid JSON: {error}. Comments and trailing commas are not allowed."
            ) from None


def _as_tree(value: Any, name: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise FileError(f"{name} holds no tokens: it must be a JSON object of groups and tokens.")
    return value
