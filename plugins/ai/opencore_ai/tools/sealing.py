"""The workspace that a draft's tools see. Through it, even a script reaches nothing but the draft."""

from __future__ import annotations

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any, NoReturn

from opencore import Draft, NotFoundError, RefusedError, Session, Workspace
from opencore.errors import show
from opencore_ai.tools.visibility import VisibleFiles


def sealed(draft: Draft) -> Draft:
    draft.workspace = _SealedWorkspace(draft.base.workspace, draft)
    return draft


class _SealedWorkspace(Workspace):
    def __init__(self, real: Workspace, draft: Draft) -> None:
        super().__init__(real.root, registry=real.registry, actor=real.actor, read_only=real.read_only)
        self.current = draft
        self._real = real
        self._copies: TemporaryDirectory[str] | None = None

    def resolve(self, path: str | Path) -> Path:
        """A copy of a visible file. Callers do not say whether they will write, so none gets the original."""
        try:
            original = VisibleFiles(self.root).file(path)
        except NotFoundError:
            raise NotFoundError(f"There is no file {show(str(path))}, and a proposal cannot write files.") from None
        self._copies = self._copies or TemporaryDirectory(prefix="opencore-")
        return shutil.copyfile(original, Path(mkdtemp(dir=self._copies.name), original.name))

    def locate(self, path: str | Path) -> Path:
        return VisibleFiles(self.root).path(path)

    def libraries(self) -> list[Session]:
        return self._real.libraries()

    def open(self, *arguments: Any, **options: Any) -> NoReturn:
        raise RefusedError("A proposal works on one document, and cannot open, create or save files.")

    new = write = open

    def close(self) -> None:
        if self._copies:
            self._copies.cleanup()
