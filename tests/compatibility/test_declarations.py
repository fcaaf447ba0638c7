"""Nothing in a stored document depends on today's list of properties."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from opencore.document import DEFAULTS, PROPERTIES
from opencore.document.text_key import FIRST_SHAPING, LATER_SHAPING

DOCUMENTS = Path(__file__).with_name("documents")

WITH_A_NEW_PROPERTY = """
import sys
from importlib import import_module, reload
from opencore import Workspace
from opencore.document import Invalidates, Property, kinds

class Later:
    balance_lines = Property(kinds.boolean, False, frozenset({"TEXT"}), Invalidates.CONTENT)

keys = reload(import_module("opencore.document.text_key"))
keys.LATER_SHAPING["balanceLines"] = False
with Workspace().open(sys.argv[1]).read() as figma:
    texts = [node.values for node in figma.root.find_all() if node.type == "TEXT"]
    print(sum(bool(keys.standing_text(each)) for each in texts), "of", len(texts))
    print(sum(bool(keys.standing_text(each | {"balanceLines": True})) for each in texts))
"""


@pytest.mark.parametrize("name", ["1-imported.design", "1-imported.json"])
def test_a_new_property_leaves_imported_text_valid_until_it_is_set(name):
    command = [sys.executable, "-c", WITH_A_NEW_PROPERTY, str(DOCUMENTS / name)]
    assert subprocess.run(command, capture_output=True, text=True, check=True).stdout == "5 of 5\n0\n"


def test_every_property_that_moves_glyphs_is_in_the_text_key():
    shaping = {name for name, each in PROPERTIES.items() if each.invalidates and each.types <= {"TEXT", "TEXT_STYLE"}}
    assert shaping - {"textRuns", "textStyleId", "textAutoResize"} == {*FIRST_SHAPING, *LATER_SHAPING}


def test_released_defaults_never_change():
    """Files leave defaults out, so another default would change every stored document."""
    released = json.loads((DOCUMENTS / "1-defaults.json").read_bytes())
    assert {name: DEFAULTS[name] for name in released} == released
