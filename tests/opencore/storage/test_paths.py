import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

from opencore.storage.sqlite import uri


def test_a_network_path_has_no_authority_in_its_uri():
    assert uri(PureWindowsPath(r"\\server\share\my app.design")) == "file:////server/share/my%20app.design?mode=rw"
    assert uri(PureWindowsPath(r"C:\work\a#1.design")) == "file:///C:/work/a%231.design?mode=rw"


def test_sqlite_takes_that_form(workspace):
    path = workspace.new("what? #1.design").path
    with closing(sqlite3.connect(uri(PurePosixPath(f"/{path}")), uri=True)) as database:
        assert database.execute("SELECT count(*) FROM nodes").fetchone()[0] > 0
