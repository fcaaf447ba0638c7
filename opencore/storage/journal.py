"""Keeps SQLite from replaying a killed writer's journal into another file that has taken the same name."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from struct import error as StructError
from struct import unpack_from
from threading import Lock

_MAGIC = bytes.fromhex("d9d505f920a163d7")
COUNTER_OFFSETS = (24, 92)
"""Where a database's header has its change counter."""

_users: Counter[Path] = Counter()
_users_lock = Lock()


@lru_cache(maxsize=64)  # Every call asks.
def journal_of(path: Path) -> Path:
    return path.with_name(path.name + "-journal")


@contextmanager
def in_use(path: Path) -> Iterator[None]:
    """Hold this around every transaction. Its first user drops a journal that is another file's.

    Only the first may look, since closing any handle on a database releases the whole process's locks on it.
    """
    with _users_lock:
        if not _users[path]:
            _drop_if_foreign(path)
        _users[path] += 1
    try:
        yield
    finally:
        with _users_lock:
            _users[path] -= 1
            if not _users[path]:
                del _users[path]


def _drop_if_foreign(path: Path) -> None:
    journal = journal_of(path)
    if not os.access(journal, os.F_OK):
        return
    with suppress(OSError, StructError):  # A live writer is still at work on it, or has just ended.
        content = journal.read_bytes()
        if (before := _first_page(content)) is None:
            return
        with path.open("rb") as file:
            now = file.read(len(before))
        commits = (unpack_from(">I", now, 24)[0] - unpack_from(">I", before, 24)[0]) % 2**32
        # Its own file is as the journal saw it, or one commit on. Reading twice rules out a later writer's journal.
        if now != before and commits != 1 and journal.read_bytes() == content:
            journal.unlink()


def _first_page(journal: bytes) -> bytes | None:
    """The database's first page as it was before the interrupted commit."""
    if not journal.startswith(_MAGIC):
        return None
    records, _, _, sector, page = unpack_from(">5I", journal, len(_MAGIC))
    for at in range(sector, len(journal) - page, page + 8)[:records]:
        if unpack_from(">I", journal, at)[0] == 1:
            return journal[at + 4 : at + 4 + page]
    return None
