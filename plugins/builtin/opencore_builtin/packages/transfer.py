"""Downloads and unpacks one package, within limits of size and time."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import tarfile
import zlib
from base64 import b64encode
from contextlib import suppress
from fnmatch import fnmatchcase
from hashlib import sha512
from http.client import HTTPException
from pathlib import Path
from time import monotonic
from urllib.parse import quote, urlsplit
from urllib.request import Request, urlopen

from opencore.errors import OpenCoreError
from opencore.files import confine
from opencore.prerequisites import CancelledError, check_cancelled
from opencore.protocols.packages import DownloadError, Package
from opencore_builtin.packages.settings import PackageSettings

_POLL_SECONDS = 0.2
_SILENT_SECONDS = 30
"""A server that sends nothing for this long is given up."""
_CHUNK = 1 << 16
_LONGEST_CAUSE = 200


def fetch(package: Package, scratch: Path, settings: PackageSettings) -> Path:
    """The finished folder, which lies in `scratch`."""
    folder = scratch / "files"
    folder.mkdir()
    transfer = _Transfer(package, settings)
    try:
        if npm := shutil.which("npm"):
            transfer.unpack(transfer.npm_pack(npm, scratch / "npm"), folder)
        elif package.without_npm:
            package.without_npm(transfer.download, folder)
        else:
            transfer.unpack(transfer.from_registry(scratch), folder)
        if not any(folder.iterdir()):
            raise DownloadError(f"it holds no file like {', '.join(package.files)}")
        if package.prepare:
            package.prepare(folder)
    except CancelledError:
        raise  # It is not remembered as a failure.
    except OpenCoreError as error:
        raise DownloadError(str(error)) from None
    finally:
        transfer.show("")
    return folder


class _Transfer:
    def __init__(self, package: Package, settings: PackageSettings) -> None:
        self._package = package
        self._settings = settings
        self._deadline = monotonic() + settings.max_seconds
        self._received = 0

    def show(self, text: str) -> None:
        if sys.stderr and sys.stderr.isatty():
            print(f"\r\x1b[K{text}", end="", file=sys.stderr, flush=True)

    def _check(self, size: int, action: str = "Fetching") -> None:
        check_cancelled()
        self.show(f"{action} {self._package.name}: {size / 1e6:.1f} MB")
        if size > (most := self._settings.max_megabytes) * 1e6:
            raise DownloadError(f"it is larger than {most:g} MB. The setting is plugin.packages.max_megabytes")
        if monotonic() > self._deadline:
            raise DownloadError(
                f"it took over {self._settings.max_seconds:g} s. The setting is plugin.packages.max_seconds"
            )

    def npm_pack(self, npm: str, folder: Path) -> Path:
        """npm runs away from the project, whose `.npmrc` is not trusted. Its own cache shows how far it has come."""
        cache = folder / "cache"
        cache.mkdir(parents=True)
        (folder / "package.json").write_text("{}")  # Or npm would look for a project in the folders above.
        command = [
            *(npm, "pack", f"{self._package.name}@{self._package.version}", "--ignore-scripts", "--json"),
            *("--cache=cache", "--pack-destination=.", "--dry-run=false", "--update-notifier=false"),
            *("--fetch-retries=0", f"--fetch-timeout={_SILENT_SECONDS * 1000}"),
        ]
        with (folder / "stdout").open("wb") as stdout, (folder / "stderr").open("wb") as stderr:
            try:
                process = subprocess.Popen(command, cwd=folder, stdin=subprocess.DEVNULL, stdout=stdout, stderr=stderr)
            except OSError as error:
                raise DownloadError(f"{npm} does not start ({error.strerror})") from None
            try:
                while process.returncode is None:
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(_POLL_SECONDS)
                    self._check(_size_of(cache))
            finally:
                process.kill()
                process.wait()
        if process.returncode or not (archive := next(folder.glob("*.tgz"), None)):
            raise DownloadError(f"npm says: {_npm_error(folder)}")
        return archive

    def from_registry(self, scratch: Path) -> Path:
        name, wanted = self._package.name, self._package.version
        try:
            index = json.loads(self.download(f"{self._settings.registry.rstrip('/')}/{quote(name, safe='@')}"))
            matching = (each for each in index["versions"] if f"{each}.".startswith(f"{wanted}.") and "-" not in each)
            version = index["dist-tags"].get(wanted) or max(matching, key=lambda each: [*map(int, each.split("."))])
            address, integrity = (index["versions"][version]["dist"][key] for key in ("tarball", "integrity"))
        except (ValueError, KeyError, TypeError):
            raise DownloadError(f"the registry lists no version {wanted} with a checksum") from None
        data = self.download(address)
        if f"sha512-{b64encode(sha512(data).digest()).decode()}" not in integrity.split():
            raise DownloadError("what arrived does not match the registry's checksum")
        (archive := scratch / "package.tgz").write_bytes(data)
        return archive

    def download(self, address: str, user_agent: str = "OpenCore") -> bytes:
        parts, chunks = urlsplit(address), []
        if parts.scheme not in ("http", "https"):
            raise DownloadError(f"{address} is no web address")
        try:
            request = Request(address, headers={"User-Agent": user_agent})
            with urlopen(request, timeout=min(_SILENT_SECONDS, self._settings.max_seconds)) as response:
                while chunk := response.read1(_CHUNK):
                    chunks.append(chunk)
                    self._received += len(chunk)
                    self._check(self._received)
                if response.length:
                    raise DownloadError(f"{parts.hostname} broke off the download")
        except (OSError, HTTPException) as error:
            raise DownloadError(f"{parts.hostname} gave {error}") from None
        return b"".join(chunks)

    def unpack(self, archive: Path, folder: Path) -> None:
        size = 0
        try:
            with tarfile.open(archive, "r|gz") as tar:
                for member in tar:
                    name = member.name.partition("/")[2]  # Everything is in one folder, usually `package`.
                    wanted = member.isfile() and any(fnmatchcase(name, each) for each in self._package.files)
                    size += member.size * wanted
                    self._check(size, "Unpacking")
                    if wanted and (source := tar.extractfile(member)):
                        path = confine(folder, name)
                        path.parent.mkdir(parents=True, exist_ok=True)
                        with path.open("wb") as target:
                            shutil.copyfileobj(source, target)
        except (tarfile.TarError, EOFError, zlib.error) as error:
            raise DownloadError(f"its archive is damaged ({error})") from None


def _size_of(folder: Path) -> int:
    size = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(FileNotFoundError):  # npm has just moved it.
                size += Path(parent, name).stat().st_size
    return size


def _npm_error(folder: Path) -> str:
    try:
        cause = json.loads((folder / "stdout").read_bytes())["error"]["summary"]
    except (ValueError, KeyError, TypeError):
        cause = (folder / "stderr").read_text("utf-8", "replace")
    return " ".join(str(cause).split())[:_LONGEST_CAUSE] or "nothing, but it failed"
