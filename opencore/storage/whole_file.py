"""A `.fig`, `.json` or other file that is rewritten whole on every change, with its history in memory."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from opencore.collector import deferred_gc
from opencore.document import Blobs, Change, Document, structure_problems
from opencore.errors import FileError, OpenCoreError
from opencore.files import check_writable, read_bytes
from opencore.settings import Limits
from opencore.storage.backups import replace_file
from opencore.storage.memory import MemoryStore
from opencore.storage.store import Step
from opencore.storage.view_file import ViewFile

OUTSIDE_ACTOR = "another program"


class FileStore(MemoryStore):
    path: Path

    def __init__(
        self, path: Path, read: Callable[[bytes, Limits], Document], write: Callable[[Document], bytes], limits: Limits
    ) -> None:
        self.path, self._decode, self._encode, self._limits = path, read, write, limits
        self._replaced: Document | None = None
        """What we held before an outside write that has no step yet."""
        self._seen, data = self._signature(), read_bytes(path)
        self._content = hash(data)
        self._view = ViewFile(path)
        super().__init__(self._document_in(data))

    @property
    def revision(self) -> str:
        return f"{self.token}/{self._view.revision}"

    def _signature(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError as error:
            raise FileError(f"Cannot read {self.path}: {error.strerror}. Restore the file, or open another.") from None
        return (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)

    def _document_in(self, data: bytes) -> Document:
        try:
            with deferred_gc():
                document = self._decode(data, self._limits)
            document.limits = self._limits
            for problem in structure_problems(document):
                raise FileError(problem)
        except OpenCoreError as error:
            raise type(error)(f"Cannot open {self.path}: {error}") from None
        return document

    @contextmanager
    def lock(self, *, write: bool) -> Iterator[None]:
        if not write:
            self._catch_up()
            self._view.catch_up(self.document)
            yield
            return
        with writer_lock(self.path, self._limits.lock_seconds):
            self._catch_up()
            self._view.catch_up(self.document)
            yield

    def _catch_up(self) -> None:
        if (signature := self._signature()) == self._seen:
            return
        if hash(data := read_bytes(self.path)) != self._content:  # Else only touched, as by chmod or a sync client.
            old, new = self.document, self._document_in(data)
            new.view = old.view or new.view
            new.ids.next_prefix = max(new.ids.next_prefix, old.ids.next_prefix)
            self.document, self._replaced = new, self._replaced or old
        self._seen, self._content = signature, hash(data)

    def record_outside_change(self) -> None:
        if (old := self._replaced) is None:
            return
        new, self._replaced = self.document, None
        new.blobs = _joined(old.blobs, new.blobs)  # Undo needs the images of both.
        change = Change.between(((id, old.row(id), new.row(id)) for id in new.records | old.records), new.row)
        step = self.new_step(OUTSIDE_ACTOR, "outside", f"Changed {self.path.name}", change) if change else None
        super().commit(change, step)

    def commit(self, change: Change, step: Step | None, *, new: bool = True) -> None:
        if change:
            self._save()
        self._view.save(self.document)
        super().commit(change, step, new=new)

    def shrink(self, change: Change) -> None:
        self._save()
        super().shrink(change)

    def _save(self) -> None:
        check_writable(self.path)
        data = self._encode(self.document)
        if self._signature() != self._seen and hash(read_bytes(self.path)) != self._content:
            raise FileError(f"{self.path} was replaced during the call. Nothing was saved: try again.")
        replace_file(self.path, data)
        # The next call looks at the content again, since another program may have written since we did.
        self._seen, self._content = (), hash(data)


def _joined(*sources: Blobs) -> Blobs:
    joined = Blobs()
    joined.unsaved = {key: blobs.get(key) or b"" for blobs in sources for key in blobs.all_keys()}
    return joined


@contextmanager
def writer_lock(path: Path, seconds: float) -> Iterator[None]:
    """The file itself is replaced on each write, so the lock is a second file beside it."""
    from filelock import FileLock, Timeout

    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=seconds)
    try:
        lock.acquire()
    except Timeout:
        raise FileError(f"Another process has been writing {path} for {seconds:g} s. Try again.") from None
    except OSError as error:
        raise FileError(f"Cannot write beside {path}: {error.strerror}. Work on a copy in another folder.") from None
    try:
        yield
    finally:
        lock.release()
