import shutil
import subprocess
import sys
from pathlib import Path


def test_ci_fails_on_a_skip_but_that_for_the_reference_files(tmp_path):
    (folder := tmp_path / "project/tests").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("conftest.py"), folder)
    (folder / "test_a.py").write_text(
        "import pytest\ndef test_a(shared): pass\ndef test_b(): pytest.skip('no browser')"
    )
    (folder / "test_b.py").write_text("import pytest\npytest.importorskip('absent_package')")
    command = [sys.executable, "-m", "pytest", "-q", "--continue-on-collection-errors"]
    runs = [
        subprocess.run([*command, *flags], cwd=folder, capture_output=True, text=True) for flags in ([], ["--no-skips"])
    ]
    assert "3 skipped" in runs[0].stdout
    assert "1 failed, 1 skipped, 1 error" in runs[1].stdout
