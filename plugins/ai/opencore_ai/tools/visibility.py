"""Which files under the root a model may see: none that is hidden or that git ignores."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path

from pathspec import GitIgnoreSpec

from opencore import NotFoundError, RefusedError
from opencore.errors import show
from opencore.files import confine


class VisibleFiles:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._top = next((each for each in (root, *root.parents) if (each / ".git").exists()), root)
        self._rules: dict[Path, GitIgnoreSpec] = {}

    def path(self, name: str | Path) -> Path:
        """Both the name and what its links lead to must be visible."""
        target = confine(self.root, name)
        if not self._visible(target) or not self._visible(Path(os.path.normpath(self.root / name))):
            raise RefusedError(f"{show(str(name))} is hidden or ignored by git, so it is not shown to models.")
        return target

    def file(self, name: str | Path) -> Path:
        if not (target := self.path(name)).is_file():
            raise NotFoundError(f"There is no file {show(str(name))}. Find files with search_files.")
        return target

    def walk(self) -> Iterator[Path]:
        """Every visible file, by name. Links to folders are not followed."""
        for folder, folders, files in os.walk(self.root):
            folders[:] = sorted(each for each in folders if not self._excluded(Path(folder, each)))
            for path in (Path(folder, each) for each in sorted(files)):
                if not self._excluded(path) and path.is_file() and (not path.is_symlink() or self._leads_in(path)):
                    yield path

    def _leads_in(self, link: Path) -> bool:
        target = link.resolve()
        return target.is_relative_to(self.root) and self._visible(target)

    def _visible(self, path: Path) -> bool:
        return not any(self._excluded(each) for each in (path, *path.parents) if self.root in each.parents)

    def _excluded(self, path: Path) -> bool:
        if path.name.startswith("."):
            return True
        slash = "/" if path.is_dir() else ""
        for folder in path.parents:  # The nearest rule decides.
            ignored = self._rules_in(folder).check_file(path.relative_to(folder).as_posix() + slash).include
            if ignored is not None or folder == self._top:
                return bool(ignored)
        return False

    def _rules_in(self, folder: Path) -> GitIgnoreSpec:
        if folder not in self._rules:
            sources = [each for each in (folder / ".git/info/exclude", folder / ".gitignore") if each.is_file()]
            text = "\n".join(each.read_text("utf-8-sig", errors="replace") for each in sources)
            self._rules[folder] = GitIgnoreSpec.from_lines(filter(_is_pattern, text.splitlines()))
        return self._rules[folder]


def _is_pattern(line: str) -> bool:
    """Git passes over a malformed line, where pathspec refuses the whole file."""
    try:
        GitIgnoreSpec.from_lines([line])
    except ValueError:
        return False
    return True
