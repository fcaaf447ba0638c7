"""What is asked of the `git` program."""

from __future__ import annotations

import os
import subprocess
from pathlib import Path

from opencore import FileError, NotFoundError, NotInstalledError
from opencore.errors import show


class Repository:
    def __init__(self, inside: Path) -> None:
        """`inside` is any path in the working tree. It need not exist."""
        inside = inside.resolve()
        self.root = next(each for each in (inside, *inside.parents) if each.is_dir())
        found = self.attempt("rev-parse", "--show-toplevel")
        if found.returncode:
            raise FileError(f"{self.root} is not in a usable git repository. git says: {_complaint(found)}")
        self.root = Path(os.fsdecode(found.stdout.rstrip(b"\r\n"))).resolve()

    def attempt(self, *arguments: str, data: bytes = b"") -> subprocess.CompletedProcess[bytes]:
        command = ["git", "--literal-pathspecs", *arguments]
        try:
            return subprocess.run(command, cwd=self.root, input=data, capture_output=True)
        except FileNotFoundError:
            raise NotInstalledError("This needs git. Install it, and put it on PATH.") from None

    def run(self, *arguments: str, data: bytes = b"") -> bytes:
        if (done := self.attempt(*arguments, data=data)).returncode:
            raise FileError(f"git {arguments[0]} failed: {_complaint(done)}")
        return done.stdout

    def line(self, *arguments: str, data: bytes = b"") -> str:
        return os.fsdecode(self.run(*arguments, data=data)).strip()

    def name_of(self, file: Path) -> str:
        return file.resolve().relative_to(self.root).as_posix()

    def object(self, name: str) -> str | None:
        found = self.attempt("rev-parse", "--verify", "--quiet", "--end-of-options", name)
        return None if found.returncode else found.stdout.decode().strip()

    def commit(self, revision: str) -> str:
        if named := self.object(revision):
            named = self.object(f"{named}^{{commit}}")
        if not named:
            raise NotFoundError(f"git has no revision {show(revision)}. Check its name, or fetch it.")
        return named

    def merge_base(self, first: str, second: str) -> str | None:
        return self.attempt("merge-base", first, second).stdout.decode().strip() or None

    def content(self, name: str, source: str) -> bytes | None:
        """A file in a commit, or in a stage such as `:2`."""
        blob = self.object(f"{source}:{name}")
        return self.run("cat-file", "--filters", f"--path={name}", blob) if blob else None

    # A merge driver gets what the repository stores, which under Git LFS is a pointer.

    def is_filtered(self, name: str) -> bool:
        return self.run("check-attr", "-z", "filter", "--", name).split(b"\0")[2] not in (b"unspecified", b"unset")

    def checked_out(self, name: str, stored: bytes) -> bytes:
        blob = self.line("hash-object", "-w", "--no-filters", "--stdin", data=stored)
        return self.run("cat-file", "--filters", f"--path={name}", blob)

    def checked_in(self, name: str, data: bytes) -> bytes:
        return self.run("cat-file", "blob", self.line("hash-object", "-w", f"--path={name}", "--stdin", data=data))


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    return done.stderr.decode(errors="replace").strip().removeprefix("fatal: ")


class GitRevisions:
    """The `revisions` service."""

    def content(self, file: Path, revision: str) -> bytes | None:
        repository = Repository(file)
        return repository.content(repository.name_of(file), repository.commit(revision))

    def ends(self, file: Path, span: str) -> tuple[str, str | None]:
        first, dots, second = span.partition("..." if "..." in span else "..")
        if not dots:
            return span, None
        first, second = first or "HEAD", second or "HEAD"
        if dots == "..":
            return first, second
        repository = Repository(file)
        if (base := repository.merge_base(repository.commit(first), repository.commit(second))) is None:
            raise NotFoundError(f"{first} and {second} share no commit here. In a shallow clone, fetch more history.")
        return base, second
