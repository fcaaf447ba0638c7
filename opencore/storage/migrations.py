"""How each format version becomes the next. An old file is upgraded in memory, and on disk by its first change."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
from typing import NamedTuple

import orjson

from opencore.document import Props


class Migration(NamedTuple):
    sql: tuple[str, ...] = ()
    """Changes to the tables of a `.design`."""
    props: Callable[[str, Props], Props] | None = None
    """From a record's type and properties to its new properties. In history it sees only those that a step changed."""


MIGRATIONS: list[Migration] = [
    # To 2: steps have identities, and outlive being displaced. Older designs keep their optical sizes.
    Migration(
        sql=(
            "ALTER TABLE steps ADD COLUMN id TEXT",
            "ALTER TABLE steps ADD COLUMN reverts INTEGER",
            "ALTER TABLE steps ADD COLUMN displaced INTEGER DEFAULT 0",
            "UPDATE steps SET id = number || '@' || time",
            "CREATE TABLE counters (last_step INTEGER NOT NULL)",
            "INSERT INTO counters SELECT coalesce(max(number), 0) FROM steps",
        ),
        props=lambda type, props: props | {"fixedOpticalSize": True} if type == "DOCUMENT" else props,
    ),
]
"""The first leads from version 1 to 2, and so on. Only ever append."""

FORMAT_VERSION = len(MIGRATIONS) + 1


def stored_version(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def migrate_database(database: sqlite3.Connection) -> None:
    version = max(1, stored_version(database))
    for reached, migration in enumerate(MIGRATIONS[version - 1 :], version + 1):
        for statement in migration.sql:
            database.execute(statement)
        if migration.props:
            _rewrite_records(database, migration.props)
        database.execute(f"PRAGMA user_version = {reached}")


def migrate_props(version: int, type: str, props: Props) -> Props:
    for migration in MIGRATIONS[version - 1 :]:
        props = migration.props(type, props) if migration.props else props
    return props


def _rewrite_records(database: sqlite3.Connection, rewrite: Callable[[str, Props], Props]) -> None:
    for id, data in database.execute("SELECT id, row FROM nodes").fetchall():
        type, parent, order, props, box = orjson.loads(data)
        row = orjson.dumps([type, parent, order, rewrite(type, props), box])
        database.execute("UPDATE nodes SET row = ? WHERE id = ?", (row, id))
    for number, data in database.execute("SELECT number, edits FROM changes").fetchall():
        edits = {
            id: [type, name, *(side and rewrite(type, side) for side in sides)]
            for id, (type, name, *sides) in orjson.loads(data).items()
        }
        database.execute("UPDATE changes SET edits = ? WHERE number = ?", (orjson.dumps(edits), number))
