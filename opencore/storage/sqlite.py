"""The `.design` file: one SQLite database that several processes may have open."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path, PurePath
from threading import RLock
from typing import Any
from urllib.parse import quote

import orjson

from opencore.collector import deferred_gc
from opencore.document import Blobs, Change, Document, Edit, Row, structure_problems
from opencore.document.blobs import keys_in
from opencore.document.node_types import ASSETS_ID, ROOT_ID
from opencore.errors import FileError
from opencore.files import check_writable
from opencore.settings import Limits
from opencore.storage.backups import replace_file
from opencore.storage.journal import COUNTER_OFFSETS, in_use, journal_of
from opencore.storage.lfs import refuse_lfs_pointer
from opencore.storage.migrations import FORMAT_VERSION, migrate_database, stored_version
from opencore.storage.rows import checked_row
from opencore.storage.store import Step, Store
from opencore.storage.view_file import ViewFile

APPLICATION_ID = 0x4F434445
_ROWS_AT_ONCE = 50
"""A statement costs as much as the row that it writes."""
_LOGGED_COMMITS = 64
"""A reader that falls further behind than this reloads the whole file."""

_LAST_STEP = "max(last_step, (SELECT coalesce(max(number), 0) FROM steps))"
"""The counter is written only when steps are forgotten, which spares each commit a page."""

_FIRST_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = 1;
CREATE TABLE nodes (id TEXT PRIMARY KEY, row BLOB NOT NULL);
CREATE TABLE blobs (key TEXT PRIMARY KEY, data BLOB NOT NULL);
CREATE TABLE steps (
    number INTEGER PRIMARY KEY, actor TEXT, tool TEXT, description TEXT, time TEXT,
    created INTEGER, changed INTEGER, deleted INTEGER, undone INTEGER
);
CREATE TABLE changes (number INTEGER PRIMARY KEY, edits BLOB NOT NULL);
CREATE TABLE commits (
    number INTEGER PRIMARY KEY, token TEXT NOT NULL, next_prefix INTEGER NOT NULL,
    view BLOB NOT NULL, ids BLOB NOT NULL
);
"""
_ADVICE = {
    "SQLITE_NOTADB": "is not an OpenCore design. Make one with `opencore new`, or check the extension",
    "SQLITE_CORRUPT": "is damaged. Restore it from a backup or from version control",
    "SQLITE_FULL": "cannot grow: the disk is full. Nothing changed. Free some space and try again",
    "SQLITE_READONLY": "is read-only. Make it and its folder writable, or work on a copy",
    "SQLITE_BUSY": "is being written by another process. Try again, or raise limits.lock_seconds",
    "SQLITE_CANTOPEN": "cannot be opened. Check the path and the permissions of the file and its folder",
    "SQLITE_IOERR": "could not be read or written. Nothing changed. Check the disk and its free space",
}


def encode(document: Document) -> bytes:
    """A file that holds `document` and no history."""
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(_FIRST_SCHEMA)
        with connection:
            migrate_database(connection)
            _write_nodes(connection, document, document.records)
            blobs = ((key, document.blobs.get(key)) for key in document.blobs.all_keys())
            connection.executemany("INSERT INTO blobs VALUES (?, ?)", blobs)
            _log_commit(connection, document, 1, [])
        data, counter = bytearray(connection.serialize()), os.urandom(4)
    for at in COUNTER_OFFSETS:  # By a counter of its own, a file is told from the one that a stale journal is of.
        data[at : at + 4] = counter
    return bytes(data)


def decode(data: bytes, like: Document) -> tuple[dict[str, Row], Blobs]:
    """The rows and images in the bytes of a file. What `like`, another version of it, has too is shared."""
    refuse_lfs_pointer(data, "it")
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(data or b"?")
            _check_identity(database, "it")
            migrate_database(database)
            rows = {id: _row_like(like.row(id), row) for id, row in database.execute("SELECT id, row FROM nodes")}
            blobs = Blobs()
            blobs.unsaved = {key: bytes(blob) for key, blob in database.execute("SELECT key, data FROM blobs")}
        if {id: row.parent for id, row in rows.items() if row.parent not in rows} != {ROOT_ID: None, ASSETS_ID: None}:
            raise ValueError("the tree is broken")
    except (sqlite3.Error, ValueError, TypeError) as error:
        is_other = getattr(error, "sqlite_errorname", "") == "SQLITE_NOTADB"
        raise FileError(f"it {_ADVICE['SQLITE_NOTADB' if is_other else 'SQLITE_CORRUPT']}.") from None
    return rows, blobs


def _row_like(known: Row | None, data: bytes) -> Row:
    return known if known and orjson.dumps(tuple(known)) == data else checked_row(_row(orjson.loads(data)))


def _check_identity(connection: sqlite3.Connection, name: object) -> int:
    """Returns the format version."""
    if connection.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
        raise FileError(f"{name} {_ADVICE['SQLITE_NOTADB']}.")
    if (version := stored_version(connection)) > FORMAT_VERSION:
        raise FileError(
            f"{name} has format version {version}, and this OpenCore reads up to {FORMAT_VERSION}. Upgrade OpenCore."
        )
    return version


def replace_database(path: Path, data: bytes, limits: Limits) -> Path | None:
    """Replace a `.design` whole, and return its backup. Locking it first rolls back a killed writer's half step."""
    try:
        with in_use(path), closing(sqlite3.connect(uri(path), uri=True, timeout=limits.lock_seconds)) as database:
            database.execute("BEGIN IMMEDIATE")
    except sqlite3.Error as error:  # A damaged file is backed up as it is.
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            raise FileError(f"{path} {_ADVICE['SQLITE_BUSY']}.") from None
    backup = replace_file(path, data, keep_ours=True)
    with suppress(OSError):
        journal_of(path).unlink()
    return backup


def uri(path: PurePath) -> str:
    """With no authority, since SQLite refuses the server's name that `as_uri` puts there for a UNC path."""
    posix = path.as_posix()
    return f"file://{'' if posix.startswith('/') else '/'}{quote(os.fsencode(posix), safe='/:')}?mode=rw"


def _write_nodes(connection: sqlite3.Connection, document: Document, ids: Iterable[str]) -> None:
    records = document.records
    kept = [records[id] for id in ids if id in records]
    for start in range(0, len(kept), _ROWS_AT_ONCE):
        values: list[object] = []
        for record in kept[start : start + _ROWS_AT_ONCE]:
            row = (record.type, record.parent and record.parent.id, record.order, record.props, record.box)
            values += record.id, bytearray(orjson.dumps(row))  # For bytes, sqlite3 would look for an adapter.
        marks = ", ".join(["(?, ?)"] * (len(values) // 2))
        connection.execute(
            f"INSERT INTO nodes VALUES {marks} ON CONFLICT (id) DO UPDATE SET row = excluded.row", values
        )
    connection.executemany("DELETE FROM nodes WHERE id = ?", ((id,) for id in ids if id not in records))


def _log_commit(connection: sqlite3.Connection, document: Document, number: int, ids: list[str]) -> str:
    token = os.urandom(8).hex()
    entry = (number, token, document.ids.next_prefix, orjson.dumps(document.view), orjson.dumps(ids))
    connection.execute("INSERT INTO commits VALUES (?, ?, ?, ?, ?)", entry)
    connection.execute("DELETE FROM commits WHERE number <= ?", (number - _LOGGED_COMMITS,))
    return token


def _row(data: list[Any]) -> Row:
    type, parent, order, props, box = data
    return Row(type, parent, order, props, box and tuple(box))


def _upgraded_copy(original: sqlite3.Connection) -> sqlite3.Connection:
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    with closing(original):
        original.backup(copy)
    migrate_database(copy)
    return copy


class SqliteStore(Store):
    path: Path
    keeps_history = True

    def __init__(self, path: Path, limits: Limits) -> None:
        self.path, self._limits = path, limits
        self._connection: sqlite3.Connection | None = None
        self._seen: tuple[int, ...] = ()
        self._commit = 0
        self._view = ViewFile(path)
        self._is_old = False
        """A file of an older version is read through an upgraded copy in memory."""
        self._guard = RLock()  # Drafts fetch blobs from other threads.
        try:
            with self.lock(write=False):
                pass
        except BaseException:
            self.close()
            with suppress(OSError), path.open("rb") as file:
                refuse_lfs_pointer(file.read(100), str(path))
            raise

    @property
    def revision(self) -> str:
        return f"{self.token}/{self._view.revision}"

    @contextmanager
    def _database(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        with self._guard:
            try:
                yield self._connection or self._connect(write)
            except sqlite3.Error as error:
                name = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
                raise FileError(f"{self.path} {_ADVICE.get(name, f'is damaged: {error}')}.") from None

    def _connect(self, write: bool) -> sqlite3.Connection:
        connection = sqlite3.connect(
            uri(self.path),
            uri=True,
            timeout=self._limits.lock_seconds,
            isolation_level=None,
            check_same_thread=False,
        )
        try:
            version = _check_identity(connection, self.path)
            connection.execute("PRAGMA synchronous = FULL")
            connection.execute("PRAGMA cache_spill = OFF")  # Else a journal may lack the page that tells whose it is.
            connection.execute("PRAGMA secure_delete = FAST")
            self._is_old = version < FORMAT_VERSION
            if self._is_old and not write:
                connection = _upgraded_copy(connection)
        except BaseException:
            connection.close()
            raise
        self._connection = connection
        return connection

    def _signature(self) -> tuple[int, ...]:
        try:
            status = self.path.stat()
        except OSError as error:
            raise FileError(f"Cannot open {self.path}: {error.strerror}. Restore the file, or open another.") from None
        return (status.st_ino, status.st_size, status.st_mtime_ns, status.st_mode)

    @contextmanager
    def lock(self, *, write: bool) -> Iterator[None]:
        signature = self._signature()
        if signature != self._seen or (write and self._is_old):
            self.close()  # The file may be another one now, as after `git checkout`.
            self._seen = signature
        with in_use(self.path):
            try:
                with self._database(write) as database:
                    database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    if write and self._is_old:
                        migrate_database(database)
                    self._catch_up(database)
                    if not write:
                        database.execute("COMMIT")
                self._view.catch_up(self.document)
                yield
            finally:
                with self._guard:
                    if self._connection is not None and self._connection.in_transaction:
                        self._connection.execute("ROLLBACK")
                    if write and self._is_old:  # The upgrade may have been rolled back.
                        self.close()

    def _catch_up(self, database: sqlite3.Connection) -> None:
        commits = database.execute(
            "SELECT * FROM commits WHERE number >= ? ORDER BY number", (self._commit,)
        ).fetchall()
        known = bool(commits) and commits[0][:2] == (self._commit, self.token)
        if known and len(commits) == 1:
            return
        try:
            number, token, next_prefix, view, _ = database.execute(
                "SELECT * FROM commits ORDER BY number DESC"
            ).fetchone()
            with deferred_gc():
                if known:
                    self._fetch(database, {id for commit in commits[1:] for id in orjson.loads(commit[4])})
                else:
                    self._reload(database, next_prefix)
            self.document.view, self.document.ids.next_prefix = orjson.loads(view), next_prefix
        except (ValueError, TypeError, KeyError, FileError) as error:
            raise FileError(f"{self.path} {_ADVICE['SQLITE_CORRUPT']} ({error}).") from None
        self._commit, self.token = number, token

    def _fetch(self, database: sqlite3.Connection, ids: set[str]) -> None:
        found = {id: database.execute("SELECT row FROM nodes WHERE id = ?", (id,)).fetchone() for id in ids}
        with self.document.savepoint():
            self.document.restore({id: data and _row(orjson.loads(data[0])) for id, data in found.items()})

    def _reload(self, database: sqlite3.Connection, next_prefix: int) -> None:
        rows = {id: _row(orjson.loads(data)) for id, data in database.execute("SELECT id, row FROM nodes")}
        document = Document(rows, blobs=Blobs(self._blob, self._blob_keys), next_prefix=next_prefix)
        document.limits = self._limits
        for problem in structure_problems(document):
            raise FileError(problem)
        self.document = document

    def _blob(self, key: str) -> bytes | None:
        with self._database() as database:
            found = database.execute("SELECT data FROM blobs WHERE key = ?", (key,)).fetchone()
        return bytes(found[0]) if found else None

    def _blob_keys(self) -> list[str]:
        with self._database() as database:
            return [key for (key,) in database.execute("SELECT key FROM blobs")]

    def commit(self, change: Change, step: Step | None, *, new: bool = True) -> None:
        is_only_view = not (change or step or self.document.blobs.unsaved)
        if not is_only_view:
            self._write(change, step, new)
        self._view.save(self.document, create=is_only_view)

    def _write(self, change: Change, step: Step | None, new: bool) -> None:
        document = self.document
        if self._signature()[0] != self._seen[0]:
            raise FileError(f"{self.path} was replaced during the call. Nothing was saved: try again.")
        check_writable(self.path)
        with self._database() as database:
            _write_nodes(database, document, change.edits)
            database.executemany("INSERT OR IGNORE INTO blobs VALUES (?, ?)", document.blobs.unsaved.items())
            if step is not None and new:
                for table in ("steps", "changes"):
                    oldest = step.number - self._limits.history_steps
                    database.execute(f"DELETE FROM {table} WHERE number <= ?", (oldest,))
                database.execute("UPDATE steps SET displaced = 1 WHERE undone AND NOT displaced")
                edits = orjson.dumps(dict(change.edits), default=tuple)
                database.execute(f"INSERT INTO steps VALUES ({', '.join('?' * 12)})", [*vars(step).values()])
                database.execute("INSERT INTO changes VALUES (?, ?)", (step.number, edits))
            elif step is not None:
                database.execute("UPDATE steps SET undone = ? WHERE number = ?", (step.undone, step.number))
            token = _log_commit(database, document, self._commit + 1, list(change.edits))
            database.execute("COMMIT")
        document.blobs.unsaved = {}
        self._commit, self.token = self._commit + 1, token
        self._seen = (self._seen[0], *self._signature()[1:])

    def steps(self, limit: int | None = None, *, undone: bool | None = None, displaced: bool = False) -> list[Step]:
        query = "SELECT * FROM steps WHERE undone = coalesce(?, undone) AND displaced <= ? ORDER BY number DESC LIMIT ?"
        with self._database() as database:
            rows = database.execute(query, (undone, displaced, limit or -1)).fetchall()
        steps = (Step(*row) for row in reversed(rows))
        return [replace(step, undone=bool(step.undone), displaced=bool(step.displaced)) for step in steps]

    def last_number(self) -> int:
        with self._database() as database:
            return int(database.execute(f"SELECT {_LAST_STEP} FROM counters").fetchone()[0])

    def change(self, number: int) -> Change:
        with self._database() as database:
            (data,) = database.execute("SELECT edits FROM changes WHERE number = ?", (number,)).fetchone()
        return Change({id: Edit(*edit) for id, edit in orjson.loads(data).items()})

    def forget(self, numbers: list[int]) -> None:
        check_writable(self.path)
        with self._database() as database:
            database.execute(f"UPDATE counters SET last_step = {_LAST_STEP}")
            for table in ("steps", "changes"):
                database.executemany(f"DELETE FROM {table} WHERE number = ?", ((number,) for number in numbers))

    def shrink(self, change: Change) -> None:
        with self._database() as database:
            texts = [orjson.dumps([record.props for record in self.document.records.values()])]
            texts += [edits for (edits,) in database.execute("SELECT edits FROM changes")]
            keys = set(self._blob_keys())
            unused = keys - keys_in(b"".join(texts), keys)
            database.executemany("DELETE FROM blobs WHERE key = ?", ((key,) for key in unused))
        self._write(change, None, False)
        with self._database() as database:
            database.execute("VACUUM")

    def close(self) -> None:
        with self._guard:
            if self._connection is not None:
                self._connection.close()
                self._connection = None
