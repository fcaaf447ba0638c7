"""Only its declaration knows a property's default."""

import ast
from pathlib import Path

from opencore.document import DEFAULTS

ROOT = Path(__file__).parents[3]
SPARSE_VALUES = ("values", "props")


def restated_defaults(source):
    """Calls such as `values.get("width", 100)`. An empty text or collection says no more than "none"."""
    for call in ast.walk(ast.parse(source)):
        match call:
            case ast.Call(ast.Attribute(owner, "get"), [ast.Constant(str(name)), ast.Constant(default)]):
                words = ast.unparse(owner)
                is_sparse = words.endswith(SPARSE_VALUES) or ".values(" in words or words in ("parent", "child", "own")
                if is_sparse and default != "" and name in DEFAULTS and default == DEFAULTS[name]:
                    yield call


def test_no_source_restates_a_default():
    assert len(list(restated_defaults('node.values.get("width", 100) + values.get("width", 0)'))) == 1
    files = [*ROOT.glob("opencore/**/*.py"), *ROOT.glob("plugins/*/opencore_*/**/*.py")]
    found = [f"{path}:{each.lineno}" for path in files for each in restated_defaults(path.read_bytes())]
    assert found == [], "Use value_of(values, NAME), or DEFAULTS[NAME] where speed counts"
