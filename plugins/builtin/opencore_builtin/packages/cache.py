"""The `packages` service. A package's folder appears whole or not at all."""

from __future__ import annotations

import re
import shutil
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from time import monotonic, time
from zlib import crc32

from opencore.errors import InvalidValueError, show
from opencore.prerequisites import check_cancelled, require
from opencore.protocols.packages import DownloadError, DownloadPendingError, Package
from opencore.settings import cache_folder
from opencore_builtin.packages.settings import PackageSettings

# npm would take anything else for an option, a path, a repository or an address.
_NAME = re.compile(r"(@[a-z0-9][a-z0-9._-]*/)?[a-z0-9][a-z0-9._-]*(?<!\.tgz)(?<!\.tar)(?<!\.tar\.gz)")
_VERSION = re.compile(r"latest|\d+(\.\d+){0,2}")
_POLL_SECONDS = 0.2


class PackageCache:
    def __init__(self, settings: PackageSettings, *, offline: bool) -> None:
        self._settings = settings
        self._offline = offline
        self._root = cache_folder() / "packages"
        self._unsaved_failures: dict[Path, tuple[float, str]] = {}
        """Those that a cache which cannot be written could not record."""

    def cached(self, package: Package) -> Path | None:
        folder = self._folder_of(package)
        return folder if folder.is_dir() else None

    def folder(self, package: Package, *, retry: bool = False) -> Path:
        folder = self._folder_of(package)
        if folder.is_dir():
            return folder
        if self._offline:
            raise DownloadError(f"{package.name} is not in the cache, and the setting offline forbids fetching it.")
        if retry or not self._recent_failure(folder):
            if not require(str(folder), lambda: self._fetch(package, folder, retry), download=package.name):
                raise DownloadPendingError(f"{package.name} has not been fetched yet.")
            if folder.is_dir():
                return folder
        raise DownloadError(f"{package.name} could not be fetched: {self._failure(folder)[1]}.")

    def _folder_of(self, package: Package) -> Path:
        if not _NAME.fullmatch(package.name) or not _VERSION.fullmatch(package.version):
            raise InvalidValueError(
                f"{show(f'{package.name}@{package.version}')} names no npm package. "
                'Give a name such as "@scope/name", and "latest" or a version number.'
            )
        selection = crc32("\n".join(package.files).encode())
        return self._root / f"{package.name.replace('/', '+')}@{package.version}-{selection:08x}"

    def _failure(self, folder: Path) -> tuple[float, str]:
        """When the last attempt failed, and why. It is kept on disk, since each command is a new process."""
        note = _beside(folder, "failed")
        try:
            return self._unsaved_failures.get(folder) or (note.stat().st_mtime, note.read_text("utf-8"))
        except OSError:
            return 0, "its folder was removed from the cache"

    def _recent_failure(self, folder: Path) -> bool:
        return abs(time() - self._failure(folder)[0]) < self._settings.retry_seconds

    def _fetch(self, package: Package, folder: Path, retry: bool) -> None:
        from filelock import Timeout

        self._unsaved_failures.pop(folder, None)
        try:
            self._root.mkdir(parents=True, exist_ok=True)
            with _locked(_beside(folder, "lock"), self._settings.max_seconds):
                if not folder.is_dir() and (retry or not self._recent_failure(folder)):  # Another may have been first.
                    self._fetch_locked(package, folder)
        except Timeout:
            self._unsaved_failures[folder] = time(), "another process is still fetching it"
        except OSError as error:
            self._unsaved_failures[folder] = time(), f"the cache {self._root} cannot be written ({error.strerror})"

    def _fetch_locked(self, package: Package, folder: Path) -> None:
        from opencore_builtin.packages.transfer import fetch

        scratch, note = _beside(folder, "partial"), _beside(folder, "failed")
        shutil.rmtree(scratch, ignore_errors=True)  # What a killed process left.
        scratch.mkdir(exist_ok=True)
        try:
            fetch(package, scratch, self._settings).rename(folder)
        except DownloadError as error:
            note.write_text(str(error).rstrip("."), "utf-8")
        else:
            with suppress(FileNotFoundError):
                note.unlink()
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def _locked(path: Path, seconds: float) -> AbstractContextManager[object]:
    from filelock import FileLock, Timeout

    lock, deadline = FileLock(path), monotonic() + seconds
    while True:
        check_cancelled()
        try:
            return lock.acquire(timeout=min(seconds, _POLL_SECONDS))
        except Timeout:
            if monotonic() > deadline:
                raise


def _beside(folder: Path, ending: str) -> Path:
    return folder.with_name(f"{folder.name}.{ending}")
