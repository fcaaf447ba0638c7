import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.survival import FACTOR


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks its writers")
@pytest.mark.parametrize(("name", "kills"), [("a.design", 200), ("a.fig", 200), ("a.json", 50)])
def test_a_killed_writer_loses_no_acknowledged_step_and_leaves_no_half_step(tmp_path, name, kills):
    command = [sys.executable, Path(__file__).with_name("killing.py"), tmp_path / name, str(kills * FACTOR)]
    run = subprocess.run(command, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    print(f"{run.stdout.strip()} of {kills * FACTOR} kills fell inside a write to {name}")
    assert {path.name for path in tmp_path.iterdir()} <= {name, f"{name}.bak", f".{name}.lock", f".{name}.saved"}
