import os
import sqlite3
from contextlib import closing

import pytest

from opencore import FileError
from tests.survival.test_faults import add


@pytest.mark.parametrize("name", ["a.design", "a.json"])  # A .fig carries its own schema, so a newer one opens.
def test_a_newer_version_arrives_while_the_file_is_open(workspace, name):
    session = workspace.new(name)
    if session.keeps_history:
        with closing(sqlite3.connect(session.path)) as database:
            database.execute("PRAGMA user_version = 99")
        os.utime(session.path, (1, 1))
    else:
        session.path.write_bytes(session.path.read_bytes().replace(b'"version": ', b'"version": 99'))
    with pytest.raises(FileError, match="Upgrade OpenCore"):
        add(session, "refused")
