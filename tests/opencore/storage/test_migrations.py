"""A file of an earlier version is upgraded in memory, and on disk by its first change."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from opencore.storage import migrations
from tests.opencore.plugins import draw

DOCUMENTS = Path(__file__).parents[2] / "compatibility/documents"


def version(path):
    with closing(sqlite3.connect(path)) as database:
        return migrations.stored_version(database)


def test_reading_leaves_the_file_and_a_change_upgrades_it(workspace):
    path = shutil.copy(DOCUMENTS / "1-imported.design", workspace.root / "app.design")
    original, session = path.read_bytes(), workspace.open(path)
    steps = session.history()
    assert (len({each.id for each in steps}), path.read_bytes()) == (len(steps), original)
    draw(session, "New")
    assert (version(path), session.history()[0]) == (migrations.FORMAT_VERSION, steps[0])


@pytest.mark.parametrize("name", ["1-imported.design", "1-imported.json"])
def test_a_migration_rewrites_properties_in_records_and_history(workspace, monkeypatch, name):
    def shout(type, props):
        return props | {"name": props["name"].upper()} if "name" in props else props

    monkeypatch.setattr(migrations, "MIGRATIONS", [migrations.MIGRATIONS[0]._replace(props=shout)])
    session = workspace.open(shutil.copy(DOCUMENTS / name, workspace.root))
    for document in [session.snapshot(), *(session.snapshot(each.number) for each in session.history())]:
        found = [each.props["name"] for each in document.records.values() if "name" in each.props]
        assert found
        assert found == [each.upper() for each in found]
